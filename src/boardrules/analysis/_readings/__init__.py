"""Settling readings: which ones fit a record, and where two of them part."""

from boardrules.analysis._readings.check import reading_named, readings_in
from boardrules.analysis._readings.witness import label

__all__ = ["label", "reading_named", "readings_in"]
