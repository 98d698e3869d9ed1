"""What the command line and RPC use of the analysis, beyond the public names."""

from boardrules.analysis import _data as data
from boardrules.analysis import _wording as wording
from boardrules.analysis._chart import SUFFIXES
from boardrules.analysis._positions.chances import UNKNOWN
from boardrules.analysis._positions.evaluate import EVALUATE_BUDGET
from boardrules.analysis._positions.review import REVIEW_BUDGET
from boardrules.analysis._readings.faults import reading_named
from boardrules.analysis._readings.first_difference import label
from boardrules.analysis._simulation.compare import Players
from boardrules.analysis._simulation.figures import unit_of

__all__ = [
    "EVALUATE_BUDGET",
    "REVIEW_BUDGET",
    "SUFFIXES",
    "UNKNOWN",
    "Players",
    "data",
    "label",
    "reading_named",
    "unit_of",
    "wording",
]
