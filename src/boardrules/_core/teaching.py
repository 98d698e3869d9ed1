"""What a front end needs to teach a game, and to let a player point at it."""

import inspect
import re
from collections.abc import Iterable
from typing import NamedTuple

import attrs

from boardrules._core.events import Outcome, is_forfeit
from boardrules._core.language import Message, message, printable, sentences
from boardrules._core.player import Player
from boardrules._core.rules import BaseRules, own_options, parts_overriding, standard_of
from boardrules._core.voice import Voice

_END_OF_PARAGRAPH = re.compile(r"\n\s*(?:\n|>>>|:(?:param|returns|raises)\b)")
_SENTENCE_GAP = re.compile(r"(?<=[.!?]) ")


class HouseWords(NamedTuple):
    name: str
    """The class, with the values of its own options."""
    sentences: tuple[str, ...]

    def without(self, said: set[str]) -> Message | None:
        """Say what has not been said yet, and note it as said."""
        new = [sentence for sentence in dict.fromkeys(self.sentences) if sentence not in said]
        is_named = self.name in said
        said.update(new, [self.name])
        if new:
            return message("House rule {name}: {words}", name=self.name, words=" ".join(new))
        return None if is_named else message("The house rule {name} applies too.", name=self.name)


def house_words(
    rules: BaseRules, ruling: str, otherwise: Message | None = None
) -> list[HouseWords | Message]:
    """Teach each override of a ruling. One with no docstring is named in ``otherwise``."""
    found: list[HouseWords | Message] = []
    for part in parts_overriding(rules, ruling):
        values = ", ".join(f"{o.name}={getattr(rules, o.name)}" for o in own_options(part))
        options = printable(f" ({values})") if values else ""
        if text := _docstring(part, ruling):
            found.append(HouseWords(part.__name__ + options, tuple(_SENTENCE_GAP.split(text))))
        elif otherwise:
            found.append(otherwise.about(ruling=f"{part.__name__}.{ruling}{options}"))
    return found


def _docstring(part: type[BaseRules], ruling: str) -> str:
    """Look at the overriding method, then at the class that declares it, then at the part."""
    methods = {
        base: inspect.unwrap(vars(base)[ruling]) for base in part.__mro__ if ruling in vars(base)
    }
    method = next(iter(methods.values()))
    # The last, since a subclass holds a checked copy of a mixin's method.
    *_, owner = (base for base in methods if methods[base] is method)
    standard = standard_of(part)
    if owner is standard:  # `functools.wraps` has copied the standard docstring.
        owner, method = next(iter(methods)), None
    # Any other callable, such as a `partial`, shows the docstring of its type.
    own = method.__doc__ if inspect.isfunction(method) else None
    texts = map(_first_paragraph, (own, owner.__doc__, part.__doc__))
    return next(filter(None, texts), "")


def _first_paragraph(docstring: str | None) -> str:
    first, *_ = _END_OF_PARAGRAPH.split("\n" + (docstring or "").strip())
    text = printable(" ".join(first.split()))
    return text + "." if text[-1:].isalnum() else text


@attrs.frozen
class Explanation:
    """A few sentences for a player, true of the rules in force.

    A game's ``explain`` and ``how_to_play`` return these.

    :param text: The sentences.
    :param clauses: The ids of the clauses behind them.
    :param readings: The names of the readings that decided an outcome, if any did.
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


def conceded(outcome: Outcome, loser: Player) -> Paragraph:
    said = message("{loser} gave up, so {winner} wins.")
    if is_forfeit(outcome):
        said = message("The referee ended the game against {loser}, so {winner} wins.")
    return Paragraph([said.about(loser=loser, winner=outcome.winner)], outcome.clause)


def by_house_rule(rules: BaseRules, ruling: str, winner: Player | None) -> list[Part]:
    """Say what a ruling such as ``Misere.square_winner`` decided, and teach it."""
    if winner is None:
        verdict = message("The house rule {ruling} makes that a draw.")
    else:
        verdict = message("The house rule {ruling} gives the win to {winner}.")
    _, _, method = ruling.rpartition(".")
    return [verdict.about(ruling=ruling, winner=winner), *house_words(rules, method)]
