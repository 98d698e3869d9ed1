"""Where a record stops fitting, and the readings that it can be tried under."""

import attrs

from boardrules._core import Option, choose
from boardrules._errors import ReplayError, ValidationError
from boardrules._language import quote
from boardrules._records import Transcript


@attrs.frozen
class Fault:
    """Where a record stops fitting."""

    line: int
    """The line of the file."""
    clause: str | None
    """The clause that it breaks. ``None`` for a position that lacks what some reading needs."""
    message: str
    """The cause."""
    source: str | None = attrs.field(default=None, kw_only=True, eq=False, repr=False)
    """The name of the file. Faults compare without it."""


def as_fault(error: ReplayError | ValidationError) -> Fault:
    problem = error.problem if isinstance(error, ReplayError) else error.problems[0]
    return Fault(problem.line or 0, problem.clause, problem.message, source=problem.source)


def readings_of(transcript: Transcript) -> dict[str, Option]:
    if not isinstance(transcript, Transcript):
        raise ValidationError(f"expected a Transcript, not {quote(transcript)}")
    return {option.name: option for option in transcript.game.OPTIONS if option.is_reading}


def reading_named(transcript: Transcript, name: str) -> Option:
    return choose(str(name), "reading", readings_of(transcript))
