"""Which readings fit a record, and how does it go under each value of one?"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import partial
from itertools import combinations
from typing import Generic

import attrs

from boardrules._core.errors import Problem, ReplayError, ValidationError
from boardrules._core.events import Event
from boardrules._core.game import GameState, RulesOfGame, S, StateOfGame
from boardrules._core.language import as_name, quote
from boardrules._core.notation import choose
from boardrules._core.options import Option, options_of
from boardrules.analysis._readings.combinations import Combinations, copy_with_rules
from boardrules.records._parser import Line, header_line, lines_of
from boardrules.records._replay import class_of, follow, rules_of, start_of_file
from boardrules.records._transcript import Transcript


@attrs.frozen
class Fault:
    """A line of a record that does not hold under some rules.

    :param line: The line's number in the file, counted from 1.
    :param clause: The id of the clause that the line breaks. It is ``None`` for a position that
        lacks what some reading needs.
    :param message: The cause.
    :param source: The name of the file, or ``None`` if it has none. Faults compare without it.
    """

    line: int
    clause: str | None
    message: str
    source: str | None = attrs.field(default=None, kw_only=True, eq=False, repr=False)


def as_fault(error: ReplayError | ValidationError) -> Fault:
    problem = error.problem if isinstance(error, ReplayError) else error.problems[0]
    return Fault(problem.line or 0, problem.clause, problem.message, source=problem.source)


def options_in(transcript: Transcript, overrides: Mapping[str, object]) -> tuple[Option, ...]:
    """Return the options of the game and of its house rules."""
    if not isinstance(transcript, Transcript):
        raise ValidationError(f"expected a Transcript, not {quote(transcript)}")
    return options_of(class_of(transcript, overrides))


def readings_in(transcript: Transcript, overrides: Mapping[str, object]) -> dict[str, Option]:
    return {o.name: o for o in options_in(transcript, overrides) if o.is_reading}


def reading_named(transcript: Transcript, name: str, overrides: Mapping[str, object]) -> Option:
    return choose(str(name), "reading", readings_in(transcript, overrides))


@attrs.frozen
class Branch(Generic[S]):
    """How a transcript goes under one set of rules. :func:`across` returns these.

    :param label: What sets these rules apart, such as ``tie=draw``.
    :param state: The last state reached, or ``None`` if these rules do not accept the position.
    :param events: All that happened up to that state.
    :param fault: The first line that does not hold, or ``None`` if all do.
    """

    label: str
    state: S | None
    events: tuple[Event, ...]
    fault: Fault | None


def branch(label: str, transcript: Transcript, options: Mapping[str, object]) -> Branch:
    events: list[Event] = []
    state = fault = None
    try:
        for moment in transcript.narrate(**options):
            state = moment.record.state
            events += moment.events
    except (ReplayError, ValidationError) as error:
        fault = as_fault(error)
    return Branch(label, state, tuple(events), fault)


def across(
    transcript: Transcript, option: str, /, **options: object
) -> tuple[Branch[GameState], ...]:
    r"""Replay a transcript under each value of one reading, to see what the reading changes.

    To try all readings at once, use :func:`check`.

    :param transcript: The game or the position in dispute.
    :param option: The name of the reading, which may be a ``Literal`` option of a house rule.
    :param options: Other keywords of the game's ``Rules``, which override the header.
    :returns: One branch for each value of the reading, the default first.
    :raises ValidationError: If ``option`` is no reading, or no value accepts the position.

    >>> from boardrules import Transcript, analysis
    >>> text = "game: smalte\nrows: 2\ncolumns: 2\nposition\n1 2\n2 1\nend\n"
    >>> for branch in analysis.across(Transcript.loads(text), "tie"):
    ...     print(branch.label, branch.state.outcome.winner)
    tie=draw None
    tie=first_wins p1
    tie=second_wins p2
    """
    reading = reading_named(transcript, option, options)
    branches = tuple(
        branch(f"{reading.name}={value}", transcript, {**options, reading.name: value})
        for value in reading.values
    )
    if not any(found.state for found in branches):
        transcript.replay(**options)  # Raises with all of the faults.
    return branches


@attrs.frozen
class Verdict:
    """What the transcripts given to :func:`check` say about one reading.

    :param option: The reading's name.
    :param is_fixed: Whether a file states the reading, so that no other value was tried.
    :param possible: The values that are part of some combination of readings that fits.
    :param ruled_out: Each value that does not fit, with the furthest fault that any combination
        with that value reaches.
    :param untested: Each value that could not be tried, because the position leaves out a key that
        the value needs. The fault names the key.
    """

    option: str
    is_fixed: bool
    possible: tuple[str, ...]
    ruled_out: Mapping[str, Fault] = attrs.field(hash=False)
    untested: Mapping[str, Fault] = attrs.field(hash=False)

    @property
    def required(self) -> str | None:
        """The only value that fits, if all were tried and just one does. Otherwise ``None``."""
        return (
            self.possible[0]
            if len(self.possible) == 1 and not (self.is_fixed or self.untested)
            else None
        )


@attrs.frozen
class Fit:
    """Which combinations of readings fit what was played, as :func:`check` found them.

    :param tried: How many combinations of readings were tried.
    :param fitting: How many of them every transcript obeys, ``expect`` lines included.
    :param verdicts: One verdict for each reading of the game and of its house rules.
    :param together: The groups of readings whose possible values do not mix freely. Each group
        lists the mixes that fit.
    :param furthest: If nothing fits, the furthest fault that any combination reaches. Otherwise
        ``None``.
    :param furthest_under: One combination that gets that far, without the fixed readings. It is
        empty if something fits.
    """

    tried: int
    fitting: int
    verdicts: tuple[Verdict, ...]
    together: tuple[tuple[Mapping[str, str], ...], ...] = attrs.field(hash=False)
    furthest: Fault | None
    furthest_under: Mapping[str, str] = attrs.field(hash=False)


def check(transcript: Transcript | Iterable[Transcript], vary: str | Iterable[str] = ()) -> Fit:
    r"""Find the combinations of readings under which a transcript replays.

    Use it to learn which rules a group really plays by. To see what one reading changes, use
    :func:`across`.

    :param transcript: One transcript, or several of one game. Several are read in order, as one
        long game would be. Each keeps its own components.
    :param vary: The name of a reading, several names, or ``"all"``. A reading that a file states is
        fixed unless it is named here. The other readings always vary. A ``Literal`` option of a
        house rule is a reading too.
    :returns: How many combinations fit, and what that says about each reading.
    :raises ValidationError: If ``vary`` names no reading, the files are of different games, or no
        combination accepts a file's position.

    >>> from boardrules import Transcript, analysis
    >>> text = "game: smalte\nrows: 2\ncolumns: 2\nposition\n1 2\n2 1\nend\n"
    >>> fit = analysis.check(Transcript.loads(text + "expect winner p1"))
    >>> {verdict.option: verdict.required for verdict in fit.verdicts}
    {'cluster_points': None, 'full_board': None, 'tie': 'first_wins'}
    """
    season = _as_list(transcript)
    by_name = _readings_of(season)
    readings = by_name.values()
    names = [as_name(str(name)) for name in ([vary] if isinstance(vary, str) else vary)]
    varied = {choose(name, "reading", by_name).name for name in names if name != "all"}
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


def _as_list(given: Transcript | Iterable[Transcript]) -> list[Transcript]:
    season = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    if not season:
        raise ValidationError("expected a Transcript or several, and got none")
    return season


def _readings_of(season: list[Transcript]) -> dict[str, Option]:
    """Return the readings of one game, and of the house rules of every file."""
    found: dict[str, Option] = {}
    for one in season:
        options = options_in(one, {})
        if one.game is not season[0].game:
            cause = (
                f"this is a game of {one.game.NAME}, and the first file of {season[0].game.NAME}"
            )
            raise ValidationError(Problem(cause, source=one.source))
        for option in options:
            if {*found.setdefault(option.name, option).values} != {*option.values}:
                cause = f"the option {option.name} has other values here than in an earlier file"
                raise ValidationError(Problem(cause, source=one.source))
    return {name: option for name, option in found.items() if option.is_reading}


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
    own = {o.name: fixed[o.name] for o in options_in(transcript, {}) if o.name in fixed}
    rules = rules_of(transcript, own)
    faults = []

    def begin(watched: RulesOfGame) -> StateOfGame:
        try:
            return start_of_file(transcript, watched)[0]
        except ValidationError as error:
            return error

    def step(state: StateOfGame, line: Line, watched: RulesOfGame) -> StateOfGame:
        try:
            *_, last = follow(transcript, copy_with_rules(state, watched), line)
            return last[2]
        except ReplayError as error:
            return error

    def merged(results: Iterable[tuple[int, StateOfGame]]) -> dict[StateOfGame, int]:
        # Combinations that have led to the same table go on as one.
        tables: dict[StateOfGame, int] = defaultdict(int)
        for members, result in results:
            if isinstance(result, ReplayError | ValidationError):
                faults.append((members, as_fault(result)))
            else:
                tables[copy_with_rules(result, rules)] |= members
        return tables

    openings = list(space.run(rules, space.everything, begin))
    tables = merged(openings)
    if not tables:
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
