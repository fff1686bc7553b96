"""Numba kernels. They are imported on first need, compiled once and cached; they validate nothing."""
