"""A state as text or as a key, and the checks that turn any description of a state into one."""

from typing import NamedTuple

from boardrules._core.errors import NotationError, Problems, invalid, paths_as_lines, unreadable
from boardrules._core.events import Concede, is_forfeit, who_conceded
from boardrules._core.language import as_name, plural, unknown
from boardrules._core.notation import parse_number, parse_pair, parse_player, position_lines
from boardrules._core.numbers import mixed, require_writable
from boardrules._core.player import Player
from boardrules._core.rules import require_rules, rules_or
from boardrules.smalte._pieces import EMPTY
from boardrules.smalte._play import require_a_paint
from boardrules.smalte._rulebook import concede, judge, require_color, squares_among, whose_turn
from boardrules.smalte._rules import DEFAULT_RULES, Rules, layout_of
from boardrules.smalte._state import State, state_of


class Setup(NamedTuple):
    grid: tuple[tuple[int | None, ...], ...]
    points: tuple[int, int]
    rolled: int | None
    conceded: Player | None
    is_forfeit: bool = False


def describe(state: State) -> Setup:
    State._require(state)
    require_writable("points", *state.points)
    ending = who_conceded(state.outcome), is_forfeit(state.outcome)
    return Setup(state.grid, state.points, state.rolled, *ending)


def with_rules(state: State, rules: Rules) -> State:
    r"""Return the same position under other rules.

    Use this to see whether a reading or a house rule changes a result. The new rules judge the
    position afresh, so the winner may change. The points stay as they are.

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
    player, squares = whose_turn(grid), squares_among(layout_of(rules).blocks, grid, rules)
    outcome = judge(grid, setup.points, squares, player.opponent, rules)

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

    state = state_of(rules, grid, player, setup.rolled, setup.points, outcome)
    if setup.conceded:
        return concede(state, Concede(setup.conceded, is_forfeit=setup.is_forfeit))
    return require_a_paint(state)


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


KEYS = ("points", "rolled", "conceded", "forfeited")
_MOST_ROWS = 99
_MARKS = {".": None} | {str(pips): pips for pips in range(10)}


def parse_position(text: str, rules: Rules | None = None) -> State:
    """Read a state from text, which is called a position.

    Write the rows of the grid, top first. A cell is its color's number, or a dot if it is
    empty. These lines may follow:

    ``points: 1 0``
        The points that p1 and p2 have received. The default is ``0 0``.
    ``rolled: 4``
        The color that must be painted now. Without this line, a roll is due.
    ``conceded: p2`` or ``forfeited: p2``
        The player who gave up, or against whom a referee ended the game.

    The number of painted cells decides whose turn it is. A ``#`` starts a comment.

    :param text: The position, as :func:`format_position` writes it.
    :param rules: The rules in force, which set the size of the grid. ``None`` means the
        defaults.
    :returns: The state. It has an ``outcome`` if the grid is full or holds a square.
    :raises ValidationError: If the text cannot be read, or the rules do not allow the position.
        Each problem names its line.

    >>> from boardrules import smalte
    >>> text = '''
    ... 1 2 .
    ... 3 . .
    ... rolled: 4
    ... '''
    >>> state = smalte.parse_position(text, smalte.Rules(rows=2, columns=3))
    >>> print(smalte.apply(state, smalte.parse_action("paint b2")).outcome)
    p2 wins by square
    """
    rules = rules_or(rules, DEFAULT_RULES)
    problems = Problems()
    lines: dict[str, int] = {}
    rows: list[tuple[int | None, ...]] = []
    setup = Setup((), (0, 0), None, None)
    for number, line in position_lines(text):
        if len(rows) > _MOST_ROWS:
            with problems.at(line=number):
                raise invalid(
                    "wrong_rows",
                    "found too many rows; the option rows is {rows}",
                    rows=rules.rows,
                    clause="SM-1",
                )
            break
        name, colon, value = line.partition(":")
        key = as_name(name) if colon else f"grid[{len(rows)}]"
        path = "conceded" if key == "forfeited" else key
        with problems.at(line=number):
            if not colon:
                rows.append(_parse_row(line))
            elif path in lines:
                raise unreadable("given_twice", "{key} is given twice", key=path)
            else:
                setup = _with_key(setup, key, value.strip())
            lines[path] = number
    problems.raise_any()
    with paths_as_lines(lines):
        return build(setup._replace(grid=tuple(rows)), rules)


def _parse_row(line: str) -> tuple[int | None, ...]:
    try:
        return tuple(_MARKS[mark] for mark in "".join(line.split()))
    except KeyError:
        raise unreadable(
            "not_a_row",
            "expected a row of digits and dots, or a line such as 'points: 1 0', not {found}",
            found=line,
        ) from None


def _with_key(setup: Setup, key: str, value: str) -> Setup:
    if key == "points":
        return setup._replace(points=parse_pair(value))
    if key == "rolled":
        return setup._replace(rolled=parse_number(value))
    if key in ("conceded", "forfeited"):
        return setup._replace(conceded=parse_player(value), is_forfeit=key == "forfeited")
    raise NotationError(unknown(key, "key", KEYS))


def format_position(state: State) -> str:
    """Write a state as text, which is called a position.

    A position holds neither the rules nor the earlier actions. To save those too, use a
    :class:`~boardrules.Record`.

    :param state: Any state, a finished game included.
    :returns: Lines that :func:`parse_position` reads back as an equal state, given the same
        rules.
    :raises ValidationError: If a number in the state has too many digits to be read back.

    >>> from boardrules import smalte
    >>> state = smalte.new_game(smalte.Rules(rows=2, columns=3))
    >>> state = smalte.apply(state, smalte.Roll(4))
    >>> print(smalte.format_position(state), end="")
    . . .
    . . .
    rolled: 4
    """
    setup = describe(state)
    lines = [" ".join(str(color or ".") for color in row) for row in setup.grid]
    if any(setup.points):
        lines.append(f"points: {setup.points[0]} {setup.points[1]}")
    if setup.rolled:
        lines.append(f"rolled: {setup.rolled}")
    if setup.conceded:
        lines.append(f"{'forfeited' if setup.is_forfeit else 'conceded'}: {setup.conceded}")
    return "\n".join(lines) + "\n"


def position_key(state: State) -> int:
    """Return an integer that identifies a state, for a search's table of states already seen.

    The key can be very large, so it suits a ``dict``. For a table of fixed size, use
    :func:`position_hash`.

    :param state: The state to identify. Its rules are no part of the key.
    :returns: A key that is the same in every process. Two states under the same rules have the
        same key exactly when they are equal.

    >>> from boardrules import smalte
    >>> seen = {smalte.position_key(smalte.new_game())}
    >>> smalte.position_key(smalte.new_game()) in seen
    True
    """
    State._require(state)
    return int.from_bytes(f"{state.points}{state.rolled}{state.outcome}".encode() + state._grid)


def position_hash(state: State) -> int:
    """Return a 64-bit hash of a state, for a table of fixed size.

    Two different states can share a hash, though hardly ever. :func:`position_key` never
    collides.

    :returns: A hash that is the same in every process. Its bits are well mixed, so any of them
        can serve as an index.

    >>> from boardrules import smalte
    >>> 0 <= smalte.position_hash(smalte.new_game()) < 2**64
    True
    """
    return mixed(position_key(state))
