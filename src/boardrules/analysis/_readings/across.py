"""One record under several sets of rules."""

from collections.abc import Mapping

import attrs

from boardrules._core import Event, GameState
from boardrules._errors import ReplayError, ValidationError
from boardrules._records import Transcript
from boardrules.analysis._readings.faults import Fault, as_fault, reading_named


@attrs.frozen
class Branch:
    """How a record goes under one set of rules."""

    label: str
    """What sets these rules apart, such as ``tie=draw``."""
    state: GameState | None
    """The last state reached. ``None`` if these rules do not accept the position."""
    events: tuple[Event, ...]
    """All that happened up to there."""
    fault: Fault | None
    """The line that does not hold, if any."""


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
    """Replay a transcript under each value of one reading. ``options`` override the header.

    :raises ValidationError: if ``option`` is no reading, or no value accepts the position.
    """
    reading = reading_named(transcript, option)
    branches = tuple(
        branch(f"{reading.name}={value}", transcript, {**options, reading.name: value})
        for value in reading.values
    )
    if not any(found.state for found in branches):
        transcript.replay(**options)  # Raises with all of the faults.
    return branches
