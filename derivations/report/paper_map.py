"""The map of a paper: the status of each result, the errata, and a row for each definition, equation and claim."""

from __future__ import annotations

from collections.abc import Iterator

from derivations.audit import errata
from derivations.audit.catalogues import Coverage
from derivations.report import graph, terminal, wording
from derivations.report.links import GENERATED, Links
from derivations.report.markdown import code, document, plain, sentence, table
from derivations.report.outline import Outline, Section
from derivations.report.section_pages import verdict
from derivations.tactics.claims import Claim
from derivations.trusted.terms.core import Operator

_FILLS = {"proved": "dcf3e3", "refuted": "fde2e2", "ill-defined": "f2e3fa", "assumed": "dfeffa"}


def _results(outline: Outline, links: Links) -> Iterator[str]:
    results = errata.results(outline.audit)
    yield f"## {wording.plural(len(results), 'numbered result' if outline.audit.paper.catalogue else 'result')}"
    groups = {status: [one for one in results if one.status == status] for status in wording.STATUSES}
    rows = [
        [f"**{status}**", str(len(group)), ", ".join(links.to_claim(one.claims[0], plain(one.name)) for one in group)]
        for status, group in groups.items()
        if group
    ]
    yield table(["Status", "Count", "Results"], rows)


def _errata(outline: Outline, links: Links) -> Iterator[str]:
    audit = outline.audit
    found, errors = errata.found(audit, readings=True), errata.found(audit)
    yield f"## {wording.plural(len(errors), 'error')}" + f": {wording.by_weight(errors)}" * bool(errors)
    yield sentence(audit.paper.caveat)
    for weight in dict.fromkeys(one.weight for one in found):
        yield f"### {wording.WEIGHED[weight].capitalize()}"
        yield wording.WEIGHTS.get(str(weight), "")
        rows = [
            [*map(sentence, (one.error, one.consequence, one.repair)), _listed(links, outline.with_id(one.claims))]
            for one in found
            if one.weight == weight
        ]
        yield table(["Error", "Consequence", "Repair", "Claims that it spoils"], rows)


def _listed(links: Links, claims: list[Claim]) -> str:
    return ", ".join(map(links.to_claim, claims))


def _counts(outline: Outline, links: Links) -> Iterator[str]:
    audit = outline.audit
    yield "## Verdicts"
    yield "\n".join(f"- {plain(line)}" for line in terminal.counts(audit))
    yield table(["Verdict", "Meaning"], ([name, wording.VERDICTS[name]] for name in audit.counts(audit.everything)))
    unsettled = _listed(links, [claim for claim in audit.claims if audit[claim].verdict == "open"])
    yield unsettled and f"Open: {unsettled}."


def _section(outline: Outline, links: Links, section: Section) -> Iterator[str]:
    audit = outline.audit
    yield f"## {links.to_page(plain(section.name), links.pages[section.claims[0]])}"
    rows = [
        [
            plain(" ".join(["Definition", *outline.numbers_of(symbol.name)])),
            links.to_symbol(symbol, code(symbol.label)),
            "",
            links.to_module(symbol.source.module, "source"),
            ", ".join(functions := links.to_functions(symbol.name)),
            links.to_test(f"tie-{symbol.name}") if functions else "",
        ]
        for symbol in section.symbols
        if isinstance(symbol.source, Operator)
    ]
    rows += [
        [
            sentence(" ".join([wording.placed(audit, claim), *outline.numbers_of(claim.id)])),
            links.to_claim(claim),
            verdict(audit, claim),
            links.to_proof(claim),
            ", ".join(links.to_functions(claim.id)),
            links.to_test(claim.id),
        ]
        for claim in section.claims
    ]
    yield table(["In the paper", "Statement", "Verdict", "Evidence", "Function", "Test (`pytest -k`)"], rows)


def _covered(outline: Outline, links: Links, row: Coverage) -> list[str]:
    symbols = [symbol for symbol in outline.symbols.values() if symbol.name in row.definitions]
    where = [links.to_symbol(symbol, code(symbol.label)) for symbol in symbols]
    where += map(links.to_claim, outline.with_id(row.claims))
    return [plain(row.name), row.treatment, ", ".join(where), sentence(row.remark)]


def _equations(outline: Outline, links: Links) -> Iterator[str]:
    paper = outline.audit.paper
    rows = [*paper.equations, *(row for row in paper.results if row.remark)]
    if rows:
        yield "## Numbered equations, and remarks with no claim of their own"
        yield table(["In the paper", "Treated as", "Where", "Remark"], (_covered(outline, links, row) for row in rows))


def _graph(outline: Outline) -> Iterator[str]:
    drawing = graph.dependencies(outline.audit)
    shown = [name for name in drawing.nodes if any(name in edge for edge in drawing.edges)]
    keys = {name: f"n{index}" for index, name in enumerate(shown)}
    lines = ["flowchart LR"]
    for name, key in keys.items():
        node = drawing.nodes[name]
        label = "".join(sign if sign.isalnum() or sign in " .,-" else f"#{ord(sign)};" for sign in node.label)
        lines.append(f'  {key}["{label}<br>{node.caption}"]:::{node.verdict.replace("-", "")}')
    lines += [f"  {keys[start]} --> {keys[end]}" for start, end in drawing.edges]
    for name in wording.VERDICTS:
        lines.append(f"  classDef {name.replace('-', '')} fill:#{_FILLS.get(name, 'fcf0cc')},color:#111")
    if shown:
        yield from ("## What uses what", wording.GRAPH, "\n".join(["```mermaid", *lines, "```"]))


def _trusted(outline: Outline, links: Links) -> Iterator[str]:
    findings = [outline.audit[claim] for claim in outline.audit.claims]
    facts = sorted({ref.id for finding in findings for ref in finding.facts})
    cited = [one for one in outline.audit.everything if any(ref.id == one.id for f in findings for ref in f.cited)]
    yield "## What the verdicts rest on"
    yield f"The kernel, z3, the rigorous evaluator and {wording.plural(len(facts), 'textbook fact')}" + (
        f": {', '.join(map(links.to_fact, facts))}." if facts else "."
    )
    yield "\n".join(
        f"- Cited, and named beside each verdict that uses it: {code(c.id)}. {sentence(c.source)}" for c in cited
    )


def paper_map(outline: Outline, links: Links) -> str:
    """The map of a whole audit. `links` must know the page of each claim."""
    paper = outline.audit.paper
    return document(
        [
            "# Map of the paper",
            f"*{plain(paper.title)}*{', ' * bool(paper.citation)}{plain(paper.citation)}. {GENERATED}",
            *_results(outline, links),
            *_errata(outline, links),
            *_counts(outline, links),
            *(block for section in outline.sections for block in _section(outline, links, section)),
            *_equations(outline, links),
            *_graph(outline),
            *_trusted(outline, links),
        ]
    )
