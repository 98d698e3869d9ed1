"""The readings and components of Smalte."""

from typing import Annotated, Literal

import attrs

from boardrules._core._options import BaseRules, Count, Option, Reading, options_of
from boardrules.smalte._geometry import Geometry, geometry


class _WithGeometry(BaseRules):
    # A slot and not a field, so that `attrs.fields(Rules)` lists the options alone.
    __slots__ = ("_geometry",)
    _geometry: Geometry


@attrs.frozen(kw_only=True, repr=False, cache_hash=True)
class Rules(_WithGeometry):
    """The readings and components of one game. ``OPTIONS`` describes each keyword.

    :raises ValidationError: if any value is wrong.
    """

    cluster_points: Annotated[
        Literal["per_placement", "per_neighbor"],
        Reading(
            "SM-5",
            "What does touching several cells of the same color cost?",
            per_placement="one point however many neighbors match",
            per_neighbor="one point for each matching neighbor",
            evidence="The description awards one point; it also speaks of a price for each "
            "connection, and its FAQ calls two adjacent cells a cluster. A close call.",
        ),
    ] = "per_placement"
    full_board: Annotated[
        Literal["fewer_given", "fewer_received"],
        Reading(
            "SM-8",
            "Who wins a full grid?",
            fewer_given="the player who gave away fewer points, and so has the higher score",
            fewer_received="the player with the lower score",
            evidence="The source's headline wording suggests the second, but its own parenthesis "
            "and its FAQ both say the first. The second is offered because it is the usual "
            "misreading.",
        ),
    ] = "fewer_given"
    tie: Annotated[
        Literal["draw", "first_wins", "second_wins"],
        Reading(
            "SM-9",
            "Who wins a full grid with equal points?",
            draw="nobody",
            first_wins="p1",
            second_wins="p2",
            evidence="The source is silent.",
        ),
    ] = "draw"
    rows: Annotated[int, Count("SM-1", "The height of the grid.", 2, 12)] = 6
    columns: Annotated[int, Count("SM-1", "The width of the grid.", 2, 12)] = 6
    colors: Annotated[int, Count("SM-1", "The number of colors, and of the die's sides.", 2, 9)] = 6

    def __attrs_post_init__(self) -> None:
        self._check_options()
        object.__setattr__(self, "_geometry", geometry(self.rows, self.columns))


OPTIONS: tuple[Option, ...] = options_of(Rules)
DEFAULT_RULES = Rules()
