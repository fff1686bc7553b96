"""Section 5: functionally dependent observations.

In the paper's order: `dependence`, `theorems`. The values that the repairs give to C_α are in `constants`.
"""
