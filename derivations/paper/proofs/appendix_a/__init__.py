"""Proofs for Appendix A."""
