"""What the library's other packages use of the bots, beyond the public names."""

from boardrules.bots._exact_search import ExactSearch, OutOfReach, score_of
from boardrules.bots._learning.luck import luck_of
from boardrules.bots._learning.trained_bot import require_learned, shipped, value_by
from boardrules.bots._learning.training import training
from boardrules.bots._lookup import BUILT_IN, load_bot, name_of
from boardrules.bots._random import pick
from boardrules.bots._seat import decide, notes_on, seat

__all__ = [
    "BUILT_IN",
    "ExactSearch",
    "OutOfReach",
    "decide",
    "load_bot",
    "luck_of",
    "name_of",
    "notes_on",
    "pick",
    "require_learned",
    "score_of",
    "seat",
    "shipped",
    "training",
    "value_by",
]
