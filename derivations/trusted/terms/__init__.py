"""Typed terms, the primitive operators, and the domain of each."""
