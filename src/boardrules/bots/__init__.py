"""Computer players for both games.

A bot is any function ``bot(state, rng) -> action``. It is asked only for decisions, and never for a
roll. From weakest to strongest, the built-in bots are :func:`random`, :func:`careful` and
:func:`expert`. :func:`train` makes a bot for rules of your own.

>>> from random import Random
>>> from boardrules import bots, smalte
>>> state, rng = smalte.new_game(smalte.Rules(rows=3, columns=3)), Random(1)
>>> while not state.outcome:
...     choose = smalte.sample_chance if state.is_chance else bots.careful
...     state = smalte.apply(state, choose(state, rng))
>>> print(state.outcome)
p1 wins by square
"""

from boardrules.bots._players import Bot, careful, expert, random
from boardrules.bots._trained import TrainedBot
from boardrules.bots._training import train

__all__ = ["Bot", "TrainedBot", "careful", "expert", "random", "train"]
