"""Where on a drawing an action of Smalte happens."""

from boardrules._core import Concede, Gesture
from boardrules.smalte._model.actions import Action, Cell, Paint
from boardrules.smalte._rulebook import whose_turn
from boardrules.smalte._state import State


def cell_spot(cell: Cell) -> str:
    return f"cell {cell}"


def gesture(state: State, action: Action) -> Gesture:
    """Say who would play an action here, and on which cell. It need not be legal."""
    State._require(state)
    player = action.player if isinstance(action, Concede) else whose_turn(state._grid)
    return Gesture(player, None, (cell_spot(action.cell),) if isinstance(action, Paint) else ())
