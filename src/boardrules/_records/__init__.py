"""Record files: their text, and the games that they hold."""

from boardrules._records.annotations import Annotations
from boardrules._records.house_rules import KEY, HouseRules, Imposed, Offered, rules_class
from boardrules._records.options import changed_options, house_name, option_texts, parse_options
from boardrules._records.parsed import MAX_ACTIONS, TOO_MANY_ACTIONS, Line
from boardrules._records.parser import parse
from boardrules._records.record import AnyRecord, Record, RecordStep, begin, grow, text_of
from boardrules._records.replay import follow, opening, rules_of
from boardrules._records.transcript import Moment, Transcript

__all__ = [
    "KEY",
    "MAX_ACTIONS",
    "TOO_MANY_ACTIONS",
    "Annotations",
    "AnyRecord",
    "HouseRules",
    "Imposed",
    "Line",
    "Moment",
    "Offered",
    "Record",
    "RecordStep",
    "Transcript",
    "begin",
    "changed_options",
    "follow",
    "grow",
    "house_name",
    "opening",
    "option_texts",
    "parse",
    "parse_options",
    "rules_class",
    "rules_of",
    "text_of",
]
