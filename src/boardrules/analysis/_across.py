"""One record under several sets of rules."""

from collections.abc import Mapping

import attrs

from boardrules._core.errors import ReplayError, ValidationError
from boardrules._core.events import Event
from boardrules._core.game import GameState
from boardrules._core.language import quote
from boardrules._core.notation import choose
from boardrules._core.options import Option, options_of
from boardrules.records._replay import class_of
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


def reading_named(transcript: Transcript, name: str, overrides: Mapping[str, object]) -> Option:
    readings = {o.name: o for o in options_in(transcript, overrides) if o.is_reading}
    return choose(str(name), "reading", readings)


@attrs.frozen
class Branch:
    """How a transcript goes under one set of rules. :func:`across` returns these.

    :param label: What sets these rules apart, such as ``tie=draw``.
    :param state: The last state reached, or ``None`` if these rules do not accept the position.
    :param events: All that happened up to that state.
    :param fault: The first line that does not hold, or ``None`` if all do.
    """

    label: str
    state: GameState | None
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


def across(transcript: Transcript, option: str, /, **options: object) -> tuple[Branch, ...]:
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
