"""The order of a round, and when the second phase begins (SB-3, SB-9, SB-17, SB-18, SB-20).

The engine runs from this file. It calls ``play`` with an action, and then ``next_turn`` until a
turn ``is_asked``. When that brings the battle, it calls ``end_round``.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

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
    FIRST_PHASE,
    FOLLOWER,
    LEADER,
    OVER,
    PLACE,
    REROLL,
    RESPOND,
    ROLL,
    SECOND_PHASE,
    SECOND_PHASE_DUE,
    START,
    TRAIN,
    Phase,
    Step,
)
from boardrules.smolbatl._model.table import Round, Table, Turn, shared_turn
from boardrules.smolbatl._rulebook.battle import life_after_battle
from boardrules.smolbatl._rulebook.ending import concede, finish, judge
from boardrules.smolbatl._rulebook.placing import assign, move, place
from boardrules.smolbatl._rulebook.rerolling import has_dice_to_roll, reroll, roll
from boardrules.smolbatl._rulebook.training import done, promote, trade
from boardrules.smolbatl._rules import Rules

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

# What each step allows. Any: each function takes the kind of action that is its key.
ACTIONS: dict[Step, dict[type, Callable[[Side, Any, Turn, Rules], Side]]] = {
    START: {},
    PLACE: {Place: place, Move: move},
    ASSIGN: {Assign: assign},
    RESPOND: {Place: place, Move: move},
    REROLL: {Reroll: reroll},
    ROLL: {Roll: roll},
    TRAIN: {Promote: promote, Trade: trade, Done: done},
    OVER: {},
}


def play(table: Table, action: Action, rules: Rules) -> Table:
    """Play an action on the board that it concerns."""
    round, turn, leader, follower = table
    rule = ACTIONS[turn.step].get(type(action))
    if rule is None:
        if type(action) is Start and turn.step is START:
            return start(table, action)
        if type(action) is Concede and turn.step is not OVER:  # SB-23: at any moment.
            return concede(table, action)
        raise Illegal(Code.NOT_AN_ACTION)

    if turn.role is FOLLOWER or turn.step is ASSIGN:  # The leader assigns a follower's field.
        side = follower = rule(follower, action, turn, rules)
    else:
        side = leader = rule(leader, action, turn, rules)
    if type(action) is Place and not side.supply:  # SB-18: that was the last die of a supply.
        turn = shared_turn(turn.role, turn.step, phase_once_a_supply_is_empty(turn.phase, rules))
    return round, turn, leader, follower


def start(table: Table, action: Start) -> Table:
    """SB-3: a draw picks the first leader."""
    round, turn, p1, p2 = table
    leader, follower = (p1, p2) if action.leader is p1.player else (p2, p1)
    return Round(round.number, round.life), turn, leader, follower


def next_turn(turn: Turn, action: Action | None) -> Turn:
    """Go on down the ``ORDER``, and note what was chosen. A skipped step has no ``action``."""
    if isinstance(action, Promote | Trade | Concede):  # SB-12: any number of dice, one at a time.
        return turn
    role, step = dict(pairwise(ORDER))[turn.role, turn.step]
    match action:
        case Place() | Move() if turn.step is PLACE:
            return shared_turn(role, step, turn.phase, placed=action.target)
        case Assign():
            return shared_turn(role, step, turn.phase, assigned=action.target)
        case Reroll():
            return shared_turn(role, step, turn.phase, picked=action.fields)
    return shared_turn(role, step, turn.phase, picked=turn.picked)


def is_asked(turn: Turn, side: Side, decisions: Sequence[Action]) -> bool:
    """SB-20: a step with no legal action is skipped. One with a single one is still asked."""
    if turn.step is ROLL:  # A roll of no dice is skipped.
        return has_dice_to_roll(side, turn)
    if turn.step is TRAIN:  # Only while a promotion or trade is legal beside `done`.
        return len(decisions) > 1
    return len(decisions) > 0 or turn.step is START or turn.step is OVER


def end_round(table: Table, rules: Rules) -> Table:
    """Fight the battle. SB-17: unless that ends the game, the roles switch."""
    round, turn, leader, follower = table
    life = life_after_battle(table, rules)
    if outcome := judge(table, life, rules, was_harmless=life == round.life):
        return finish(table, life, outcome)

    phase = phase_of_new_round(turn.phase, leader, follower, rules)
    return Round(round.number + 1, life), shared_turn(LEADER, PLACE, phase), follower, leader


def phase_once_a_supply_is_empty(phase: Phase, rules: Rules) -> Phase:
    """SB-18: the phase, for both players, for the rest of a round in which a supply runs empty."""
    if phase is SECOND_PHASE or rules.second_phase_start == "immediately":
        return SECOND_PHASE
    if rules.second_phase_end == "on_resupply":
        return FIRST_PHASE  # Only the supplies at the next round's start will count.
    return SECOND_PHASE_DUE  # Even if a trade refills the supply before then.


def phase_of_new_round(phase: Phase, leader: Side, follower: Side, rules: Rules) -> Phase:
    """SB-18: the second phase begins with the round after a supply first runs empty, and lasts."""
    if rules.second_phase_end == "on_resupply":
        return SECOND_PHASE if not leader.supply or not follower.supply else FIRST_PHASE
    return SECOND_PHASE if phase is SECOND_PHASE_DUE else phase
