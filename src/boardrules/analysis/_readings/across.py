"""One record under several sets of rules."""

from collections.abc import Mapping

import attrs

from boardrules._core import Event, GameState
from boardrules._errors import ReplayError, ValidationError
from boardrules._records import Transcript
from boardrules.analysis._readings.faults import Fault, as_fault, reading_named


@attrs.frozen
class Branch:
    r"""How a transcript goes under one set of rules. :func:`across` returns these.

    :param label: What sets these rules apart, such as ``tie=draw``.
    :param state: The last state reached, or ``None`` if these rules do not accept the position.
    :param events: All that happened up to that state.
    :param fault: The first line that does not hold, or ``None`` if all do.

    >>> from boardrules import Transcript, analysis
    >>> text = "game: smalte\nrows: 2\ncolumns: 2\nposition\n1 2\n2 1\nend\n"
    >>> branch = analysis.across(Transcript.loads(text), "tie")[0]
    >>> branch.label, branch.fault
    ('tie=draw', None)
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
