"""The search for counterexamples and examples. Nothing here is trusted: `evaluate` certifies all that it reports."""

from derivations.search.hunt import Effort
from derivations.search.probing import Probe, probe
from derivations.search.stages import ENGINES, QUICK, THOROUGH, Findings, attack
from derivations.search.witnesses import Witness, certify

__all__ = ["ENGINES", "QUICK", "THOROUGH", "Effort", "Findings", "Probe", "Witness", "attack", "certify", "probe"]
