"""The textbook facts, as claims that proofs can cite, and the general lemmas that are proved from them."""
