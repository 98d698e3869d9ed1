"""One path behind "may I", "do it" and "what happened", so that they cannot disagree."""

from itertools import compress
from typing import TypeVar

import attrs

from boardrules._core import Concede, Event, Outcome, credit, require_rules, rules_or, thawed
from boardrules._errors import (
    Illegal,
    IllegalActionError,
    Refusal,
    ValidationError,
    as_problem,
    refusal,
)
from boardrules._language import quote
from boardrules.smalte._engine.narrator import narrate
from boardrules.smalte._model.actions import Action, Cell, Paint, Roll
from boardrules.smalte._model.grid import IS_EMPTY, Grid
from boardrules.smalte._model.reasons import Reason
from boardrules.smalte._model.refusals import RefusalCode as Code
from boardrules.smalte._rulebook import Points, concede, paint, require_color, roll, squares_among
from boardrules.smalte._rules import DEFAULT_RULES, Rules, layout_of
from boardrules.smalte._state import State

R = TypeVar("R", bound=Rules)

_blank = thawed(State)


def make_state(
    rules: Rules, grid: Grid, rolled: int | None, points: Points, outcome: Outcome | None
) -> State:
    if outcome is not None and outcome.reason is Reason.POINTS:
        outcome = attrs.evolve(outcome, house_rule=credit(rules, "full_grid_winner", points))
    state: State = (blank := _blank())
    blank.rules = rules
    blank._grid = grid
    blank.rolled = rolled
    blank.points = points
    blank.outcome = outcome
    blank.is_chance = rolled is None and outcome is None
    blank.__class__ = State
    return state


def new_game(rules: Rules | None = None) -> State:
    """Return the empty grid, with p1 to roll (SM-1, SM-2)."""
    rules = rules_or(rules, DEFAULT_RULES)
    return make_state(rules, bytes(rules.rows * rules.columns), None, (0, 0), None)


def with_limits(rules: R, *, start: State | None = None) -> R:
    """Return the same rules: from any ``start``, the grid fills and the game ends."""
    return require_rules(rules, Rules)


def legal_actions(state: State) -> tuple[Action, ...]:
    """List a ``Paint`` for each empty cell, row by row (SM-4).

    There is none while a roll is due or after the end. Conceding is legal, and never listed.
    """
    try:
        if state.rolled is None:
            return ()
        return (*compress(state.rules._cache.paints, state._grid.translate(IS_EMPTY)),)
    except AttributeError:
        State._require(state)
        raise


def apply(state: State, action: Action) -> State:
    """Return the state after ``action``.

    :raises IllegalActionError: if the rules forbid it.
    """
    try:
        rules, grid, points = state.rules, state._grid, state.points
        if state.outcome is not None:
            over = refusal(Code.GAME_OVER, state.outcome.clause, outcome=state.outcome)
            raise IllegalActionError(over)
        if type(action) is Roll:
            return make_state(rules, grid, roll(grid, state.rolled, action, rules), points, None)
        if type(action) is Paint:
            grid, points, outcome = paint(grid, state.rolled, points, action, rules)
            return make_state(rules, grid, None, points, outcome)
        if type(action) is Concede:
            return make_state(rules, grid, None, points, concede(action))
        raise Illegal(Code.NOT_AN_ACTION, thing=quote(action))
    except Illegal as illegal:
        raise IllegalActionError(illegal.refusal()) from None
    except AttributeError:
        State._require(state)
        raise


def transition(state: State, action: Action) -> tuple[State, tuple[Event, ...]]:
    """Return the state after ``action``, and all that happened, in order.

    :raises IllegalActionError: if the rules forbid it.
    """
    after = apply(state, action)
    return after, tuple(narrate(state, action, after))


def why_illegal(state: State, action: Action) -> Refusal | None:
    """Return the refusal that ``apply`` would raise, or ``None`` if ``action`` is legal."""
    try:
        apply(state, action)
    except IllegalActionError as error:
        return error.refusal
    return None


def all_squares(state: State) -> list[tuple[Cell, ...]]:
    blocks = layout_of(state.rules).blocks
    return [square.cells for square in squares_among(blocks, state._grid, state.rules)]


def winning_cells(state: State, color: int) -> tuple[Cell, ...]:
    """List the empty cells where ``color`` would complete a square, row by row (SM-6).

    :raises ValidationError: if the die has no such color.
    """
    State._require(state)
    rules, grid, color = state.rules, state._grid, Roll(color).color
    try:
        require_color(color, rules)
    except Illegal as illegal:
        raise ValidationError(as_problem(illegal.refusal())) from None
    return tuple(
        place.cell
        for place in layout_of(rules).last_gaps(grid)
        if squares_among(place.blocks, place.painted(grid, color), rules)
    )
