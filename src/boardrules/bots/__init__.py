"""Players. A bot is any function ``bot(state, rng) -> action``."""

from boardrules.bots._careful import careful
from boardrules.bots._expert import expert
from boardrules.bots._learning.trained_bot import TrainedBot
from boardrules.bots._learning.training import train
from boardrules.bots._lookup import Bot
from boardrules.bots._random import random

__all__ = ["Bot", "TrainedBot", "careful", "expert", "random", "train"]
