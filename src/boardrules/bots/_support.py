"""What the library's other packages use of the bots, beyond the public names."""

from boardrules.bots._exact_search import ExactSearch, OutOfReach, score_of
from boardrules.bots._expert import fallback, unlearned
from boardrules.bots._learning.evaluation import one_ply_search, value
from boardrules.bots._learning.trained_bot import require_learned, shipped, training
from boardrules.bots._lookup import BUILT_IN, as_bot, load_bot, name_of, notes_on, portable
from boardrules.bots._random import pick
from boardrules.bots._seat import decide

__all__ = [
    "BUILT_IN",
    "ExactSearch",
    "OutOfReach",
    "as_bot",
    "decide",
    "fallback",
    "load_bot",
    "name_of",
    "notes_on",
    "one_ply_search",
    "pick",
    "portable",
    "require_learned",
    "score_of",
    "shipped",
    "training",
    "unlearned",
    "value",
]
