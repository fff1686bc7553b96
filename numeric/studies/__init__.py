"""Simulations of the paper's rates; see docs/study.md."""
