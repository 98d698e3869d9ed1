"""Smalte's position text."""

from boardrules._core import parse_number, parse_pair, parse_player, position_lines, rules_or
from boardrules._errors import NotationError, Problems, invalid, paths_as_lines, unreadable
from boardrules._language import as_name, unknown
from boardrules.smalte._rules import DEFAULT_RULES, Rules
from boardrules.smalte._state import State
from boardrules.smalte._text.setup import Setup, build, describe

_KEYS = ("points", "rolled", "conceded")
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
    ``conceded: p2``
        The player who gave up.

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
        with problems.at(line=number):
            if not colon:
                rows.append(_parse_row(line))
            elif key in lines:
                raise unreadable("given_twice", "{key} is given twice", key=key)
            else:
                setup = _with_key(setup, key, value.strip())
            lines[key] = number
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
    if key == "conceded":
        return setup._replace(conceded=parse_player(value))
    raise NotationError(unknown(key, "key", _KEYS))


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
        lines.append(f"conceded: {setup.conceded}")
    return "\n".join(lines) + "\n"
