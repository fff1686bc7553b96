"""Suprema and infima over models: RIP, D, Lambda and the strength of regression, (9) to (11)."""
