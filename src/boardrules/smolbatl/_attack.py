"""One of a battle's four attacks: what takes part in it, and how it reads."""

import attrs

from boardrules._core import Player
from boardrules._language import Message, message, plural
from boardrules.smolbatl._pieces import ARROW, SWORD, Field, Pieces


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
    idle_tokens: int = attrs.field(default=0, kw_only=True, eq=False, repr=False)
    """Its attacking tokens that do not count."""

    @property
    def blocked(self) -> int:
        """How much of the attack the defense stopped, by the standard arithmetic."""
        return min(self.defense, self.dice + (0 if self.unblockable else self.tokens))


def forces(field: Field, attacking: Pieces, defending: Pieces) -> tuple[int, int, int]:
    """Count a front field's attacking symbols and tokens, and the defense that faces them.

    SB-14: symbols that match their own field attack, and the same symbols in the facing field
    block them. SB-15: a red token counts on the side of swords, and a green one of arrows.
    """
    if field == SWORD:
        return attacking.swords, attacking.red_tokens, defending.swords + defending.red_tokens
    return attacking.arrows, attacking.green_tokens, defending.arrows + defending.green_tokens


def account(attack: Attack) -> Message:
    """Tell an attack as a sum that adds up."""
    told = {"player": attack.attacker, "field": attack.field, "damage": attack.damage}
    if attack.house_rule:
        template = message("{player}'s {field} field: {damage} damage, by the house rule {ruling}")
        return template.about(**told, ruling=attack.house_rule)
    if attack.field == SWORD:
        total = plural("{count} sword", "{count} swords", attack.dice)
    else:
        total = plural("{count} arrow", "{count} arrows", attack.dice)
    if attack.tokens and not attack.unblockable:
        total = plural(
            "{total} + {count} token", "{total} + {count} tokens", attack.tokens, total=total
        )
    if attack.blocked:
        total = message(
            "{total} - {blocked} blocked in {opponent}'s {facing} field",
            total=total,
            blocked=attack.blocked,
            opponent=attack.attacker.opponent,
            facing=ARROW if attack.field == SWORD else SWORD,
        )
    if attack.tokens and attack.unblockable:
        total = plural(
            "{total} + {count} unblockable token",
            "{total} + {count} unblockable tokens",
            attack.tokens,
            total=total,
        )
    said = message("{player}'s {field} field: {total} = {damage} damage").about(**told, total=total)
    if attack.idle_tokens:
        return plural(
            "{sum}; {count} token does not count with no attacking die",
            "{sum}; {count} tokens do not count with no attacking die",
            attack.idle_tokens,
            sum=said,
        )
    return said
