"""Every way to be illegal in Smalte."""

from boardrules._errors import BaseRefusalCode


class RefusalCode(BaseRefusalCode):
    """Why an action is illegal: the ``code`` of a :class:`~boardrules.Refusal`.

    Test the code in a program, and show the refusal's message to a player. Each member equals
    its name in lower case, and never changes. Later releases may add members.

    >>> from boardrules import smalte
    >>> refusal = smalte.why_illegal(smalte.new_game(), smalte.Roll(7))
    >>> refusal.code == smalte.RefusalCode.NO_SUCH_COLOR == "no_such_color"
    True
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
