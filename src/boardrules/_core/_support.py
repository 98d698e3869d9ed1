"""What the library's own generic code needs from a game beyond the public protocol."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import Any, Generic, NamedTuple

import attrs

from boardrules._core._events import Log
from boardrules._core._game import A, S
from boardrules._core._notation import Verb
from boardrules._core._player import Player


class Bounds(NamedTuple):
    """What no game under some rules exceeds."""

    decisions: int
    roll_results: int


@attrs.frozen(kw_only=True)
class Support(Generic[S, A]):
    """One game's private hooks. Keeping them off ``Game`` leaves them free to change."""

    credit: str
    verbs: Mapping[str, Verb[A]]
    actions: tuple[type, ...]
    reasons: type[StrEnum]
    score: str
    """The per-player pair on a state that an ``expect`` line can assert."""
    score_clause: str
    winning_clause: str
    # Any: the game's own Rules or setup, here and below; see Game.Rules.
    open_position: Callable[[str, Any, Log], S]
    """``parse_position``, reporting the automatic steps that it takes."""
    setup: type
    """The class that describes a state in a JSON document."""
    describe: Callable[[S], object]
    build: Callable[[Any, Any], S]
    """From a setup and rules to a state, with every check."""
    status: Callable[[S], str]
    table: Callable[[S], object]
    """What a front end shows of a state."""
    dice_due: Callable[[S], object]
    """The sides of the dice that a due roll throws. Hashable, and equal only if the odds are."""
    length: Callable[[S], int]
    length_unit: str
    decisions: Callable[[Any], tuple[A, ...]]
    observe: Callable[[S, Player], dict[str, list[float]]]
    bounds: Callable[[Any], Bounds]
    cut_short_by: StrEnum | None = None
    caveat: Callable[[Any], str | None] = lambda rules: None
    """What a reader of results under these rules must be told."""
    limits: Callable[[S], Mapping[str, object]] = lambda state: {}
    """The options that make sure that automated play from this state ends."""
    closer: A | None = None
    """The action that ends an optional step. People leave it unsaid."""
    optional_actions: tuple[type, ...] = ()
    """The kinds of action that belong to that step."""
