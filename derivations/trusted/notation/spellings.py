"""The ways to spell each symbol in ASCII, Unicode and LaTeX. The reader works on the first spelling of each row."""

from __future__ import annotations

from derivations.trusted.notation.names import GREEK
from derivations.trusted.terms.functions import EXPANDED, TABLE

_ROWS = r"""
≤ \le <= \leq \leqslant \leqq ⩽ ≦
≥ \ge >= \geq \geqslant \geqq ⩾ ≧
< \lt
> \gt
= = == := \coloneqq ≔ \triangleq
≠ \ne != \neq
≡ \equiv
⪰ \succeq ≽ \succcurlyeq
≻ \succ
⪯ \preceq ≼ \preccurlyeq
≺ \prec
∈ \in in
∉ \notin
⊆ \subseteq
⊂ \subset
∩ \cap
∪ \cup
⊥ \perp ⟂
∼ \sim ~
- - − –
· \cdot * ⋅ ∗ \ast
× \times
/ / \div ÷ ∕
^ ^ **
∧ \wedge and \land &
∨ \vee or \lor
¬ \neg not \lnot
⇒ \Rightarrow => ==> implies \implies \Longrightarrow ⟹
⇔ \iff <=> iff \Leftrightarrow \Longleftrightarrow ⟺
→ \to -> \rightarrow \longrightarrow
↦ \mapsto |->
∀ \forall forall for
∃ \exists exists
: : \colon
∣ \mid
∑ \sum sum
∏ \prod prod
∫ \int
∂ \partial
√ \sqrt
∞ \infty inf oo infinity infty
.. \dots ... … ⋯ \ldots \cdots \dotsc \dotsb
′ ' ’ \prime
⋆ \star
⊤ \top \intercal
{ \lbrace \{
} \rbrace \}
[ [ \lbrack
] ] \rbrack
⟨ \langle 〈
⟩ \rangle 〉
⌊ \lfloor
⌋ \rfloor
⌈ \lceil
⌉ \rceil
| \vert
‖ \Vert \| ∥
|( \lvert
)| \rvert
‖( \lVert
)‖ \rVert
ℝ \mathbb{R} \R
ℤ \mathbb{Z} \Z
ℕ \mathbb{N} \N
𝟙 \mathbf{1}
frac \frac \tfrac \dfrac \cfrac \nicefrac
binom \binom \tbinom \dbinom
over \over
choose \choose
is is are
"""
SIGNS = {spelling: row[0] for row in map(str.split, _ROWS.strip().splitlines()) for spelling in row}
SIGNS |= {sign: sign for sign in "+()!,;_@"}
COMMANDS = {row[0]: row[1] for row in map(str.split, _ROWS.strip().splitlines())}
"""How LaTeX writes each sign."""
for _word in ("frac", "binom", "over", "choose", "inf", "|(", ")|", "‖(", ")‖"):
    del SIGNS[_word]

LETTERS = GREEK | {"eps": "ε", "lam": "λ", "Lam": "Λ", "varepsilon": "ε", "varphi": "φ", "varrho": "ρ"}
LETTERS |= {"ϵ": "ε", "ϕ": "φ", "ϱ": "ρ", "µ": "μ", "∆": "Δ", "𝔼": "E", "ℙ": "P", "Pr": "P", "•": "•", "bullet": "•"}
ACCENTS = {"hat": "\u0302", "widehat": "\u0302", "bar": "\u0304", "overline": "\u0304"}
ACCENTS |= {"tilde": "\u0303", "widetilde": "\u0303", "star": "⋆"}

SPACES = {",", ";", ":", " ", "\n", "thinspace", "enspace"}
SIZES = {f"{size}{side}" for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r", "m")}
SIZES |= {"left", "right", "middle", "mleft", "mright"}
IGNORED = {"!", "(", ")", "[", "]", "limits", "nolimits", "displaystyle", "textstyle", "nonumber", "notag", "qedhere"}
DROPPED = {"label", "tag", "hspace", "vspace", "phantom", "overset", "stackrel"}
"""Commands whose first argument is no part of the mathematics."""
UPRIGHT = {"text", "textrm", "textup", "textit", "textnormal", "mbox", "mathrm", "mathit", "mathsf", "operatorname"}
BOLD = {"mathbf", "boldsymbol", "bm", "pmb", "vec"}
OPERATOR_NAMES = ["ln", "det", "max", "min", "sup", "inf", *(op.tag for op in TABLE if op.latex == rf"\{op.tag}(#1)")]
"""The functions that are printed as a command of LaTeX."""
FUNCTIONS = {*OPERATOR_NAMES, *EXPANDED, "lim", "tr", "Tr", "Var", "Cov", "rank", "Pr"} - {"sqrt", "sign"}
DISPLAYS = {"align", "aligned", "equation", "eqnarray", "split", "gather", "gathered", "multline", "displaymath"}

PHRASES = {
    ("if", "∧", "only", "if"): "⇔",
    ("∀", "all"): "∀",
    ("∀", "every"): "∀",
    ("∀", "each"): "∀",
    ("∀", "any"): "∀",
    ("∀", "some"): "∃",
    ("there", "∃"): "∃",
    ("there", "exist"): "∃",
    ("such", "that"): ":",
    ("almost", "surely"): "a.s.",
    ("¬", "="): "≠",
    ("¬", "∈"): "∉",
    (",", "..", ","): "..",
    (",", ".."): "..",
    ("semi", "-", "definite"): "semidefinite",
    ("non", "-", "negative"): "nonnegative",
    ("non", "-", "positive"): "nonpositive",
    ("non", "-", "zero"): "nonzero",
    ("non", "-", "singular"): "invertible",
    ("positive", "-"): "positive",
    ("nonsingular",): "invertible",
}

CLOSERS = {"(": ")", "[": "]", "{": "}", "⟨": "⟩", "⌊": "⌋", "⌈": "⌉", "|(": ")|", "‖(": ")‖"}
RELATIONS = {"≤", "<", "≥", ">", "=", "≠", "≡", "⪯", "≺", "⪰", "≻"}
INFIX = RELATIONS | set("∈∉⊆∩∪+-·×/@∧∨⇒⇔→↦:,;∣") | {".."}

KEYWORDS = {"if", "then", "else", "otherwise", "where", "with", "an", "a.s.", "defined", "max", "min", "sup", "inf"}
KEYWORDS |= {
    "Bool",
    "subsets",
    "of",
    "measures",
    "on",
    "algebras",
    "finite",
    "set",
    "lim",
    "as",
    "at",
    "most",
    "let",
    "Let",
}
SYNONYMS = {
    "ln": "log",
    "Tr": "trace",
    "inv": "inverse",
    "ceiling": "ceil",
    "Abs": "abs",
    "Max": "max",
    "Min": "min",
    "Eq": "eq",
}
SYNONYMS |= {"var": "Var", "cov": "Cov", "atan": "arctan", "Prob": "P", "sgn": "sign"}
SYNONYMS |= {word: word for word in (*EXPANDED, "abs", "transpose")}
"""Names of functions, beyond those of the operators."""
ADJECTIVES = set(
    [
        "positive",
        "negative",
        "nonnegative",
        "nonpositive",
        "nonzero",
        "real",
        "integer",
        "natural",
        "constant",
        "number",
    ]
)
ADJECTIVES |= set(["random", "variable", "event", "matrix", "vector", "orthogonal", "singular", "psd", "even", "odd"])
ADJECTIVES |= set(["reals", "integers", "constants", "numbers", "variables", "events", "matrices", "vectors"])
