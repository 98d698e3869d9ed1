"""Can that ever happen? A game that shows it, or a proof that none does."""

from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor, wait
from math import ceil, isfinite
from threading import Lock
from time import monotonic
from typing import Generic, Literal

import attrs

import boardrules.smolbatl as smolbatl
from boardrules._core.errors import ValidationError
from boardrules._core.game import A, RulesOfGame, RulesOrState, S
from boardrules._core.importing import extra
from boardrules._core.language import quote
from boardrules._core.numbers import counted_from
from boardrules._core.work import Progress, report, run
from boardrules._registry import game_of_rules
from boardrules.analysis._questions.condition import (
    CLOCKS,
    MAX_WITHIN,
    Expression,
    Term,
    quantities_of,
)
from boardrules.records._record import AnyRecord, Record

SECONDS = 60
_USUAL_ROUNDS = 12
_FIRST_SHARE = 0.05
"""Of the budget, for one moment. Those that need more are tried again, for three times as long."""
_ONE_AT_A_TIME = Lock()  # Z3's terms share one context, which is not safe for threads.


@attrs.frozen
class Finding(Generic[S, A]):
    """The answer to a question, as :func:`find` gives it.

    :param answer: ``found`` if there is a game. ``impossible`` if it is proved that there is none
        ``within`` the bound. ``unknown`` if the budget ran out first, or you pressed Ctrl-C.
    :param record: The game, which ends at the moment that was asked for, or ``None``.
    :param value: The value of ``most`` or ``least`` there. Without those, it is the round or turn.
    :param is_best: Whether it is proved that no game is shorter, or no value more extreme.
    :param within: How many rounds or turns were searched.
    :param is_whole: Whether every game ends by then. Only then does ``impossible`` mean never.
    :param summary: The answer and its bound, in words.
    """

    answer: Literal["found", "impossible", "unknown"]
    record: Record[S, A] | None
    value: int | None
    is_best: bool
    within: int
    is_whole: bool
    summary: str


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

    :param rules: The rules of a new game.
    :param condition: Such as ``p1.tokens >= 5 and round <= 4``. It may use the quantities that the
        manual lists, whole numbers, ``+``, ``-``, comparisons, ``and``, ``or`` and ``not``.
    :param within: How many rounds or turns to search, up to 200. The default is a whole game of
        Smalte, and the ``round_limit`` or else 12 rounds of Smol Batl.
    :param most: A quantity to make as large as can be, among the moments that meet any condition.
    :param least: A quantity to make as small as can be.
    :param budget: The most seconds to take.
    :param progress: A function to call with 1 for each second that passes, or ``None``.
    :returns: The answer, with any game.
    :raises ValidationError: For a bad question, with its place marked. Also for a house rule that
        overrides a ruling with too many inputs to list.
    :raises ImportError: Without the ``find`` extra.
    :raises Interrupted: At Ctrl-C, with the best game so far.

    >>> from boardrules import analysis, smalte
    >>> finding = analysis.find(smalte.Rules(), "winner == p1")
    >>> finding.answer, finding.value, finding.is_best
    ('found', 5, True)
    """
    return run(FindJob(rules, condition, within, most, least, budget), None, progress)


class FindJob:
    """A search under way. A *moment* is the number of a round or a turn."""

    unit = "seconds"

    def __init__(
        self,
        rules: RulesOfGame,
        condition: str | None,
        within: int | None,
        most: str | None,
        least: str | None,
        budget: float,
    ) -> None:
        self._rules, self._game = rules, (game := game_of_rules(rules))
        if (condition, most, least) == (None, None, None) or None not in (most, least):
            raise ValidationError("give a condition, or one of most and least, or both")
        if not (isinstance(budget, int | float) and isfinite(budget) and budget > 0):
            raise ValidationError(f"budget: expected seconds above 0, not {quote(budget)}")
        self._condition = None if condition is None else Expression(condition, game, "condition")
        self._aim, text = ("most", most) if least is None else ("least", least)
        self._quantity = None if text is None else Expression(text, game, self._aim)
        end = rules.round_limit if isinstance(rules, smolbatl.Rules) else rules.rows * rules.columns
        within = min(end or _USUAL_ROUNDS, MAX_WITHIN) if within is None else within
        self._within = min(counted_from(1, within, "within"), end or MAX_WITHIN + 1)
        if self._within > MAX_WITHIN:
            raise ValidationError(f"within: expected up to {MAX_WITHIN}, not {quote(within)}")
        self._is_whole, self._budget = self._within == end, float(budget)
        # An extreme tends to come late, and once it is known the early moments are soon ruled out.
        self._open = sorted(range(1, self._within + 1), reverse=bool(self._quantity))
        self._record: AnyRecord | None = None
        self._value, self._stride = 0, 1
        self.total: int | None = ceil(budget)

    def work(self, executor: Executor | None) -> None:
        with extra("find"):
            from boardrules.analysis._questions.constraints import constraints_of
        began, told = monotonic(), 0

        def time_left() -> float:
            nonlocal told
            for _ in range(told, told := int(monotonic() - began)):
                report(1)
            return self._budget - (monotonic() - began)

        with _ONE_AT_A_TIME:
            model, steps = constraints_of(self._rules), list[Term]()
            seconds = _FIRST_SHARE * self._budget
            while self._open and time_left() > 0:
                for moment in [*self._open]:
                    while len(steps) < moment and moment in self._open and time_left() > 0:
                        steps.append(
                            model.step(steps[-1].after if steps else model.start, len(steps) + 1)
                        )
                    while moment in self._open and (left := time_left()) > 0:
                        allowed = left if len(self._open) == 1 else min(seconds, left)
                        if not self._try(model.constraints, steps[:moment], allowed, time_left):
                            break
                seconds *= 3

    def _try(
        self, constraints: list[Term], steps: list[Term], seconds: float, tick: Callable[[], object]
    ) -> bool:
        """Look for a better game that ends with these steps. Say whether Z3 had an answer."""
        import z3

        solver, quantities = z3.Solver(), steps[-1].quantities
        solver.set(timeout=min(ceil(1000 * seconds), 2**31), ctrl_c=False)
        solver.add(*constraints, z3.Not(z3.Or([step.quantities["over"] for step in steps[:-1]])))
        solver.add([constraint for step in steps for constraint in step.constraints])
        if self._condition:
            solver.add(self._condition.holds(quantities, z3.IntVal))
        if self._quantity and self._record:
            value = self._quantity.value(quantities, z3.IntVal)
            gain = value - self._value if self._aim == "most" else self._value - value
            solver.add(gain >= self._stride)
        # Z3 runs apart, so that this thread can show progress and be stopped.
        with ThreadPoolExecutor(1) as thread:
            checking = thread.submit(solver.check)
            try:
                while not wait([checking], timeout=0.1).done:
                    tick()
            finally:
                while not checking.done():
                    solver.interrupt()
                    wait([checking], timeout=0.1)
        if checking.result() == z3.sat:
            found = solver.model()

            def read(term: Term) -> int:
                value = found.eval(term, model_completion=True)
                return int(value.as_long()) if z3.is_int(value) else int(z3.is_true(value))

            self._keep(steps, read)
            self._stride *= 2  # Z3 finds the least gain that is asked for, so ask for more.
        elif self._quantity and self._stride > 1:
            self._stride = 1
            return True
        elif checking.result() == z3.unsat:
            self._open.remove(len(steps))
        return bool(checking.result() != z3.unknown)

    def _keep(self, steps: list[Term], read: Callable[[Term], int]) -> None:
        """Replay Z3's game. The engine must agree on every quantity, and on the condition."""
        record = Record(self._game.new_game(self._rules))
        for action in (action for step in steps for action in step.actions(read)):
            if action != smolbatl.Done() or action in self._game.legal_actions(record.state):
                record = record.play(action)
        *_, last = record.steps()
        real, told = quantities_of(last), {n: read(t) for n, t in steps[-1].quantities.items()}
        if real != told or (self._condition and not self._condition.holds(real)):
            raise RuntimeError(f"the engine disagrees with the constraints on:\n{record.dumps()}")
        self._record, self._value = (
            record,
            self._quantity.value(real) if self._quantity else len(steps),
        )
        if not self._quantity:
            self._open = [moment for moment in self._open if moment < len(steps)]

    def result(self) -> Finding:
        clock, within, is_done = CLOCKS[self._game.NAME], self._within, not self._open
        bound = "in any game" if self._is_whole else f"by {clock} {within}"
        if not self._record:
            said = f"That cannot happen {bound}. This is proved."
            said += "" if self._is_whole else f" Later {clock}s were not searched."
            if not is_done:
                said = f"The search stopped before it could say whether that can happen {bound}."
                if ruled_out := min(self._open) - 1:
                    said += f" It cannot happen by {clock} {ruled_out}."
            answer: Literal["impossible", "unknown"] = "impossible" if is_done else "unknown"
            return Finding(answer, None, None, False, within, self._is_whole, said)
        if self._quantity:
            said = f"{self._quantity.text} can be {self._value}."
            better = f"{'more' if self._aim == 'most' else 'less'} {bound}"
        else:
            said, better = f"That can happen in {clock} {self._value}.", "sooner"
        proof = "It is proved that it cannot" if is_done else "The search stopped, so it may yet"
        said += f" {proof} {'be' if self._quantity else 'happen'} {better}."
        return Finding("found", self._record, self._value, is_done, within, self._is_whole, said)
