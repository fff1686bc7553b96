"""Proofs for Section 4."""
