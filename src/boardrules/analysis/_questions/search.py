"""The search behind ``find``: proofs for any length, random play, and games unrolled for Z3.

Work is shared out by Z3's own count of it and never by the clock, so the answer repeats.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import count
from threading import Event, Thread
from time import monotonic

import z3

import boardrules.smalte as smalte
import boardrules.smolbatl as smolbatl
from boardrules._core.errors import IllegalActionError
from boardrules._core.game import StateOfGame
from boardrules._core.rules import house_name
from boardrules.analysis._questions.condition import Term, is_moment, quantities_of
from boardrules.analysis._questions.constraints import Model, Step
from boardrules.analysis._questions.constraints_smalte import Smalte
from boardrules.analysis._questions.constraints_smolbatl import SmolBatl
from boardrules.analysis._questions.invariants import Invariants
from boardrules.analysis._questions.question import Knowledge, Question
from boardrules.records._record import Record

_FIRST_GAMES, _GAMES_A_PASS = 10, 700
_FIRST_EFFORT, _PROOF_EFFORT, _MOST_EFFORT = 20_000_000, 40_000_000, 2**32 - 1
"""In Z3's units. A moment that needs more is tried again in the next pass, with thrice as much."""
_MOMENTS_A_PASS, _FAILURES_A_PASS = 12, 2
_NO_BOUND = 10**9


class _Stopped(Exception):
    pass


def model_of(state: StateOfGame, context: z3.Context) -> Model:
    return (Smalte if isinstance(state, smalte.State) else SmolBatl)(state, context)


def search(question: Question, known: Knowledge, deadline: float) -> None:
    """Add to what is known, until all is, or the deadline or a stop comes."""
    context, is_over = z3.Context(), Event()

    def look() -> None:
        if known.is_stopped or monotonic() > deadline:
            known.is_stopped = True
            context.interrupt()  # The one call that another thread may make.

    def watch() -> None:
        while not is_over.wait(0.02):
            look()

    look()
    watcher = Thread(target=watch)
    watcher.start()
    try:
        for _ in range(_FIRST_GAMES):  # So that an extreme always has a best so far.
            if not (known.is_stopped and known.best):
                known.play()
        _Search(question, known, context).run()
    except (_Stopped, z3.Z3Exception):
        if not known.is_stopped:
            raise
    finally:
        is_over.set()
        watcher.join()


