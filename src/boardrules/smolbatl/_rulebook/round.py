"""The order of a round, and when the second phase begins (SB-3, SB-9, SB-17, SB-18, SB-20).

The engine runs from this file. It calls ``play`` with an action, and then ``next_turn`` until a
turn ``is_asked``. When that brings the battle, it calls ``end_round``.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from boardrules._core import Concede
from boardrules._errors import Illegal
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
from boardrules.smolbatl._model.refusals import RefusalCode as Code
from boardrules.smolbatl._model.side import Side
from boardrules.smolbatl._model.steps import (
    ASSIGN,
    BATTLE,
    FOLLOWER,
    LEADER,
    OVER,
    PLACE,
    REROLL,
    RESPOND,
    ROLL,
    START,
    TRAIN,
    Step,
)
from boardrules.smolbatl._model.table import Round, Table, Turn, changed, new_turn, round_after
from boardrules.smolbatl._rulebook.battle import life_after_battle
from boardrules.smolbatl._rulebook.ending import concede, finish, judge
from boardrules.smolbatl._rulebook.placing import assign, move, place
from boardrules.smolbatl._rulebook.rerolling import has_dice_to_roll, pick_fields, roll
from boardrules.smolbatl._rulebook.training import promote, trade

if TYPE_CHECKING:
    from boardrules.smolbatl._rules import Rules
    from boardrules.smolbatl._state import State

ORDER = (
    (LEADER, START),  # SB-3: before the first round only.
    (LEADER, PLACE),
    (LEADER, ASSIGN),
    (FOLLOWER, RESPOND),
    # SB-9: the leader rerolls and trains first,
    (LEADER, REROLL),
    (LEADER, ROLL),
    (LEADER, TRAIN),
    # and then the follower does both.
    (FOLLOWER, REROLL),
    (FOLLOWER, ROLL),
    (FOLLOWER, TRAIN),
    (LEADER, BATTLE),
)
NEXT = dict(pairwise(ORDER))

ACTIONS: dict[Step, set[type]] = {
    START: {Start, Concede},
    PLACE: {Place, Move, Concede},
    ASSIGN: {Assign, Concede},
    RESPOND: {Place, Move, Concede},
    REROLL: {Reroll, Concede},
    ROLL: {Roll, Concede},
    TRAIN: {Promote, Trade, Done, Concede},
    OVER: set(),
}
"""What may be played at each step. SB-23: a player may concede at any moment before the end."""


def play(table: Table, action: Action, rules: Rules) -> Table:
    """Give an action to its rule."""
    round, turn, leader, follower = table
    if type(action) not in ACTIONS[turn.step]:
        raise Illegal(Code.NOT_AN_ACTION)

    side = leader if turn.role is LEADER else follower
    if type(action) is Roll:
        side = roll(side, action, turn, rules)
    elif type(action) is Reroll:
        turn = pick_fields(side, action, turn, rules)
    elif type(action) is Move:
        side, turn = move(side, action, turn, rules)
    elif type(action) is Place:
        side, turn = place(side, action, turn, rules)
        if not side.supply:  # SB-18
            turn = after_supply_runs_empty(turn, rules)
    elif type(action) is Assign:
        turn = assign(leader, follower, action, turn, rules)
    elif type(action) is Promote:
        side = promote(side, action, turn, rules)
    elif type(action) is Trade:
        side = trade(side, action, turn, rules)
    elif type(action) is Start:
        return start(table, action)
    elif type(action) is Concede:
        return concede(table, action)
    # SB-12: `done` changes nothing. A player may stop training at any point.
    return (round, turn, side, follower) if turn.role is LEADER else (round, turn, leader, side)


def start(table: Table, action: Start) -> Table:
    """SB-3: a draw picks the first leader."""
    round, turn, p1, p2 = table
    leader, follower = (p1, p2) if action.leader is p1.player else (p2, p1)
    return Round(round.number, round.life), turn, leader, follower


def next_turn(turn: Turn, action: Action | None) -> Turn:
    """Go on down the ``ORDER`` after an action, or after a skipped step, which has none."""
    if turn.step is OVER:
        return turn
    if isinstance(action, Promote | Trade):  # SB-12: any number of dice, one at a time.
        return turn
    role, step = NEXT[turn.role, turn.step]
    # Where a die went matters only to the assignment, and that only to the response. The picked
    # fields are kept, for the training and for the follower's reroll.
    placed = turn.placed if step is ASSIGN else None
    assigned = turn.assigned if step is RESPOND else None
    return changed(turn, role=role, step=step, placed=placed, assigned=assigned)


def allowed(state: State, offered: Sequence[Action]) -> tuple[Action, ...]:
    """SB-20: a house rule may forbid decisions that the other rules offer, but never ``done``."""
    allows = state.rules.allows
    return tuple([action for action in offered if type(action) is Done or allows(state, action)])


def is_asked(turn: Turn, side: Side, decisions: Sequence[Action]) -> bool:
    """SB-20: a step with no legal action is skipped. One with a single one is still asked."""
    if turn.step is ROLL:  # A roll of no dice is skipped.
        return has_dice_to_roll(side, turn)
    if turn.step is TRAIN:  # Only while a promotion or trade is legal beside `done`.
        return len(decisions) > 1
    return len(decisions) > 0 or turn.step is START or turn.step is OVER


def end_round(table: Table, rules: Rules) -> Table:
    """Fight the battle. Unless that ends the game, the next round begins."""
    round, turn, leader, follower = table
    life = life_after_battle(table, rules)
    if outcome := judge(table, life, rules, was_harmless=life == round.life):
        return finish(table, life, outcome)

    second_phase = starts_in_second_phase(turn, leader, follower, rules)
    first_turn = new_turn(PLACE, second_phase, turn.a_supply_ran_empty)  # SB-18
    if rules.next_leader(leader.player, life) is follower.player:  # SB-17: the roles switch.
        leader, follower = follower, leader
    return round_after(round, life), first_turn, leader, follower


def after_supply_runs_empty(turn: Turn, rules: Rules) -> Turn:
    """SB-18: note for good that a supply has run empty, even if a trade refills it."""
    if rules.second_phase_start == "immediately":
        return changed(turn, a_supply_ran_empty=True, second_phase=True)
    return changed(turn, a_supply_ran_empty=True)


def starts_in_second_phase(turn: Turn, leader: Side, follower: Side, rules: Rules) -> bool:
    """SB-18: whether the next round is in the second phase, for both players."""
    if rules.second_phase_end == "on_resupply":
        return not leader.supply or not follower.supply
    return turn.a_supply_ran_empty  # It begins with the round after that, and lasts.
