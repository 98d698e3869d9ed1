"""One path behind "may I", "do it" and "what happened", so that they cannot disagree."""

from collections import defaultdict
from itertools import pairwise
from types import NoneType
from typing import TypeVar

import attrs

from boardrules._core import (
    Event,
    Outcome,
    Player,
    credit,
    game_ended,
    require_rules,
    rules_or,
    thawed,
)
from boardrules._errors import Illegal, IllegalActionError, Refusal
from boardrules.smolbatl._engine.decisions import LISTINGS
from boardrules.smolbatl._engine.narrator import narrate
from boardrules.smolbatl._engine.refusing import refusal_for
from boardrules.smolbatl._model.actions import Action
from boardrules.smolbatl._model.pile import pile_of
from boardrules.smolbatl._model.side import Side
from boardrules.smolbatl._model.steps import BATTLE, LEADER, OVER, ROLL, START, Reason
from boardrules.smolbatl._model.table import Round, Table, Turn, new_turn
from boardrules.smolbatl._rulebook.round import end_round, is_asked, next_turn, play
from boardrules.smolbatl._rules import DEFAULT_RULES, Rules, owned_dice
from boardrules.smolbatl._state import State

R = TypeVar("R", bound=Rules)

_AUTOMATED_ROUNDS = 200
_blank = thawed(State)
_NEXT_TURNS = defaultdict[Turn, dict[type, Turn]](dict)
"""Remembers ``next_turn``. Of an action, only its kind can matter to that."""


def settle(
    table: Table, action: Action | None, rules: Rules, passed: list[Table] | None = None
) -> State:
    """Go on to a step that is asked, from the table that ``action`` or a position has left.

    A reroll is always asked, so this ends within a round. ``passed`` receives the table at each
    step on the way.
    """
    round, turn, leader, follower = table
    if action is not None:
        turn = _NEXT_TURNS[turn].get(type(action)) or _learn_next_turn(turn, action)
    while True:
        step, table = turn.step, (round, turn, leader, follower)
        side = leader if turn.role is LEADER else follower
        listing = LISTINGS.get(step)
        decisions = listing(side, table, rules) if listing else ()
        if is_asked(turn, side, decisions):
            break
        if passed is not None:
            passed.append(table)
        if step is BATTLE:
            round, turn, leader, follower = end_round(table, rules)
        else:
            turn = _NEXT_TURNS[turn].get(NoneType) or _learn_next_turn(turn, None)

    state: State = (blank := _blank())
    blank.rules = rules
    blank._table = table
    blank._legal_actions = decisions
    blank.is_chance = step is ROLL or step is START
    blank.outcome = _credited(round, leader.player, rules) if step is OVER else None
    blank.__class__ = State
    return state


def _learn_next_turn(turn: Turn, action: Action | None) -> Turn:
    return _NEXT_TURNS[turn].setdefault(type(action), next_turn(turn, action))


def _credited(round: Round, leader: Player, rules: Rules) -> Outcome | None:
    if round.outcome is None or round.outcome.reason is not Reason.DOUBLE_KNOCKOUT:
        return round.outcome
    ruling = credit(rules, "double_knockout_winner", round.life, leader)
    return attrs.evolve(round.outcome, house_rule=ruling)


def settle_with_events(
    table: Table, action: Action | None, rules: Rules
) -> tuple[State, tuple[Event, ...]]:
    tables: list[Table] = []
    state = settle(table, action, rules, tables)
    events: list[Event] = []
    for before, after in pairwise([*tables, state._table]):
        events += narrate(before, None, after, rules)
    return state, (*events, game_ended(state.outcome)) if state.outcome else tuple(events)


def new_game(rules: Rules | None = None) -> State:
    """Return the empty table, before the draw for the first leader (SB-1, SB-3)."""
    rules, empty = rules_or(rules, DEFAULT_RULES), pile_of((), ())
    p1, p2 = (Side(player, empty, empty, empty, owned_dice(rules, player)) for player in Player)
    round = Round(1, (rules.life, rules.life), has_leader=False)
    return settle(
        (round, new_turn(START, second_phase=False, a_supply_ran_empty=False), p1, p2), None, rules
    )


def with_limits(rules: R, *, start: State | None = None) -> R:
    """Return rules under which automated play is sure to end (SB-25).

    Rules with no ``round_limit`` get one that allows 200 rounds, from that of ``start`` if given.
    """
    if require_rules(rules, Rules).round_limit is not None:
        return rules
    State._require(start := start or new_game(rules))
    rounds_played = start.round - 1
    return attrs.evolve(rules, round_limit=rounds_played + _AUTOMATED_ROUNDS)


def legal_actions(state: State) -> tuple[Action, ...]:
    """List the distinct decisions, in a fixed order.

    There is none while a roll is due or after the end. Conceding is legal, and never listed.
    """
    try:
        return state._legal_actions
    except AttributeError:
        State._require(state)
        raise


def apply(state: State, action: Action) -> State:
    """Return the state after ``action`` and any automatic steps.

    :raises IllegalActionError: if the rules forbid it.
    """
    try:
        return settle(play(state._table, action, state.rules), action, state.rules)
    except Illegal as illegal:
        raise IllegalActionError(refusal_for(illegal, state, action)) from None
    except AttributeError:
        State._require(state)
        raise


def transition(state: State, action: Action) -> tuple[State, tuple[Event, ...]]:
    """Return the state after ``action``, and all that happened, automatic steps included.

    :raises IllegalActionError: if the rules forbid it.
    """
    State._require(state)
    before, rules = state._table, state.rules
    try:
        table = play(before, action, rules)
    except Illegal as illegal:
        raise IllegalActionError(refusal_for(illegal, state, action)) from None
    after, automatic = settle_with_events(table, action, rules)
    return after, (*narrate(before, action, table, rules), *automatic)


def why_illegal(state: State, action: Action) -> Refusal | None:
    """Return the refusal that ``apply`` would raise, or ``None`` if ``action`` is legal."""
    try:
        apply(state, action)
    except IllegalActionError as error:
        return error.refusal
    return None
