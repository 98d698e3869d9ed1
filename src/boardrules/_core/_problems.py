"""Collecting the faults of one input, so that they are reported together."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from boardrules._core._errors import Problem, ValidationError

MAX_PROBLEMS = 20


def _line_order(problem: Problem) -> int:
    return problem.line or 0


class Problems:
    """A list of faults that gives up early on input that is wrong throughout."""

    def __init__(self, source: str | None = None) -> None:
        self._source = source
        self._found: list[Problem] = []

    def add(self, message: str, path: str | None = None, line: int | None = None) -> None:
        if len(self._found) == MAX_PROBLEMS:
            more = Problem("there are more problems; mend these first", None, line, self._source)
            raise ValidationError(*self._found, more)
        self._found.append(Problem(message, path, line, self._source))

    @contextmanager
    def at(self, path: str | None = None, line: int | None = None) -> Iterator[None]:
        """Note any fault of the block at this place, unless it knows a closer one, and go on."""
        try:
            yield
        except ValidationError as error:
            for problem in error.problems:
                self.add(problem.message, problem.path or path, problem.line or line)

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
            Problem(p.message, line=lines[p.path]) if p.path and p.path in lines else p
            for p in error.problems
        )
        raise ValidationError(*sorted(placed, key=_line_order)) from None
