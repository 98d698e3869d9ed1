"""One path behind "may I", "do it" and "what happened", so that they cannot disagree."""

from collections.abc import Iterator
from itertools import compress
from typing import TypeVar

import attrs

from boardrules._core import (
    Concede,
    Event,
    Outcome,
    credit,
    forbidding,
    house_rule,
    require_rules,
    rules_or,
    thawed,
)
from boardrules._errors import (
    HouseRuleError,
    Illegal,
    IllegalActionError,
    Refusal,
    ValidationError,
    as_problem,
    forbidden,
    refusal,
)
from boardrules._language import quote
from boardrules.smalte._engine.narrator import narrate
from boardrules.smalte._model.actions import Action, Cell, Paint, Roll
from boardrules.smalte._model.grid import IS_EMPTY, Grid
from boardrules.smalte._model.reasons import Reason
from boardrules.smalte._model.refusals import RefusalCode as Code
from boardrules.smalte._rulebook import (
    Points,
    allowed,
    concede,
    paint,
    require_color,
    roll,
    squares_among,
    whose_turn,
)
from boardrules.smalte._rules import DEFAULT_RULES, Rules, layout_of
from boardrules.smalte._state import State

R = TypeVar("R", bound=Rules)

_blank = thawed(State)


def make_state(
    rules: Rules, grid: Grid, rolled: int | None, points: Points, outcome: Outcome | None
) -> State:
    if outcome is not None and rules._overridden:
        outcome = _credited(outcome, grid, points, rules)
    state: State = (blank := _blank())
    blank.rules = rules
    blank._grid = grid
    blank.rolled = rolled
    blank.points = points
    blank.outcome = outcome
    blank.is_chance = rolled is None and outcome is None
    blank.__class__ = State
    if rules._restricts and rolled and not any(allowed(state, _paints(state))):
        raise HouseRuleError(
            f"the house rule {house_rule(rules, 'allows')} forbids every paint, but a player "
            f"cannot pass (SM-4), in {state!r}"
        )
    return state


def _credited(outcome: Outcome, grid: Grid, points: Points, rules: Rules) -> Outcome:
    questions = {
        Reason.SQUARE: ("square_winner", whose_turn(grid).opponent),
        Reason.POINTS: ("full_grid_winner", points),
    }
    if outcome.reason is Reason.CONCESSION:
        return outcome
    return attrs.evolve(outcome, house_rule=credit(rules, *questions[Reason(outcome.reason)]))


def _paints(state: State) -> Iterator[Paint]:
    return compress(layout_of(state.rules).paints, state._grid.translate(IS_EMPTY))


def _require_allowed(state: State, action: Paint) -> None:
    if not any(allowed(state, [action])):
        ruling = forbidding(state.rules, state, action)
        raise IllegalActionError(forbidden(Code.HOUSE_RULE, "SM-4", ruling, action))


def new_game(rules: Rules | None = None) -> State:
    """Start a game.

    The grid is empty, and p1's roll is due (SM-1, SM-2). To start from the middle of a game,
    use :func:`parse_position`.

    :param rules: The options and house rules to play by. ``None`` means the defaults.
    :returns: The first state. It carries the rules, and so does every state after it.
    :raises ValidationError: If ``rules`` is not this game's :class:`Rules`.

    >>> from boardrules import smalte
    >>> state = smalte.new_game(smalte.Rules(rows=2, columns=3))
    >>> state.grid, state.is_chance
    (((None, None, None), (None, None, None)), True)
    """
    rules = rules_or(rules, DEFAULT_RULES)
    return make_state(rules, bytes(rules.rows * rules.columns), None, (0, 0), None)


def with_limits(rules: R, *, start: State | None = None) -> R:
    """Return rules under which a game between bots is sure to end.

    A game of Smalte always ends, because the grid fills. This function exists so that one
    program can serve both games.

    :param rules: The rules to limit.
    :param start: The state that play will start from. Smalte ignores it.
    :returns: The same rules.
    :raises ValidationError: If ``rules`` is not this game's :class:`Rules`.

    >>> from boardrules import smalte
    >>> smalte.with_limits(smalte.Rules())
    smalte.Rules()
    """
    return require_rules(rules, Rules)


def legal_actions(state: State) -> tuple[Action, ...]:
    """List the decisions that the player to move can choose from.

    A roll is not a decision: get one from :func:`sample_chance`. Conceding is legal until the
    game ends, and is never listed.

    :param state: The state to play from.
    :returns: A :class:`Paint` for each empty cell that no house rule forbids, row by row (SM-4).
        The tuple is empty while a roll is due, and after the end.

    >>> from boardrules import smalte
    >>> state = smalte.new_game(smalte.Rules(rows=2, columns=2))
    >>> state = smalte.apply(state, smalte.Roll(4))
    >>> [str(action) for action in smalte.legal_actions(state)]
    ['paint a1', 'paint b1', 'paint a2', 'paint b2']
    """
    try:
        if state.rolled is None:
            return ()
        paints = compress(state.rules._cache.paints, state._grid.translate(IS_EMPTY))
        return (*allowed(state, paints),) if state.rules._restricts else (*paints,)
    except AttributeError:
        State._require(state)
        raise


