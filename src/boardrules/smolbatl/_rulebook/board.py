"""What a field holds, and what a die shows (SB-2, SB-4)."""

from __future__ import annotations

from collections.abc import Set, Sized
from typing import TYPE_CHECKING

from boardrules._errors import Illegal
from boardrules._language import one_of, quoted
from boardrules.smolbatl._model.pieces import Die, Field, named
from boardrules.smolbatl._model.refusals import RefusalCode as Code
from boardrules.smolbatl._model.side import Side

if TYPE_CHECKING:
    from boardrules.smolbatl._rules import Rules


def has_room(pieces: Sized, rules: Rules) -> bool:
    """SB-4: whether a field's dice, or its tokens, can be one more.

    A slot holds one die and one token, so neither takes room from the other.
    """
    return len(pieces) < rules.slots


def require_die(side: Side, die: Die, field: Field) -> None:
    """SB-4: a player acts only on their own board."""
    if die not in side[field].dice:
        raise Illegal(Code.NOT_IN_FIELD, player=side.player, die=die, field=field)


def require_faces(dice: Set[Die], rules: Rules) -> None:
    """SB-2: a rolled die shows one of its six faces."""
    if not dice <= rules._results:
        die = min(dice - rules._results)
        faces = one_of(dict.fromkeys(side.face for side in rules._faces[die.name]))
        raise Illegal(Code.NO_SUCH_FACE, name=named(die.name), faces=faces, face=quoted(die.face))
