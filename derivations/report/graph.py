"""Which results use which, read off the proofs, and a layout of that graph in columns."""

from __future__ import annotations

from dataclasses import dataclass
from statistics import mean

from derivations.audit.findings import Ref
from derivations.audit.runner import Audit
from derivations.tactics.claims import Claim

_WORST_FIRST = ("refuted", "ill-defined", "vacuous", "open", "assumed", "proved")
WIDTH, HEIGHT, ACROSS, DOWN = 190, 44, 250, 56


@dataclass
class Node:
    """A numbered result of the paper with its parts, steps and repairs, or one claim of a user's."""

    label: str
    claim: Claim  # the one whose verdict it shows
    verdict: str
    caption: str
    x: int = 0
    y: int = 0


@dataclass
class Graph:
    nodes: dict[str, Node]
    edges: list[tuple[str, str]]  # from what is used to what uses it


def _node(audit: Audit, label: str, claims: list[Claim]) -> Node:
    printed = [
        claim for claim in claims if audit.paper.prints(claim) and not audit.paper.catalogue[claim.id].step
    ] or claims
    worst = min(printed, key=lambda claim: _WORST_FIRST.index(audit[claim].verdict))
    repairs = [audit.repair_of(claim) for claim in printed if audit[claim].faulty]
    repaired = bool(repairs) and all(repair and audit[repair].verdict == "proved" for repair in repairs)
    assumes = any(audit[claim].cited for claim in [*printed, *filter(None, repairs)])
    verdict = audit[worst].verdict
    caption = "in part " * any(audit[claim].verdict == "proved" != verdict for claim in printed) + verdict
    return Node(label, worst, verdict, caption + ", repaired" * repaired + " †" * assumes)


def place_of(audit: Audit, claim: Claim) -> str:
    entry = audit.paper.entry_of(claim)
    return entry.place if entry else claim.id


def dependencies(audit: Audit) -> Graph:
    groups: dict[str, list[Claim]] = {}
    for claim in audit.claims:
        groups.setdefault(place_of(audit, claim), []).append(claim)
    label = _places_of_lemmas(audit, groups) | {
        Ref.to(claim): name for name, claims in groups.items() for claim in claims
    }
    edges = {
        (label[ref], name): None
        for name, claims in groups.items()
        for claim in claims
        for ref in audit[claim].uses + audit[claim].cited
        if label.get(ref, name) != name
    }
    for edge in list(edges):
        if _reaches([other for other in edges if other != edge], *edge):
            del edges[edge]
    return Graph({name: _node(audit, name, claims) for name, claims in groups.items()}, list(edges))


def _places_of_lemmas(audit: Audit, groups: dict[str, list[Claim]]) -> dict[Ref, str]:
    """A lemma belongs to a result of the paper if it stands in a module that has no other."""
    places: dict[str, set[str]] = {}
    for name, claims in groups.items():
        for claim in claims:
            entry = audit.paper.entry_of(claim)
            if entry is not None and not entry.step:
                places.setdefault(list(claim.views)[-1].name, set()).add(name)
    return {
        Ref.to(claim): min(places[claim.module])
        for claim in audit.paper.claims
        if claim.kind == "lemma" and len(places.get(claim.module, ())) == 1
    }


def _reaches(edges: list[tuple[str, str]], start: str, end: str) -> bool:
    found = [start]
    for name in found:
        found += [after for before, after in edges if before == name and after not in found]
    return end in found


def lay_out(graph: Graph) -> tuple[int, int]:
    """Put each node to the right of those it uses, and lone nodes in rows below. Returns the width and height."""
    sources = {name: [start for start, end in graph.edges if end == name] for name in graph.nodes}
    depths: dict[str, int] = {}

    def depth(name: str) -> int:
        if name not in depths:
            depths[name] = -1  # two groups may use each other, though no two claims do
            depths[name] = 1 + max(map(depth, sources[name]), default=-1)
        return depths[name]

    linked = [name for name in graph.nodes if any(name in edge for edge in graph.edges)]
    columns, rows = 1 + max(map(depth, linked), default=-1), 0
    for column in range(columns):
        names = [name for name in linked if depths[name] == column]
        names.sort(key=lambda name: mean([graph.nodes[source].y for source in sources[name]] or [0]))
        for row, name in enumerate(names):
            graph.nodes[name].x, graph.nodes[name].y = column * ACROSS, row * DOWN + column % 2 * DOWN // 2
        rows = max(rows, len(names) + 1)
    for index, name in enumerate(name for name in graph.nodes if name not in linked):
        row, column = divmod(index, max(columns, 4))
        graph.nodes[name].x, graph.nodes[name].y = column * ACROSS, (rows + row) * DOWN
    nodes = graph.nodes.values()
    return WIDTH + max((node.x for node in nodes), default=0), HEIGHT + max((node.y for node in nodes), default=0)
