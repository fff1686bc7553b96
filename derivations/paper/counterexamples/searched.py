"""What the counterexamples that the search finds must also meet, so that none is degenerate."""

from derivations.paper.statements import section_6
from derivations.paper.statements.appendix_b import lemma_b_2, sparse_products, theorem_b_1
from derivations.paper.statements.indexing import each_observation
from derivations.paper.statements.section_3 import given_sample, regression_map
from derivations.paper.statements.section_3.regression_map import Sigma1, Sigma2
from derivations.paper.statements.section_6 import beta_hat, counts, d
from derivations.paper.statements.symbols import ell, i, k, n, p, r
from derivations.terms import Eq, positive_definite, zeros

regression_map.thm_3_1_last.restrict(positive_definite(Sigma1), positive_definite(Sigma2))
given_sample.count_at_least.restrict(k >= 2, p > k)
lemma_b_2.lem_b_2a_left.restrict(n >= 8)
lemma_b_2.lem_b_2a_halves.restrict(n >= 8)
lemma_b_2.lem_b_2b_rewrite.restrict(n >= 4)
lemma_b_2.lem_b_2b_half.restrict(n >= 8)
lemma_b_2.lem_b_2b_reflect.restrict(n >= 8)
theorem_b_1.eq_31.restrict(n >= 2)
theorem_b_1.eq_33.restrict(k >= 2)
theorem_b_1.eq_35_last.restrict(n >= 2)
theorem_b_1.xi_halving.restrict(ell >= 2)
theorem_b_1.eq_38.restrict(Eq(n, 15), i >= 4)
sparse_products.lem_b_3.restrict(r >= 2, n >= 2)
for claim in (section_6.thm_6_1_upper, section_6.thm_6_1_lower, section_6.thm_6_1_remainder):
    claim.restrict(Eq(beta_hat, zeros(d, 1)), each_observation(Eq(counts(i), 1)))
