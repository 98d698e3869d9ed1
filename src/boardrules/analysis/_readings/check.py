"""Which readings fit what was played?"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import partial
from itertools import combinations

import attrs

from boardrules._core import Option, RulesOfGame, StateOfGame
from boardrules._errors import Problem, ReplayError, ValidationError
from boardrules._language import as_name
from boardrules._records import Line, Transcript, follow, header_line, lines_of, opening, rules_of
from boardrules.analysis._readings.combinations import Combinations, carrying
from boardrules.analysis._readings.faults import Fault, as_fault, reading_named, readings_of


@attrs.frozen
class Verdict:
    """What a record says about one reading."""

    option: str
    """The reading's name."""
    is_fixed: bool
    """Whether a file states it, so that no other value was tried."""
    possible: tuple[str, ...]
    """The values that are part of a whole combination that fits."""
    ruled_out: Mapping[str, Fault] = attrs.field(hash=False)
    """Each value that does not fit, with the furthest line that any combination with it reaches."""
    untested: Mapping[str, Fault] = attrs.field(hash=False)
    """Each value that needs a key which the position leaves out."""

    @property
    def required(self) -> str | None:
        """The value, if several were tried and only this one fits."""
        return (
            self.possible[0]
            if len(self.possible) == 1 and not (self.is_fixed or self.untested)
            else None
        )


@attrs.frozen
class Fit:
    """The answer of ``check``."""

    tried: int
    """The number of combinations of readings."""
    fitting: int
    """How many of them every record obeys, ``expect`` lines included."""
    verdicts: tuple[Verdict, ...]
    """One for each reading of the game."""
    together: tuple[tuple[Mapping[str, str], ...], ...] = attrs.field(hash=False)
    """For each group of readings whose possible values do not mix freely, the mixes that fit."""
    furthest: Fault | None
    """If nothing fits, the furthest that any combination gets."""
    furthest_under: Mapping[str, str] = attrs.field(hash=False)
    """The open readings of one combination that gets that far."""


def check(transcript: Transcript | Iterable[Transcript], vary: str | Iterable[str] = ()) -> Fit:
    """Find the combinations of readings under which a transcript replays, or each of several.

    A reading that a file states is fixed, unless ``vary`` names it or is ``"all"``. Several files
    are read in order, as one long game would be, and each keeps its own components.

    :raises ValidationError: if ``vary`` names no reading, the files are of different games, or no
        combination accepts a file's position.
    """
    season = _of_one_game(transcript)
    readings = readings_of(season[0]).values()
    names = [as_name(str(name)) for name in ([vary] if isinstance(vary, str) else vary)]
    varied = {reading_named(season[0], name).name for name in names if name != "all"}
    kept = [] if "all" in names else [option for option in readings if option.name not in varied]
    stated = {o.name: {t.options[o.name] for t in season if o.name in t.options} for o in kept}
    fixed = {name: values.pop() for name, values in stated.items() if len(values) == 1}
    choices = {option.name: option.values for option in readings if option.name not in fixed}
    space = Combinations(choices)

    fitting, faults = space.everything, list[tuple[int, Fault]]()
    for one in season:
        found = [*_contradictions(one, kept, space), *_replay_all(one, fixed, space)]
        for members, fault in sorted(found, key=lambda entry: entry[1].line):
            if members & fitting:
                faults.append((members & fitting, fault))
                fitting &= ~members

    def furthest(members: int) -> tuple[int, Fault]:
        own = [entry for entry in faults if entry[0] & members]
        last = own[-1][1]
        return next(e for e in own if (e[1].source, e[1].line) == (last.source, last.line))

    def verdict(name: str) -> Verdict:
        if name in fixed:
            return Verdict(name, True, (str(fixed[name]),) if fitting else (), {}, {})
        having = {value: space.having[name, value] for value in choices[name]}
        out = {
            value: furthest(members)[1]
            for value, members in having.items()
            if not members & fitting
        }
        ruled_out = {value: fault for value, fault in out.items() if fault.clause}
        untested = {value: fault for value, fault in out.items() if not fault.clause}
        return Verdict(name, False, tuple(v for v in having if v not in out), ruled_out, untested)

    members, last = (0, None) if fitting else furthest(space.everything)
    return Fit(
        tried=space.everything.bit_count(),
        fitting=fitting.bit_count(),
        verdicts=tuple(verdict(option.name) for option in readings),
        together=_dependent_groups(space.listed(fitting), list(choices)),
        furthest=last,
        furthest_under=space.first(members) if last else {},
    )


def _of_one_game(given: Transcript | Iterable[Transcript]) -> list[Transcript]:
    season = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    if not season:
        raise ValidationError("expected a Transcript or several, and got none")
    for one in season:
        if readings_of(one) != readings_of(season[0]):
            cause = (
                f"this is a game of {one.game.NAME}, and the first file of {season[0].game.NAME}"
            )
            raise ValidationError(Problem(cause, source=one.source))
    return season


def _contradictions(
    transcript: Transcript, kept: Iterable[Option], space: Combinations
) -> Iterator[tuple[int, Fault]]:
    """Where files state different values, each rules out all but its own."""
    for option in kept:
        if members := space.having.get((option.name, str(transcript.options.get(option.name)))):
            cause = f"this file states {option.name}={transcript.options[option.name]}"
            fault = Fault(
                header_line(transcript, option.name), option.clause, cause, source=transcript.source
            )
            yield space.everything & ~members, fault


def _replay_all(
    transcript: Transcript, fixed: Mapping[str, object], space: Combinations
) -> list[tuple[int, Fault]]:
    """Return the combinations that do not fit, with their faults."""
    game, rules = transcript.game, rules_of(transcript, fixed)
    faults = []

    def begin(watched: RulesOfGame) -> StateOfGame:
        try:
            return opening(transcript, watched)[0]
        except ValidationError as error:
            return error

    def step(state: StateOfGame, line: Line, watched: RulesOfGame) -> StateOfGame:
        try:
            return list(follow(game, carrying(state, watched), line, transcript.source))[-1][2]
        except ReplayError as error:
            return error

    def merged(results: Iterable[tuple[int, StateOfGame]]) -> dict[StateOfGame, int]:
        # Combinations that have led to the same table go on as one.
        tables: dict[StateOfGame, int] = defaultdict(int)
        for members, result in results:
            if isinstance(result, ReplayError | ValidationError):
                faults.append((members, as_fault(result)))
            else:
                tables[carrying(result, rules)] |= members
        return tables

    openings = list(space.run(rules, space.everything, begin))
    if not (tables := merged(openings)):
        raise openings[0][1]
    for line in (line for line in lines_of(transcript) if line.text):
        tables = merged(
            part
            for state, members in tables.items()
            for part in space.run(rules, members, partial(step, state, line))
        )
    return faults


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
