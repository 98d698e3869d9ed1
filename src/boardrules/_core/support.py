"""What the library's own generic code needs from a game beyond the public protocol."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import Any, Generic, NamedTuple

import attrs

from boardrules._core.events import Event
from boardrules._core.game import A, RulesOfGame, S
from boardrules._core.notation import Verb
from boardrules._core.player import Player


class Bounds(NamedTuple):
    """What no game under some rules exceeds."""

    decisions: int
    roll_results: int


@attrs.frozen(kw_only=True)
class Support(Generic[S, A]):
    """One game's private hooks. Keeping them off ``Game`` leaves them free to change."""

    credit: str

    # For record files.
    verbs: Mapping[str, Verb[A]]
    score_name: str
    """What an ``expect`` line calls the game's ``score``."""
    score_clause: str
    turn_clause: str
    winning_clause: str
    open_position: Callable[[str, RulesOfGame], tuple[S, tuple[Event, ...]]]
    """``parse_position``, with the events of the automatic steps that it takes."""
    optional_actions: tuple[type, ...] = ()
    """The kinds of action in a step that a player may pass."""
    closer: A | None = None
    """The action that ends that step. People leave it unsaid."""

    # For JSON.
    setup: type
    """The class that describes a state in a document."""
    describe: Callable[[S], object]
    build: Callable[[Any, RulesOfGame], S]  # Any: an instance of `setup`.
    """From a setup and rules to a state, with every check."""
    table: Callable[[S], object]
    """What a front end shows of a state."""

    # For simulations.
    dice_due: Callable[[S], object]
    """The sides of the dice that a due roll throws. Hashable, and equal only if the odds are."""
    length: Callable[[S], int]
    length_unit: str
    cut_short_by: StrEnum | None = None

    # For the adapters.
    decisions: Callable[[RulesOfGame], tuple[A, ...]]
    observe: Callable[[S, Player], dict[str, list[float]]]
    bounds: Callable[[RulesOfGame], Bounds]
