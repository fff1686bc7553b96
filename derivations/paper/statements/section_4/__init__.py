"""Section 4: independent observations.

In the paper's order: `sub_weibull`, `covering`, `theorem_4_1`, `theorem_4_2`, `remarks`. The rates are stated for
the triangular arrays of `arrays`.
"""
