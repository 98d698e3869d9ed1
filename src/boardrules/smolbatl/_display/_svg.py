"""Smol Batl as a picture: the whole table, one phone wide."""

from collections import Counter

from boardrules._core import _svg as svg
from boardrules._core._player import Player
from boardrules._core._svg import GOLD, HOLLOW, LINE, MUTED, PAPER, TABLE, Markup
from boardrules.smolbatl._display import _svg_pieces as pieces
from boardrules.smolbatl._display._drawing import heading, tally
from boardrules.smolbatl._display._svg_boards import FRONT_HEIGHT, board, board_height, front
from boardrules.smolbatl._phases._status import status
from boardrules.smolbatl._pieces import Color
from boardrules.smolbatl._rules import DEFAULT_RULES, Rules, owned_dice
from boardrules.smolbatl._state import State

_WIDTH = 360
_MARGIN = 8
_INNER = _WIDTH - 2 * _MARGIN
_LIFE = "#ff8a8f"


def draw_svg(state: State) -> str:
    """Draw both boards, the attacks and what is due, as a self-contained SVG document.

    Each field is a ``<g>`` with ``data-player`` and ``data-field``. It holds a ``<g>`` for each
    die, with ``data-die="red:ss"``, and each token, with ``data-token="red"``. Each kind of die
    in a supply is a ``<g>`` with ``data-player`` and ``data-supply="red"``. The first child of
    all these is a ``<rect>`` that covers them.
    """
    State._require(state)
    rules = state.rules
    # No height changes during a game, so nothing jumps under the pointer.
    card, fields = (102 if _lists_removed(state) else 86), board_height(rules)
    bands = [
        (card + 7, _card(state, Player.P2, card)),
        (fields + 3, board(state, Player.P2)),
        (FRONT_HEIGHT + 3, front(state) + _round(state)),
        (fields + 7, board(state, Player.P1)),
        (card + 7, _card(state, Player.P1, card)),
        (30, [*svg.banner(_INNER, status(state), is_over=bool(state.outcome))]),
        *((76, _legend(rules, name)) for name in _unfamiliar(rules)),
    ]
    y, shapes = _MARGIN, []
    for height, band in bands:
        shapes.append(svg.group(_MARGIN, y, *band))
        y += height
    return svg.picture(
        _WIDTH, y + _MARGIN, f"Smol Batl, {heading(state)}: {status(state)}", *shapes
    )


def _lists_removed(state: State) -> bool:
    # A position text may remove dice under any reading.
    return state.rules.traded_die == "removed" or any(map(state.removed, Player))


def _round(state: State) -> list[Markup]:
    """Fill the gap between the training grounds, which face nothing."""
    is_second = state.second_phase or state.second_phase_due
    phase, ink = ("second phase", GOLD) if is_second else ("first phase", MUTED)
    due = "from next round" if state.second_phase_due else ""
    y = 14 if due else 22
    return [
        svg.text(289, y, f"round {state.round}", 17, bold=True, within=98),
        svg.text(289, y + 20, phase, 12, ink),
        svg.text(289, y + 34, due, 12, ink),
    ]


def _card(state: State, player: Player, height: int) -> list[Markup]:
    winner = state.outcome.winner if state.outcome else None
    life = state.life[player]
    shapes = [
        svg.panel(_INNER, height, lit=player in (state.to_move, state.roller, winner)),
        svg.text(10, 17, player, 18, anchor="start", bold=True),
        svg.rect(140, 8, 4, HOLLOW, x=128, y=14),
        svg.rect(140 * max(0, life) / state.rules.life, 8, 4, _LIFE, x=128, y=14),
        pieces.icon("heart", 284, 18, 17, _LIFE),
        svg.text(316, 18, life, 19, bold=True, within=34),
        *_supply(state, player),
        *_spare_tokens(state, player),
    ]
    if player == state.leader:
        shapes.append(pieces.icon("crown", 56, 17, 15, GOLD))
        shapes.append(svg.text(68, 18, "leader", 12, GOLD, anchor="start"))
    if _lists_removed(state):
        removed = tally(pieces.label(state.rules, name) for name in state.removed(player))
        shapes.append(
            svg.text(10, 91, f"removed: {removed}", 11, MUTED, anchor="start", within=324)
        )
    return shapes


def _supply(state: State, player: Player) -> list[Markup]:
    left, owned = Counter(state.supply(player)), owned_dice(state.rules, player)
    kinds = [name for name in state.rules._tables.sides if name in owned]
    # The caption gives way when special dice need its room.
    start = 58 if len(kinds) <= 2 else 8
    shapes = [svg.text(10, 57, "supply", 12, MUTED, anchor="start")] if len(kinds) <= 2 else []
    for n, name in enumerate(kinds):
        x = start + n * 50
        if left[name]:
            stack = *pieces.die(state.rules, name), _count(38, 4, left[name])
            shapes.append(svg.group(x, 35, *stack, data_player=player, data_supply=name))
        else:
            shapes.append(svg.rect(pieces.DIE, pieces.DIE, 9, HOLLOW, x=x, y=35))
    return shapes


def _spare_tokens(state: State, player: Player) -> list[Markup]:
    left = Counter(state.spare_tokens(player))
    shapes = [svg.text(228, 50, "spare", 11, MUTED), svg.text(228, 63, "tokens", 11, MUTED)]
    for x, color in zip((272, 315), Color, strict=True):
        token = svg.group(
            0, 0, *pieces.token(color), scale=0.9, opacity=None if left[color] else 0.3
        )
        shapes.append(svg.group(x, 59, token, _count(13, -13, left[color])))
    return shapes


def _count(x: int, y: int, count: int) -> Markup:
    disk = svg.element("circle", r=9, fill=TABLE, stroke=LINE)
    return svg.group(x, y, disk, svg.text(0, 0, count, 12, PAPER, bold=True, within=13))


def _unfamiliar(rules: Rules) -> list[str]:
    """List the dice whose faces a player cannot be expected to know."""
    owned = {name for player in Player for name in owned_dice(rules, player)}
    return [
        name
        for name, sides in rules._tables.sides.items()
        if name in owned and sides != DEFAULT_RULES._tables.sides.get(name)
    ]


def _legend(rules: Rules, name: str) -> list[Markup]:
    return [
        svg.text(_INNER / 2, 18, name, 12, MUTED, font_family="monospace"),
        *(
            svg.group(20 + n * 52, 30, *pieces.die(rules, *side))
            for n, side in enumerate(rules._tables.sides[name])
        ),
    ]
