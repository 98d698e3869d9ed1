"""Refusals and errors."""

from collections.abc import Mapping

import attrs

from boardrules._language import Message, cited, message, verbatim


@attrs.frozen
class Refusal:
    """Why an action is illegal."""

    code: str
    """A member of the game's ``RefusalCode``, which equals its string. More may be added."""
    clause: str
    """The id of the clause that forbids the action."""
    message: str
    """For a player. It ends with the clause id."""
    parameters: Mapping[str, object] = attrs.field(factory=dict, kw_only=True, eq=False, repr=False)
    """What the message is about, by the names in its code's template."""
    _said: Message | None = attrs.field(default=None, kw_only=True, eq=False, repr=False)

    def _message(self) -> Message:
        return self._said or verbatim(self.message)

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
    code: str = attrs.field(default="invalid", kw_only=True, eq=False, repr=False)
    """The kind of fault, such as ``unknown_option``. Codes are permanent, and more may be added."""
    parameters: Mapping[str, object] = attrs.field(factory=dict, kw_only=True, eq=False, repr=False)
    """What the message is about, such as the text that was ``found``."""
    _said: Message | None = attrs.field(default=None, kw_only=True, eq=False, repr=False)

    def _cause(self) -> Message:
        return self._said or verbatim(self.message)

    def _message(self) -> Message:
        place: object = self.source
        if self.line is not None:
            place = (
                f"{self.source}:{self.line}"
                if self.source
                else message("line {line}", line=self.line)
            )
        whole = self._cause()
        for part in filter(None, (self.path, place)):
            whole = message("{place}: {cause}", place=part, cause=whole)
        return whole

    def __str__(self) -> str:
        return str(self._message())


def problem(
    cause: Message | str,
    path: str | None = None,
    line: int | None = None,
    source: str | None = None,
    clause: str | None = None,
) -> Problem:
    """Describe a fault. Plain text is for a program's mistakes, which no player sees."""
    if isinstance(cause, str):
        return Problem(cause, path, line, source)
    code, parameters = cause.code or "invalid", cause.exported()
    said = cited(cause, clause) if clause else cause
    return Problem(
        str(said), path, line, source, clause=clause, code=code, parameters=parameters, said=said
    )


class BoardRulesError(ValueError):
    """The base of every error that a bad value or bad text raises."""


class IllegalActionError(BoardRulesError):
    """The rules forbid an action."""

    refusal: Refusal
    """The same as ``why_illegal`` returns."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal
        if refusal.code in ("roll_due", "draw_due"):
            # A traceback shows this to a programmer. The message is for players.
            self.add_note("While state.is_chance, sample_chance draws the result.")


class HouseRuleError(BoardRulesError):
    """A subclass of ``Rules`` is unsound: a ruling that it overrides raised, or gave nonsense."""


class ValidationError(BoardRulesError):
    """Options, a position or a document cannot be used."""

    problems: tuple[Problem, ...]
    """The faults that were found, in order."""

    def __init__(self, *problems: Problem | Message | str) -> None:
        self.problems = tuple(p if isinstance(p, Problem) else problem(p) for p in problems)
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
