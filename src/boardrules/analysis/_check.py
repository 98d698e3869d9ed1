"""Which readings fit what was played?"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import partial
from itertools import combinations
from typing import Any

import attrs

from boardrules._core._errors import ReplayError, ValidationError
from boardrules._core._game import AnyGame
from boardrules._core._options import Option
from boardrules._core._words import choose
from boardrules._registry import get_game
from boardrules.analysis._combinations import Combinations
from boardrules.records._judging import follow
from boardrules.records._lines import Line
from boardrules.records._transcript import Transcript


@attrs.frozen
class Fault:
    """Where a record stops fitting."""

    line: int
    """The line of the file."""
    clause: str | None
    """The clause that it breaks. ``None`` for a position that lacks what some reading needs."""
    message: str
    """The cause."""


@attrs.frozen
class Verdict:
    """What a record says about one reading."""

    option: str
    """The reading's name."""
    is_fixed: bool
    """Whether the file states it, so that no other value was tried."""
    possible: tuple[str, ...]
    """The values that are part of a whole combination that fits."""
    ruled_out: Mapping[str, Fault]
    """Each other value, with the furthest line that any combination with it reaches."""

    @property
    def required(self) -> str | None:
        """The value, if several were tried and only this one fits."""
        return self.possible[0] if len(self.possible) == 1 and not self.is_fixed else None


@attrs.frozen
class Fit:
    """The answer of ``check``."""

    tried: int
    """The number of combinations of readings."""
    fitting: int
    """How many of them the record obeys, its ``expect`` lines included."""
    verdicts: tuple[Verdict, ...]
    """One for each reading of the game."""
    together: tuple[tuple[Mapping[str, str], ...], ...]
    """For each group of readings whose possible values do not mix freely, the mixes that fit."""
    furthest: Fault | None
    """If nothing fits, the furthest that any combination gets."""
    furthest_under: Mapping[str, str]
    """The open readings of one combination that gets that far."""


def reading_named(game: AnyGame, name: str) -> Option:
    return choose(name, "reading", {o.name: o for o in game.OPTIONS if o.is_reading})


def as_fault(error: ReplayError | ValidationError) -> Fault:
    if isinstance(error, ReplayError):
        return Fault(error.problem.line or 0, error.clause, error.problem.message)
    return Fault(error.problems[0].line or 0, None, error.problems[0].message)


def check(transcript: Transcript, vary: str | Iterable[str] = ()) -> Fit:
    """Find the combinations of readings under which a transcript replays.

    A reading that the file states is fixed, unless ``vary`` names it or is ``"all"``.

    :raises ValidationError: if ``vary`` names no reading, or no combination accepts the position.
    """
    game = get_game(transcript.game)
    readings = [option for option in game.OPTIONS if option.is_reading]
    names = [vary] if isinstance(vary, str) else list(vary)
    varied = {reading_named(game, name).name for name in names if name != "all"}
    fixed = () if "all" in names else transcript.options.keys() - varied
    choices = {option.name: option.values for option in readings if option.name not in fixed}
    rules = transcript._rules({})
    space = Combinations(rules, choices)
    fitting, faults = _replay_all(transcript, rules, space)

    def furthest(members: int) -> tuple[int, Fault]:
        return max((f for f in faults if f[0] & members), key=lambda found: found[1].line)

    def verdict(name: str) -> Verdict:
        if name in fixed:
            return Verdict(name, True, (getattr(rules, name),) if fitting else (), {})
        having = {value: space.having[name, value] for value in choices[name]}
        out = {
            value: furthest(members)[1]
            for value, members in having.items()
            if not members & fitting
        }
        return Verdict(name, False, tuple(value for value in having if value not in out), out)

    members, last = (0, None) if fitting else furthest(space.everything)
    return Fit(
        tried=space.everything.bit_count(),
        fitting=fitting.bit_count(),
        verdicts=tuple(verdict(option.name) for option in readings),
        together=_dependent_groups(space.listed(fitting), list(choices)),
        furthest=last,
        furthest_under=space.first(members) if last else {},
    )


# Any, from here on: states and rules of the transcript's game.
def _replay_all(
    transcript: Transcript, rules: Any, space: Combinations
) -> tuple[int, list[tuple[int, Fault]]]:
    """Return the combinations that fit, and the others with their faults."""
    game = get_game(transcript.game)
    faults = []

    def begin(watched: Any) -> Any:
        try:
            return transcript._start(watched, None)
        except ValidationError as error:
            return error

    def step(state: Any, line: Line, watched: Any) -> Any:
        try:
            return list(follow(game, attrs.evolve(state, rules=watched), line, None))[-1][2]
        except ReplayError as error:
            return error

    def merged(results: Iterable[tuple[int, Any]]) -> dict[Any, int]:
        # Combinations that have led to the same table go on as one.
        tables: dict[Any, int] = defaultdict(int)
        for members, result in results:
            if isinstance(result, ReplayError | ValidationError):
                faults.append((members, as_fault(result)))
            else:
                tables[attrs.evolve(result, rules=rules)] |= members
        return tables

    openings = list(space.run(space.everything, begin))
    if not (tables := merged(openings)):
        raise openings[0][1]
    for line in transcript.lines:
        tables = merged(
            part
            for state, members in tables.items()
            for part in space.run(members, partial(step, state, line))
        )
    return sum(tables.values()), faults


def _dependent_groups(
    fitting: list[dict[str, str]], names: list[str]
) -> tuple[tuple[Mapping[str, str], ...], ...]:
    """Factor the fitting set into independent groups, and return those of several readings."""

    def mixes(group: Collection[str]) -> list[tuple[str, ...]]:
        return list(dict.fromkeys(tuple(readings[name] for name in group) for readings in fitting))

    groups, size = [], 1
    while size <= len(names):
        for group in combinations(names, size):
            rest = [name for name in names if name not in group]
            own, others = mixes(group), mixes(rest)
            if len(own) * len(others) == len(fitting):
                if size > 1:
                    groups.append(tuple(dict(zip(group, mix, strict=True)) for mix in own))
                names, fitting = rest, [dict(zip(rest, mix, strict=True)) for mix in others]
                break
        else:
            size += 1
    return tuple(groups)
