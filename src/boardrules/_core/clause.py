"""The unit of a rulebook."""

from collections.abc import Collection, Iterable
from typing import Literal

import attrs


@attrs.frozen
class Clause:
    """One rule, under the permanent id that refusals, events and tests cite."""

    id: str
    """Such as ``SM-5``."""
    title: str
    """A few words on its subject."""
    basis: Literal["text", "reading", "ours"]
    """The source says it, allows several readings of it, or is silent."""
    text: str
    """The rule. Words between asterisks are this library's additions to the source."""
    readings: tuple[str, ...] = ()
    """The names of the options that change it."""
    _uses: tuple[str, ...] = attrs.field(default=(), init=False, eq=False, repr=False)
    """The ids of the other clauses that apply whenever this one does."""

    def _using(self, *ids: str) -> "Clause":
        object.__setattr__(clause := attrs.evolve(self), "_uses", ids)
        return clause


def clauses_applied(clauses: Iterable[Clause], cited: Collection[str]) -> set[str]:
    """Add to the ids that events cite those of the clauses that applied along with them."""
    return {id for clause in clauses if clause.id in cited for id in (clause.id, *clause._uses)}
