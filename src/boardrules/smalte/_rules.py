"""The readings and components of Smalte, and the rulings that apply them."""

from typing import Annotated, Literal, get_type_hints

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
    r"""The options of a game of Smalte, and the rulings that a house rule can override.

    Rules are immutable, and every option is a keyword with a default. A *reading* is an option
    that settles a point which the published rules leave open. A *component* is an option for a
    number or a die. ``OPTIONS`` describes them all as data.

    Each method is a *ruling*: one question that the engine asks, and answers nowhere else. A
    *house rule* is a subclass that overrides rulings. Pass an instance of it wherever rules are
    taken. Call ``super()`` for the standard answer, and read options from ``self``. An answer
    must depend only on the arguments and the options, because the engine may remember it or ask
    again. If an override raises, or gives an answer that is not allowed, the call that asked it
    raises :class:`~boardrules.HouseRuleError`.

    :param cluster_points: The points that the opponent receives when a painted cell touches its
        own color (SM-5). ``"per_placement"`` gives one point in all. ``"per_neighbor"`` gives
        one for each matching neighbor.
    :param full_board: Who wins a full grid with no square (SM-8). ``"fewer_given"`` picks the
        player who gave away fewer points. ``"fewer_received"`` picks the other.
    :param tie: Who wins a full grid with equal points (SM-9): nobody under ``"draw"``, p1 under
        ``"first_wins"``, and p2 under ``"second_wins"``.
    :param rows: The height of the grid, from 2 to 12.
    :param columns: The width of the grid, from 2 to 12.
    :param colors: The number of colors, and so of the die's sides, from 2 to 9.
    :raises ValidationError: If an option has a value that is not allowed.
    :raises HouseRuleError: If a subclass declares an option, or redefines one as a class
        attribute.

    >>> from boardrules import smalte
    >>> class DoubleCost(smalte.Rules):
    ...     def points_given(self, touching):
    ...         return 2 * super().points_given(touching)
    >>> state = smalte.parse_position("4 .\n. .\nrolled: 4", DoubleCost(rows=2, columns=2))
    >>> smalte.apply(state, smalte.parse_action("paint b1")).points
    (2, 0)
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
        r"""Say which cells count as touching a cell (SM-5).

        The engine asks about every cell when the rules are built. Neighbors decide points only,
        and play no part in squares.

        :param cell: A cell of the grid.
        :returns: Any cells, or ``(row, column)`` tuples, fewer than 10,000. The engine ignores
            repeats and cells off the grid. The standard answer is the four cells that share an
            edge.

        >>> from boardrules import smalte
        >>> class Diagonals(smalte.Rules):
        ...     def neighbors(self, cell):
        ...         row, column = cell
        ...         corners = [smalte.Cell(row + r, column + c) for r in (-1, 1) for c in (-1, 1)]
        ...         return (*super().neighbors(cell), *corners)
        >>> state = smalte.parse_position("4 .\n. .\nrolled: 4", Diagonals(rows=2, columns=2))
        >>> smalte.apply(state, smalte.parse_action("paint b2")).points
        (1, 0)
        """
        row, column = cell
        return (
            Cell(row - 1, column),
            Cell(row, column - 1),
            Cell(row, column + 1),
            Cell(row + 1, column),
        )

    def points_given(self, touching: int) -> int:
        """Say how many points the opponent receives when a cell is painted (SM-5).

        The engine asks at every paint, even one that touches nothing or wins the game.

        :param touching: How many of the cell's :meth:`neighbors` have its color. It may be 0.
        :returns: A whole number from 0 up. The standard answer is 1 if any neighbor matches,
            and otherwise 0. Under ``cluster_points="per_neighbor"`` it is ``touching``.

        >>> from boardrules import smalte
        >>> class FirstIsFree(smalte.Rules):
        ...     def points_given(self, touching):
        ...         return max(0, touching - 1)
        >>> smalte.Rules().points_given(1), FirstIsFree().points_given(1)
        (1, 0)
        """
        if self.cluster_points == "per_neighbor":
            return touching
        return 1 if touching else 0

    def is_square(self, colors: tuple[int, int, int, int]) -> bool:
        """Say whether a fully painted 2 by 2 block wins the game (SM-6).

        The engine asks about each block that a paint completes, and each full block of a
        position that it reads. :func:`winning_cells` asks too.

        :param colors: The block's colors: top left, top right, bottom left, bottom right.
        :returns: ``True`` or ``False``. The standard answer is ``True`` for one color, and for
            four different colors.

        >>> from boardrules import smalte
        >>> class OneColor(smalte.Rules):
        ...     def is_square(self, colors):
        ...         return len(set(colors)) == 1
        >>> smalte.Rules().is_square((1, 2, 3, 4)), OneColor().is_square((1, 2, 3, 4))
        (True, False)
        """
        return len(set(colors)) in (1, 4)

    def full_grid_winner(self, points: tuple[int, int]) -> Player | None:
        """Say who wins when the grid is full and holds no square (SM-8, SM-9).

        :param points: The points that p1 and p2 have *received*. Each player gave away the
            other's.
        :returns: A player, or ``None`` for a draw. By default the player who gave away fewer
            points wins, and equal points are a draw. The readings ``full_board`` and ``tie``
            change that.

        >>> from boardrules import smalte
        >>> class WinByTwo(smalte.Rules):
        ...     def full_grid_winner(self, points):
        ...         is_close = abs(points[0] - points[1]) < 2
        ...         return None if is_close else super().full_grid_winner(points)
        >>> print(smalte.Rules().full_grid_winner((3, 2)), WinByTwo().full_grid_winner((3, 2)))
        p1 None
        """
        if points[0] == points[1]:
            return {"draw": None, "first_wins": Player.P1, "second_wins": Player.P2}[self.tie]
        gave_fewer = Player.P1 if points[0] > points[1] else Player.P2
        return gave_fewer if self.full_board == "fewer_given" else gave_fewer.opponent


# So that help() shows each option's plain type, without the private object that describes it.
Rules.__init__.__annotations__ = get_type_hints(Rules.__init__)

OPTIONS: tuple[Option, ...] = options_of(Rules)
DEFAULT_RULES = Rules()


def layout_of(rules: Rules) -> Layout:
    """Return the cells of the grid, with their blocks and with the neighbors that SM-5 counts."""
    return rules._cache
