"""An unchecked description of a state, and the validation that makes it one."""

from typing import NamedTuple

from boardrules._core._concede import Concede, who_conceded
from boardrules._core._player import Player
from boardrules._core._problems import Problems
from boardrules._core._words import counted
from boardrules.smalte import _refusals as refusals
from boardrules.smalte._ending import concede, judge
from boardrules.smalte._painting import winning_blocks
from boardrules.smalte._rules import Rules
from boardrules.smalte._state import EMPTY, State, make_state


class Setup(NamedTuple):
    grid: tuple[tuple[int | None, ...], ...]
    points: tuple[int, int]
    rolled: int | None
    conceded: Player | None


def describe(state: State) -> Setup:
    conceded = who_conceded(state.outcome)
    return Setup(state.grid, state.points, state.rolled, conceded)


def build(setup: Setup, rules: Rules) -> State:
    """Return the state, or raise with each fault at its path in the setup."""
    _check_components(setup, rules)
    cells = bytes(color or EMPTY for row in setup.grid for color in row)
    has_square = any(
        cells[spot.offset] and winning_blocks(cells, spot, cells[spot.offset])
        for spot in rules._geometry.spots.values()
    )
    outcome = judge(rules, cells, setup.points, has_square)

    problems = Problems()
    if setup.rolled is not None and (outcome or setup.conceded):
        problems.add("the game is over, so no color waits to be painted (SM-3)", "rolled")
    if setup.conceded and outcome:
        problems.add(f"the grid has ended the game already: {outcome} (SM-10)", "conceded")
    problems.raise_any()

    state = make_state(rules, cells, setup.rolled, setup.points, outcome)
    return concede(state, Concede(setup.conceded)) if setup.conceded else state


def _check_components(setup: Setup, rules: Rules) -> None:
    problems = Problems()

    def check_color(color: int | None, path: str) -> None:
        if color is not None and not 1 <= color <= rules.colors:
            problems.add(refusals.NO_SUCH_COLOR(colors=rules.colors, color=color).message, path)

    if len(setup.grid) != rules.rows:
        found = counted(len(setup.grid), "row")
        problems.add(f"found {found}, but the option rows is {rules.rows} (SM-1)", "grid")
    for number, row in enumerate(setup.grid):
        path = f"grid[{number}]"
        if len(row) != rules.columns:
            found = counted(len(row), "cell")
            problems.add(f"found {found}, but the option columns is {rules.columns} (SM-1)", path)
        for color in row:
            check_color(color, path)
    check_color(setup.rolled, "rolled")
    if min(setup.points) < 0:
        problems.add("points are never negative (SM-5)", "points")
    problems.raise_any()
