"""One path behind "may I", "do it" and "what happened", so that they cannot disagree."""

from collections.abc import Iterator
from itertools import compress
from typing import TypeVar

from boardrules._core.errors import (
    HouseRuleError,
    Illegal,
    IllegalActionError,
    Refusal,
    ValidationError,
    as_problem,
    forbidden,
    refusal,
)
from boardrules._core.events import Concede, Event
from boardrules._core.language import message, quote
from boardrules._core.rules import forbidden_by, house_rule, require_rules, rules_or
from boardrules._core.voice import Voice
from boardrules.smalte._actions import Action, Paint, Roll
from boardrules.smalte._clauses import RefusalCode as Code
from boardrules.smalte._events import narrate
from boardrules.smalte._pieces import IS_EMPTY, Cell
from boardrules.smalte._rulebook import (
    allowed,
    concede,
    paint,
    require_color,
    roll,
    set_up,
    squares_among,
)
from boardrules.smalte._rules import DEFAULT_RULES, Rules, layout_of
from boardrules.smalte._state import State, state_of

R = TypeVar("R", bound=Rules)


def require_a_paint(state: State) -> State:
    """A player cannot pass (SM-4), so a house rule must leave them a paint."""
    if state.rolled and not any(allowed(state, _paints(state))):
        raise HouseRuleError(
            f"the house rule {house_rule(state.rules, 'allows')} forbids every paint, but a player "
            f"cannot pass (SM-4), in {state!r}"
        )
    return state


def _paints(state: State) -> Iterator[Paint]:
    return compress(layout_of(state.rules).paints, state._grid.translate(IS_EMPTY))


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
    return set_up(rules_or(rules, DEFAULT_RULES))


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

    :returns: A :class:`Paint` for each empty cell that no house rule forbids, row by row (SM-4).
        The tuple is empty while a roll is due, and after the end.

    >>> from boardrules import smalte
    >>> state = smalte.new_game(smalte.Rules(rows=2, columns=2))
    >>> state = smalte.apply(state, smalte.Roll(4))
    >>> [str(action) for action in smalte.legal_actions(state)]
    ['paint a1', 'paint b1', 'paint a2', 'paint b2']
    """
    State._require(state)
    if state.rolled is None:
        return ()
    return tuple(allowed(state, _paints(state)) if state.rules._restricts else _paints(state))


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
        if state.outcome is not None:
            over = refusal(Code.GAME_OVER, state.outcome.clause, outcome=state.outcome)
            raise IllegalActionError(over)
        if type(action) is Roll:
            after = roll(state, action)
        elif type(action) is Paint:
            after = paint(state, action)
        elif type(action) is Concede:
            after = concede(state, action)
        else:
            raise Illegal(Code.NOT_AN_ACTION, thing=quote(action))
    except Illegal as illegal:
        raise IllegalActionError(illegal.refusal()) from None
    except AttributeError:
        State._require(state)
        raise
    if not state.rules._restricts:
        return after
    if type(action) is Paint and not any(allowed(state, [action])):
        ruling = forbidden_by(state.rules, state, action)
        raise IllegalActionError(forbidden(Code.HOUSE_RULE, "SM-4", ruling, action))
    return require_a_paint(after)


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
    return cells if cells and rules.square_winner(state._player) is state._player else ()


def completing_cells(state: State, color: int) -> tuple[Cell, ...]:
    """Find where the player whose turn it is could complete a square, whatever that brings."""
    rules, grid = state.rules, state._grid
    cells = tuple(
        place.cell
        for place in layout_of(rules).last_gaps(grid)
        if squares_among(place.blocks, place.painted(grid, color), rules)
    )
    if cells and rules._restricts and not state.outcome:  # After the end, nobody decides.
        rolled = require_a_paint(state_of(rules, grid, state._player, color, state.points, None))
        return tuple(paint.cell for paint in allowed(rolled, map(Paint, cells)))
    return cells


def status(state: State, *, voice: Voice = Voice()) -> str:
    """Say in one line who must do what, or how the game ended.

    :func:`explain` gives a longer answer that teaches the rule.

    :param voice: The language and the players' names. The default is English, with p1 and p2.
    :returns: A line for the players. Its wording may change, so a program should read the
        state's attributes instead.

    >>> from boardrules import Voice, smalte
    >>> state = smalte.new_game()
    >>> smalte.status(state, voice=Voice(names=("Ada", "Ben")))
    'Ada to roll'
    """
    State._require(state)
    if state.outcome:
        return voice.say(state.outcome)
    if state.is_chance:
        return voice.say(message("{player} to roll", player=state.roller))
    return voice.say(
        message("{player} to paint with {color}", player=state.to_move, color=state.rolled)
    )


def score(state: State) -> tuple[int, int]:
    """Return the two numbers that a scoreboard shows.

    This is ``state.points``, under a name that both games share. To learn who won, read
    ``state.outcome``.

    :returns: The points that p1 and p2 have received.

    >>> from boardrules import smalte
    >>> smalte.score(smalte.new_game())
    (0, 0)
    """
    State._require(state)
    return state.points
