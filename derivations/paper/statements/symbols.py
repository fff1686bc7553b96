"""The paper's symbols, with the types that they have unless a module declares them afresh."""

from derivations.library.measurability import Omega
from derivations.terms import INT, REAL, Events, Fun, Function, Mat, Measure, Set, Var, Vec, variables

n, p, k = variables("n p k", INT)  # the numbers of observations and of covariates, and the size of the largest model
i, j, m, s, ell = variables("i j m s ell", INT)  # indices
alpha, nu, K = variables("alpha nu K")  # the weight of the tails, the decay of dependence, and a bound on norms
r, t, c, B, C = variables("r t c B C")

M, N = variables("M N", Set(p))  # models: subsets of 1, ..., p
A, Sigma = variables("A Sigma", Mat(p, p))
g, Gamma, theta = variables("g Gamma theta", Vec(p))

# A random variable is a function of the outcome ω, written w, of a probability space (Ω, P).
P, w = Var("P", Measure(Omega)), Var("omega", Omega)
X = Var("X", Function(INT, Omega, Vec(p)))  # X(i, w) is the vector Xᵢ
Y, Z = variables("Y Z", Function(INT, Omega, REAL))
F = Var("F", Fun(INT, Events(Omega)))  # a sequence of σ-algebras
