"""Telling what one small step did, from the table before it and the table after."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from boardrules._core import PLAYERS, Event, credit
from boardrules.smolbatl._engine.attack import attacks
from boardrules.smolbatl._engine.events import (
    Attacked,
    DiceRolled,
    DieMoved,
    DiePlaced,
    DieTraded,
    FieldAssigned,
    FieldsPicked,
    LifeLost,
    RoundStarted,
    SecondPhaseChanged,
    StepSkipped,
    SupplyEmptied,
    TrainingEnded,
)
from boardrules.smolbatl._model.actions import (
    Action,
    Assign,
    Done,
    Move,
    Place,
    Promote,
    Reroll,
    Roll,
    Start,
    Trade,
)
from boardrules.smolbatl._model.pieces import TRAINING
from boardrules.smolbatl._model.steps import BATTLE, PLACE, TRAIN
from boardrules.smolbatl._model.table import Table, acting_side, sides_by_player
from boardrules.smolbatl._rules import Rules

T = TypeVar("T")


def narrate(before: Table, action: Action | None, after: Table, rules: Rules) -> Iterator[Event]:
    """``action`` is ``None`` for a battle, and for a step that was skipped."""
    (_, turn, _, _), (_, next_turn, _, _) = before, after
    step = turn.step
    if action is not None:
        yield from _action(before, action, after, rules)
    elif step is BATTLE:
        yield from _battle(before, after, rules)
    elif step is not TRAIN:  # Training is optional, so having none to offer is no event.
        yield StepSkipped("SB-20", acting_side(before).player, step)
    if next_turn.second_phase != turn.second_phase:
        yield SecondPhaseChanged("SB-18", next_turn.second_phase)


def _action(before: Table, action: Action, after: Table, rules: Rules) -> Iterator[Event]:
    (round, turn, _, _), old, new = before, acting_side(before), acting_side(after)
    player = old.player
    match action:
        case Reroll():
            yield FieldsPicked("SB-9", player, action.fields)
        case Roll():
            for field in turn.picked:
                if old[field].dice:
                    yield DiceRolled("SB-9", player, field, old[field].dice, new[field].dice)
        case Assign():
            yield FieldAssigned("SB-6", player, action.target)
        case Place(target=target):
            clause = "SB-5" if turn.step is PLACE else "SB-7"
            yield DiePlaced(clause, player, _added(old[target].dice, new[target].dice), target)
            if not new.supply:
                yield SupplyEmptied("SB-18", player)
        case Move(die, source, target):
            moved = _added(old[target].dice, new[target].dice)
            yield DieMoved("SB-19", player, source, target, die, moved)
        case Promote(die, target):
            moved = _added(old[target].dice, new[target].dice)
            ruling = credit(rules, "may_promote", die) or credit(rules, "promoted", die)
            yield DieMoved("SB-10", player, TRAINING, target, die, moved, house_rule=ruling)
        case Trade(die, target):
            token, is_gone = (
                _added(old[target].tokens, new[target].tokens),
                new.supply == old.supply,
            )
            ruling = credit(rules, "may_trade", die)
            yield DieTraded("SB-11", player, die, token, target, is_gone, house_rule=ruling)
        case Done():
            yield TrainingEnded("SB-12", player)
        case Start():
            yield RoundStarted("SB-3", round.number, action.leader)


def _added(before: Sequence[T], after: Sequence[T]) -> T:
    """Find the piece that a sorted pile has gained."""
    return next((new for old, new in zip(before, after, strict=False) if new != old), after[-1])


def _battle(before: Table, after: Table, rules: Rules) -> Iterator[Event]:
    (round, _, _, _), (next_round, _, next_leader, _) = before, after
    fought = attacks(before, rules)
    yield from (Attacked("SB-16", attack, house_rule=attack.house_rule) for attack in fought)
    for player in PLAYERS:
        life, left = round.life[player], next_round.life[player]
        damage = sum(attack.damage for attack in fought if attack.attacker is not player)
        ruling = credit(
            rules, "life_after_battle", life, damage, sides_by_player(before)[player].dice
        )
        if left != life or ruling:
            yield LifeLost("SB-16", player, life, left, house_rule=ruling)
    if next_round.outcome is None:
        yield RoundStarted("SB-17", next_round.number, next_leader.player)
