"""Raising one fault of an input, or collecting several to be reported together."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import attrs

from boardrules._errors.exceptions import NotationError, Problem, Refusal, ValidationError, problem
from boardrules._errors.refusals import Illegal
from boardrules._language import Message, fault

MAX_PROBLEMS = 20


def _line_order(found: Problem) -> int:
    return found.line or 0


# Any: the keywords that place a fault have their own types, and the others are anything.
def _described(code: str, template: str, details: dict[str, Any]) -> Problem:
    place = {key: details.pop(key, None) for key in ("path", "line", "source", "clause")}
    return problem(fault(code, template, **details), **place)


def invalid(code: str, template: str, /, **details: object) -> ValidationError:
    """Return the error for one ``fault``.

    The keywords ``path``, ``line``, ``source`` and ``clause`` place it. Others fill the template.
    """
    return ValidationError(_described(code, template, details))


def unreadable(code: str, template: str, /, **details: object) -> NotationError:
    """As ``invalid``, for text that does not follow the notation."""
    return NotationError(_described(code, template, details))


def as_problem(refusal: Refusal, path: str | None = None, said: Message | None = None) -> Problem:
    """Describe input that is wrong for the reason that an action would be."""
    said = said or refusal._message()
    return Problem(
        str(said),
        path,
        clause=refusal.clause,
        code=refusal.code,
        parameters=refusal.parameters,
        said=said,
    )


class Problems:
    """A list of faults that gives up early on input that is wrong throughout."""

    def __init__(self, source: str | None = None) -> None:
        self._source = source
        self._found: list[Problem] = []

    def add(self, cause: Message | str, path: str | None = None, line: int | None = None) -> None:
        self.append(problem(cause, path, line))

    def invalid(self, code: str, template: str, /, **details: object) -> None:
        """Note what the function of this name would raise."""
        self.append(_described(code, template, details))

    def append(self, found: Problem) -> None:
        if len(self._found) == MAX_PROBLEMS:
            more = fault("more_problems", "there are more problems; mend these first")
            raise ValidationError(*self._found, problem(more, None, found.line, self._source))
        self._found.append(attrs.evolve(found, source=self._source))

    @contextmanager
    def at(self, path: str | None = None, line: int | None = None) -> Iterator[None]:
        """Note any fault of the block at this place, unless it knows a closer one, and go on."""
        try:
            yield
        except ValidationError as error:
            self.extend(error, path, line)
        except Illegal as illegal:
            self.append(as_problem(illegal.refusal(), path))

    def extend(
        self, error: ValidationError, path: str | None = None, line: int | None = None
    ) -> None:
        for found in error.problems:
            self.append(attrs.evolve(found, path=found.path or path, line=found.line or line))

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
