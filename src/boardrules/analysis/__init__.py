"""Settle a rule dispute, measure how rules play, and weigh positions and games."""

from boardrules.analysis._across import Branch, across
from boardrules.analysis._chart import plot
from boardrules.analysis._check import Fit, Verdict, check
from boardrules.analysis._compare import Comparison, Figure, compare
from boardrules.analysis._evaluate import Choice, Evaluation, evaluate
from boardrules.analysis._intervals import Estimate
from boardrules.analysis._panel import Panel, panel
from boardrules.analysis._questions import Fault
from boardrules.analysis._review import Review, ReviewStep, review
from boardrules.analysis._simulate import Simulation, simulate
from boardrules.analysis._witness import Search, Witness, find_witness

__all__ = [
    "Branch",
    "Choice",
    "Comparison",
    "Estimate",
    "Evaluation",
    "Fault",
    "Figure",
    "Fit",
    "Panel",
    "Review",
    "ReviewStep",
    "Search",
    "Simulation",
    "Verdict",
    "Witness",
    "across",
    "check",
    "compare",
    "evaluate",
    "find_witness",
    "panel",
    "plot",
    "review",
    "simulate",
]
