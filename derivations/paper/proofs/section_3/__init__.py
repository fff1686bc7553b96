"""Proofs for Section 3."""
