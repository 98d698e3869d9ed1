"""Listing the legal decisions: try each candidate on the rulebook, and remember the answers.

No rule is here. A key holds all that its list depends on, and a test holds each to the rulebook.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache
from itertools import combinations

from boardrules._errors import Illegal
from boardrules.smolbatl._model.actions import (
    Action,
    Assign,
    Done,
    Move,
    Place,
    Promote,
    Reroll,
    Trade,
)
from boardrules.smolbatl._model.pieces import FIELDS, Die, Field
from boardrules.smolbatl._model.side import Side
from boardrules.smolbatl._model.steps import Step
from boardrules.smolbatl._model.table import Turn
from boardrules.smolbatl._rulebook.round import ACTIONS
from boardrules.smolbatl._rulebook.training import may_train
from boardrules.smolbatl._rules import Rules

Decisions = tuple[Action, ...]

_DONE = (Done(),)
_ASSIGNMENTS = tuple(map(Assign, FIELDS))
_REROLLS = tuple(map(Reroll, combinations(FIELDS, 2)))


@lru_cache(maxsize=4096)
def _candidates(piece: str | Die, source: Field | None) -> Decisions:
    """List all that could be done with a die: from the supply, from a field, or in training."""
    if isinstance(piece, str):
        return tuple(Place(piece, target) for target in FIELDS)
    if source:
        return tuple(Move(piece, source, target) for target in FIELDS)
    return tuple(kind(piece, target) for kind in (Promote, Trade) for target in FIELDS)


def _accepted(
    key: object, candidates: Decisions, side: Side, turn: Turn, rules: Rules
) -> Decisions:
    """Return the candidates that the rulebook accepts, and remember them under the key."""
    found: Decisions | None = rules._cache.get(key)
    if found is None:
        found = ()
        for action in candidates:
            with suppress(Illegal):
                ACTIONS[turn.step][type(action)](side, action, turn, rules)
                found += (action,)
        rules._cache.keep(key, found)
    return found


def _for_each(
    key: object,
    pieces: Iterable[str | Die],
    source: Field | None,
    *table: *tuple[Side, Turn, Rules],
) -> Decisions:
    """Gather what is accepted for each die. The answer for one does not depend on the others."""
    ways = (
        _accepted((key, p, source), _candidates(p, source), *table) for p in dict.fromkeys(pieces)
    )
    return sum(ways, ())


def _place_or_move(side: Side, other: Side, turn: Turn, rules: Rules) -> Decisions:
    """Whole boards seldom recur, so the supply and each field are remembered apart."""
    sword, arrow, training, slots = side.sword, side.arrow, side.training, rules.slots
    key = turn, len(sword.dice) == slots, len(arrow.dice) == slots, len(training.dice) == slots
    try:
        places, moves = rules._cache[key]
        found: Decisions = places[side.supply]
        if turn.second_phase:
            found += moves[0][sword.text] + moves[1][arrow.text] + moves[2][training.text]
    except KeyError:
        return _learn_places_and_moves(key, side, turn, rules)
    return found


def _learn_places_and_moves(key: object, side: Side, turn: Turn, rules: Rules) -> Decisions:
    kept = rules._cache
    places, moves = kept.get(key) or kept.keep(key, ({}, ({}, {}, {})))
    kept.keep(object(), None)  # Counts the new entries, so that the cache stays bounded.
    found = places[side.supply] = _for_each(key, side.supply, None, side, turn, rules)
    for source, known in zip(FIELDS, moves, strict=True) if turn.second_phase else ():
        if (pile := side[source]).text not in known:
            known[pile.text] = _for_each(key, pile.dice, source, side, turn, rules)
        found += known[pile.text]
    return found


def _assign(leader: Side, side: Side, turn: Turn, rules: Rules) -> Decisions:
    key = turn, len(side.sword.dice), len(side.arrow.dice), len(side.training.dice), not side.supply
    return rules._cache.get(key) or _accepted(key, _ASSIGNMENTS, side, turn, rules)


def _reroll(side: Side, other: Side, turn: Turn, rules: Rules) -> Decisions:
    return rules._cache.get(turn) or _accepted(turn, _REROLLS, side, turn, rules)


def _train(side: Side, other: Side, turn: Turn, rules: Rules) -> Decisions:
    sword, arrow, training, slots = side.sword, side.arrow, side.training, rules.slots
    if not (training.dice and may_train(turn.picked, rules)):
        return _DONE
    key = (
        len(sword.dice) == slots,
        len(arrow.dice) == slots,
        sword.tokens,
        arrow.tokens,
        training.tokens,
    )
    found: Decisions | None = rules._cache.get((key, training.text))
    if found is None:
        found = _for_each(key, training.dice, None, side, turn, rules) + _DONE
        rules._cache.keep((key, training.text), found)
    return found


LISTINGS: dict[Step, Callable[[Side, Side, Turn, Rules], Decisions]] = {
    Step.PLACE: _place_or_move,
    Step.ASSIGN: _assign,
    Step.RESPOND: _place_or_move,
    Step.REROLL: _reroll,
    Step.TRAIN: _train,
}
"""Each takes the side whose turn it is, and the other. The other steps have no decisions."""
