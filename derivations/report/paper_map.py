"""paper_map.md. It holds only what is the same on every machine: statements, verdicts and stored, exact points."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path

from derivations.audit.catalogues import Coverage
from derivations.audit.errors import shortened
from derivations.audit.findings import Finding, Point, Probed, Ref
from derivations.audit.papers import definitions_in
from derivations.audit.runner import Audit
from derivations.report import definitions, graph, terminal, wording
from derivations.report.markdown import anchor, code, display, document, math, plain, table
from derivations.report.statement import dependence, laid_out
from derivations.tactics.claims import Claim
from derivations.trusted.terms.core import Operator

_FILLS = {"proved": "dcf3e3", "refuted": "fde2e2", "ill-defined": "f2e3fa", "assumed": "dfeffa"}


def _link(id_: str) -> str:
    return f"[{plain(id_)}](#{anchor(id_)})"


def _links(refs: Iterable[Ref]) -> str:
    return ", ".join(_link(ref.id) for ref in refs)


def _target(id_: str) -> str:
    return f'<a id="{anchor(id_)}"></a>'


def _file(label: str, path: str) -> str:
    return f"[{label}]({path})"


def _verdict(audit: Audit, claim: Claim) -> str:
    finding = audit[claim]
    return f"**{finding.verdict}**" + (f", assuming {_links(finding.cited)}" if finding.cited else "")


def _repair(audit: Audit, claim: Claim) -> str:
    repair = audit.repair_of(claim)
    return f"{_link(repair.id)}: {_verdict(audit, repair)}" if repair else ""


def _errata(audit: Audit) -> Iterator[str]:
    yield "## Errata"
    yield audit.paper.caveat
    faulty = [claim for claim in wording.errata(audit) if claim.id in audit.paper.catalogue]
    for weight, group in groupby(faulty, key=lambda claim: claim.weight):
        yield f"### {str(weight).capitalize()}"
        yield wording.WEIGHTS.get(str(weight), "")
        rows = [
            [
                f"{_link(claim.id)}<br>{wording.placed(audit, claim).partition(':')[0]}",
                _verdict(audit, claim),
                plain(claim.erratum),
                _repair(audit, claim),
            ]
            for claim in group
        ]
        yield table(["Claim", "Verdict", "What is wrong", "Repair"], rows)


def _summary(audit: Audit) -> Iterator[str]:
    yield "## Verdicts"
    printed = audit.counts([claim for claim in audit.claims if claim.id in audit.paper.catalogue])
    others = audit.counts([claim for claim in audit.claims if claim.id not in audit.paper.catalogue])
    rows = [
        [name, str(printed.get(name, 0)), str(others.get(name, 0)), text] for name, text in wording.VERDICTS.items()
    ]
    yield table(["Verdict", "Claims of the paper", "Repairs and variants", "Meaning"], rows)
    unsettled = ", ".join(_link(claim.id) for claim in audit.claims if audit[claim].verdict == "open")
    yield unsettled and f"Open: {unsettled}."


def _statement(claim: Claim) -> Iterator[str]:
    parts = laid_out(claim, latex=True)
    if parts.setting:
        yield f"{plain(parts.setting)}."
    for constant, depends in parts.constants:
        yield f"There is a constant {math(constant)}, {dependence(list(map(math, depends)))}, for which this holds."
    if parts.variables:
        yield f"For all {plain('; '.join(laid_out(claim).variables))}" + (" such that" if parts.hypotheses else ":")
    yield "\n".join(f"- {math(hypothesis)}" for hypothesis in parts.hypotheses)
    yield display(parts.conclusion)


def _values(point: Point) -> str:
    return code(point.values) if point.assignments else ""


def _probe(probed: Probed, finding: Finding) -> Iterator[str]:
    yield "<details><summary>Which hypotheses are needed, and how tight the bound is</summary>"
    if probed.hypotheses:
        rows = [
            [code(one.hypothesis.text), wording.need(one, finding), _values(one.point) if one.point else ""]
            for one in probed.hypotheses
        ]
        yield table(["Hypothesis", "When it is dropped", "Certified point"], rows)
    if probed.tightness:
        rows = [[plain(dimension), wording.ratio(point), _values(point)] for dimension, point in probed.tightness]
        yield table(["Dimension", "Largest certified ratio", "Attained at"], rows)
    for value, point in probed.too_small:
        yield f"{wording.TOO_SMALL}: {code(value)}, at {_values(point)}."
    yield "</details>"


def _code_links(audit: Audit, name: str) -> list[str]:
    return [
        f"{_file(code(tie.name), tie.home)}, tied by {code('pytest -k ' + tie.id)}"
        for tie in audit.paper.ties
        if tie.subject == name
    ]


def _in_base(audit: Audit, kind: str) -> list[Claim]:
    claims = [claim for claim in audit.everything if claim.kind == kind]
    return sorted(claims, key=lambda claim: (claim.module, claim.line, claim.id))


def _facts(audit: Audit, finding: Finding) -> str:
    """A few facts by name, and many by their numbers in the table, as GitHub does not render a very long file."""
    if len(finding.facts) <= 12:
        return ", ".join(code(ref.id) for ref in finding.facts)
    numbers = [n for n, fact in enumerate(_in_base(audit, "fact"), 1) if Ref.to(fact) in finding.facts]
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0])]
    return "numbers " + ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)


def _claim(audit: Audit, claim: Claim) -> Iterator[str]:
    finding = audit[claim]
    about = plain(wording.title(audit, claim))
    yield f"#### {_target(claim.id)}{plain(claim.id)}" + (f": {about}" if about else "")
    yield from _statement(claim)
    point = finding.counterexample
    against = "\n".join(terminal.point(point)) if point is not None and point.stored else ""
    items = {
        "Verdict": _verdict(audit, claim),
        "Source": plain(claim.source),
        "Reading": plain(claim.reading),
        f"Erratum ({claim.weight})" if claim.weight else "Erratum": plain(claim.erratum),
        "Certified point": "; ".join(map(code, against.splitlines())),
        "Repair": _repair(audit, claim),
        "Note": plain(claim.note),
        "Uses": _links(ref for ref in finding.uses if any(Ref.to(other) == ref for other in audit.claims)),
        "Rests on the [facts](#textbook-facts)": _facts(audit, finding),
        "Code": "; ".join(_code_links(audit, claim.id)),
        "Derivation": _file(code(Path(claim.file).name), shortened(claim.file)),
        "Test": _file(code(f"pytest -k {claim.id}"), "tests/test_audit.py"),
    }
    yield "\n".join(f"- {label}: {text}" for label, text in items.items() if text)
    if finding.probe is not None:
        yield from _probe(finding.probe, finding)


def _definition(audit: Audit, operator: Operator) -> Iterator[str]:
    name, latex, doc = definitions.equation(operator, latex=True)
    numbers = ", ".join(equation.name for equation in audit.paper.equations if name in equation.definitions)
    yield f"#### {_target('def-' + name)}Definition of {code(name)}" + (f", {numbers}" if numbers else "")
    yield display(latex)
    home = definitions.home(operator)
    items = [
        plain(doc),
        home and f"Defined in {_file(code(Path(home).name), home)}",
        *(f"Code: {one}" for one in _code_links(audit, name)),
    ]
    yield "\n".join(f"- {item}" for item in items if item)


def _body(audit: Audit) -> Iterator[str]:
    """Each definition stands before the first claim that needs it."""
    yield "## The paper, claim by claim"
    shown: set[Operator] = set()
    for place, group in groupby(
        audit.claims, key=lambda claim: getattr(audit.paper.entry_of(claim), "place", "Further results")
    ):
        yield f"### {place}"
        for claim in group:
            for operator in definitions_in([claim]):
                yield from () if operator in shown else _definition(audit, operator)
                shown.add(operator)
            yield from _claim(audit, claim)


def _graph(audit: Audit) -> Iterator[str]:
    drawing = graph.dependencies(audit)
    numbered = {row.name for row in audit.paper.results}
    shown = [name for name in drawing.nodes if name in numbered or any(name in edge for edge in drawing.edges)]
    keys = {name: f"n{index}" for index, name in enumerate(shown)}
    lines = ["flowchart LR"]
    for name, key in keys.items():
        node = drawing.nodes[name]
        lines.append(f'  {key}["{node.label}<br>{node.caption}"]:::{node.verdict.replace("-", "")}')
    lines += [f"  {keys[start]} --> {keys[end]}" for start, end in drawing.edges]
    for verdict in wording.VERDICTS:
        lines.append(f"  classDef {verdict.replace('-', '')} fill:#{_FILLS.get(verdict, 'fcf0cc')},color:#111")
    yield "## What uses what"
    yield wording.GRAPH
    yield "\n".join(["```mermaid", *lines, "```"])


def _trusted(audit: Audit) -> Iterator[str]:
    yield "## The trusted base"
    yield (
        "A verdict trusts the kernel, z3, the rigorous evaluator, and those of the statements below that it names. "
        "Each is searched on every audit. [docs/facts.md](docs/facts.md) prints those of the library in full."
    )
    users = [finding.facts + finding.cited for finding in map(audit.__getitem__, audit.claims)]
    for kind, heading in (("cited", "Cited results"), ("fact", "Textbook facts")):
        rows = [
            [
                str(number),
                _target(claim.id) * (claim in audit.base) + _file(plain(claim.id), shortened(claim.file)),
                plain(claim.source),
                str(sum(Ref.to(claim) in refs for refs in users)),
            ]
            for number, claim in enumerate(_in_base(audit, kind), 1)
        ]
        yield f"### {heading}"
        yield table(["Number", "Name", "Source", "Verdicts that rest on it"], rows)


def _ties(audit: Audit) -> Iterator[str]:
    yield "## Ties to `numeric`"
    yield "The audit evaluates each of these terms beside the function, on generated inputs."
    shown = {claim.id: claim.id for claim in audit.claims}
    shown |= {operator.name: f"def-{operator.name}" for operator in definitions_in(audit.claims)}
    rows = [
        [
            _file(code(tie.name), tie.home),
            f"[{code(tie.subject)}](#{anchor(shown[tie.subject])})" if tie.subject in shown else code(tie.subject),
            "agree" if audit.checks.get(tie.id) == "" else "**not shown to agree**",
        ]
        for tie in sorted(audit.paper.ties, key=lambda tie: (tie.name, tie.subject))
    ]
    yield table(["Function", "Definition, claim or lemma", "Outcome"], rows)


def _covered(audit: Audit, rows: Sequence[Coverage]) -> str:
    claims = {claim.id: claim for claim in audit.claims}

    def cells(row: Coverage) -> list[str]:
        where = [f"[{code(name)}](#{anchor('def-' + name)})" for name in row.definitions]
        where += [f"{_link(id_)} ({wording.verdict(audit[claims[id_]])})" for id_ in row.claims if id_ in claims]
        missing = [id_ for id_ in row.claims if id_ not in claims]
        remark = plain(row.remark) + (f" Not encoded: {', '.join(missing)}." if missing else "")
        return [row.name, "not encoded" if missing and not where else row.treatment, ", ".join(where), remark.strip()]

    return table(["In the paper", "Treated as", "Where", "Remark"], map(cells, rows))


def paper_map(audit: Audit) -> str:
    """The map of a whole audit of the paper."""
    return document(
        [
            "# Map of the paper",
            f"*{plain(audit.paper.title)}*, by {plain(audit.paper.citation)}. "
            "`derivations map` writes this file; do not edit it. "
            "Verdicts are computed. Readings, weights and the explanations of errata are model-labelled.",
            *_errata(audit),
            *_summary(audit),
            *_graph(audit),
            *_body(audit),
            *_trusted(audit),
            *_ties(audit),
            "## Coverage",
            _covered(audit, audit.paper.results),
            _covered(audit, audit.paper.equations),
            "`numeric.simultaneous_intervals` and `numeric.posi_constant` go beyond the paper. They are checked by "
            "simulation, not by the kernel: see [docs/intervals.md](docs/intervals.md).",
        ]
    )
