"""The readings and components of Smalte, and the rulings that apply them."""

from typing import Annotated, Literal

import attrs

from boardrules._core import BaseRules, Count, Option, Player, Reading, options_of
from boardrules.smalte._model.actions import Cell
from boardrules.smalte._model.grid import Layout
from boardrules.smalte._ruling_checks import RULINGS


class _WithLayout(BaseRules):
    __slots__ = ()
    _cache: Layout
    _rulings = RULINGS


@attrs.frozen(kw_only=True, repr=False, cache_hash=True)
class Rules(_WithLayout):
    """The readings and components of one game. ``OPTIONS`` describes each keyword.

    Its methods are the *rulings*. Each answers one question of the rulebook, and the engine gets
    that answer nowhere else. A subclass that overrides one is a set of house rules.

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
        self._share_cache()

    def _new_cache(self) -> Layout:
        return Layout(self.rows, self.columns, self.neighbors)

    def neighbors(self, cell: Cell) -> tuple[Cell, ...]:
        """SM-5: the cells that share an edge with it. The engine ignores those off the grid."""
        row, column = cell
        return (
            Cell(row - 1, column),
            Cell(row, column - 1),
            Cell(row, column + 1),
            Cell(row + 1, column),
        )

    def points_given(self, touching: int) -> int:
        """SM-5: what the opponent gets for a cell with this many neighbors of its own color."""
        if self.cluster_points == "per_neighbor":
            return touching
        return 1 if touching else 0

    def is_square(self, colors: tuple[int, int, int, int]) -> bool:
        """SM-6: a full block of one color, or of four different ones, wins.

        The colors come in reading order.
        """
        return len(set(colors)) in (1, 4)

    def full_grid_winner(self, points: tuple[int, int]) -> Player | None:
        """SM-8: whoever gave away fewer points. SM-9: with equal points, nobody.

        ``points`` are those that each player *received*, and so the other gave.
        """
        if points[0] == points[1]:
            return {"draw": None, "first_wins": Player.P1, "second_wins": Player.P2}[self.tie]
        gave_fewer = Player.P1 if points[0] > points[1] else Player.P2
        return gave_fewer if self.full_board == "fewer_given" else gave_fewer.opponent


OPTIONS: tuple[Option, ...] = options_of(Rules)
DEFAULT_RULES = Rules()


def layout_of(rules: Rules) -> Layout:
    """Return the cells of the grid, with their blocks and with the neighbors that SM-5 counts."""
    return rules._cache
