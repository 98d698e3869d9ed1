"""Listing the legal decisions: try each candidate on the rulebook, and remember the answers.

No rule is here. A key holds all that its list depends on, and a test holds each to the rulebook.
"""

from collections.abc import Callable, Iterable, Iterator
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
from boardrules.smolbatl._model.pieces import ARROW, FIELDS, SWORD, TRAINING, Dice, Field
from boardrules.smolbatl._model.side import Side
from boardrules.smolbatl._model.steps import Step
from boardrules.smolbatl._model.table import Turn
from boardrules.smolbatl._rulebook.board import has_room
from boardrules.smolbatl._rulebook.placing import may_move
from boardrules.smolbatl._rulebook.round import ACTIONS
from boardrules.smolbatl._rules import Rules

Decisions = tuple[Action, ...]

_ASSIGNMENTS = tuple(map(Assign, FIELDS))
_REROLLS = tuple(map(Reroll, combinations(FIELDS, 2)))


@lru_cache(maxsize=4096)
def _shared(kind: Callable[..., Action], *parts: object) -> Action:
    return kind(*parts)


def _places(supply: Iterable[str]) -> Iterator[Action]:
    return (_shared(Place, name, target) for name in dict.fromkeys(supply) for target in FIELDS)


def _moves(dice: Dice, source: Field) -> Iterator[Action]:
    return (_shared(Move, die, source, target) for die in dict.fromkeys(dice) for target in FIELDS)


def _trainings(dice: Dice) -> Iterator[Action]:
    for die in dict.fromkeys(dice):
        yield from (_shared(kind, die, target) for kind in (Promote, Trade) for target in FIELDS)
    yield _shared(Done)


def _keep(
    key: object, candidates: Iterable[Action], side: Side, turn: Turn, rules: Rules
) -> Decisions:
    """Find the candidates that the rulebook accepts, and remember them under the key."""
    accepted = []
    for action in candidates:
        try:
            ACTIONS[turn.step][type(action)](side, action, turn, rules)
        except Illegal:
            continue
        accepted.append(action)
    return rules._cache.keep(key, tuple(accepted))


def _place_or_move(side: Side, other: Side, turn: Turn, rules: Rules) -> Decisions:
    """Whole boards seldom recur, so the supply and each field are remembered apart."""
    known, sword, arrow, training = rules._cache.get, side.sword, side.arrow, side.training
    room = has_room(sword.dice, rules), has_room(arrow.dice, rules), has_room(training.dice, rules)
    if (found := known(key := (turn, room, side.supply))) is None:
        found = _keep(key, _places(side.supply), side, turn, rules)
    if may_move(turn):
        for source, pile in (SWORD, sword), (ARROW, arrow), (TRAINING, training):
            if (moves := known(place := (turn, room, source, pile.dice))) is None:
                moves = _keep(place, _moves(pile.dice, source), side, turn, rules)
            found += moves
    return found


def _assign(leader: Side, side: Side, turn: Turn, rules: Rules) -> Decisions:
    key = turn, len(side.sword.dice), len(side.arrow.dice), len(side.training.dice), not side.supply
    found = rules._cache.get(key)
    return _keep(key, _ASSIGNMENTS, side, turn, rules) if found is None else found


def _reroll(side: Side, other: Side, turn: Turn, rules: Rules) -> Decisions:
    return rules._cache.get(turn) or _keep(turn, _REROLLS, side, turn, rules)


def _train(side: Side, other: Side, turn: Turn, rules: Rules) -> Decisions:
    sword, arrow, training = side.sword, side.arrow, side.training
    room = has_room(sword.dice, rules), has_room(arrow.dice, rules)
    key = training, TRAINING in turn.picked, room, sword.tokens, arrow.tokens
    return rules._cache.get(key) or _keep(key, _trainings(training.dice), side, turn, rules)


LISTINGS: dict[Step, Callable[[Side, Side, Turn, Rules], Decisions]] = {
    Step.PLACE: _place_or_move,
    Step.ASSIGN: _assign,
    Step.RESPOND: _place_or_move,
    Step.REROLL: _reroll,
    Step.TRAIN: _train,
}
"""Each takes the side whose turn it is, and the other. The other steps have no decisions."""
