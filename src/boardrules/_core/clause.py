"""The unit of a rulebook."""

from collections.abc import Collection, Iterable
from typing import Literal

import attrs


@attrs.frozen
class Clause:
    """One numbered rule, under the permanent id that refusals, events and tests cite.

    A game's ``CLAUSES`` lists its whole rulebook.

    :param id: The game's prefix and a number, such as ``SM-5``.
    :param title: A few words on its subject.
    :param basis: ``text`` if the game's source states the rule, ``reading`` if the source can be
        read in several ways, or ``ours`` if the source is silent.
    :param text: The rule. Words between asterisks are this library's additions to the source.
    :param readings: The names of the options that change it.

    >>> from boardrules import smalte
    >>> clauses = {clause.id: clause for clause in smalte.CLAUSES}
    >>> clauses["SM-5"].readings
    ('cluster_points',)
    """

    id: str
    title: str
    basis: Literal["text", "reading", "ours"]
    text: str
    readings: tuple[str, ...] = ()
    _uses: tuple[str, ...] = attrs.field(default=(), init=False, eq=False, repr=False)
    """The ids of the other clauses that apply whenever this one does."""

    def _using(self, *ids: str) -> "Clause":
        object.__setattr__(clause := attrs.evolve(self), "_uses", ids)
        return clause


def clauses_applied(clauses: Iterable[Clause], cited: Collection[str]) -> set[str]:
    """Add to the ids that events cite those of the clauses that applied along with them."""
    return {id for clause in clauses if clause.id in cited for id in (clause.id, *clause._uses)}
