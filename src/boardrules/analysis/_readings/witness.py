"""Where do two sets of rules first differ?"""

from itertools import cycle
from random import Random

import attrs

from boardrules._core import AnyGame, values_of
from boardrules._files import StrPath, write_file
from boardrules._records import HOUSE_KEY, Record, Transcript
from boardrules._registry import AnyRules
from boardrules.analysis._readings.across import Branch, branch
from boardrules.analysis._readings.first_difference import R, game_for, label
from boardrules.analysis._readings.lockstep import Lockstep, Trail
from boardrules.analysis._readings.shrinking import shrink, size

_POSITIONS = 100_000
_TRAILS = 3


@attrs.frozen
class Witness:
    """A short record that holds under the changed rules, and not under the base rules."""

    text: str
    """The record file, with the changed rules in its header."""
    body: str
    """Its position, actions and ``expect`` lines alone."""
    base: Branch
    """How the actions go under the base rules."""
    changed: Branch
    """How they go under the changed rules."""

    def save(self, path: StrPath) -> None:
        """Write the record file atomically."""
        write_file(path, self.text.encode())


@attrs.frozen
class Search:
    """The answer of ``find_witness``."""

    witness: Witness | None
    """``None`` if none was found, which does not show that there is none."""
    games: int
    """The games that were played in lockstep, some at random and some kept long or level."""
    positions: int
    """The positions that were compared."""


def find_witness(base: R, changed: R, *, seed: int = 0) -> Search:
    """Search for a record on which two sets of rules differ in a legal action or a result.

    It looks at about 100,000 positions at most, and shrinks what it finds. The answer depends on
    the arguments alone.

    :raises ValidationError: unless both are ``Rules`` of one game.
    """
    game = game_for(base, changed)
    lockstep = Lockstep(game, base, changed, Random(f"{seed} witness"))
    styles, games = cycle(lockstep.styles()), 0
    found: list[tuple[tuple[int, int], Witness]] = []
    # Shrinking can get stuck, so a few trails compete.
    while len(found) < _TRAILS and lockstep.positions < _POSITIONS:
        games += 1
        if trail := lockstep.walk(next(styles)):
            trail = shrink(lockstep, trail)
            lockstep.positions += 1  # A difference at the very start takes no step.
            if witness := _confirmed(game, base, changed, trail):
                found.append((size(trail), witness))
    best = min(found, key=lambda entry: entry[0])[1] if found else None
    return Search(best, games, lockstep.positions)


def _confirmed(game: AnyGame, base: AnyRules, changed: AnyRules, trail: Trail) -> Witness | None:
    """Write the trail as a file, and replay it both ways as a user will."""
    position = "" if trail.position is None else f"position\n{trail.position}end\n"
    played = position + "".join(f"{action}\n" for action in trail.actions)
    body = played + "".join(f"{line}\n" for line in trail.expectations)
    header = Record(game.new_game(changed)).dumps()
    claim = f"# This holds under {label(changed, base)}, and not under {label(base, changed)}."
    text = f"{claim}\n{header}\n{body}"

    def both_ways(text: str) -> tuple[Branch, Branch]:
        transcript = Transcript.loads(text, house_rules=[type(changed)])
        under_base = branch(
            label(base, changed), transcript, values_of(base) | {HOUSE_KEY: type(base)}
        )
        return under_base, branch(label(changed, base), transcript, {})

    under_base, under_changed = both_ways(text)
    if under_changed.fault or not under_base.fault:
        return None
    return Witness(text, body, *both_ways(header + played))
