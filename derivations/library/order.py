"""Arithmetic respects order. These are the rules by which two terms are compared part by part."""

from derivations.tactics import evident
from derivations.terms import Eq, Max, Min, Ne, ceil, floor, variables

a, b, c, d = variables("a b c d")

reciprocal = evident("reciprocal", assuming=[Ne(a, 0)], claim=Eq(a * a**-1, 1), use="auto", triggers=[a**-1])
abs_squared = evident("abs_squared", claim=Eq(abs(a) ** 2, a**2), use="auto", triggers=[abs(a) ** 2])

add_le_add = evident("add_le_add", assuming=[a <= c, b <= d], claim=a + b <= c + d, use="monotone")
sub_le_sub = evident("sub_le_sub", assuming=[a <= c, d <= b], claim=a - b <= c - d, use="monotone")
neg_le_neg = evident("neg_le_neg", assuming=[b <= a], claim=-a <= -b, use="monotone")
scale_le_scale = evident("scale_le_scale", assuming=[c >= 0, a <= b], claim=c * a <= c * b, use="monotone")
scale_lt_scale = evident("scale_lt_scale", assuming=[c > 0, a < b], claim=c * a < c * b, use="monotone")
mul_le_mul = evident("mul_le_mul", assuming=[b >= 0, c >= 0, a <= c, b <= d], claim=a * b <= c * d, use="monotone")
numerator_le = evident("numerator_le", assuming=[c > 0, a <= b], claim=a / c <= b / c, use="monotone")
div_le_div = evident("div_le_div", assuming=[d > 0, c >= 0, d <= b, a <= c], claim=a / b <= c / d, use="monotone")
min_le_min = evident("min_le_min", assuming=[a <= c, b <= d], claim=Min(a, b) <= Min(c, d), use="monotone")
max_le_max = evident("max_le_max", assuming=[a <= c, b <= d], claim=Max(a, b) <= Max(c, d), use="monotone")
floor_le_floor = evident("floor_le_floor", assuming=[a <= b], claim=floor(a) <= floor(b), use="monotone")
ceil_le_ceil = evident("ceil_le_ceil", assuming=[a <= b], claim=ceil(a) <= ceil(b), use="monotone")

square_le_square = evident("square_le_square", assuming=[abs(a) <= b], claim=a**2 <= b**2)
le_of_square_le = evident("le_of_square_le", assuming=[b >= 0, a**2 <= b**2], claim=a <= b)
two_products = evident("two_products", claim=2 * a * b <= a**2 + b**2, by=(a - b) ** 2 >= 0)
