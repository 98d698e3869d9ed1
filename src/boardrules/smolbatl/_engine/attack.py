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
    r"""What one front field does to the opponent in a battle (SB-14 to SB-16).

    Get attacks from :func:`battle`, or from :class:`Attacked` events.

    :ivar attacker: The player whose field attacks.
    :ivar field: The attacking field, sword or arrow.
    :ivar dice: How many attacking symbols the field's dice show. This is not the number of
        dice.
    :ivar tokens: How many attacking tokens count, under the reading ``attack_tokens``.
    :ivar defense: How many symbols and tokens in the facing field can block the attack.
    :ivar damage: The life that the attack costs the opponent.
    :ivar unblockable: Whether the tokens were added after the defense was subtracted.
    :ivar house_rule: The overridden ruling that changed the damage, such as ``Capped.damage``,
        or ``None`` if the standard arithmetic gives it.
    :ivar idle_tokens: How many attacking tokens do not count.

    >>> from boardrules import smolbatl
    >>> state = smolbatl.parse_position("p1 sword: red:ss +red\np2 arrow: red:s")
    >>> attack = smolbatl.battle(state)[0]
    >>> attack.dice, attack.tokens, attack.defense, attack.damage
    (2, 1, 1, 2)
    """

    attacker: Player
    field: Field
    dice: int
    tokens: int
    defense: int
    damage: int
    unblockable: bool
    house_rule: str | None = attrs.field(default=None, kw_only=True, repr=False)
    idle_tokens: int = attrs.field(default=0, kw_only=True, eq=False, repr=False)

    @property
    def blocked(self) -> int:
        """How much of the attack the defense stopped, by the standard arithmetic."""
        standard = _UNBLOCKABLE if self.unblockable else DEFAULT_RULES
        return self.dice + self.tokens - standard.damage(self.dice, self.tokens, self.defense)


def battle(state: State) -> tuple[Attack, ...]:
    """Work out the four attacks of a battle between the boards as they stand (SB-14 to SB-16).

    Each sword field faces the other player's arrow field. Swords in a sword field attack, and
    swords in the facing arrow field block them. Arrows attack from the arrow field, and are
    blocked likewise. A red token counts as a sword, and a green token as an arrow.

    Use this for a preview, or to settle a dispute about a position from :func:`parse_position`.
    Nobody loses life here: :func:`apply` fights the real battle at the end of each round.
    To put an attack into words, wrap it in an :class:`Attacked` event, as the example does.

    :param state: A state at any step. Its readings and house rules apply.
    :returns: The attacks of p1's sword field, p1's arrow field, p2's sword field and p2's arrow
        field, in that order.

    >>> from boardrules import smolbatl
    >>> state = smolbatl.parse_position('''
    ... p1 sword: red:ss red:s +red
    ... p2 arrow: red:s green:aa
    ... ''')
    >>> attacks = smolbatl.battle(state)
    >>> [attack.damage for attack in attacks]
    [3, 0, 0, 2]
    >>> print(smolbatl.Attacked("SB-16", attacks[0]))
    p1's sword field: 3 swords + 1 token - 1 blocked in p2's arrow field = 3 damage
    """
    State._require(state)
    return attacks(state._table, state.rules)


def attacks(table: Table, rules: Rules) -> tuple[Attack, ...]:
    (p1, p2), (_, _, leader, _) = sides_by_player(table), table
    found: list[Attack] = []
    for attacker, defender in (p1, p2), (p2, p1):
        pair = [_attack(attacker, defender, field, rules) for field in FACING]
        if ruling := house_rule(rules, "damage_taken"):
            total = rules.damage_taken(defender.player, (p1.board(), p2.board()), leader.player)
            pair = _adding_up_to(total, pair, ruling)
        found += pair
    return tuple(found)


def _adding_up_to(total: int, pair: list[Attack], ruling: str) -> list[Attack]:
    """Show a ruling on the whole battle in its two attacks. The stronger takes the difference."""
    weaker = min(reversed(pair), key=lambda attack: attack.damage)
    kept = min(weaker.damage, total)
    shares = [kept if attack is weaker else total - kept for attack in pair]
    return [
        attack if share == attack.damage else attrs.evolve(attack, damage=share, house_rule=ruling)
        for attack, share in zip(pair, shares, strict=True)
    ]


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
