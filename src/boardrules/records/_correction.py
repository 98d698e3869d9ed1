"""Correcting rolls that were entered wrongly, and keeping the play that followed."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple

import attrs

import boardrules.smolbatl as smolbatl
from boardrules._core.errors import IllegalActionError, Refusal
from boardrules._core.game import ActionOfGame, StateOfGame
from boardrules._registry import ROLL_KINDS
from boardrules.records._record import AnyRecord, Record

_MOST_WAYS = 64


class Correction(NamedTuple):
    record: AnyRecord
    dropped: tuple[ActionOfGame, ...] = ()
    """The old actions from the first that no longer holds."""
    refusal: Refusal | None = None


def correct(old: AnyRecord, rolls: Mapping[int, ActionOfGame]) -> Correction:
    """Play a game again with other rolls, which are numbered from 0."""
    # Of two like dice, a record does not say which one moved. So every way is followed.
    ways: list[AnyRecord] = [Record(old.start)]
    number, is_replaced = 0, False
    for index, step in enumerate(old.steps()):
        action, is_roll = step.action, isinstance(step.action, ROLL_KINDS)
        is_replaced = is_roll and rolls.get(number, action) != action
        action, number = rolls[number] if is_replaced else action, number + is_roll
        is_done = isinstance(action, smolbatl.Done)
        if is_done or not _is_training(step.before):
            ways = [*map(_trained, ways)]
        if is_done:
            continue
        later: dict[StateOfGame, AnyRecord] = {}
        refusals = []
        for way in ways:
            for carried in _carried(action, step.before, way.state):
                try:
                    longer = way.play(carried)
                    later.setdefault(longer.state, longer)
                except IllegalActionError as error:
                    refusals.append(error.refusal)
        if not later:
            return Correction(ways[0], old.actions[index:], refusals[0])
        ways = [*islice(later.values(), _MOST_WAYS)]
    # What a last roll newly allows is still for its player to choose.
    return Correction(_trained(ways[0]) if old.state.outcome and not is_replaced else ways[0])


def _is_training(state: StateOfGame) -> bool:
    return isinstance(state, smolbatl.State) and state.step is smolbatl.Step.TRAIN


def _trained(record: AnyRecord) -> AnyRecord:
    """SB-20: the faces decide whether there is a training step to end."""
    return record.play(smolbatl.Done()) if _is_training(record.state) else record


def _carried(action: ActionOfGame, old: StateOfGame, new: StateOfGame) -> Iterator[ActionOfGame]:
    """Yield the action with each face that its die may show now, if few dice changed."""
    if not (isinstance(action, smolbatl.Move | smolbatl.Promote | smolbatl.Trade) and old.to_move):
        yield action
        return
    die, field = action.die, getattr(action, "source", smolbatl.Field.TRAINING)
    were, are = (Counter(state.dice(old.to_move, field)) for state in (old, new))
    changed = [other for other in are - were if other.name == die.name and were[die] > are[die]]
    if die in are or not changed:
        yield action
    yield from (attrs.evolve(action, die=other) for other in changed)
