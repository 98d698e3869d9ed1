"""The readings and components of Smalte, and the rulings that apply them."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import islice, product
from typing import TYPE_CHECKING, Annotated, Literal, get_type_hints

import attrs

from boardrules._core.errors import HouseRuleError, ValidationError
from boardrules._core.numbers import whole
from boardrules._core.options import Count, Option, Reading, options_of
from boardrules._core.player import Player
from boardrules._core.rules import BaseRules, house_rule
from boardrules._core.rulings import Ruling, a_count, a_winner, yes_or_no
from boardrules.smalte._actions import Action, Paint
from boardrules.smalte._pieces import IS_EMPTY, Cell, Grid, Group, Place

_MOST_BLOCKS = _MOST_NEIGHBORS = 10_000


def _cells(answer: object, rules: object, arguments: object) -> tuple[Cell, ...]:
    def cell(place: object) -> Cell:
        match tuple(map(whole, place)) if isinstance(place, tuple) else None:
            case int(row), int(column):
                return Cell(row, column)
        raise ValidationError("expected cells, such as (Cell(0, 1), Cell(1, 0))")

    cells = tuple(
        map(cell, islice(answer if isinstance(answer, Iterable) else [None], _MOST_NEIGHBORS))
    )
    if len(cells) == _MOST_NEIGHBORS:
        raise ValidationError(f"expected fewer than {_MOST_NEIGHBORS:,} cells")
    return cells


def _blocks(answer: object, rules: object, arguments: object) -> tuple[tuple[Cell, ...], ...]:
    groups = islice(answer if isinstance(answer, Iterable) else [None], _MOST_BLOCKS + 1)
    blocks = tuple(_cells(group, rules, arguments) for group in groups)
    if len(blocks) > _MOST_BLOCKS:
        raise ValidationError(f"expected up to {_MOST_BLOCKS:,} blocks")
    if any(len(block) != 4 or len(set(block)) != 4 for block in blocks):
        raise ValidationError("expected blocks of four different cells")
    return blocks


RULINGS = {
    "allows": Ruling(("SM-4",), yes_or_no),
    "neighbors": Ruling(("SM-5",), _cells),
    "points_given": Ruling(("SM-5",), a_count),
    "blocks": Ruling(("SM-6",), _blocks),
    "is_square": Ruling(("SM-6",), yes_or_no),
    "square_winner": Ruling(("SM-6",), a_winner),
    "square_points": Ruling(("SM-6",), a_count),
    "full_grid_winner": Ruling(("SM-8", "SM-9"), a_winner),
}


if TYPE_CHECKING:
    from boardrules.smalte._state import State


class Layout:
    """Where things are under one set of rules."""

    def __init__(
        self,
        rows: int,
        columns: int,
        neighbors: Callable[[Cell], Iterable[Cell]],
        blocks: Iterable[tuple[Cell, ...]],
    ) -> None:
        self.paints = tuple(Paint(Cell(*place)) for place in product(range(rows), range(columns)))
        offsets = {paint.cell: offset for offset, paint in enumerate(self.paints)}
        self.blocks = [
            Group(cells, offsets) for cells in dict.fromkeys(blocks) if offsets.keys() >= {*cells}
        ]
        self.places = {
            cell: Place(
                cell, offset, Group(tuple(sorted(offsets.keys() & neighbors(cell))), offsets)
            )
            for cell, offset in offsets.items()
        }
        for block in self.blocks:
            for cell in block.cells:
                self.places[cell].blocks.append(block)

    def last_gaps(self, grid: Grid) -> Sequence[Place]:
        """Find the empty cells that would complete a block, in reading order."""
        return _last_gaps(self, grid.translate(IS_EMPTY))


# A trick for speed: `careful` asks about each color in turn, and gains 75%.
@lru_cache(maxsize=64)
def _last_gaps(layout: Layout, is_empty: bytes) -> Sequence[Place]:
    gaps = ((block.cells, block.colors(is_empty)) for block in layout.blocks)
    cells = {cells[empty.index(True)] for cells, empty in gaps if sum(empty) == 1}
    return [layout.places[cell] for cell in sorted(cells)]


class _WithLayout(BaseRules):
    __slots__ = ()
    _cache: Layout
    _rulings = RULINGS
    _components_clause = "SM-1"
    if TYPE_CHECKING:
        _types: tuple[State, Action]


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

    To give a house rule options of its own, decorate it with ``@attrs.frozen(kw_only=True)`` and
    declare fields with defaults. To use several house rules, see :func:`~boardrules.combine`.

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
    :raises HouseRuleError: If a subclass redefines a built-in option, or declares one of its own
        that is no ``int``, ``bool`` or ``Literal`` of strings with a default.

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
        ends = {self.square_winner(painter) is not None for painter in Player}
        if len(ends) > 1:  # A position does not say who painted a square that ended nothing.
            raise HouseRuleError(
                f"the house rule {house_rule(self, 'square_winner')} must end the game for both "
                "painters, or for neither"
            )
        self._share_cache()

    def _new_cache(self) -> Layout:
        return Layout(self.rows, self.columns, self.neighbors, self.blocks())

    def allows(self, state: "State", action: Paint) -> bool:
        """Say whether a decision that the other rules offer may be taken (SM-4).

        The engine asks about each such decision whenever it lists them. It never asks about a
        roll or a concession. An override must not list or play actions itself. A forbidden
        action is refused with the code ``house_rule``.

        A player cannot pass, so some paint must stay allowed. If none does, the engine raises
        :class:`~boardrules.HouseRuleError`.

        :param state: The state in which the player must decide.
        :param action: The decision. It is always a :class:`Paint` of an empty cell.
        :returns: ``True`` or ``False``. The standard answer is ``True``.

        >>> from boardrules import smalte
        >>> class CornerLast(smalte.Rules):
        ...     def allows(self, state, action):
        ...         empty = sum(row.count(None) for row in state.grid)
        ...         return action.cell != (0, 0) or empty == 1
        >>> state = smalte.apply(smalte.new_game(CornerLast()), smalte.Roll(1))
        >>> print(smalte.why_illegal(state, smalte.parse_action("paint a1")))
        the house rule CornerLast.allows does not allow 'paint a1' (SM-4)
        """
        return True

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

    def blocks(self) -> Iterable[tuple[Cell, ...]]:
        """List the groups of four cells that can make a square (SM-6).

        The engine asks when the rules are built.

        :returns: Groups of four different cells, or ``(row, column)`` tuples, each in the order
            in which :meth:`is_square` gets their colors. The engine ignores repeats, and groups
            that reach off the grid. There may be up to 10,000. The standard answer is the 2 by 2
            blocks.

        >>> from boardrules import smalte
        >>> class Rows(smalte.Rules):
        ...     def blocks(self):
        ...         return [[(row, n) for n in range(4)] for row in range(self.rows)]
        >>> print(smalte.parse_position("1234\\n....", Rows(rows=2, columns=4)).outcome)
        p2 wins by square
        """
        return tuple(
            tuple(Cell(row + down, column + right) for down in (0, 1) for right in (0, 1))
            for row, column in product(range(self.rows - 1), range(self.columns - 1))
        )

    def is_square(self, colors: tuple[int, int, int, int]) -> bool:
        """Say whether a fully painted block is a square (SM-6).

        The engine asks about each block that a paint completes, and each full block of a
        position that it reads. :func:`winning_cells` asks too.

        :param colors: The block's colors, in the order of :meth:`blocks`. For a 2 by 2 block that
            is top left, top right, bottom left, bottom right.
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

    def square_winner(self, painter: Player) -> Player | None:
        """Say who wins when a player completes a square (SM-6).

        :param painter: The player who painted its last cell.
        :returns: A player, or ``None`` if play goes on. It must be ``None`` for both painters or
            for neither. The standard answer is ``painter``.

        >>> from boardrules import smalte
        >>> class SquareLoses(smalte.Rules):
        ...     def square_winner(self, painter):
        ...         return painter.opponent
        >>> state = smalte.parse_position("1 1\\n1 .\\nrolled: 1", SquareLoses(rows=2, columns=2))
        >>> print(state.to_move, smalte.apply(state, smalte.parse_action("paint b2")).outcome)
        p2 p1 wins by square
        """
        return painter

    def square_points(self, squares: int) -> int:
        """Say how many points a player receives for completing squares (SM-6).

        Points decide only a full grid, so they matter if :meth:`square_winner` lets play go on.
        They count like any other points received: for the painter by default, and against the
        painter under ``full_board="fewer_received"``.

        :param squares: How many squares the paint completed at once. It is 1 or more.
        :returns: A whole number from 0 up. The standard answer is 0.

        >>> from boardrules import smalte
        >>> class Scoring(smalte.Rules):
        ...     def square_points(self, squares):
        ...         return 3 * squares
        >>> state = smalte.parse_position("1 2\\n3 .\\nrolled: 4", Scoring(rows=2, columns=2))
        >>> smalte.apply(state, smalte.parse_action("paint b2")).points
        (0, 3)
        """
        return 0

    def full_grid_winner(self, points: tuple[int, int]) -> Player | None:
        """Say who wins when the grid is full and no square has ended the game (SM-8, SM-9).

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
