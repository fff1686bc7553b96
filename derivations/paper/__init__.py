"""The paper that this project audits, as a value. Its modules load when its claims are first asked for."""

from derivations.audit.papers import Paper
from derivations.paper import catalogue, coverage

PAPER = Paper(
    catalogue.TITLE,
    catalogue.REFERENCE,
    caveat=catalogue.CAVEAT,
    catalogue=catalogue.CATALOGUE,
    results=coverage.RESULTS,
    equations=coverage.EQUATIONS,
)
