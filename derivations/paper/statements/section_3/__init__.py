"""Section 3: deterministic bounds on least squares.

In the paper's order: `regression_map`, for any two pairs (Σ, Γ), then `given_sample`.
"""
