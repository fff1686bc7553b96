"""Data that meet the hypotheses of the claims that have no finite example."""
