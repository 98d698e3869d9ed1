"""Telling what one small step did, from the table before it and the table after."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from boardrules._core import PLAYERS, Event, credit
from boardrules.smolbatl._engine import events
from boardrules.smolbatl._engine.allowing import skipped_by
from boardrules.smolbatl._engine.attack import attacks
from boardrules.smolbatl._model import actions
from boardrules.smolbatl._model.actions import Action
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
        yield events.StepSkipped(
            "SB-20", acting_side(before).player, step, house_rule=skipped_by(before, rules)
        )
    if next_turn.second_phase != turn.second_phase:
        yield events.SecondPhaseChanged("SB-18", next_turn.second_phase)


def _action(before: Table, action: Action, after: Table, rules: Rules) -> Iterator[Event]:
    (round, turn, _, _), old, new = before, acting_side(before), acting_side(after)
    player = old.player
    match action:
        case actions.Reroll():
            yield events.FieldsPicked("SB-9", player, action.fields)
        case actions.Roll():
            for field in turn.picked:
                if old[field].dice:
                    yield events.DiceRolled("SB-9", player, field, old[field].dice, new[field].dice)
        case actions.Assign():
            yield events.FieldAssigned("SB-6", player, action.target)
        case actions.Place(target=target):
            clause = "SB-5" if turn.step is PLACE else "SB-7"
            yield events.DiePlaced(
                clause, player, _added(old[target].dice, new[target].dice), target
            )
            if not new.supply:
                yield events.SupplyEmptied("SB-18", player)
        case actions.Move(die, source, target):
            moved = _added(old[target].dice, new[target].dice)
            yield events.DieMoved("SB-19", player, source, target, die, moved)
        case actions.Promote(die, target):
            moved = _added(old[target].dice, new[target].dice)
            ruling = credit(rules, "may_promote", die) or credit(rules, "promoted", die)
            yield events.DieMoved("SB-10", player, TRAINING, target, die, moved, house_rule=ruling)
        case actions.Trade(die, target):
            token, is_gone = (
                _added(old[target].tokens, new[target].tokens),
                new.supply == old.supply,
            )
            ruling = credit(rules, "may_trade", die)
            yield events.DieTraded("SB-11", player, die, token, target, is_gone, house_rule=ruling)
        case actions.Done():
            yield events.TrainingEnded("SB-12", player)
        case actions.Start():
            yield events.RoundStarted("SB-3", round.number, action.leader)


def _added(before: Sequence[T], after: Sequence[T]) -> T:
    """Find the piece that a sorted pile has gained."""
    return next((new for old, new in zip(before, after, strict=False) if new != old), after[-1])


def _battle(before: Table, after: Table, rules: Rules) -> Iterator[Event]:
    (round, _, leader, _), (next_round, _, next_leader, _) = before, after
    fought = attacks(before, rules)
    yield from (events.Attacked("SB-16", attack, house_rule=attack.house_rule) for attack in fought)
    for player in PLAYERS:
        life, left = round.life[player], next_round.life[player]
        damage = sum(attack.damage for attack in fought if attack.attacker is not player)
        ruling = credit(
            rules, "life_after_battle", life, damage, sides_by_player(before)[player].dice
        )
        if left != life or ruling:
            yield events.LifeLost("SB-16", player, life, left, house_rule=ruling)
    if next_round.outcome is None:
        ruling = credit(rules, "next_leader", leader.player, next_round.life)
        yield events.RoundStarted("SB-17", next_round.number, next_leader.player, house_rule=ruling)
