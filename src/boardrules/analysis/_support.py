"""What the command line and RPC use of the analysis, beyond the public names."""

from boardrules.analysis import _data as data
from boardrules.analysis import _wording as wording
from boardrules.analysis._chart import SUFFIXES
from boardrules.analysis._positions.chances import UNKNOWN
from boardrules.analysis._positions.evaluate import EVALUATE_BUDGET
from boardrules.analysis._positions.review import REVIEW_BUDGET
from boardrules.analysis._readings.faults import reading_named
from boardrules.analysis._readings.first_difference import label
from boardrules.analysis._simulation import report
from boardrules.analysis._simulation.compare import Players
from boardrules.analysis._simulation.figures import unit_of
from boardrules.analysis._simulation.simulate import prepare
from boardrules.analysis._simulation.sweep import Setting, settings_of, spelled

__all__ = [
    "EVALUATE_BUDGET",
    "REVIEW_BUDGET",
    "SUFFIXES",
    "UNKNOWN",
    "Players",
    "Setting",
    "data",
    "label",
    "prepare",
    "reading_named",
    "report",
    "settings_of",
    "spelled",
    "unit_of",
    "wording",
]
