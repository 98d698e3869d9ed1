"""Smalte, by Vadrya Pokshtya: roll a color, paint a cell, and complete a square first.

Two players, p1 and p2, take turns on one grid. A player rolls a color, and paints any empty
cell with it. Whoever completes a *square* wins: a 2 by 2 block of one color, or of four
different colors. Painting next to the same color gives the opponent a point. If the grid fills
with no square, the player who gave away fewer points wins.

A game is a series of immutable states, and an *action* leads from one to the next. A roll is an
action too, so the engine holds no randomness. This loop plays a whole game. A front end would
ask the player ``state.to_move`` where this loop chooses at random.

>>> from random import Random
>>> from boardrules import smalte
>>> rng = Random(1)
>>> state = smalte.new_game()
>>> while state.outcome is None:
...     if state.is_chance:
...         action = smalte.sample_chance(state, rng)
...     else:
...         action = rng.choice(smalte.legal_actions(state))
...     state = smalte.apply(state, action)
>>> print(state.outcome)
p2 wins by square

Start a game
    :func:`new_game`, :class:`Rules`, :class:`State`, :func:`with_limits`
Play
    :func:`legal_actions`, :func:`apply`, :func:`sample_chance`, :func:`parse_action`
Actions, whose union is ``Action``
    :class:`Roll`, :class:`Paint` with its :class:`Cell`, :class:`Concede`
Tell what happened
    :func:`transition`, :class:`Rolled`, :class:`Painted`, :class:`PointsReceived`,
    :class:`SquareCompleted`, :class:`Reason`
Ask why
    :func:`why_illegal`, :class:`RefusalCode`, :func:`explain`, :func:`how_to_play`
Show
    :func:`status`, :func:`score`, :func:`draw_text`, :func:`draw_svg`, :func:`gesture`,
    :func:`caveat`
Set up or save a position
    :func:`parse_position`, :func:`format_position`, :func:`with_rules`
Search
    :func:`chance_outcomes`, :func:`winning_cells`, :func:`position_key`, :func:`position_hash`
Write a house rule
    Subclass :class:`Rules`.

``CLAUSES`` holds the numbered rules, which these pages cite by ids such as SM-5. ``OPTIONS``
describes each keyword of :class:`Rules`. ``NAME`` is the game's name in files and commands, and
``TITLE`` is its name for people.
"""

from boardrules._core.events import Concede
from boardrules.smalte._actions import Action, Paint, Roll, parse_action
from boardrules.smalte._clauses import CLAUSES, Reason, RefusalCode
from boardrules.smalte._events import Painted, PointsReceived, Rolled, SquareCompleted
from boardrules.smalte._odds import chance_outcomes, sample_chance
from boardrules.smalte._picture import draw_svg
from boardrules.smalte._pieces import Cell
from boardrules.smalte._play import (
    apply,
    legal_actions,
    new_game,
    score,
    status,
    transition,
    why_illegal,
    winning_cells,
    with_limits,
)
from boardrules.smalte._position import (
    format_position,
    parse_position,
    position_hash,
    position_key,
    with_rules,
)
from boardrules.smalte._rules import OPTIONS, Rules
from boardrules.smalte._state import State
from boardrules.smalte._teaching import caveat, explain, how_to_play
from boardrules.smalte._view import draw_text, gesture

NAME = "smalte"
TITLE = "Smalte"

__all__ = [
    "CLAUSES",
    "NAME",
    "OPTIONS",
    "TITLE",
    "Action",
    "Cell",
    "Concede",
    "Paint",
    "Painted",
    "PointsReceived",
    "Reason",
    "RefusalCode",
    "Roll",
    "Rolled",
    "Rules",
    "SquareCompleted",
    "State",
    "apply",
    "caveat",
    "chance_outcomes",
    "draw_svg",
    "draw_text",
    "explain",
    "format_position",
    "gesture",
    "how_to_play",
    "legal_actions",
    "new_game",
    "parse_action",
    "parse_position",
    "position_hash",
    "position_key",
    "sample_chance",
    "score",
    "status",
    "transition",
    "why_illegal",
    "winning_cells",
    "with_limits",
    "with_rules",
]
