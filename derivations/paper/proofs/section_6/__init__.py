"""Proofs for Section 6."""
