"""What a front end needs to teach a game, and to let a player point at it."""

from collections.abc import Iterable
from typing import NamedTuple

import attrs

from boardrules._core.player import Player
from boardrules._core.voice import Voice
from boardrules._language import Message, all_of, message, plural, sentences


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


class Paragraph(NamedTuple):
    parts: Iterable[Message | None]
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


def conceded(winner: Player, clause: str) -> Paragraph:
    said = message("{loser} gave up, so {winner} wins.", loser=winner.opponent, winner=winner)
    return Paragraph([said], clause)


def by_house_rule(ruling: str, winner: Player | None) -> Message:
    if winner is None:
        return message("The house rule {ruling} makes that a draw.", ruling=ruling)
    return message(
        "The house rule {ruling} gives the win to {winner}.", ruling=ruling, winner=winner
    )
