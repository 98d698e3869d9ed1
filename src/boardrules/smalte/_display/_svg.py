"""Smalte as a picture."""

from boardrules._core import _svg as svg
from boardrules._core._player import Player
from boardrules._core._svg import GOLD, LINE, MUTED, PAPER, TABLE, Markup
from boardrules.smalte._actions import COLUMN_LETTERS, Cell
from boardrules.smalte._phases._painting import all_squares
from boardrules.smalte._phases._status import status
from boardrules.smalte._state import State

# The terminal's hues, in its order. All are light enough for dark pips.
_PAINTS = (
    "#f76c6c",
    "#fca649",
    "#f9e784",
    "#5fcf8f",
    "#5eb3f6",
    "#b592f5",
    "#fbb8dc",
    "#bd9468",
    "#d5dae3",
)
_UNPAINTED = "#2d3958"
# The places of the pips on a 3 by 3 grid, numbered row by row.
_PIPS = ("4", "26", "246", "0268", "02468", "023568", "0234568", "01235678", "012345678")
_GAP = 4
_MARGIN = 12
_GRID_TOP = 104


def draw_svg(state: State) -> str:
    """Draw the grid, the points and what is due, as a self-contained SVG document.

    Each cell is a ``<g>`` with ``data-row`` and ``data-column``, from 0, and ``data-cell``, such
    as ``c3``. Its first child is a ``<rect>`` that covers it.
    """
    State._require(state)
    rows, columns = state.rules.rows, state.rules.columns
    pitch = max(44, min(80, 312 // max(rows, columns)))
    width = max(368, columns * pitch + 56)
    bottom = _GRID_TOP + rows * pitch
    inner = width - 2 * _MARGIN
    card = min(170, (inner - 84) // 2)
    return svg.picture(
        width,
        bottom + 80,
        f"Smalte: {status(state)}",
        svg.group(width / 2 - 42 - card, _MARGIN, *_card(state, Player.P1, card)),
        svg.group(width / 2 - 28, _MARGIN + 1, *_die(state)),
        svg.group(width / 2 + 42, _MARGIN, *_card(state, Player.P2, card)),
        svg.group((width - columns * pitch + _GAP) / 2, _GRID_TOP, *_grid(state, pitch)),
        svg.group(width / 2, bottom + 8, *_palette(state.rules.colors)),
        svg.group(
            _MARGIN, bottom + 38, *svg.banner(inner, status(state), is_over=bool(state.outcome))
        ),
    )


def _tile(color: int, size: int) -> list[Markup]:
    step, radius = size / 4, size * 0.075
    pips = [divmod(int(place), 3) for place in _PIPS[color - 1]]
    return [
        svg.rect(size, size, size / 6, _PAINTS[color - 1]),
        *(
            svg.element("circle", cx=(x + 1) * step, cy=(y + 1) * step, r=radius, fill=TABLE)
            for y, x in pips
        ),
    ]


def _card(state: State, player: Player, width: int) -> list[Markup]:
    if state.outcome:
        note = "winner" if state.outcome.winner == player else ""
    else:
        note = {state.roller: "to roll", state.to_move: "to paint"}.get(player, "")
    return [
        svg.panel(width, 58, lit=bool(note)),
        svg.text(12, 21, player, 20, anchor="start", bold=True),
        svg.text(12, 44, note, 12, GOLD, anchor="start"),
        svg.text(
            width - 12, 21, state.points[player], 24, anchor="end", bold=True, within=width - 64
        ),
        svg.text(width - 12, 44, "points", 12, MUTED, anchor="end"),
    ]


def _die(state: State) -> list[Markup]:
    if state.rolled:
        return _tile(state.rolled, 56)
    return [
        svg.rect(56, 56, 9, "none", stroke=LINE, stroke_width=2, stroke_dasharray="5 4"),
        svg.text(28, 28, "end" if state.outcome else "?", 26, MUTED, bold=True, within=32),
    ]


def _palette(colors: int) -> list[Markup]:
    """Show the sides of the die, centered."""
    return [svg.group((n - colors / 2) * 26 + 3, 0, *_tile(n + 1, 20)) for n in range(colors)]


def _grid(state: State, pitch: int) -> list[Markup]:
    size = pitch - _GAP
    shapes = [
        svg.text(column * pitch + size / 2, -14, letter, 13, MUTED)
        for column, letter in enumerate(COLUMN_LETTERS[: state.rules.columns])
    ]
    for row, colors in enumerate(state.grid):
        shapes.append(svg.text(-16, row * pitch + size / 2, row + 1, 13, MUTED))
        shapes += [
            svg.group(
                column * pitch,
                row * pitch,
                *(_tile(color, size) if color else [svg.rect(size, size, size / 6, _UNPAINTED)]),
                data_row=row,
                data_column=column,
                data_cell=Cell(row, column),
            )
            for column, color in enumerate(colors)
        ]
    side = 2 * pitch + 1
    for square in all_squares(state._cells, state.rules):
        row, column = square[0]
        # A light line on a dark one shows against any paint.
        frame = [
            svg.rect(side, side, size / 6 + 2, "none", stroke=ink, stroke_width=weight)
            for ink, weight in ((TABLE, 9), (PAPER, 5))
        ]
        shapes.append(
            svg.group(
                column * pitch - 2.5,
                row * pitch - 2.5,
                *frame,
                data_square=Cell(row, column),
                pointer_events="none",
            )
        )
    return shapes
