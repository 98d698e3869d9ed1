"""Record files: their text, and the games that they hold."""

from boardrules._records.annotations import Annotations
from boardrules._records.house_rules import (
    HOUSE_KEY,
    ForcedRules,
    HouseRules,
    KnownRules,
    rules_class,
)
from boardrules._records.options import changed_options, option_texts, parse_options
from boardrules._records.parsed import (
    MAX_ACTIONS,
    TOO_MANY_ACTIONS,
    Line,
    header_line,
    lines_of,
    newer_format,
)
from boardrules._records.record import AnyRecord, Record, RecordStep, replay_until_fault, text_of
from boardrules._records.replay import class_of, follow, opening, rules_of
from boardrules._records.transcript import Moment, Transcript

__all__ = [
    "HOUSE_KEY",
    "MAX_ACTIONS",
    "TOO_MANY_ACTIONS",
    "Annotations",
    "AnyRecord",
    "ForcedRules",
    "HouseRules",
    "KnownRules",
    "Line",
    "Moment",
    "Record",
    "RecordStep",
    "Transcript",
    "changed_options",
    "class_of",
    "follow",
    "header_line",
    "lines_of",
    "newer_format",
    "opening",
    "option_texts",
    "parse_options",
    "replay_until_fault",
    "rules_class",
    "rules_of",
    "text_of",
]
