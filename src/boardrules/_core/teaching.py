"""What a front end needs to teach a game, and to let a player point at it."""

from collections.abc import Iterable
from typing import NamedTuple

import attrs

from boardrules._core.own_words import HouseWords, house_words
from boardrules._core.player import Player
from boardrules._core.rules import BaseRules
from boardrules._core.voice import Voice
from boardrules._language import Message, message, sentences


@attrs.frozen
class Explanation:
    """A few sentences for a player, true of the rules in force.

    A game's ``explain`` and ``how_to_play`` return these.

    :param text: The sentences.
    :param clauses: The ids of the clauses behind them.
    :param readings: The names of the readings that decided an outcome, if any did.

    >>> from boardrules import Player, smalte
    >>> explanation = smalte.explain(smalte.apply(smalte.new_game(), smalte.Concede(Player.P2)))
    >>> explanation.text, explanation.clauses
    ('p2 gave up, so p1 wins.', ('SM-10',))
    """

    text: str
    clauses: tuple[str, ...]
    readings: tuple[str, ...] = ()


@attrs.frozen
class Gesture:
    """An action as a movement on the table, for a front end where players click or drag.

    A *spot* is a place in a drawing, which the SVG names in a ``data-spot`` attribute. Spots look
    like ``cell c3``, ``field p1 sword``, ``supply p1 red`` and ``die p1 sword red:ss``.

    :param player: Who acts.
    :param piece: The spot of the piece that the action takes, or ``None`` if it takes none.
    :param places: The spot where that piece goes. Without a piece, they are the cell or the fields
        that the action names, in any order.

    >>> from boardrules import smalte
    >>> state = smalte.apply(smalte.new_game(), smalte.Roll(3))
    >>> smalte.gesture(state, smalte.parse_action("paint c3"))
    Gesture(player=Player.P1, piece=None, places=('cell c3',))
    """

    player: Player
    piece: str | None
    places: tuple[str, ...]


Part = Message | HouseWords | None


class Paragraph(NamedTuple):
    parts: Iterable[Part]
    clauses: str
    readings: tuple[str, ...] = ()

    def told(self, voice: Voice) -> Explanation:
        (explanation,) = lesson([self], voice)
        return explanation


def lesson(paragraphs: Iterable[Paragraph], voice: Voice) -> tuple[Explanation, ...]:
    """Tell paragraphs. A house rule's sentence stands only in the first one that has it."""
    said, told = set[str](), []
    for given, clauses, readings in paragraphs:
        new = (part.without(said) if isinstance(part, HouseWords) else part for part in given)
        parts = [part for part in new if part]
        if readings:
            parts.append(message("The written rules leave this open, so it rests on a reading."))
        told.append(Explanation(voice.say(sentences(parts)), tuple(clauses.split()), readings))
    return tuple(told)


def conceded(winner: Player, clause: str) -> Paragraph:
    said = message("{loser} gave up, so {winner} wins.", loser=winner.opponent, winner=winner)
    return Paragraph([said], clause)


def by_house_rule(rules: BaseRules, ruling: str, winner: Player | None) -> list[Part]:
    """Say what a ruling such as ``Misere.square_winner`` decided, and teach it."""
    if winner is None:
        verdict = message("The house rule {ruling} makes that a draw.")
    else:
        verdict = message("The house rule {ruling} gives the win to {winner}.")
    _, _, method = ruling.rpartition(".")
    return [verdict.about(ruling=ruling, winner=winner), *house_words(rules, method)]
