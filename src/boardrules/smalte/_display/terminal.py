"""Smalte as text."""

from collections.abc import Collection

from boardrules._core import Player, Voice, as_player
from boardrules._drawing import styled
from boardrules._language import in_a_row, message
from boardrules.smalte._display.gestures import cell_spot
from boardrules.smalte._engine.status import status
from boardrules.smalte._model.actions import COLUMN_LETTERS, Cell
from boardrules.smalte._state import State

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

    :param state: The state to draw.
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
