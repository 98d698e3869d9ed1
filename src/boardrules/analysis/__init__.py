"""Settle a rule dispute: which readings fit a game, where two part, and whether it matters."""

from boardrules.analysis._across import Branch, across
from boardrules.analysis._chart import plot
from boardrules.analysis._check import Fit, Verdict, check
from boardrules.analysis._compare import Comparison, Figure, compare
from boardrules.analysis._intervals import Estimate
from boardrules.analysis._questions import Fault
from boardrules.analysis._witness import Search, Witness, find_witness

__all__ = [
    "Branch",
    "Comparison",
    "Estimate",
    "Fault",
    "Figure",
    "Fit",
    "Search",
    "Verdict",
    "Witness",
    "across",
    "check",
    "compare",
    "find_witness",
    "plot",
]
