"""Listing the legal decisions: try each candidate on the rulebook, and remember the answers.

This is only a cache. A key holds all that its list depends on, and a test checks that.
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
from boardrules.smolbatl._model.table import Table, acting_side
from boardrules.smolbatl._rulebook.round import play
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


def _accepted(key: object, candidates: Decisions, table: Table, rules: Rules) -> Decisions:
    """Return the candidates that the rulebook accepts, and remember them under the key."""
    found: Decisions | None = rules._cache.get(key)
    if found is None:
        found = ()
        for action in candidates:
            with suppress(Illegal):
                play(table, action, rules)
                found += (action,)
        rules._cache.keep(key, found)
    return found


def _for_each(
    key: object,
    pieces: Iterable[str | Die],
    source: Field | None,
    table: Table,
    rules: Rules,
) -> Decisions:
    """Gather what is accepted for each die. The answer for one does not depend on the others."""
    ways = (
        _accepted((key, p, source), _candidates(p, source), table, rules)
        for p in dict.fromkeys(pieces)
    )
    return sum(ways, ())


def _place_or_move(side: Side, table: Table, rules: Rules) -> Decisions:
    """Whole boards seldom recur, so the supply and each field are remembered apart."""
    sword, arrow, training = side.sword, side.arrow, side.training
    turn, slots = table[1], rules.slots
    key = turn, len(sword.dice) == slots, len(arrow.dice) == slots, len(training.dice) == slots
    try:
        places, moves = rules._cache[key]
        found: Decisions = places[side.supply]
        if turn.second_phase:
            found += moves[0][sword.text] + moves[1][arrow.text] + moves[2][training.text]
    except KeyError:
        return _learn_places_and_moves(key, table, rules)
    return found


def _learn_places_and_moves(key: object, table: Table, rules: Rules) -> Decisions:
    side, turn, kept = acting_side(table), table[1], rules._cache
    places, moves = kept.get(key) or kept.keep(key, ({}, ({}, {}, {})))
    kept.keep(object(), None)  # Counts the new entries, so that the cache stays bounded.
    found = places[side.supply] = _for_each(key, side.supply, None, table, rules)
    for source, known in zip(FIELDS, moves, strict=True) if turn.second_phase else ():
        if (pile := side[source]).text not in known:
            known[pile.text] = _for_each(key, pile.dice, source, table, rules)
        found += known[pile.text]
    return found


def _assign(leader: Side, table: Table, rules: Rules) -> Decisions:
    _, turn, _, side = table
    key = turn, len(side.sword.dice), len(side.arrow.dice), len(side.training.dice), not side.supply
    return rules._cache.get(key) or _accepted(key, _ASSIGNMENTS, table, rules)


def _reroll(side: Side, table: Table, rules: Rules) -> Decisions:
    return rules._cache.get(table[1]) or _accepted(table[1], _REROLLS, table, rules)


def _train(side: Side, table: Table, rules: Rules) -> Decisions:
    sword, arrow, training = side.sword, side.arrow, side.training
    turn, slots = table[1], rules.slots
    if not (training.dice and may_train(turn.picked, rules)):
        return _DONE
    key = (
        training.text,
        len(sword.dice) == slots,
        len(arrow.dice) == slots,
        sword.token_text,
        arrow.token_text,
        training.token_text,
    )
    found: Decisions | None = rules._cache.get(key)
    if found is None:
        found = _for_each(key[1:], training.dice, None, table, rules) + _DONE
        rules._cache.keep(key, found)
    return found


LISTINGS: dict[Step, Callable[[Side, Table, Rules], Decisions]] = {
    Step.PLACE: _place_or_move,
    Step.ASSIGN: _assign,
    Step.RESPOND: _place_or_move,
    Step.REROLL: _reroll,
    Step.TRAIN: _train,
}
"""Each takes the side whose turn it is. The other steps have no decisions."""
