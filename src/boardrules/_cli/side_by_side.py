"""One record under several sets of rules, side by side."""

import sys
from collections.abc import Sequence

from boardrules._cli.output import print_table
from boardrules._core import AnyGame
from boardrules._registry import support_of
from boardrules.analysis import Branch

_MOST_LISTED = 6


def _distinct(columns: Sequence[Sequence[str]]) -> list[list[str]]:
    """Keep the entries of each column that some other column lacks."""
    common = set.intersection(*map(set, columns))
    return [[entry for entry in column if entry not in common] for column in columns]


def _lines(entries: list[str]) -> str:
    more = len(entries) - _MOST_LISTED
    return "\n".join(entries[:_MOST_LISTED] + [f"and {more} more"] * (more > 0)) or "-"


def print_branches(game: AnyGame, branches: Sequence[Branch]) -> None:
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
    print_table(rows)
