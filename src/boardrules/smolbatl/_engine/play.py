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
from boardrules.smolbatl._engine.allowing import allowed_decisions, require_allowed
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
        if rules._restricts and decisions:
            decisions = allowed_decisions(table, decisions, rules)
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
    outcome = round.outcome
    if outcome and outcome.reason is Reason.DOUBLE_KNOCKOUT:
        return attrs.evolve(
            outcome, house_rule=credit(rules, "double_knockout_winner", round.life, leader)
        )
    if outcome and outcome.reason is Reason.ROUND_LIMIT:
        return attrs.evolve(outcome, house_rule=credit(rules, "round_limit_winner", round.life))
    return outcome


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
    """Start a game.

    Both boards are empty, and the draw for the first leader is due (SB-1, SB-3). To start from
    the middle of a game, use :func:`parse_position`.

    :param rules: The options and house rules to play by. ``None`` means the defaults.
    :returns: The first state. It carries the rules, and so does every state after it.
    :raises ValidationError: If ``rules`` is not this game's :class:`Rules`.

    >>> from boardrules import smolbatl
    >>> state = smolbatl.new_game(smolbatl.Rules(life=12))
    >>> state.life, state.is_chance
    ((12, 12), True)
    """
    rules, empty = rules_or(rules, DEFAULT_RULES), pile_of((), ())
    p1, p2 = (Side(player, empty, empty, empty, owned_dice(rules, player)) for player in Player)
    round = Round(1, (rules.life, rules.life), has_leader=False)
    return settle(
        (round, new_turn(START, second_phase=False, a_supply_ran_empty=False), p1, p2), None, rules
    )


def with_limits(rules: R, *, start: State | None = None) -> R:
    """Return rules under which a game between bots is sure to end.

    Players can stall forever in Smol Batl (SB-25). Call this before you run a loop that nobody
    watches.

    :param rules: The rules to limit.
    :param start: The state that play will start from. ``None`` means a new game.
    :returns: Rules of the same class, whose ``round_limit`` allows 200 rounds from ``start``.
        Rules that already have a limit come back unchanged.
    :raises ValidationError: If ``rules`` is not this game's :class:`Rules`.

    >>> from boardrules import smolbatl
    >>> smolbatl.with_limits(smolbatl.Rules())
    smolbatl.Rules(round_limit=200)
    """
    if require_rules(rules, Rules).round_limit is not None:
        return rules
    State._require(start := start or new_game(rules))
    rounds_played = start.round - 1
    return attrs.evolve(rules, round_limit=rounds_played + _AUTOMATED_ROUNDS)


def legal_actions(state: State) -> tuple[Action, ...]:
    """List the decisions that the player to move can choose from.

    A roll is not a decision: get one from :func:`sample_chance`. Conceding is legal until the
    game ends, and is never listed.

    :param state: The state to play from.
    :returns: Each distinct decision once, in a fixed order. Dice that look alike count as one.
        The tuple is empty while a roll is due, and after the end.

    >>> from boardrules import smolbatl
    >>> state = smolbatl.parse_position("step: assign")
    >>> [str(action) for action in smolbatl.legal_actions(state)]
    ['assign sword', 'assign arrow', 'assign training']
    """
    try:
        return state._legal_actions
    except AttributeError:
        State._require(state)
        raise


def apply(state: State, action: Action) -> State:
    """Play an action, and return the next state.

    The engine then takes every step that needs no action, such as the battle. Use
    :func:`transition` if you also want to tell the players what happened.

    :param state: The state to play from. It does not change, so keep it to undo the action.
    :param action: A decision, a roll or a concession.
    :returns: The next state that waits for an action, or the final state.
    :raises IllegalActionError: If the rules forbid the action. The error's ``refusal`` says
        why.
    :raises HouseRuleError: If a house rule raises, or gives an answer that is not allowed.

    >>> from boardrules import smolbatl
    >>> state = smolbatl.apply(smolbatl.new_game(), smolbatl.parse_action("start p2"))
    >>> smolbatl.status(state)
    'p2 must place a die'
    """
    try:
        rules = state.rules
        table = play(state._table, action, rules)
        if rules._restricts:
            require_allowed(state, action)
        return settle(table, action, rules)
    except Illegal as illegal:
        raise IllegalActionError(refusal_for(illegal, state, action)) from None
    except AttributeError:
        State._require(state)
        raise


def transition(state: State, action: Action) -> tuple[State, tuple[Event, ...]]:
    """Play an action, and return the next state with the events that led to it.

    Use the events for a log or an animation. :func:`apply` gives the same state, and is faster.

    :param state: The state to play from. It does not change.
    :param action: A decision, a roll or a concession.
    :returns: The next state, and the events in order, those of automatic steps included. The
        ``str`` of an event is a line for the players. If the game ends, the last event is a
        :class:`~boardrules.GameEnded`.
    :raises IllegalActionError: If the rules forbid the action. The error's ``refusal`` says
        why.
    :raises HouseRuleError: If a house rule raises, or gives an answer that is not allowed.

    >>> from boardrules import smolbatl
    >>> state, events = smolbatl.transition(smolbatl.new_game(), smolbatl.parse_action("start p2"))
    >>> [(event.clause, str(event)) for event in events]
    [('SB-3', 'round 1 begins, and p2 leads')]
    """
    State._require(state)
    before, rules = state._table, state.rules
    try:
        table = play(before, action, rules)
    except Illegal as illegal:
        raise IllegalActionError(refusal_for(illegal, state, action)) from None
    if rules._restricts:
        require_allowed(state, action)
    after, automatic = settle_with_events(table, action, rules)
    return after, (*narrate(before, action, table, rules), *automatic)


def why_illegal(state: State, action: Action) -> Refusal | None:
    """Explain why an action is not allowed, without playing it.

    Use this to gray out a button or to show a tooltip. :func:`apply` raises the same refusal.

    :param state: The state in which the action would be played.
    :param action: Any action of this game, a roll or a concession included.
    :returns: The refusal, with a stable ``code`` (a :class:`RefusalCode`) and its ``clause``,
        or ``None`` if the action is legal.

    >>> from boardrules import smolbatl
    >>> action = smolbatl.parse_action("place red sword")
    >>> refusal = smolbatl.why_illegal(smolbatl.new_game(), action)
    >>> print(refusal.code, refusal.clause)
    draw_due SB-3
    >>> print(refusal)
    a roll for the first leader is due: enter the result, as in 'start p1' (SB-3)
    """
    try:
        apply(state, action)
    except IllegalActionError as error:
        return error.refusal
    return None
