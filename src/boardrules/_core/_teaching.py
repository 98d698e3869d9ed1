"""What a front end needs to teach a game, and to let a player point at it."""

from collections.abc import Iterable
from typing import NamedTuple

import attrs

from boardrules._core._phrases import Words, all_of, plural, sentences, words
from boardrules._core._player import Player
from boardrules._core._voice import Voice


@attrs.frozen
class Explanation:
    """A few sentences for a player, true of the rules in force."""

    text: str
    """The sentences."""
    clauses: tuple[str, ...]
    """The ids of the clauses behind them."""
    readings: tuple[str, ...] = ()
    """The names of the readings that decided an outcome."""


@attrs.frozen
class Gesture:
    """An action as a movement on the table, in *spots*: the ``data-spot`` names of a drawing.

    A spot is ``cell c3``, ``field p1 sword``, ``supply p1 red`` or ``die p1 sword red:ss``.
    """

    player: Player
    """Who acts."""
    piece: str | None
    """The spot of the piece that it takes, if it takes one."""
    places: tuple[str, ...]
    """Where that goes, or else the cell or the fields that it names, in any order."""


class Lesson(NamedTuple):
    parts: Iterable[Words | None]
    clauses: str
    readings: tuple[str, ...] = ()

    def told(self, voice: Voice, rules: object) -> Explanation:
        parts = [part for part in self.parts if part]
        if self.readings:
            values = all_of(f"{name}={getattr(rules, name)}" for name in self.readings)
            parts.append(
                plural(
                    "That is the reading {values}.",
                    "Those are the readings {values}.",
                    len(self.readings),
                    values=values,
                )
            )
        return Explanation(voice.say(sentences(parts)), tuple(self.clauses.split()), self.readings)


def conceded(winner: Player, clause: str) -> Lesson:
    said = words("{loser} gave up, so {winner} wins.", loser=winner.opponent, winner=winner)
    return Lesson([said], clause)


def by_house_rule(ruling: str, winner: Player | None) -> Words:
    if winner is None:
        return words("The house rule {ruling} makes that a draw.", ruling=ruling)
    return words("The house rule {ruling} gives the win to {winner}.", ruling=ruling, winner=winner)
