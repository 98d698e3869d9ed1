"""Reading Smalte's actions."""

import re

from boardrules._core import Concede, Verb, parse_number, parse_player, parse_with
from boardrules._errors import unreadable
from boardrules.smalte._model.actions import COLUMN_LETTERS, Action, Cell, Paint, Roll


def _parse_cell(word: str) -> Cell:
    if not re.fullmatch("[a-z][0-9]{1,4}", word):
        raise unreadable(
            "not_a_cell",
            "expected a column's letter and a row, such as c3, not {found}",
            found=word,
        )
    return Cell(int(word[1:]) - 1, COLUMN_LETTERS.index(word[0]))


VERBS: dict[str, Verb[Action]] = {
    "roll": ("roll 4", lambda color: Roll(parse_number(color))),
    "paint": ("paint c3", lambda cell: Paint(_parse_cell(cell))),
    "concede": ("concede p2", lambda player: Concede(parse_player(player))),
}


def parse_action(text: str) -> Action:
    """Read an action from text. ``str(action)`` writes it back.

    The actions look like ``roll 4``, ``paint c3`` and ``concede p2``. This function does not
    check that the action is legal: :func:`why_illegal` does.

    :param text: One action, in any case and with any spacing.
    :returns: The action.
    :raises NotationError: If the text is not an action of this game.

    >>> from boardrules import smalte
    >>> smalte.parse_action("Paint C3")
    Paint(cell=Cell(row=2, column=2))
    """
    return parse_with(VERBS, text)
