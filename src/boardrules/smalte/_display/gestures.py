"""Where on a drawing an action of Smalte happens."""

from boardrules._core import Concede, Gesture
from boardrules.smalte._model.actions import Action, Cell, Paint
from boardrules.smalte._rulebook import whose_turn
from boardrules.smalte._state import State


def cell_spot(cell: Cell) -> str:
    return f"cell {cell}"


def gesture(state: State, action: Action) -> Gesture:
    """Say where on a drawing an action happens.

    A *spot* is a named place in a drawing: the ``data-spot`` of an element from
    :func:`draw_svg`. Each cell is a spot, such as ``cell c3``. To turn clicks into an action,
    find the legal action whose gesture has the spots that were clicked.

    :param state: The state in which the action would be played.
    :param action: Any action of this game. It need not be legal.
    :returns: The ``player`` who acts, the spot of the ``piece`` that they pick up, which is
        always ``None`` in Smalte, and the spots of the ``places`` that the action names.

    >>> from boardrules import smalte
    >>> state = smalte.new_game()
    >>> gesture = smalte.gesture(state, smalte.parse_action("paint c3"))
    >>> gesture.piece, gesture.places
    (None, ('cell c3',))
    """
    State._require(state)
    player = action.player if isinstance(action, Concede) else whose_turn(state._grid)
    return Gesture(player, None, (cell_spot(action.cell),) if isinstance(action, Paint) else ())
