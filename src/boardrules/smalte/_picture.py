"""Smalte as a picture."""

from collections.abc import Collection
from itertools import product

from boardrules._core import drawing as svg
from boardrules._core.drawing import GOLD, LINE, MUTED, PAPER, TABLE, Markup
from boardrules._core.language import message, plural
from boardrules._core.player import Player, as_player
from boardrules._core.voice import Voice
from boardrules.smalte._pieces import COLUMN_LETTERS, Cell
from boardrules.smalte._play import all_squares, status
from boardrules.smalte._state import State
from boardrules.smalte._view import cell_spot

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


def draw_svg(
    state: State,
    *,
    voice: Voice = Voice(),
    facing: Player | None = None,
    mark: Collection[str] = (),
    bare: bool = False,
) -> str:
    """Draw the grid, the points and the status as a picture.

    Each cell is a ``<g>`` with ``data-row`` and ``data-column``, both from 0, and a
    ``data-cell`` such as ``c3``. Its first child is a ``<rect>`` that covers it. Each cell also
    has the ``data-spot`` that :func:`gesture` names, and a ``data-label`` for a screen reader.

    :param voice: The language and the players' names. The default is English, with p1 and p2.
    :param facing: The player who comes first. ``None`` means p1.
    :param mark: The spots to highlight, such as the ``places`` of the last action's gesture.
    :param bare: Whether to leave out the status, for a page that shows it elsewhere.
    :returns: A self-contained SVG document, to save as a file or to put in a web page.

    >>> from boardrules import smalte
    >>> picture = smalte.draw_svg(smalte.new_game())
    >>> 'data-spot="cell c3"' in picture
    True
    """
    State._require(state)
    rows, columns = state.rules.rows, state.rules.columns
    pitch = max(44, min(80, 312 // max(rows, columns)))
    width = max(368, columns * pitch + 56)
    bottom = _GRID_TOP + rows * pitch
    inner = width - 2 * _MARGIN
    card = min(170, (inner - 84) // 2)
    first, due = as_player(facing or Player.P1), status(state, voice=voice)
    banner = svg.banner(inner, due, is_over=bool(state.outcome))
    return svg.picture(
        width,
        bottom + (38 if bare else 80),
        f"Smalte: {due}",
        svg.group(width / 2 - 42 - card, _MARGIN, *_card(state, first, card, voice)),
        svg.group(width / 2 - 28, _MARGIN + 1, *_die(state, voice)),
        svg.group(width / 2 + 42, _MARGIN, *_card(state, first.opponent, card, voice)),
        svg.group(
            (width - columns * pitch + _GAP) / 2, _GRID_TOP, *_grid(state, pitch, voice, mark)
        ),
        svg.group(width / 2, bottom + 8, *_palette(state.rules.colors)),
        *([] if bare else [svg.group(_MARGIN, bottom + 38, *banner)]),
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


def _card(state: State, player: Player, width: int, voice: Voice) -> list[Markup]:
    notes = {state.roller: message("to roll"), state.to_move: message("to paint")}
    note = ({state.outcome.winner: message("winner")} if state.outcome else notes).get(player, "")
    points = state.points[player]
    unit = voice.say(plural("point", "points", points))
    return [
        svg.card(width, 58, lit=bool(note)),
        svg.name(12, 21, voice.say(player), 20, within=width - 56),
        svg.text(12, 44, voice.say(note), 12, GOLD, anchor="start", within=width - 66),
        svg.text(width - 12, 21, points, 24, anchor="end", bold=True, within=32),
        svg.text(width - 12, 44, unit, 12, MUTED, anchor="end", within=45),
    ]


def _die(state: State, voice: Voice) -> list[Markup]:
    if state.rolled:
        return _tile(state.rolled, 56)
    shown = voice.say(message("end")) if state.outcome else "?"
    return [
        svg.rect(56, 56, 9, "none", stroke=LINE, stroke_width=2, stroke_dasharray="5 4"),
        svg.text(28, 28, shown, 26, MUTED, bold=True, within=32),
    ]


def _cell(cell: Cell, color: int | None, pitch: int, voice: Voice, mark: Collection[str]) -> Markup:
    size = pitch - _GAP
    label = message("{cell}, color {color}") if color else message("{cell}, empty")
    return svg.group(
        cell.column * pitch,
        cell.row * pitch,
        *(_tile(color, size) if color else [svg.rect(size, size, size / 6, _UNPAINTED)]),
        *svg.highlight(size, cell_spot(cell) in mark),
        data_row=cell.row,
        data_column=cell.column,
        data_cell=cell,
        data_spot=cell_spot(cell),
        data_label=voice.say(label.about(cell=cell, color=color)),
    )


def _palette(colors: int) -> list[Markup]:
    """Show the sides of the die, centered."""
    return [svg.group((n - colors / 2) * 26 + 3, 0, *_tile(n + 1, 20)) for n in range(colors)]


def _grid(state: State, pitch: int, voice: Voice, mark: Collection[str]) -> list[Markup]:
    size = pitch - _GAP
    shapes = [
        svg.text(column * pitch + size / 2, -14, letter, 13, MUTED)
        for column, letter in enumerate(COLUMN_LETTERS[: state.rules.columns])
    ]
    for row, colors in enumerate(state.grid):
        shapes.append(svg.text(-16, row * pitch + size / 2, row + 1, 13, MUTED))
        shapes += [_cell(Cell(row, n), color, pitch, voice, mark) for n, color in enumerate(colors)]
    return [*shapes, *(_outline(sorted(square), pitch) for square in all_squares(state))]


def _outline(square: list[Cell], pitch: int) -> Markup:
    """Frame a square. If its cells fill no rectangle, frame each of them."""
    first, last = square[0], square[-1]
    rows, columns = range(first.row, last.row + 1), range(first.column, last.column + 1)
    places = [((c.column - first.column) * pitch, (c.row - first.row) * pitch) for c in square]
    radius = (pitch - _GAP) / 6 + 2
    shapes = []
    for ink, weight in (TABLE, 9), (PAPER, 5):  # A light line on a dark one shows on any paint.
        pen = {"stroke": ink, "stroke_width": weight}
        if square == list(product(rows, columns)):
            width, height = len(columns) * pitch + 1, len(rows) * pitch + 1
            shapes.append(svg.rect(width, height, radius, "none", **pen))
        else:
            side = pitch + 1
            shapes += [svg.rect(side, side, radius, "none", x=x, y=y, **pen) for x, y in places]
    return svg.group(
        first.column * pitch - 2.5,
        first.row * pitch - 2.5,
        *shapes,
        data_square=first,
        pointer_events="none",
    )
