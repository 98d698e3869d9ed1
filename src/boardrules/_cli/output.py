"""What the commands print alike."""

import shutil
import sys
import textwrap
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from boardrules._cli.terminal import complain, print_data, shows_color
from boardrules._core.errors import Problem
from boardrules._core.events import Event
from boardrules._core.game import AnyGame, GameState
from boardrules._core.language import printable
from boardrules._registry import game_of, support_of
from boardrules.analysis import Branch
from boardrules.records._header import changed_options
from boardrules.records._json import format_json

HOLDS, BROKEN, UNUSABLE = 0, 1, 2
_WIDTH = 80


def print_json(value: object) -> None:
    print_data([format_json(value)])


def problem_of(error: Exception) -> Problem:
    if isinstance(error, OSError):
        return Problem(f"{error.filename}: {error.strerror}")
    return Problem(str(error))


def conclude(unsaved: Sequence[Problem], result: dict[str, object] | None) -> int:
    """Tell what could not be saved, print any result as JSON, and return the exit status."""
    for problem in unsaved:
        complain(problem.message)
    if result is not None:
        print_json({"ok": not unsaved, **result} | ({"problems": unsaved} if unsaved else {}))
    return UNUSABLE if unsaved else HOLDS


def print_wrapped(text: str, indent: int = 0, first: str = "") -> None:
    """Print prose within 80 columns, with ``first`` hanging in the indent."""
    print(
        textwrap.fill(
            text,
            _WIDTH,
            initial_indent=first.ljust(indent),
            subsequent_indent=" " * indent,
            break_on_hyphens=False,
        )
    )


def print_table(rows: Sequence[Sequence[str]]) -> None:
    """Print columns under the first row, wrapping the widest until the table fits."""
    cells = [[[printable(line) for line in cell.split("\n")] for cell in row] for row in rows]
    columns = [[line for cell in column for line in cell] for column in zip(*cells, strict=True)]
    widths = [max(map(len, lines)) or 1 for lines in columns]
    width = max(60, shutil.get_terminal_size().columns) if sys.stdout.isatty() else _WIDTH
    longest_words = [max(map(len, " ".join(lines).split()), default=0) for lines in columns]
    while sum(widths) + 2 * len(widths) - 2 > width:
        # A word is split only once no column has any other room to give.
        widest = max(
            range(len(widths)), key=lambda n: (widths[n] > max(longest_words[n], 12), widths[n])
        )
        widths[widest] -= 1
    for row in [
        cells[0],
        [["-" * w * any(c)] for w, c in zip(widths, cells[0], strict=True)],
        *cells[1:],
    ]:
        wrapped = [
            [part for line in cell for part in textwrap.wrap(line, w, subsequent_indent="  ")]
            for cell, w in zip(row, widths, strict=True)
        ]
        for parts in zip_longest(*wrapped, fillvalue=""):
            print("  ".join(map(str.ljust, parts, widths)).rstrip())


def print_board(state: GameState) -> None:
    print(f"\n{game_of(state).draw_text(state, color=shows_color())}\n")


def print_events(events: Iterable[Event], indent: int = 2) -> None:
    for event in events:
        print(f"{'':{indent}}{event.clause:<6} {event}")


def print_title(game: AnyGame, rules: object) -> None:
    print_wrapped(f"{game.TITLE}, {', '.join(changed_options(game, rules)) or 'default rules'}")
    if caveat := game.caveat(rules):
        print_wrapped(caveat)


_MOST_LISTED = 6


def _distinct(columns: Sequence[Sequence[str]]) -> list[list[str]]:
    """Keep the entries of each column that some other column lacks."""
    common = set.intersection(*map(set, columns))
    return [[entry for entry in column if entry not in common] for column in columns]


def _lines(entries: list[str]) -> str:
    more = len(entries) - _MOST_LISTED
    return "\n".join(entries[:_MOST_LISTED] + [f"and {more} more"] * (more > 0)) or "-"


def print_branches(game: AnyGame, branches: Sequence[Branch]) -> None:
    print_table(_rows_of(game, branches))


def branches_differ(game: AnyGame, branches: Sequence[Branch]) -> bool:
    return any(len(set(cells)) > 1 for _, *cells in _rows_of(game, branches)[1:])


def _rows_of(game: AnyGame, branches: Sequence[Branch]) -> list[list[str]]:
    states = [branch.state for branch in branches]
    told = _distinct(
        [[sys.intern(f"{event} ({event.clause})") for event in b.events] for b in branches]
    )
    legal = _distinct([list(map(str, game.legal_actions(s))) if s else [] for s in states])
    scores = ["p1 {}, p2 {}".format(*game.score(s)) if s else "-" for s in states]
    # Three labels such as attack_tokens=unblockable would not fit on one line.
    equals = "=\n" if len(branches) > 2 else "="
    rows = [["", *(branch.label.replace("=", equals, 1) for branch in branches)]]
    if any(told):
        rows.append(["what happens", *map(_lines, told)])
    rows += [
        [support_of(game).score_name, *scores],
        ["result", *(game.status(s) if s else "-" for s in states)],
    ]
    if any(legal):
        rows.append(["legal only here", *map(_lines, legal)])
    if any(branch.fault for branch in branches):
        faults = (
            f"line {b.fault.line}: {b.fault.message}" if b.fault else "holds" for b in branches
        )
        rows.append(["the record", *faults])
    return rows
