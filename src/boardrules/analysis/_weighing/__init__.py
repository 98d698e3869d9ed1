"""Weighing a position, or each action of a game."""

from boardrules.analysis._weighing.evaluate import BUDGET, percent
from boardrules.analysis._weighing.review import ReviewJob

__all__ = ["BUDGET", "ReviewJob", "percent"]
