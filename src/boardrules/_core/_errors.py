"""Refusals and errors."""

import attrs


@attrs.frozen
class Refusal:
    """Why an action is illegal."""

    code: str
    """A member of the game's ``RefusalCode``, which equals its string. More may be added."""
    clause: str
    """The id of the clause that forbids the action."""
    message: str
    """For a player. It ends with the clause id."""

    def __str__(self) -> str:
        return self.message


@attrs.frozen
class Problem:
    """One fault in some input, and its place as far as that is known."""

    message: str
    """The cause."""
    path: str | None = None
    """The option, or the place in a JSON document."""
    line: int | None = None
    """The line of a text, counted from 1."""
    source: str | None = None
    """The name of the file."""
    clause: str | None = attrs.field(default=None, kw_only=True, eq=False, repr=False)
    """The id of the clause that the input breaks, if it breaks one. The message names it too."""

    def __str__(self) -> str:
        if self.line is None:
            place = self.source
        else:
            place = f"{self.source}:{self.line}" if self.source else f"line {self.line}"
        return ": ".join(part for part in (place, self.path, self.message) if part)


class BoardRulesError(ValueError):
    """The base of every error that a bad value or bad text raises."""


class IllegalActionError(BoardRulesError):
    """The rules forbid an action."""

    refusal: Refusal
    """The same as ``why_illegal`` returns."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal


class HouseRuleError(BoardRulesError):
    """A subclass of ``Rules`` is unsound: a ruling that it overrides raised, or gave nonsense."""


class ValidationError(BoardRulesError):
    """Options, a position or a document cannot be used."""

    problems: tuple[Problem, ...]
    """The faults that were found, in order."""

    def __init__(self, *problems: Problem | str) -> None:
        self.problems = tuple(Problem(p) if isinstance(p, str) else p for p in problems)
        super().__init__(*self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class NotationError(ValidationError):
    """Text does not follow the notation."""


class ReplayError(BoardRulesError):
    """A line of a record breaks a rule, or expects something that does not hold."""

    problem: Problem
    """The file, the line and the cause."""
    clause: str
    """The id of the clause that decides the matter."""
    refusal: Refusal | None
    """Set when the rules refused an action."""

    def __init__(self, problem: Problem, clause: str, refusal: Refusal | None = None) -> None:
        super().__init__(problem, clause, refusal)
        self.problem = problem
        self.clause = clause
        self.refusal = refusal

    def __str__(self) -> str:
        return str(self.problem)
