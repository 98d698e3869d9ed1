"""What a front end shows of Smalte: the spots to point at, the table as data, and as text."""

from collections.abc import Collection
from typing import NamedTuple

from boardrules._core.drawing import styled
from boardrules._core.events import Concede
from boardrules._core.language import in_a_row, message
from boardrules._core.player import Player, as_player
from boardrules._core.teaching import Gesture
from boardrules._core.voice import Voice
from boardrules.smalte._actions import Action, Paint
from boardrules.smalte._pieces import COLUMN_LETTERS, Cell
from boardrules.smalte._play import status, winning_cells
from boardrules.smalte._state import State


def cell_spot(cell: Cell) -> str:
    return f"cell {cell}"


def gesture(state: State, action: Action) -> Gesture:
    """Say where on a drawing an action happens.

    A *spot* is a named place in a drawing: the ``data-spot`` of an element from
    :func:`draw_svg`. Each cell is a spot, such as ``cell c3``. To turn clicks into an action,
    find the legal action whose gesture has the spots that were clicked.

    :param state: The state in which the action would be played.
    :param action: Any action of this game. It need not be legal.
    :returns: The ``player`` who acts, the spot of the ``piece`` that they pick up, which is
        always ``None`` in Smalte, and the spots of the ``places`` that the action names.

    >>> from boardrules import smalte
    >>> state = smalte.new_game()
    >>> gesture = smalte.gesture(state, smalte.parse_action("paint c3"))
    >>> gesture.piece, gesture.places
    (None, ('cell c3',))
    """
    State._require(state)
    player = action.player if isinstance(action, Concede) else state._player
    return Gesture(player, None, (cell_spot(action.cell),) if isinstance(action, Paint) else ())


class TableView(NamedTuple):
    grid: tuple[tuple[int | None, ...], ...]
    points: tuple[int, int]
    rolled: int | None
    winning_cells: tuple[Cell, ...]
    """Where the rolled color would win."""


def table(state: State) -> TableView:
    wins = winning_cells(state, state.rolled) if state.rolled else ()
    return TableView(state.grid, state.points, state.rolled, wins)


_BACKGROUNDS = (210, 215, 228, 114, 117, 183, 218, 180, 250)


def draw_text(
    state: State,
    *,
    color: bool = False,
    voice: Voice = Voice(),
    facing: Player | None = None,
    mark: Collection[str] = (),
) -> str:
    r"""Draw the grid, the points and the status as text for a terminal.

    To write text that can be read back, use :func:`format_position`.

    :param color: Whether to add ANSI color codes. They carry no extra information.
    :param voice: The language and the players' names. The default is English, with p1 and p2.
    :param facing: The player whose points come first. ``None`` means p1.
    :param mark: The spots to highlight, as :func:`gesture` names them. A marked cell is drawn
        in parentheses.
    :returns: The lines, with no newline after the last.

    >>> from boardrules import smalte
    >>> state = smalte.parse_position("1 . .\n. 4 .", smalte.Rules(rows=2, columns=3))
    >>> print(smalte.draw_text(state))
        a  b  c
     1  1  .  .
     2  .  4  .
    points received: p1 0, p2 0
    p1 to roll
    """
    State._require(state)

    def cell(row: int, column: int, pips: int | None) -> str:
        text = ("({})" if cell_spot(Cell(row, column)) in mark else " {} ").format(pips or ".")
        return styled(text, f"38;5;16;48;5;{_BACKGROUNDS[pips - 1]}", color) if pips else text

    lines = ["    " + "  ".join(COLUMN_LETTERS[: state.rules.columns])]
    for row, colors in enumerate(state.grid):
        lines.append(
            f"{row + 1:>2} {''.join(cell(row, *pair) for pair in enumerate(colors))}".rstrip()
        )
    first = as_player(facing or Player.P1)
    scores = (
        message("{player} {points}", player=p, points=state.points[p])
        for p in (first, first.opponent)
    )
    lines.append(voice.say(message("points received: {scores}", scores=in_a_row(scores))))
    return "\n".join([*lines, status(state, voice=voice)])
