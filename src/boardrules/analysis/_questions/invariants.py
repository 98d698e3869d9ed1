"""Proving what holds in games of any length, by the Houdini method.

An *invariant* holds after the first step, and every further step keeps it. Of a model's guesses,
those that Z3 can break are dropped, until the rest hold together.
"""

from collections.abc import Callable, Sequence

import z3

from boardrules.analysis._questions.condition import Term
from boardrules.analysis._questions.constraints import Model, Step, terms_of

Check = Callable[[Sequence[Term]], tuple[bool | None, Term]]
"""Says whether some constraints can hold, or ``None`` if it cannot tell, and gives an example."""


class Invariants:
    def __init__(self, model: Model, first: Step, check: Check) -> None:
        self._model, self._position = model, model.any_position()
        self.played = model.number()
        self.step = model.step(self._position, self.played)
        """Any step but the first, after ``played`` others."""
        self.facts = [*model.guesses(self._position, self.played)]
        self._keep_those_after(first, 1, list, check)
        self._keep_those_after(self.step, self.played + 1, self.assumed, check)

    def assumed(self) -> list[Term]:
        """Return what is known before the ``step``."""
        return [self.played >= 1, *self.facts]

    def of(self, position: Term, played: Term) -> Term:
        """State all the facts of another position."""
        pairs = [*zip(terms_of(self._position), terms_of(position), strict=True)]
        whole = z3.And(self._model.flag(True), *self.facts)
        return z3.substitute(whole, (self.played, self._model.number(played)), *pairs)

    def _keep_those_after(
        self, step: Step, played: Term, assumed: Callable[[], list[Term]], check: Check
    ) -> None:
        goes_on = z3.And(
            *self._model.constraints, *step.constraints, z3.Not(step.quantities["over"])
        )
        while self.facts:
            claim = self.of(step.after, played)
            can_break, example = check([goes_on, *assumed(), z3.Not(claim)])
            if can_break is None:
                self.facts = []
            elif can_break:
                pairs = zip(self.facts, claim.children()[1:], strict=True)
                self.facts = [f for f, then in pairs if z3.is_true(example.eval(then, True))]
            else:
                return
