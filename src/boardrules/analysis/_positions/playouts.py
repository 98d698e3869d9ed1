"""Scoring states by letting ``careful`` play on from each."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from boardrules._core import StateOfGame
from boardrules._registry import game_of
from boardrules.analysis._simulation.intervals import Sums, rate
from boardrules.bots import careful
from boardrules.bots._support import score_of

# What a step takes of a budget, besides 1 for each action that careful weighs.
_STEP = 12
_MOST_GAMES = 2000


class Playouts(NamedTuple):
    scores: list[float]
    """p1's mean from each start. Where no game was finished, a half."""
    games: int
    """How many were played from each start that is not over."""

    @property
    def error(self) -> float:
        """Half of the widest 95% interval that so many games can give."""
        interval = rate(Sums(self.games, self.games // 2, self.games // 2))
        return (interval.high - interval.low) / 2 if interval else 0.5


def play_on(starts: Sequence[StateOfGame], seed: object, budget: int) -> Playouts:
    game, totals, games = game_of(starts[0]), [0.0] * len(starts), 0
    while games < _MOST_GAMES and not all(start.outcome for start in starts):
        ends = []
        for now in starts:
            # The same dice from each start, so that their ranking is surer than their scores.
            dice, choices = Random(f"{seed} {games} dice"), Random(f"{seed} {games} bot")
            while not now.outcome and budget > 0:
                budget -= _STEP + len(game.legal_actions(now))
                action = game.sample_chance(now, dice) if now.is_chance else careful(now, choices)
                now = game.apply(now, action)
            ends.append(now.outcome)
        if None in ends:
            break
        totals = [total + score_of(end) for total, end in zip(totals, ends, strict=True)]
        games += 1
    scores = [
        float(score_of(start.outcome)) if start.outcome else total / games if games else 0.5
        for start, total in zip(starts, totals, strict=True)
    ]
    return Playouts(scores, games)
