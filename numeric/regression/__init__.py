"""Least squares on one model and on all of them, and the moments that it rests on (Sections 2 and 3)."""
