"""An unchecked description of a state, and the validation that makes it one."""

from typing import NamedTuple

from boardrules._core import Concede, Player, require_rules, require_writable, who_conceded
from boardrules._errors import Problems
from boardrules._language import plural
from boardrules.smalte._engine.play import make_state
from boardrules.smalte._model.grid import EMPTY
from boardrules.smalte._rulebook import concede, judge, require_color, squares_among
from boardrules.smalte._rules import Rules, layout_of
from boardrules.smalte._state import State


class Setup(NamedTuple):
    grid: tuple[tuple[int | None, ...], ...]
    points: tuple[int, int]
    rolled: int | None
    conceded: Player | None


def describe(state: State) -> Setup:
    State._require(state)
    require_writable("points", *state.points)
    return Setup(state.grid, state.points, state.rolled, who_conceded(state.outcome))


def with_rules(state: State, rules: Rules) -> State:
    r"""Return the same position under other rules.

    Use this to see whether a reading or a house rule changes a result. The new rules judge the
    position afresh, so the winner may change. The points stay as they are.

    :param state: The state to carry over.
    :param rules: The rules to put in force.
    :returns: A state that carries ``rules``.
    :raises ValidationError: If the new rules do not allow the position, as on a grid of another
        size.

    >>> from boardrules import smalte
    >>> state = smalte.parse_position("1 2\n2 1", smalte.Rules(rows=2, columns=2))
    >>> print(state.outcome)
    draw on points
    >>> rules = smalte.Rules(rows=2, columns=2, tie="second_wins")
    >>> print(smalte.with_rules(state, rules).outcome)
    p2 wins by points
    """
    return build(describe(state), require_rules(rules, Rules))


def build(setup: Setup, rules: Rules) -> State:
    """Return the state, or raise with each fault at its path in the setup."""
    _check_components(setup, rules)
    grid = bytes(color or EMPTY for row in setup.grid for color in row)
    outcome = judge(grid, setup.points, squares_among(layout_of(rules).blocks, grid, rules), rules)

    problems = Problems()
    if setup.rolled is not None and (outcome or setup.conceded):
        problems.invalid(
            "rolled_after_end",
            "the game is over, so no color waits to be painted",
            clause="SM-3",
            path="rolled",
        )
    if setup.conceded and outcome:
        problems.invalid(
            "conceded_after_end",
            "the grid has ended the game already: {outcome}",
            outcome=outcome,
            clause="SM-10",
            path="conceded",
        )
    problems.raise_any()

    outcome = concede(Concede(setup.conceded)) if setup.conceded else outcome
    return make_state(rules, grid, setup.rolled, setup.points, outcome)


def _check_components(setup: Setup, rules: Rules) -> None:
    problems = Problems()

    def check_color(color: int | None, path: str) -> None:
        if color is not None:
            with problems.at(path):
                require_color(color, rules)

    if len(setup.grid) != rules.rows:
        found = plural("{count} row", "{count} rows", len(setup.grid))
        problems.invalid(
            "wrong_rows",
            "found {found}, but the option rows is {rows}",
            found=found,
            rows=rules.rows,
            clause="SM-1",
            path="grid",
        )
    for number, row in enumerate(setup.grid):
        path = f"grid[{number}]"
        if len(row) != rules.columns:
            found = plural("{count} cell", "{count} cells", len(row))
            problems.invalid(
                "wrong_columns",
                "found {found}, but the option columns is {columns}",
                found=found,
                columns=rules.columns,
                clause="SM-1",
                path=path,
            )
        for color in row:
            check_color(color, path)
    check_color(setup.rolled, "rolled")
    if min(setup.points) < 0:
        problems.invalid(
            "negative_points", "points are never negative", clause="SM-5", path="points"
        )
    problems.raise_any()
