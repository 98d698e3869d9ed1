"""A battle's four attacks in detail: what takes part in each, and how it reads."""

import attrs

from boardrules._core import Player, credit, house_rule
from boardrules._language import Message, message, plural
from boardrules.smolbatl._model.pieces import SWORD, Field
from boardrules.smolbatl._model.side import Side
from boardrules.smolbatl._model.table import Table, sides_by_player
from boardrules.smolbatl._rulebook.battle import FACING, forces
from boardrules.smolbatl._rules import DEFAULT_RULES, Rules
from boardrules.smolbatl._state import State

_UNBLOCKABLE = Rules(attack_tokens="unblockable")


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
        standard = _UNBLOCKABLE if self.unblockable else DEFAULT_RULES
        return self.dice + self.tokens - standard.damage(self.dice, self.tokens, self.defense)


def battle(state: State) -> tuple[Attack, ...]:
    """Return the four attacks as the boards stand: p1's swords and arrows, then p2's."""
    State._require(state)
    return attacks(state._table, state.rules)


def attacks(table: Table, rules: Rules) -> tuple[Attack, ...]:
    p1, p2 = sides_by_player(table)
    return tuple(_attack(*pair, field, rules) for pair in ((p1, p2), (p2, p1)) for field in FACING)


def _attack(attacker: Side, defender: Side, field: Field, rules: Rules) -> Attack:
    pieces = attacker[field].pieces, defender[FACING[field]].pieces
    dice, tokens, defense = forces(field, *pieces)
    counted, damage = rules.tokens_that_count(dice, tokens), rules.attack(field, *pieces)
    ruling = None
    if house_rule(rules, "attack", "damage") and damage != Rules.damage(
        rules, dice, tokens, defense
    ):
        ruling = credit(rules, "damage", dice, tokens, defense) or house_rule(rules, "attack")
    return Attack(
        attacker.player,
        field,
        dice,
        counted,
        defense,
        damage,
        unblockable=rules.attack_tokens == "unblockable",
        house_rule=ruling or credit(rules, "tokens_that_count", dice, tokens),
        idle_tokens=max(0, tokens - counted),
    )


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
            facing=FACING[attack.field],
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
