"""The unit of a rulebook."""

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
