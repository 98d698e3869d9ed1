"""Refusals and errors."""

from collections.abc import Mapping

import attrs

from boardrules._language import Message, cited, message, verbatim


@attrs.frozen
class Refusal:
    """Why an action is illegal. A game's ``why_illegal`` returns one.

    :param code: The reason, for a program. It is a member of the game's ``RefusalCode``, which
        equals its string. Later releases may add codes.
    :param clause: The id of the clause that forbids the action.
    :param message: The reason, for a player. It ends with the clause's id.
    :param parameters: The values that the message mentions, by name.
    :param said: For the library's own use. Leave it out.

    >>> from boardrules import smalte
    >>> refusal = smalte.why_illegal(smalte.new_game(), smalte.parse_action("paint c3"))
    >>> refusal.code
    'roll_due'
    >>> print(refusal)
    p1 must roll first: enter the result, as in 'roll 1' (SM-3)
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

    >>> from boardrules import ValidationError, smalte
    >>> try:
    ...     smalte.Rules(rows=1)
    ... except ValidationError as error:
    ...     print(error.problems[0].path, error.problems[0].code)
    rows out_of_range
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

    >>> from boardrules import BoardRulesError, Record, smalte
    >>> try:
    ...     Record(smalte.new_game()).undo()
    ... except BoardRulesError as error:
    ...     print(error)
    there is nothing to undo
    """


class IllegalActionError(BoardRulesError):
    """The rules forbid an action. To ask without raising, use the game's ``why_illegal``.

    :param refusal: Why the action is illegal, as ``why_illegal`` returns it.

    >>> from boardrules import IllegalActionError, smalte
    >>> try:
    ...     smalte.apply(smalte.new_game(), smalte.parse_action("paint c3"))
    ... except IllegalActionError as error:
    ...     print(error.refusal.code)
    roll_due
    """

    refusal: Refusal

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal
        if refusal.code in ("roll_due", "draw_due"):
            # A traceback shows this to a programmer. The message is for players.
            self.add_note("While state.is_chance, sample_chance draws the result.")


class HouseRuleError(BoardRulesError):
    r"""A house rule is unsound: one of its rulings raised, or gave an impossible answer.

    The mistake is in the subclass of ``Rules``, and not in what a player did.

    >>> from boardrules import HouseRuleError, smalte
    >>> class Broken(smalte.Rules):
    ...     def is_square(self, colors):
    ...         raise NotImplementedError
    >>> try:
    ...     smalte.parse_position("1 2\n3 4", Broken(rows=2, columns=2))
    ... except HouseRuleError as error:
    ...     print("Broken.is_square" in str(error))
    True
    """


class ValidationError(BoardRulesError):
    """An argument, an option, a position or a document cannot be used.

    Its ``str`` has one line for each problem.

    :param problems: Each thing that is wrong, in order. The attribute is a tuple of
        :class:`Problem`. The constructor also takes plain text.

    >>> from boardrules import ValidationError, smalte
    >>> try:
    ...     smalte.Rules(rows=1, colors=99)
    ... except ValidationError as error:
    ...     print(error)
    rows: expected a whole number from 2 to 12, not 1
    colors: expected a whole number from 2 to 9, not 99
    """

    problems: tuple[Problem, ...]

    def __init__(self, *problems: Problem | Message | str) -> None:
        self.problems = tuple(p if isinstance(p, Problem) else problem(p) for p in problems)
        super().__init__(*self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class NotationError(ValidationError):
    """Text does not follow the notation, so no rule could be applied to it.

    :param problems: Each thing that is wrong, as in any :class:`ValidationError`.

    >>> from boardrules import NotationError, smalte
    >>> try:
    ...     smalte.parse_action("pant c3")
    ... except NotationError as error:
    ...     print(error)
    unknown action 'pant' (expected roll, paint or concede); did you mean 'paint'?
    """


class ReplayError(BoardRulesError):
    r"""A line of a record breaks a rule, or expects something that does not hold.

    :param problem: The file, the line and the cause.
    :param clause: The id of the clause that decides the matter.
    :param refusal: Why the line's action is illegal, or ``None`` if the rules refused no action.

    >>> from boardrules import Record, ReplayError
    >>> try:
    ...     Record.loads("game: smalte\npaint c3")
    ... except ReplayError as error:
    ...     print(error.problem.line, error.refusal.code)
    2 roll_due
    """

    problem: Problem
    clause: str
    refusal: Refusal | None

    def __init__(self, problem: Problem, clause: str, refusal: Refusal | None = None) -> None:
        super().__init__(problem, clause, refusal)
        self.problem = problem
        self.clause = clause
        self.refusal = refusal

    def __str__(self) -> str:
        return str(self.problem)
