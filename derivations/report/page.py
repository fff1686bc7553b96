"""An audit as one self-contained HTML page."""

from __future__ import annotations

from functools import cache, partial

from jinja2 import Environment, PackageLoader, StrictUndefined

from derivations.audit.errors import shortened
from derivations.audit.findings import Ref
from derivations.audit.papers import definitions_in
from derivations.audit.runner import Audit
from derivations.report import definitions, graph, statement, terminal, wording
from derivations.report.mathml import typeset
from derivations.tactics.claims import Claim


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("derivations.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(typeset=typeset, shortened=shortened)
    templates.globals.update(
        wording=wording, laid_out=partial(statement.laid_out, latex=True), dependence=statement.dependence, ref=Ref.to
    )
    return templates


def _anchors(audit: Audit) -> dict[Ref, str]:
    anchors: dict[str, Ref] = {}
    for claim in audit.everything:
        name = "claim-" + "-".join(claim.id.split())
        while name in anchors:
            name += "_"
        anchors[name] = Ref.to(claim)
    return {ref: name for name, ref in anchors.items()}


def page(audit: Audit, *, title: str, subtitle: str = "", caveat: str = "") -> str:
    """The whole page. `caveat` stands above the errata."""
    drawing = graph.dependencies(audit)
    return (
        _templates()
        .get_template("page.html")
        .render(
            audit=audit,
            anchors=_anchors(audit),
            title=title,
            subtitle=subtitle,
            caveat=caveat,
            summary=terminal.summary(audit),
            failures=terminal.failures(audit),
            definitions=[definitions.equation(one, latex=True) for one in definitions_in(audit.claims)],
            graph=drawing,
            size=graph.lay_out(drawing),
            box=(graph.WIDTH, graph.HEIGHT),
        )
    )


def fragment(audit: Audit, claims: list[Claim], received: str) -> str:
    """Some claims, for a notebook."""
    return _templates().get_template("fragment.html").render(audit=audit, claims=claims, anchors={}, received=received)
