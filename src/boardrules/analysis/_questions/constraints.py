"""What both games' constraints for Z3 have in common. Tests hold them to the engine.

One step is a paint of Smalte, or a whole round of Smol Batl. A ruling with few inputs is asked for
each of them. Any other that a house rule overrides is left *free*: it may give any answer. The
constraints then allow more than the engine does, and never less, so "impossible" stays a proof.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from math import prod
from typing import NamedTuple

import z3
from z3 import And, If, Not, Or

from boardrules._core.errors import HouseRuleError
from boardrules._core.game import ActionOfGame, StateOfGame
from boardrules._core.player import PLAYERS, Player
from boardrules._core.rules import house_rule
from boardrules.analysis._questions.condition import Quantities, Term

Read = Callable[[Term], int]
"""Gives a term's value in the game that Z3 found."""

_MOST_INPUTS = 10_000
NOBODY = -1


class Step(NamedTuple):
    after: Term
    """The position, from which the next step goes on."""
    constraints: list[Term]
    quantities: Quantities
    actions: Callable[[Read], Iterable[ActionOfGame]]
    """A ``done`` among them may be needless."""


def total(terms: Iterable[Term]) -> Term:
    """Add numbers up, and count true as 1."""
    return z3.Sum([If(term, 1, 0) if z3.is_bool(term) else term for term in terms])


def code_of(winner: Player | None) -> int:
    return NOBODY if winner is None else int(winner)


def ending(winner: Term, reasons: Mapping[str, Term]) -> dict[str, Term]:
    over, is_cut_short = Or(*reasons.values()), reasons.get("round_limit")
    is_decided = over if is_cut_short is None else And(over, Not(is_cut_short))
    found = {"over": over, "drawn": And(is_decided, winner == NOBODY)}
    found |= {f"winner == {player}": And(over, winner == int(player)) for player in PLAYERS}
    return found | {f"reason == {reason}": holds for reason, holds in reasons.items()}


def terms_of(position: Term) -> Iterator[Term]:
    """Yield the terms that a position is made of, in an order that is the same for all."""
    if z3.is_expr(position):
        yield position
    else:
        for part in position.values() if isinstance(position, Mapping) else position:
            yield from terms_of(part)


class Model:
    """The games that go on from one state. Its terms belong to one context, and to one thread."""

    start: Term
    """That state, as a position."""

    def __init__(self, state: StateOfGame, context: z3.Context) -> None:
        self.state, self.rules, self.context = state, state.rules, context
        self.constraints: list[Term] = []
        """Those that hold for the whole game."""
        self.is_exact = not house_rule(self.rules, "allows")
        """Whether every game that the steps so far allow is one of the engine's."""
        self._tables: dict[str, tuple[list[Term], Term] | None] = {}

    def step(self, before: Term, played: Term) -> Step:
        """Take one step, after ``played`` others. Only the first is given that as an ``int`` 0."""
        raise NotImplementedError

    def any_position(self) -> Term:
        """Return a position of new variables."""
        raise NotImplementedError

    def guesses(self, position: Term, played: Term) -> Iterator[Term]:
        """Yield what might hold of every running game between steps. None of it is assumed."""
        raise NotImplementedError

    def number(self, value: Term = None) -> Term:
        """Return a whole number as a term, or without one a new variable."""
        if value is None:
            return z3.FreshInt(ctx=self.context)
        return z3.IntVal(value, self.context) if isinstance(value, int) else value

    def flag(self, value: bool | None = None) -> Term:
        return z3.FreshBool(ctx=self.context) if value is None else z3.BoolVal(value, self.context)

    def free(self, least: int | None, most: int | None) -> Term:
        """Return an answer of which nothing is known but its range."""
        self.is_exact, answer = False, self.number()
        answer = answer if least is None else If(answer < least, least, answer)
        return answer if most is None else If(answer > most, most, answer)

    def table(self, ruling: str, ask: Callable[..., int], *inputs: tuple[Term, range]) -> Term:
        """Ask a ruling once for every input. Each range holds all that a game can reach.

        The answer is ``None`` if there are too many inputs, or the ruling cannot answer for one.
        """
        if ruling not in self._tables:
            self._tables[ruling] = None
            slots, ranges = [self.number() for _ in inputs], [values for _, values in inputs]
            if prod(values.stop - values.start for values in ranges) <= _MOST_INPUTS:
                with suppress(HouseRuleError):
                    self._tables[ruling] = slots, self._tabulated(ask, slots, ranges)
        if (known := self._tables[ruling]) is None:
            return None
        terms = (self.number(term) for term, _ in inputs)
        return z3.substitute(known[1], *zip(known[0], terms, strict=True))

    def ruling(
        self, name: str, ask: Callable[..., int], answers: tuple[int, int | None], *inputs: Term
    ) -> Term:
        """Return a ruling's ``table``, or else leave it free within its least and most answers."""
        found = self.table(name, ask, *inputs)
        return self.free(*answers) if found is None else found

    def _tabulated(
        self, ask: Callable[..., int], slots: Sequence[Term], ranges: Sequence[range], *given: int
    ) -> Term:
        if len(given) == len(slots):
            return self.number(ask(*given))
        slot, (first, *rest) = slots[len(given)], ranges[len(given)]
        found = previous = self._tabulated(ask, slots, ranges, *given, first)
        for value in rest:
            answer = self._tabulated(ask, slots, ranges, *given, value)
            if not answer.eq(previous):
                found, previous = If(slot >= value, answer, found), answer
        return found
