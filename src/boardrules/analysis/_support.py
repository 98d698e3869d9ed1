"""What the command line and RPC use of the analysis, beyond the public names."""

from boardrules.analysis._chart import SUFFIXES
from boardrules.analysis._data import branch_data, evaluation_data, fit_data, review_data
from boardrules.analysis._positions.evaluate import EVALUATE_BUDGET
from boardrules.analysis._positions.review import REVIEW_BUDGET
from boardrules.analysis._readings.faults import reading_named
from boardrules.analysis._readings.first_difference import label
from boardrules.analysis._simulation.compare import Players
from boardrules.analysis._simulation.figures import unit_of
from boardrules.analysis._wording import conditions, grounds, methods, rows, setting, spell, title

__all__ = [
    "EVALUATE_BUDGET",
    "REVIEW_BUDGET",
    "SUFFIXES",
    "Players",
    "branch_data",
    "conditions",
    "evaluation_data",
    "fit_data",
    "grounds",
    "label",
    "methods",
    "reading_named",
    "review_data",
    "rows",
    "setting",
    "spell",
    "title",
    "unit_of",
]
