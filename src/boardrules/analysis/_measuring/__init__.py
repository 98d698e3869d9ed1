"""Measuring how rules play, by letting bots play many games."""

from boardrules.analysis._measuring.compare import USUAL_BOTS, PanelJob
from boardrules.analysis._measuring.figures import unit_of
from boardrules.analysis._measuring.simulate import USUAL_PRECISION, Settings, SimulateJob
from boardrules.analysis._measuring.sweep import SweepJob, spelled
from boardrules.analysis._measuring.trial import AUTO

__all__ = [
    "AUTO",
    "USUAL_BOTS",
    "USUAL_PRECISION",
    "PanelJob",
    "Settings",
    "SimulateJob",
    "SweepJob",
    "spelled",
    "unit_of",
]
