"""Players. A bot is any function ``bot(state, rng) -> action``."""

from boardrules.bots._careful import careful
from boardrules.bots._lookup import Bot
from boardrules.bots._random import random

__all__ = ["Bot", "careful", "random"]
