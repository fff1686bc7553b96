"""Proofs of claims that have no script."""
