"""Smalte as text."""

from collections.abc import Collection

from boardrules._core import ENGLISH, Player, Voice, as_player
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
    voice: Voice = ENGLISH,
    facing: Player | None = None,
    mark: Collection[str] = (),
) -> str:
    """Draw the grid, the points and what is due. ``color`` adds ANSI codes and no information.

    The other arguments are as for ``draw_svg``.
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
