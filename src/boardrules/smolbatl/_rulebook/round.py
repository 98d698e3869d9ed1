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
from boardrules.smolbatl._model.table import Round, Table, Turn, changed, new_turn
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
NEXT = dict(pairwise(ORDER))

# The actions of each step, with their functions. Any: each takes the kind of action that is its
# key. `assign` and `reroll` return the turn with the choice noted, and the others the new side.
ACTIONS: dict[Step, dict[type, Callable[[Side, Any, Turn, Rules], Any]]] = {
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
    """Play an action of the step that is due, or a concession."""
    round, turn, leader, follower = table
    step, kind = turn.step, type(action)
    rule = ACTIONS[step].get(kind)
    if rule is None:
        if isinstance(action, Start) and step is START:
            return start(table, action)
        if isinstance(action, Concede) and step is not OVER:  # SB-23: at any moment.
            return concede(table, action)
        raise Illegal(Code.NOT_AN_ACTION)

    side = leader if turn.role is LEADER else follower
    if step is ASSIGN:
        return round, rule(follower, action, turn, rules), leader, follower
    if step is REROLL:
        return round, rule(side, action, turn, rules), leader, follower

    side = rule(side, action, turn, rules)
    if step is PLACE and isinstance(action, (Place, Move)):
        turn = turn.with_placed(action.target)
    if kind is Place and not side.supply:
        turn = after_supply_runs_empty(turn, rules)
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
    # The leader's die matters only to the assignment, and that only to the response.
    placed = turn.placed if step is ASSIGN else None
    assigned = turn.assigned if step is RESPOND else None
    return changed(turn, role=role, step=step, placed=placed, assigned=assigned)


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

    first_turn = new_turn(PLACE, starts_in_second_phase(turn, leader, follower, rules))
    return Round(round.number + 1, life), first_turn, follower, leader


# SB-18: the second phase begins for both players with the round after either supply first runs
# empty, and lasts. `immediately` moves its start, and `on_resupply` lets it end.


def after_supply_runs_empty(turn: Turn, rules: Rules) -> Turn:
    """SB-18: a player has just placed the last die of their supply."""
    if rules.second_phase_start == "immediately":
        return changed(turn, supply_ran_empty=True, second_phase=True)
    return changed(turn, supply_ran_empty=True)


def starts_in_second_phase(last_turn: Turn, leader: Side, follower: Side, rules: Rules) -> bool:
    """SB-18: whether the next round is in the second phase, as this one ends."""
    if rules.second_phase_end == "on_resupply":
        return not leader.supply or not follower.supply
    # A supply that ran empty counts even if a trade has refilled it since.
    return last_turn.second_phase or last_turn.supply_ran_empty


def is_second_phase_due(turn: Turn, rules: Rules) -> bool:
    """SB-18: whether the second phase is already sure to begin with the next round."""
    return turn.supply_ran_empty and not turn.second_phase and rules.second_phase_end == "never"
