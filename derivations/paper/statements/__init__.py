"""What the paper says, in its own order: definitions, printed statements and their repairs. There is no proof here.

Start with `symbols` and `indexing`, then read `section_2` to `section_6`, `appendix_a` and `appendix_b` beside the
paper. A statement is a list of hypotheses and a claim, for all values of its variables. `expect` is the verdict that
the audit must compute, "proved" if it is left out. A faulty statement has an `erratum`, and names its `repair`, which
follows it. `settings` has the notation in which each section is printed.
"""
