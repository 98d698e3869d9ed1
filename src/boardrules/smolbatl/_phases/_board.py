"""What a board holds (SB-1, SB-2, SB-4)."""

from collections.abc import Sized

from boardrules._core import Player
from boardrules._errors import IllegalActionError, Refusal, refusal
from boardrules._language import one_of, quoted, suggestion
from boardrules.smolbatl._caches import FIELDS_WHERE
from boardrules.smolbatl._pieces import Die, Field, named
from boardrules.smolbatl._refusals import RefusalCode as Code
from boardrules.smolbatl._rules import Rules, owned_dice
from boardrules.smolbatl._side import ByField, Piece
from boardrules.smolbatl._state import State


def has_room(pile: Sized, rules: Rules) -> bool:
    """SB-4: whether a field's dice, or its tokens, can be one more.

    A slot holds one of each, so neither takes room from the other.
    """
    return len(pile) < rules.slots


def with_room(piles: ByField[Piece], rules: Rules) -> tuple[Field, ...]:
    """Given a side's dice or its tokens, list the fields with room for one more."""
    sword, arrow, training = piles
    return FIELDS_WHERE[has_room(sword, rules), has_room(arrow, rules), has_room(training, rules)]


def unknown_die(rules: Rules, player: Player, name: str) -> Refusal | None:
    """SB-1: a player has red, green and special dice, and no others."""
    owned = owned_dice(rules, player)
    if name in owned:
        return None
    return refusal(Code.UNKNOWN_DIE, player=player, name=quoted(name), hint=suggestion(name, owned))


def no_such_face(rules: Rules, die: Die) -> Refusal | None:
    """SB-2: a rolled die shows one of its six faces."""
    sides = rules._tables.sides[die.name]
    if die in sides:
        return None
    faces = one_of(dict.fromkeys(side.face for side in sides))
    return refusal(Code.NO_SUCH_FACE, name=named(die.name), faces=faces, face=quoted(die.face))


def require_die(state: State, die: Die, field: Field) -> None:
    """SB-4: a player acts only on their own board."""
    if die not in state._own.dice_in(field):
        missing = refusal(Code.NOT_IN_FIELD, player=state._actor, die=die, field=field)
        raise IllegalActionError(unknown_die(state.rules, state._actor, die.name) or missing)
