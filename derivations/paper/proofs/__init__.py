"""The proofs, by section. Each attaches itself to its claim in `statements`; the rest are lemmas."""
