"""Ties between the paper's terms and the functions of `numeric`, which are written independently of them."""
