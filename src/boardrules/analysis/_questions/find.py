"""Can that ever happen? A game that shows it, or a proof that none does."""

from concurrent.futures import Executor
from contextlib import suppress
from math import ceil
from threading import Thread
from time import monotonic, sleep
from typing import Generic, Literal

import attrs

import boardrules.smolbatl as smolbatl
from boardrules._core.errors import ValidationError
from boardrules._core.game import A, RulesOrState, S, StateOfGame
from boardrules._core.importing import extra
from boardrules._core.language import quote
from boardrules._core.numbers import counted_from
from boardrules._core.work import Progress, report, run
from boardrules._registry import game_of, start_of
from boardrules.analysis._questions.condition import MAX_WITHIN, Expression, clock_of
from boardrules.analysis._questions.question import Knowledge, Question
from boardrules.analysis._questions.wording import summary
from boardrules.records._record import Record

SECONDS, _MOST_SECONDS = 60, 1_000_000
_A_WHILE = 0.02


@attrs.frozen
class Finding(Generic[S, A]):
    """The answer to a question, as :func:`find` gives it.

    :param answer: ``found`` if there is a game. ``impossible`` if it is proved that there is none
        ``within`` the bound. ``unknown`` if the search stopped before it could tell.
    :param record: The game, which ends at the moment that was asked for, or ``None``.
    :param value: The value of ``most`` or ``least`` there. Without those, it is the round or turn.
    :param is_best: Whether it is proved that no game is shorter, or no value more extreme.
    :param within: How many rounds or turns the question covers. ``None`` means without end.
    :param is_whole: Whether the answer holds for games of any length. Then ``impossible`` means
        never.
    :param summary: The question and its answer, in words.
    :param bound: The value that ``most`` or ``least`` is proved not to pass, or ``None``.
    """

    answer: Literal["found", "impossible", "unknown"]
    record: Record[S, A] | None
    value: int | None
    is_best: bool
    within: int | None
    is_whole: bool
    summary: str
    bound: int | None = None


def find(
    rules: RulesOrState[S, A],
    condition: str | None = None,
    *,
    within: int | None = None,
    most: str | None = None,
    least: str | None = None,
    budget: float = SECONDS,
    progress: Progress | None = None,
) -> Finding[S, A]:
    """Find the shortest game in which a condition holds, or prove that there is none.

    The condition is tested after each battle of Smol Batl, and after each paint of Smalte. Both
    players and the dice cooperate, and nobody concedes. The engine replays any game that is found.
    The same question gets the same game, unless the budget runs out.

    :param rules: The rules of a new game, or a state from which the game goes on.
    :param condition: Such as ``p1.tokens >= 5 and round <= 4``. It may use the quantities that the
        manual lists, whole numbers, ``+``, ``-``, comparisons, ``and``, ``or`` and ``not``.
    :param within: How many more rounds or turns may end, up to 200. ``None`` asks whether it can
        ever happen.
    :param most: A quantity to make as large as can be, among the moments that meet any condition.
    :param least: A quantity to make as small as can be.
    :param budget: The most seconds to take.
    :param progress: A function to call with 1 for each second that passes, or ``None``.
    :returns: The answer, with any game.
    :raises ValidationError: For a bad question, with its place marked, or a game that is over.
    :raises ImportError: Without the ``find`` extra.
    :raises Interrupted: At Ctrl-C, with the best game so far.

    >>> from boardrules import analysis, smalte
    >>> finding = analysis.find(smalte.Rules(), "winner == p1")
    >>> finding.answer, finding.value, finding.is_best
    ('found', 5, True)
    >>> analysis.find(smalte.Rules(), "p1.points > 18").answer
    'impossible'
    """
    return run(FindJob(rules, condition, within, most, least, budget), None, progress)


class FindJob:
    """Z3 must do all its work on one thread, and Ctrl-C must not land there.

    So the search has a thread of its own, and this one only waits and reads what is known.
    """

    unit = "seconds"

    def __init__(
        self,
        start: object,
        condition: str | None,
        within: int | None,
        most: str | None,
        least: str | None,
        budget: float,
    ) -> None:
        state = start_of(start)
        if state.outcome:
            raise ValidationError(f"there is nothing to search: {state.outcome}")
        if (condition, most, least) == (None, None, None) or None not in (most, least):
            raise ValidationError("give a condition, or one of most and least, or both")
        if not (isinstance(budget, int | float) and 0 < budget <= _MOST_SECONDS):
            wanted = f"seconds above 0 and up to {_MOST_SECONDS:,}"
            raise ValidationError(f"budget: expected {wanted}, not {quote(budget)}")
        left = _moments_left(state)
        if within is not None:
            within = min(counted_from(1, within, "within"), left or MAX_WITHIN + 1)
            if within > MAX_WITHIN:
                raise ValidationError(f"within: expected up to {MAX_WITHIN}")
        game, aim, text = game_of(state), *(("most", most) if least is None else ("least", least))
        self._question = Question(
            state,
            None if condition is None else Expression(condition, game, "condition"),
            None if text is None else Expression(text, game, aim, is_number=True),
            sign=1 if least is None else -1,
            within=within or left,
            is_whole=within in (None, left),
        )
        self._known, self._budget = Knowledge(self._question), budget
        self.total: int | None = ceil(budget)

    def work(self, executor: Executor | None) -> None:
        errors: list[BaseException] = []

        def search() -> None:
            try:
                with extra("find"):
                    from boardrules.analysis._questions.search import search
                search(self._question, self._known, deadline)
            except BaseException as error:
                errors.append(error)

        began, told, thread = monotonic(), 0, Thread(target=search)
        deadline = began + self._budget
        try:
            thread.start()
            while thread.is_alive():  # A lock would not survive a second Ctrl-C.
                sleep(_A_WHILE)
                if monotonic() - began >= told + 1:
                    told += 1
                    report(1)
        finally:
            self._known.is_stopped = True
            while thread.is_alive():
                with suppress(KeyboardInterrupt):
                    sleep(_A_WHILE)
        if errors:
            raise errors.pop()

    def result(self) -> Finding:
        question, known = self._question, self._known
        # In this order, since a moment is only ever ruled out by a game that is already there.
        open, is_later_open, best = known.open, known.is_later_open, known.best
        is_done = not (open or (question.goes_on and is_later_open))
        record, value = best or (None, None)
        bound = value if is_done and question.quantity else known.bound
        is_whole = question.is_whole or not is_later_open
        return Finding(
            "found" if best else "impossible" if is_done else "unknown",
            record,
            value,
            is_done and bool(best),
            question.within,
            is_whole,
            summary(question, value, bound, open, is_done=is_done, is_whole=is_whole),
            bound,
        )


def _moments_left(state: StateOfGame) -> int | None:
    rules = state.rules
    last = rules.round_limit if isinstance(rules, smolbatl.Rules) else rules.rows * rules.columns
    return None if last is None else int(last) - clock_of(state) + 1
