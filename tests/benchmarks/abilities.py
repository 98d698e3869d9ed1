"""Dice with abilities, on which the bots' trial was tuned."""

import attrs

from boardrules import smolbatl
from boardrules.smolbatl import Field, SpecialDie


class Twins(smolbatl.Rules):
    """While both twins are on your training ground, your opponent takes 5 more damage."""

    def damage_taken(self, player, boards, leader):
        dice = boards[player.opponent][Field.TRAINING].dice
        is_pair = sum(die.name == "twin" for die in dice) == 2
        return super().damage_taken(player, boards, leader) + 5 * is_pair


@attrs.frozen(kw_only=True)
class Bulwark(smolbatl.Rules):
    """A bulwark blocks this much of any attack on its field."""

    wall: int = 2

    def attack(self, field, attacking, defending):
        walls = sum(die.name == "bulwark" for die in defending.dice)
        return max(0, super().attack(field, attacking, defending) - self.wall * walls)


class Regen(smolbatl.Rules):
    """Each die on your training ground heals 1 life."""

    def life_after_battle(self, life, damage, dice):
        return min(self.life, life - damage + len(dice[2]))


TWINS = Twins(special_dice=((SpecialDie("twin", "x x x x x s"),) * 2, ()))
BULWARK = Bulwark(special_dice=((SpecialDie("bulwark", "x x x s a sa"),), ()))