def apply(state: State, action: Action) -> State:
    """Play an action, and return the next state.

    Use :func:`transition` if you also want to tell the players what happened.

    :param state: The state to play from. It does not change, so keep it to undo the action.
    :param action: A decision, a roll or a concession.
    :returns: The next state that waits for an action, or the final state.
    :raises IllegalActionError: If the rules forbid the action. The error's ``refusal`` says
        why.
    :raises HouseRuleError: If a house rule raises, or gives an answer that is not allowed.

    >>> from boardrules import smalte
    >>> state = smalte.apply(smalte.new_game(), smalte.parse_action("roll 4"))
    >>> smalte.status(state)
    'p1 to paint with 4'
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
            if rules._restricts:
                _require_allowed(state, action)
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
    """Play an action, and return the next state with the events that led to it.

    Use the events for a log or an animation. :func:`apply` gives the same state, and is faster.

    :param state: The state to play from. It does not change.
    :param action: A decision, a roll or a concession.
    :returns: The next state, and the events in order. The ``str`` of an event is a line for the
        players. If the game ends, the last event is a :class:`~boardrules.GameEnded`.
    :raises IllegalActionError: If the rules forbid the action. The error's ``refusal`` says
        why.
    :raises HouseRuleError: If a house rule raises, or gives an answer that is not allowed.

    >>> from boardrules import smalte
    >>> state, events = smalte.transition(smalte.new_game(), smalte.parse_action("roll 4"))
    >>> [(event.clause, str(event)) for event in events]
    [('SM-3', 'p1 rolls 4')]
    """
    after = apply(state, action)
    return after, tuple(narrate(state, action, after))


def why_illegal(state: State, action: Action) -> Refusal | None:
    """Explain why an action is not allowed, without playing it.

    Use this to gray out a button or to show a tooltip. :func:`apply` raises the same refusal.

    :param state: The state in which the action would be played.
    :param action: Any action of this game, a roll or a concession included.
    :returns: The refusal, with a stable ``code`` (a :class:`RefusalCode`) and its ``clause``,
        or ``None`` if the action is legal.

    >>> from boardrules import smalte
    >>> action = smalte.parse_action("paint c3")
    >>> refusal = smalte.why_illegal(smalte.new_game(), action)
    >>> print(refusal.code, refusal.clause)
    roll_due SM-3
    >>> print(refusal)
    p1 must roll first: enter the result, as in 'roll 1' (SM-3)
    """
    try:
        apply(state, action)
    except IllegalActionError as error:
        return error.refusal
    return None


def all_squares(state: State) -> list[tuple[Cell, ...]]:
    blocks = layout_of(state.rules).blocks
    return [square.cells for square in squares_among(blocks, state._grid, state.rules)]


def winning_cells(state: State, color: int) -> tuple[Cell, ...]:
    r"""Find the empty cells where a color would complete a square, and win (SM-6).

    Under a house rule, a cell counts only if the player whose turn it is may paint it, and wins by
    that square. So there are none if a square loses, or if play goes on.

    Under a house rule whose :meth:`Rules.square_winner` is not the painter, no cell wins, and the
    result is empty.

    :param state: The state whose grid is searched.
    :param color: Any color's number, from 1. It need not be the color that was rolled.
    :returns: The cells, row by row.
    :raises ValidationError: If the die has no such color.

    >>> from boardrules import smalte
    >>> state = smalte.parse_position("1 2\n3 .", smalte.Rules(rows=2, columns=2))
    >>> smalte.winning_cells(state, 4), smalte.winning_cells(state, 1)
    ((Cell(row=1, column=1),), ())
    """
    State._require(state)
    rules, color = state.rules, Roll(color).color
    try:
        require_color(color, rules)
    except Illegal as illegal:
        raise ValidationError(as_problem(illegal.refusal())) from None
    cells = completing_cells(state, color)
    if cells and rules._overridden:
        painter = whose_turn(state._grid)
        return cells if rules.square_winner(painter) is painter else ()
    return cells


def completing_cells(state: State, color: int) -> tuple[Cell, ...]:
    """Find where the player whose turn it is could complete a square, whatever that brings."""
    rules, grid = state.rules, state._grid
    cells = tuple(
        place.cell
        for place in layout_of(rules).last_gaps(grid)
        if squares_among(place.blocks, place.painted(grid, color), rules)
    )
    if cells and rules._restricts and not state.outcome:  # After the end, nobody decides.
        rolled = make_state(rules, grid, color, state.points, None)
        return tuple(paint.cell for paint in allowed(rolled, map(Paint, cells)))
    return cells
