"""One of a battle's four attacks: what takes part in it, and how it reads."""

import attrs

from boardrules._core._player import Player
from boardrules._core._words import counted
from boardrules.smolbatl._pieces import SWORD, Field, Pieces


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
    house_rule: str | None = attrs.field(default=None, kw_only=True, repr=False)
    """The ruling that decided the damage, if the standard arithmetic does not give it."""


def forces(field: Field, attacking: Pieces, defending: Pieces) -> tuple[int, int, int]:
    """Count a front field's attacking symbols and tokens, and the defense that faces them.

    SB-14: symbols that match their own field attack, and the same symbols in the facing field
    block them. SB-15: a red token counts on the side of swords, and a green one of arrows.
    """
    if field == SWORD:
        return attacking.swords, attacking.red_tokens, defending.swords + defending.red_tokens
    return attacking.arrows, attacking.green_tokens, defending.arrows + defending.green_tokens


def arithmetic(attack: Attack) -> str:
    if attack.house_rule:
        return f"{attack.damage} damage, by the house rule {attack.house_rule}"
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
