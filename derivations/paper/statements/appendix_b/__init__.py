"""Appendix B: sums of functionally dependent variables.

In the paper's order: `martingales`, `lemma_b_2`, `theorem_b_1`, `sparse_products`.
"""
