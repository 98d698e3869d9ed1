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
    """Read a position: the rows, then ``points``, ``rolled`` and ``conceded`` where needed.

    :raises ValidationError: with the line and cause of each fault.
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
                    "the option rows is {rows}, and these go on",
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
            "expected a row of pips and dots, or a line such as 'points: 1 0', not {found}",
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
    """Write any state so that ``parse_position`` gives it back under the same rules."""
    setup = describe(state)
    lines = [" ".join(str(color or ".") for color in row) for row in setup.grid]
    if any(setup.points):
        lines.append(f"points: {setup.points[0]} {setup.points[1]}")
    if setup.rolled:
        lines.append(f"rolled: {setup.rolled}")
    if setup.conceded:
        lines.append(f"conceded: {setup.conceded}")
    return "\n".join(lines) + "\n"
