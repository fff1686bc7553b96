"""Refutations of printed statements, and what the search's own counterexamples must meet."""
