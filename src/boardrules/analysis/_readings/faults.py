"""Where a record stops fitting, and the readings that it can be tried under."""

from collections.abc import Mapping

import attrs

from boardrules._core import Option, choose, options_of
from boardrules._errors import ReplayError, ValidationError
from boardrules._language import quote
from boardrules._records import Transcript, class_of


@attrs.frozen
class Fault:
    r"""A line of a record that does not hold under some rules.

    :param line: The line's number in the file, counted from 1.
    :param clause: The id of the clause that the line breaks. It is ``None`` for a position that
        lacks what some reading needs.
    :param message: The cause.
    :param source: The name of the file, or ``None`` if it has none. Faults compare without it.

    >>> from boardrules import Transcript, analysis
    >>> fault = analysis.check(Transcript.loads("game: smalte\npaint c3")).furthest
    >>> fault.line, fault.clause
    (2, 'SM-3')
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
