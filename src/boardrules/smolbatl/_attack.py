"""One of a battle's four attacks, and how it reads."""

import attrs

from boardrules._core._player import Player
from boardrules._core._words import counted
from boardrules.smolbatl._pieces import Field


@attrs.frozen
class Attack:
    """What one front field does to the opponent (SB-14 to SB-16)."""

    attacker: Player
    """Whose field it is."""
    field: Field
    """The attacking field."""
    dice: int
    """The attacking symbols on its dice."""
    tokens: int
    """Its attacking tokens that count under ``attack_tokens``."""
    defense: int
    """The defending symbols and tokens in the facing field."""
    damage: int
    """The life that the opponent loses."""
    unblockable: bool
    """Whether the tokens were added after the defense."""


def arithmetic(attack: Attack) -> str:
    dice, defense = f"{attack.dice} on dice", f"{attack.defense} defense"
    tokens = counted(attack.tokens, "token")
    if not attack.tokens:
        total = f"{dice} - {defense}"
    elif attack.unblockable:
        return f"max(0, {dice} - {defense}) + {tokens} = {attack.damage} damage"
    else:
        total = f"{dice} + {tokens} - {defense}"
    if attack.defense > attack.dice + attack.tokens:
        total = f"max(0, {total})"
    return f"{total} = {attack.damage} damage"
