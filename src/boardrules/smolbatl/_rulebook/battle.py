"""The four attacks of a battle (SB-14 to SB-16)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from boardrules.smolbatl._model.pieces import ARROW, SWORD, Field, Pieces
from boardrules.smolbatl._model.table import Table, sides_by_player

if TYPE_CHECKING:  # Its rulings call this module.
    from boardrules.smolbatl._rules import Rules

FACING = {SWORD: ARROW, ARROW: SWORD}
"""SB-14: each sword field faces the other player's arrow field. SB-15: training faces none."""


def forces(field: Field, attacking: Pieces, defending: Pieces) -> tuple[int, int, int]:
    """Count a front field's attacking symbols and tokens, and the defense that faces them.

    SB-14: symbols that match their own field attack, and the same symbols in the facing field
    block them. SB-15: a red token counts on the side of swords, and a green one of arrows.
    """
    if field == SWORD:
        return attacking.swords, attacking.red_tokens, defending.swords + defending.red_tokens
    return attacking.arrows, attacking.green_tokens, defending.arrows + defending.green_tokens


def life_after_battle(table: Table, rules: Rules) -> tuple[int, int]:
    """SB-16: all four attacks land together, and no die is spent."""
    round, _, leader, _ = table
    (p1, p2), (p1_life, p2_life) = sides_by_player(table), round.life
    boards = p1.board(), p2.board()
    return (
        rules.life_after_battle(
            p1_life, rules.damage_taken(p1.player, boards, leader.player), p1.dice
        ),
        rules.life_after_battle(
            p2_life, rules.damage_taken(p2.player, boards, leader.player), p2.dice
        ),
    )
