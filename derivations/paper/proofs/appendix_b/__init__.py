"""Proofs for Appendix B."""
