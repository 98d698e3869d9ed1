"""The four attacks of a battle (SB-14 to SB-16)."""

from boardrules.smolbatl._model.pieces import ARROW, SWORD
from boardrules.smolbatl._model.side import Side
from boardrules.smolbatl._model.table import Table, sides_by_player
from boardrules.smolbatl._rules import Rules

FACING = {SWORD: ARROW, ARROW: SWORD}
"""SB-14: each sword field faces the other player's arrow field. SB-15: training faces none."""


def damage_dealt(attacker: Side, defender: Side, rules: Rules) -> int:
    """SB-14: each front field attacks through the one that faces it."""
    swords = rules.attack(SWORD, attacker.sword.pieces, defender[FACING[SWORD]].pieces)
    arrows = rules.attack(ARROW, attacker.arrow.pieces, defender[FACING[ARROW]].pieces)
    return swords + arrows


def life_after_battle(table: Table, rules: Rules) -> tuple[int, int]:
    """SB-16: all four attacks land together, and no die is spent."""
    round, _, _, _ = table
    (p1, p2), (p1_life, p2_life) = sides_by_player(table), round.life
    return (
        rules.life_after_battle(p1_life, damage_dealt(p2, p1, rules), p1.dice),
        rules.life_after_battle(p2_life, damage_dealt(p1, p2, rules), p2.dice),
    )
