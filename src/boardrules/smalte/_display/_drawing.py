"""Smalte as text."""

from boardrules._core._ansi import styled
from boardrules.smalte._actions import COLUMN_LETTERS
from boardrules.smalte._phases._status import status
from boardrules.smalte._state import State

_BACKGROUNDS = (210, 215, 228, 114, 117, 183, 218, 180, 250)


def draw_text(state: State, *, color: bool = False) -> str:
    """Draw the grid, the points and what is due. ``color`` adds ANSI codes and no information."""
    State._require(state)

    def mark(pips: int | None) -> str:
        if pips is None:
            return " . "
        return styled(f" {pips} ", f"38;5;16;48;5;{_BACKGROUNDS[pips - 1]}", color)

    lines = ["    " + "  ".join(COLUMN_LETTERS[: state.rules.columns])]
    lines += [f"{n:>2} {''.join(map(mark, row))}".rstrip() for n, row in enumerate(state.grid, 1)]
    lines += [f"points received: p1 {state.points[0]}, p2 {state.points[1]}", status(state)]
    return "\n".join(lines)
