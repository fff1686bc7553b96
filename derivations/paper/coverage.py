"""Where each numbered result and each numbered equation of the paper is dealt with."""

from __future__ import annotations

from derivations.audit.catalogues import Coverage
from derivations.paper.catalogue import CATALOGUE

_NUMBERED = [
    "Proposition 3.1",
    "Corollary 3.1",
    *(f"Theorem 3.{n}" for n in range(1, 5)),
    *(f"Remark 3.{n}" for n in range(1, 8)),
    "Theorem 4.1",
    "Corollary 4.1",
    "Theorem 4.2",
    *(f"Remark 4.{n}" for n in range(1, 6)),
    *(f"Theorem 5.{n}" for n in range(1, 4)),
    "Remark 5.1",
    "Remark 5.2",
    "Theorem 6.1",
    "Theorem A.1",
    "Proposition B.1",
    *(f"Lemma B.{n}" for n in range(1, 5)),
    "Theorem B.1",
]
_ELSEWHERE = {
    "Remark 3.7": (("rem-3.1-s2",), "It repeats a bound of Remark 3.1."),
    "Remark 4.1": ((), 'It drops a term of Corollary 4.1 "in most cases", and gives no condition.'),
    "Remark 4.4": ((), "It gives the authors' reasons to believe that the rates are optimal."),
    "Remark 5.2": ((), "It compares (DEP) with an assumption of another paper."),
}


def _result(name: str) -> Coverage:
    claims, remark = _ELSEWHERE.get(name) or (tuple(e.id for e in CATALOGUE.values() if e.place == name), "")
    return Coverage(name, claims, remark=remark)


def _equation(number: int, claims: str = "", *, defines: str = "", remark: str = "") -> Coverage:
    return Coverage(f"({number})", tuple(claims.split()), tuple(defines.split()), remark)


RESULTS = [_result(name) for name in _NUMBERED]
EQUATIONS = [
    _equation(1, "eq-1a eq-1b eq-1c"),
    _equation(2, "eq-2"),
    _equation(3, defines="Sigma_hat Gamma_hat"),
    _equation(4, "eq-5", remark="It defines the estimator as a minimiser."),
    _equation(5, "eq-5"),
    _equation(6, defines="Sigma_n Gamma_n"),
    _equation(7, "eq-7"),
    _equation(8, defines="beta"),
    _equation(9, defines="RIP D"),
    _equation(10, defines="Lambda"),
    _equation(11, defines="S2 S1", remark="For r = 2 and r = 1, the two orders that the paper uses."),
    _equation(12, "thm-3.1", remark="The hypothesis of the theorem."),
    _equation(13, "eq-13-average thm-3.4", remark='It says "about zero"; these claims make that exact.'),
    _equation(14, "thm-3.3a"),
    _equation(15, "thm-3.3b"),
    _equation(16, "eq-17", remark="The normal equations, which are (8) multiplied out. They lead to (17)."),
    _equation(17, "eq-17"),
    _equation(18, "eq-18"),
    _equation(19, defines="RIP_n D_n", remark="Λ_n(k) is written out, as (10) at (6)."),
    _equation(20, defines="in_sparse_ball"),
    _equation(21, "eq-21"),
    _equation(22, "eq-22"),
    _equation(23, defines="causal"),
    _equation(24, defines="dependence_measure cumulative_measure"),
    _equation(25, defines="replaces", remark="A coupled copy is the process after a map that replaces an innovation."),
    _equation(26, defines="s_exponent T1"),
    _equation(27, defines="causal"),
    _equation(28, defines="s_exponent T1", remark="It repeats (26)."),
    _equation(29, "thm-b.1-moment", defines="adjusted_psi_norm", remark="The theorem assumes that it is finite."),
    _equation(30, "thm-b.1-moment"),
    *(_equation(number, f"eq-{number}") for number in (31, 32, 33, 34)),
    _equation(35, "eq-35 eq-35-last"),
    _equation(36, "eq-36"),
    _equation(37, "eq-37"),
    _equation(38, "eq-38 eq-38-last"),
    _equation(39, "eq-39"),
    _equation(40, "eq-40"),
]
