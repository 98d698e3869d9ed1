"""Asking the rules whether something can happen."""

from boardrules.analysis._questions.find import SECONDS, FindJob

__all__ = ["SECONDS", "FindJob"]
