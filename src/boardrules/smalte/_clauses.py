"""The numbered rules of Smalte, and the endings and refusals that cite them."""

from enum import StrEnum

from boardrules._core.errors import BaseRefusalCode
from boardrules._core.game import Clause

CLAUSES: tuple[Clause, ...] = (
    Clause(
        "SM-1",
        "Components",
        "text",
        "Two players share an empty grid of 6 by 6 cells, six colors and one six-sided die.",
    ),
    Clause(
        "SM-2",
        "Turns",
        "ours",
        "`p1` starts, and turns alternate. Colors are known by their pips, 1 to 6; color names "
        "are presentation.",
    ),
    Clause(
        "SM-3",
        "Roll",
        "text",
        "A turn opens with a roll. Every color is equally likely, and the player must use it.",
    )._using("SM-1", "SM-2"),
    Clause(
        "SM-4",
        "Paint",
        "text",
        "The player paints any one empty cell. *There is no pass, and a painted cell never "
        "changes. Cells have no owner.*",
    ),
    Clause(
        "SM-5",
        "Clusters",
        "text",
        "Painting a cell that shares an edge with a cell of the same color gives the opponent a "
        "point. Diagonals do not count.",
        ("cluster_points",),
    ),
    Clause(
        "SM-6",
        "Squares",
        "text",
        "A player who completes a 2 by 2 block of one color, or of four different colors, wins "
        "at once, whatever the points, *also with the last cell*. Blocks overlap; there are 25.",
    ),
    Clause(
        "SM-7",
        "Points on a winning move",
        "ours",
        "A winning move that also touches its own color still gives its points (SM-5). They "
        "change nothing.",
    )._using("SM-5"),
    Clause(
        "SM-8",
        "A full grid",
        "text",
        "A full grid with no such block is won by the player who gave away fewer points.",
        ("full_board",),
    ),
    Clause(
        "SM-9",
        "A tie",
        "reading",
        "A full grid with equal points is a draw.",
        ("tie",),
    )._using("SM-8"),
    Clause(
        "SM-10",
        "Conceding",
        "ours",
        "Either player may concede at any moment before the end, also out of turn or before a "
        "roll. The other wins. A forfeit is a concession that a referee declares, as when a "
        "player's time runs out.",
    ),
)


class Reason(StrEnum):
    """Why a game of Smalte ended: the ``reason`` of an :class:`~boardrules.Outcome`."""

    SQUARE = "square"
    """A winning block (SM-6)."""
    POINTS = "points"
    """A full grid, drawn or not (SM-8, SM-9)."""
    CONCESSION = "concession"
    """A player gave up (SM-10)."""
    FORFEIT = "forfeit"
    """A referee ended the game against a player (SM-10)."""


class RefusalCode(BaseRefusalCode):
    """Why an action is illegal: the ``code`` of a :class:`~boardrules.Refusal`.

    Test the code in a program, and show the refusal's message to a player. Each member equals
    its name in lower case, and never changes. Later releases may add members.
    """

    NOT_AN_ACTION = (
        "not_an_action",
        "SM-4",
        "{thing} is not a Smalte action; get one from legal_actions or parse_action",
    )
    GAME_OVER = "game_over", "SM-6", "the game is over: {outcome}"
    ROLL_DUE = (
        "roll_due",
        "SM-3",
        "{player} must roll first: enter the result, as in 'roll 1'",
    )
    NO_ROLL_DUE = "no_roll_due", "SM-3", "{player} has rolled {color} and must paint with it"
    NO_SUCH_COLOR = "no_such_color", "SM-1", "the die shows 1 to {colors}, never {color}"
    OFF_GRID = "off_grid", "SM-1", "{cell} is off the grid, which runs from a1 to {corner}"
    CELL_PAINTED = "cell_painted", "SM-4", "{cell} is already painted; choose an empty cell"
    HOUSE_RULE = "house_rule", "SM-4", "the house rule {ruling} does not allow {action}"
