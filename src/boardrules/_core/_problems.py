"""Collecting the faults of one input, so that they are reported together."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import attrs

from boardrules._core._errors import Problem, Refusal, ValidationError

MAX_PROBLEMS = 20


def _line_order(problem: Problem) -> int:
    return problem.line or 0


def breach(clause: str, cause: str, path: str | None = None) -> Problem:
    """Describe input that breaks a rule."""
    return Problem(f"{cause} ({clause})", path, clause=clause)


def refused(refusal: Refusal, path: str | None = None) -> Problem:
    """Describe input that is wrong for the reason that an action would be."""
    return Problem(refusal.message, path, clause=refusal.clause)


class Problems:
    """A list of faults that gives up early on input that is wrong throughout."""

    def __init__(self, source: str | None = None) -> None:
        self._source = source
        self._found: list[Problem] = []

    def add(self, message: str, path: str | None = None, line: int | None = None) -> None:
        self.append(Problem(message, path, line))

    def cite(self, clause: str, cause: str, path: str) -> None:
        self.append(breach(clause, cause, path))

    def append(self, problem: Problem) -> None:
        if len(self._found) == MAX_PROBLEMS:
            more = "there are more problems; mend these first"
            raise ValidationError(*self._found, Problem(more, None, problem.line, self._source))
        self._found.append(attrs.evolve(problem, source=self._source))

    @contextmanager
    def at(self, path: str | None = None, line: int | None = None) -> Iterator[None]:
        """Note any fault of the block at this place, unless it knows a closer one, and go on."""
        try:
            yield
        except ValidationError as error:
            self.extend(error, path, line)

    def extend(
        self, error: ValidationError, path: str | None = None, line: int | None = None
    ) -> None:
        for problem in error.problems:
            self.append(attrs.evolve(problem, path=problem.path or path, line=problem.line or line))

    def error(self) -> ValidationError:
        return ValidationError(*sorted(self._found, key=_line_order))

    def raise_any(self) -> None:
        if self._found:
            raise self.error()


@contextmanager
def paths_as_lines(lines: Mapping[str, int]) -> Iterator[None]:
    """Report the faults of a setup at the lines of the text that it was read from."""
    try:
        yield
    except ValidationError as error:
        placed = (
            attrs.evolve(p, path=None, line=lines[p.path]) if p.path and p.path in lines else p
            for p in error.problems
        )
        raise ValidationError(*sorted(placed, key=_line_order)) from None
