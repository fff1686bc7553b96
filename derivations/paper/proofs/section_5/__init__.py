"""Proofs for Section 5."""
