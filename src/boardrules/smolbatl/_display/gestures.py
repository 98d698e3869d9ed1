"""Where on a drawing an action of Smol Batl happens."""

from boardrules._core import Concede, Gesture, Player
from boardrules.smolbatl._model import actions
from boardrules.smolbatl._model.actions import Action
from boardrules.smolbatl._model.pieces import FIELDS, TRAINING, Die, Field
from boardrules.smolbatl._state import State


def field_spot(player: Player, field: Field) -> str:
    return f"field {player} {field}"


def supply_spot(player: Player, name: str) -> str:
    return f"supply {player} {name}"


def die_spot(player: Player, field: Field, die: Die) -> str:
    return f"die {player} {field} {die}"


def gesture(state: State, action: Action) -> Gesture:
    """Say where on a drawing an action happens.

    A *spot* is a named place in a drawing: the ``data-spot`` of an element from
    :func:`draw_svg`. Spots look like ``field p1 sword``, ``supply p1 red`` and
    ``die p1 sword red:ss``. To turn clicks into an action, find the legal action whose gesture
    has the spots that were clicked. A promotion and a trade can share a gesture, so let the
    player choose between them. :class:`Done` has no spot, and needs a button.

    :param state: The state in which the action would be played.
    :param action: Any action of this game. It need not be legal.
    :returns: The ``player`` who acts, the spot of the ``piece`` that they pick up if there is
        one, and the spots of the ``places`` that the action names.

    >>> from boardrules import smolbatl
    >>> state = smolbatl.parse_position("step: place")
    >>> gesture = smolbatl.gesture(state, smolbatl.parse_action("place red sword"))
    >>> gesture.piece, gesture.places
    ('supply p1 red', ('field p1 sword',))
    """
    State._require(state)
    player = action.player if isinstance(action, Concede) else state._player
    piece, fields = None, list[Field]()
    match action:
        case actions.Place():
            piece, fields = supply_spot(player, action.name), [action.target]
        case actions.Move():
            piece, fields = die_spot(player, action.source, action.die), [action.target]
        case actions.Promote() | actions.Trade():
            piece, fields = die_spot(player, TRAINING, action.die), [action.target]
        case actions.Assign():
            return Gesture(player, None, (field_spot(player.opponent, action.target),))
        case actions.Reroll():
            fields = [*action.fields]
        case actions.Roll():
            fields = [field for field in FIELDS if getattr(action, field)]
    return Gesture(player, piece, tuple(field_spot(player, field) for field in fields))
