"""Sections 2 and 3: the regression map and its deterministic bounds."""
