"""Settle a rule dispute, measure how rules play, and weigh positions and games.

- :func:`check` finds the readings that fit a game that was played.
- :func:`across` replays one game under each value of a reading.
- :func:`find_witness` finds a short game on which two sets of rules differ.
- :func:`simulate` measures how one set of rules plays.
- :func:`sweep` measures how play changes with an option.
- :func:`compare` and :func:`panel` measure whether a change of rules matters.
- :func:`evaluate` says who stands better, and which decision is best.
- :func:`review` says where a game was won and lost.
- :func:`plot` draws a result as a chart.
"""

from boardrules.analysis._chart import plot
from boardrules.analysis._positions.evaluate import Choice, Evaluation, evaluate
from boardrules.analysis._positions.review import Review, ReviewStep, review
from boardrules.analysis._readings.across import Branch, across
from boardrules.analysis._readings.check import Fit, Verdict, check
from boardrules.analysis._readings.faults import Fault
from boardrules.analysis._readings.witness import Search, Witness, find_witness
from boardrules.analysis._simulation.compare import Comparison, Panel, compare, panel
from boardrules.analysis._simulation.intervals import Estimate
from boardrules.analysis._simulation.simulate import Simulation, simulate
from boardrules.analysis._simulation.sweep import Sweep, sweep
from boardrules.analysis._simulation.verdicts import Figure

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
    "Sweep",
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
    "sweep",
]
