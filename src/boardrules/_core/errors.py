"""What goes wrong: an illegal action gets a refusal, and bad input has problems."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from enum import StrEnum
from typing import Any, Self

import attrs

from boardrules._core.language import Message, cited, fault, message, quoted, verbatim


@attrs.frozen
class Refusal:
    """Why an action is illegal. A game's ``why_illegal`` returns one.

    :param code: The reason, for a program. It is a member of the game's ``RefusalCode``, which
        equals its string. Later releases may add codes.
    :param clause: The id of the clause that forbids the action.
    :param message: The reason, for a player. It ends with the clause's id.
    :param parameters: The values that the message mentions, by name.
    :param said: For the library's own use. Leave it out.
    """

    code: str
    clause: str
    message: str
    parameters: Mapping[str, object] = attrs.field(factory=dict, kw_only=True, eq=False, repr=False)
    _said: Message | None = attrs.field(default=None, kw_only=True, eq=False, repr=False)

    def _message(self) -> Message:
        return self._said or verbatim(self.message)

    def __str__(self) -> str:
        return self.message


@attrs.frozen
class Problem:
    """One thing wrong with some input, and its place as far as that is known.

    A :class:`ValidationError` lists these. A problem's ``str`` gives its place and then its cause.
    Any part of the place that is not known is ``None``.

    :param message: The cause.
    :param path: The name of the option, or the place in a JSON document.
    :param line: The line of a text, counted from 1.
    :param source: The name of the file.
    :param clause: The id of the clause that the input breaks, or ``None`` if it breaks none.
    :param code: The kind of problem, such as ``unknown_option``. Codes are permanent, and later
        releases may add more.
    :param parameters: The values that the message mentions, such as the text that was ``found``.
    :param said: For the library's own use. Leave it out.
    """

    message: str
    path: str | None = None
    line: int | None = None
    source: str | None = None
    clause: str | None = attrs.field(default=None, kw_only=True, eq=False, repr=False)
    code: str = attrs.field(default="invalid", kw_only=True, eq=False, repr=False)
    parameters: Mapping[str, object] = attrs.field(factory=dict, kw_only=True, eq=False, repr=False)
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
    """The base of every error that a bad value or bad text raises.

    Catch it to show any such error to a user. It is a :class:`ValueError`.
    """

    @property
    def code(self) -> str:
        """The kind of error, for a program. It is ``invalid`` if none is more exact."""
        return "invalid"


class IllegalActionError(BoardRulesError):
    """The rules forbid an action. To ask without raising, use the game's ``why_illegal``.

    :param refusal: Why the action is illegal, as ``why_illegal`` returns it.
    """

    refusal: Refusal

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal
        if refusal.code in ("roll_due", "draw_due"):
            # A traceback shows this to a programmer. The message is for players.
            self.add_note("While state.is_chance, sample_chance draws the result.")

    @property
    def code(self) -> str:
        """The refusal's code."""
        return self.refusal.code


class HouseRuleError(BoardRulesError):
    """A house rule is unsound: one of its rulings raised, or gave an impossible answer.

    The mistake is in the subclass of ``Rules``, and not in what a player did.
    """


class ValidationError(BoardRulesError):
    """An argument, an option, a position or a document cannot be used.

    Its ``str`` has one line for each problem.

    :param problems: Each thing that is wrong, in order. The attribute is a tuple of
        :class:`Problem`. The constructor also takes plain text.
    """

    problems: tuple[Problem, ...]

    def __init__(self, *problems: Problem | Message | str) -> None:
        self.problems = tuple(p if isinstance(p, Problem) else problem(p) for p in problems)
        super().__init__(*self.problems)

    @property
    def code(self) -> str:
        """The first problem's code."""
        return self.problems[0].code

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class MatchError(ValidationError):
    """A :class:`Match` refuses a request, whatever the rules would say of its action.

    :param problems: The one reason. Its ``code`` is ``not_a_player``, ``stale_version``,
        ``not_your_turn``, ``roll_by_player``, ``not_your_concession``, ``forfeit_by_player``,
        ``nothing_to_take_back``, ``needs_agreement``, ``forfeit_stands``, ``nothing_to_reopen`` or
        ``unknown_version``. Restoring a match can give ``wrong_seed``, ``wrong_commitment`` or
        ``altered_roll``.
    """


class NotationError(ValidationError):
    """Text does not follow the notation, so no rule could be applied to it.

    :param problems: Each thing that is wrong, as in any :class:`ValidationError`.
    """


class ReplayError(BoardRulesError):
    """A line of a record breaks a rule, or expects something that does not hold.

    :param problem: The file, the line and the cause.
    :param clause: The id of the clause that decides the matter.
    :param refusal: Why the line's action is illegal, or ``None`` if the rules refused no action.
    """

    problem: Problem
    clause: str
    refusal: Refusal | None

    def __init__(self, problem: Problem, clause: str, refusal: Refusal | None = None) -> None:
        super().__init__(problem, clause, refusal)
        self.problem = problem
        self.clause = clause
        self.refusal = refusal

    @property
    def code(self) -> str:
        """The problem's code."""
        return self.problem.code

    def __str__(self) -> str:
        return str(self.problem)


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped long work, such as a simulation, a search or the training of a bot.

    It is a :class:`KeyboardInterrupt`, so a loop of such calls stops too.

    :param result: What the call would have returned, for the part that is done. It is marked as
        partial. It is ``None`` if nothing was done.
    """

    result: Any  # Any: an `except` clause cannot know which call raised.

    def __init__(self, result: object = None) -> None:
        super().__init__()
        self.result = result


class BaseRefusalCode(StrEnum):
    """A member is declared as its code, its usual clause and the template of its message."""

    _clause: str
    _template: str

    def __new__(cls, code: str, clause: str, template: str) -> Self:
        member = str.__new__(cls, code)
        member._value_, member._clause, member._template = code, clause, template
        return member

    def __repr__(self) -> str:
        return str.__repr__(self)


def refusal(
    code: BaseRefusalCode,
    clause: str | None = None,
    cause: Message | None = None,
    /,
    **details: object,
) -> Refusal:
    clause, cause = clause or code._clause, cause or Message(code._template, details)
    said = cited(cause, clause)
    return Refusal(code, clause, str(said), parameters=cause.exported(), said=said)


class Illegal(Exception):
    """How a rulebook says no. It costs little, since only the engine puts it into words."""

    def __init__(self, code: BaseRefusalCode, **details: Any) -> None:  # Any: it goes by the code.
        self.code, self.details = code, details

    def refusal(self) -> Refusal:
        return refusal(self.code, None, **self.details)


def forbidden(code: BaseRefusalCode, clause: str, ruling: str, action: object) -> Refusal:
    """Refuse a decision that only a house rule's ``allows`` forbids."""
    cause = message(
        "the house rule {ruling} does not allow {action}", ruling=ruling, action=quoted(str(action))
    )
    return refusal(code, clause, cause)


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
