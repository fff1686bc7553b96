"""Proofs for Section 2."""