class _Search:
    def __init__(self, question: Question, known: Knowledge, context: z3.Context) -> None:
        self._question, self._known = question, known
        self._model = model = model_of(question.start, context)
        self._steps = [model.step(model.start, 0)]
        self._laws = Invariants(model, self._steps[0], partial(self._check, effort=_PROOF_EFFORT))
        self._unrolled = [z3.And(*model.constraints, *self._steps[0].constraints)]
        self._any_step = z3.And(
            *model.constraints, *self._laws.assumed(), *self._laws.step.constraints
        )
        self._misled: set[int] = set()
        """The moments at which Z3 used a free ruling in a way that the engine does not."""

    def run(self) -> None:
        question, known = self._question, self._known
        self._rule_out_by_law()
        if question.quantity and known.open:
            known.bound = self._bound()
        if house_name(question.start.rules):  # Z3 is slower then, and may find no real game.
            self._play()
        for number in count():
            self._pass(min(_FIRST_EFFORT * 3**number, _MOST_EFFORT), number)
            self._rule_out_by_law()
            if not known.open:
                return
            best = known.best
            self._play()
            if best and best is known.best and self._misled >= {*known.open}:
                return

    def _play(self) -> None:
        for _ in range(_GAMES_A_PASS):
            self._go_on()
            if self._question.quantity or not self._known.best:
                self._known.play()

    def _go_on(self) -> None:
        if self._known.is_stopped:
            raise _Stopped

    def _check(self, constraints: Sequence[Term], effort: int) -> tuple[bool | None, Term]:
        self._go_on()
        solver = z3.Solver(ctx=self._model.context)
        solver.set(rlimit=effort, ctrl_c=False)
        solver.add(*constraints)
        answer = solver.check()
        self._go_on()
        if answer == z3.unknown:
            return None, None
        return (True, solver.model()) if answer == z3.sat else (False, None)

    def _gain(self, step: Step) -> Term:
        """Return the quantity, with the sign that makes more of it better."""
        assert self._question.quantity
        return self._question.sign * self._question.quantity.value(
            step.quantities, self._model.number
        )

    def _meets(self, step: Step) -> list[Term]:
        condition = self._question.condition
        return [condition.value(step.quantities, self._model.number)] if condition else []

    def _beats(self, step: Step, by: int = 1) -> list[Term]:
        """Say that a step meets the condition, and beats the best value by this much."""
        question, best = self._question, self._known.best
        if not (question.quantity and best):
            return self._meets(step)
        return [*self._meets(step), self._gain(step) >= question.sign * best[1] + by]

    def _is_ruled_out(self, first: int, last: int | None) -> bool:
        """Whether the invariants leave no better game at these moments, which come after 1."""
        played = self._laws.played
        span = [played >= first - 1, *([played < last] if last else [])]
        wanted = [self._any_step, *span, *self._beats(self._laws.step)]
        return self._check(wanted, _FIRST_EFFORT)[0] is False

    def _rule_out_by_law(self) -> None:
        """Rule out the latest moments and the earliest, as far as halving finds them."""
        known, depth = self._known, self._question.depth
        known.is_later_open = known.is_later_open and not self._is_ruled_out(depth + 1, None)
        for is_late in True, False:
            moments = [moment for moment in known.open if moment > 1]
            size = len(moments)
            while moments and size:
                part = moments[-size:] if is_late else moments[:size]
                if self._is_ruled_out(part[0], part[-1]):
                    known.rule_out(part[0], part[-1])
                    moments = [moment for moment in moments if moment not in part]
                size //= 2

    def _bound(self) -> int | None:
        """Find the furthest value that the first step, or any step under the invariants, allows."""
        question, laws, first = self._question, self._laws, self._steps[0]
        span = [laws.played < question.within] if question.within else []
        ways = (first, [self._unrolled[0]]), (laws.step, [self._any_step, *span])
        most = None
        for step, given in ways:
            gain, stride = self._gain(step), 1
            while True:
                beyond: list[Term] = [] if most is None else [gain >= most + stride]
                can, example = self._check([*given, *self._meets(step), *beyond], _FIRST_EFFORT)
                if can is None or stride > _NO_BOUND:
                    return None
                if can:
                    most, stride = example.eval(gain, True).as_long(), 4 * stride
                elif stride == 1:
                    break
                else:
                    stride = 1
        return None if most is None else question.sign * int(most)

    def _in_turn(self) -> Iterator[int]:
        """An extreme tends to come late, and then the early moments are soon ruled out."""
        moments = [*self._known.open]
        if self._question.quantity:
            early = [moment for moment in moments if moment <= _MOMENTS_A_PASS]
            moments[: len(early)] = reversed(early)
        return (m for m in moments if m in self._known.open and m not in self._misled)

    def _pass(self, effort: int, number: int) -> None:
        failures = 0
        for tried, moment in enumerate(self._in_turn(), 1):
            failures += not self._settle(moment, effort)
            if failures >= _FAILURES_A_PASS or tried >= _MOMENTS_A_PASS * (number + 1):
                return

    def _settle(self, moment: int, effort: int) -> bool:
        """Look for better games at a moment until there is none. Say whether it came to that."""
        known, stride = self._known, 1
        while moment in known.open:
            can: bool | None = False
            if moment == 1 or not self._is_ruled_out(moment, moment):
                wanted = [*self._unroll(moment), *self._beats(self._steps[moment - 1], stride)]
                can, example = self._check(wanted, effort)
            if can and self._replay(moment, example):
                stride *= 2  # Z3 finds the least gain that is asked for, so ask for more.
            elif stride > 1:
                stride = 1
            elif can is False:
                known.rule_out(moment, moment)
            else:
                self._misled |= {moment} if can else set()
                return False
        return True

    def _unroll(self, moment: int) -> list[Term]:
        """Return the constraints of a game that lasts until this moment."""
        while (played := len(self._steps)) < moment:
            self._go_on()
            last = self._steps[-1]
            self._steps.append(step := self._model.step(last.after, played))
            goes_on = z3.Not(last.quantities["over"]), self._laws.of(last.after, played)
            self._unrolled.append(z3.And(*goes_on, *step.constraints))
        return self._unrolled[:moment]

    def _replay(self, moment: int, example: Term) -> bool:
        """Play Z3's game on the engine, and say whether it is better than the best so far."""

        def read(term: Term) -> int:
            value = example.eval(term, model_completion=True)
            return int(value.as_long()) if z3.is_int(value) else int(z3.is_true(value))

        record, reached, real, is_better = Record(self._question.start), 0, {}, False
        actions = [action for step in self._steps[:moment] for action in step.actions(read)]
        told = {name: read(term) for name, term in self._steps[moment - 1].quantities.items()}
        self._go_on()
        with suppress(IllegalActionError):
            for action in actions:
                before = record.state
                if action == smolbatl.Done() and action not in record.game.legal_actions(before):
                    continue
                record = record.play(action)
                if is_moment(before, action, record.state):
                    reached, real = reached + 1, quantities_of(*record._last_steps(1))
                    is_better |= self._known.offer(record.actions, real, reached)
        if self._model.is_exact and real != told:
            raise RuntimeError(f"the engine disagrees with the constraints on:\n{record.dumps()}")
        return is_better
