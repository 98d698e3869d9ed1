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
    """A short record that holds under the changed rules, and not under the base rules.

    It shows that the two differ. :func:`find_witness` searches for one.

    :param text: The record file, with the changed rules in its header.
    :param body: The file's position, actions and ``expect`` lines alone.
    :param base: How the actions go under the base rules.
    :param changed: How they go under the changed rules.

    >>> from boardrules import analysis, smalte
    >>> base = smalte.Rules(rows=2, columns=2)
    >>> changed = smalte.Rules(rows=2, columns=2, tie="first_wins")
    >>> witness = analysis.find_witness(base, changed).witness
    >>> witness.base.state.outcome.winner, witness.changed.state.outcome.winner
    (None, Player.P1)
    """

    text: str
    body: str
    base: Branch
    changed: Branch

    def save(self, path: StrPath) -> None:
        """Write the witness as a record file, to replay or to share.

        :param path: The file to create or replace. A failure leaves any old file whole.
        :raises OSError: If the file cannot be written, or is read-only.

        >>> from boardrules import analysis, smalte
        >>> base = smalte.Rules(rows=2, columns=2)
        >>> changed = smalte.Rules(rows=2, columns=2, tie="first_wins")
        >>> analysis.find_witness(base, changed).witness.save("tie.game")
        """
        write_file(path, self.text.encode())


@attrs.frozen
class Search:
    """What :func:`find_witness` found, and how far it looked.

    :param witness: The shortest witness found, or ``None``. Finding none does not show that there
        is none.
    :param games: How many games were played under both sets of rules at once. Some are random, and
        some are kept long or level.
    :param positions: How many states were compared.

    >>> from boardrules import analysis, smalte
    >>> base = smalte.Rules(rows=2, columns=2)
    >>> changed = smalte.Rules(rows=2, columns=2, tie="first_wins")
    >>> search = analysis.find_witness(base, changed)
    >>> search.witness is not None and search.positions > 0
    True
    """

    witness: Witness | None
    games: int
    positions: int


def find_witness(base: R, changed: R, *, seed: int = 0) -> Search:
    """Search for a short record on which two sets of rules differ in a legal action or a result.

    The search looks at about 100,000 states at most, and shortens what it finds. To learn how much
    the difference matters, use :func:`compare`.

    :param base: The rules to measure from.
    :param changed: Other rules of the same game.
    :param seed: Decides the games that are tried. The same arguments give the same answer.
    :returns: The witness, if one was found, and the size of the search.
    :raises ValidationError: Unless both are rules of one game.

    >>> from boardrules import analysis, smalte
    >>> base = smalte.Rules(rows=2, columns=2)
    >>> changed = smalte.Rules(rows=2, columns=2, tie="first_wins")
    >>> print(analysis.find_witness(base, changed).witness.body, end="")
    position
    1 4
    . 3
    rolled: 4
    end
    paint a2
    expect winner p1
    expect reason points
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
