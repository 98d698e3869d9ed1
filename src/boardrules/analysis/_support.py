"""What the command line and RPC use of the analysis, beyond the public names."""

from boardrules.analysis._chart import SUFFIXES
from boardrules.analysis._positions.evaluate import (
    EVALUATE_BUDGET,
    describe_evaluation,
    evaluation_data,
)
from boardrules.analysis._positions.review import REVIEW_BUDGET, describe_review, review_data
from boardrules.analysis._readings.across import branch_data
from boardrules.analysis._readings.check import fit_data
from boardrules.analysis._readings.faults import reading_named
from boardrules.analysis._readings.first_difference import label
from boardrules.analysis._simulation.compare import Players, describe_comparison
from boardrules.analysis._simulation.figures import unit_of
from boardrules.analysis._simulation.simulate import describe_simulation
from boardrules.analysis._simulation.wording import rows, spell, title

__all__ = [
    "EVALUATE_BUDGET",
    "REVIEW_BUDGET",
    "SUFFIXES",
    "Players",
    "branch_data",
    "describe_comparison",
    "describe_evaluation",
    "describe_review",
    "describe_simulation",
    "evaluation_data",
    "fit_data",
    "label",
    "reading_named",
    "review_data",
    "rows",
    "spell",
    "title",
    "unit_of",
]
