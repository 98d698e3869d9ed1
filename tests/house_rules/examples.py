"""The manual's house rules, each with the dice that it needs, and two that change nothing."""

from boardrules import smalte, smolbatl
from docs.examples.house_rules import (
    HEALER,
    SNIPER,
    Diagonals,
    HardPromotion,
    Healers,
    Snipers,
    ThreeOfAColor,
)

SNIPERS = Snipers(special_dice=((SNIPER,), (SNIPER,)))
HEALERS = Healers(special_dice=((HEALER,), (HEALER,)))
ALL = [Diagonals(), ThreeOfAColor(), HardPromotion(), SNIPERS, HEALERS]


class SameSmalte(smalte.Rules):
    def allows(self, state, action):
        return super().allows(state, action)

    def blocks(self):
        return super().blocks()

    def square_winner(self, painter):
        return super().square_winner(painter)

    def square_points(self, squares):
        return super().square_points(squares)

    def neighbors(self, cell):
        return super().neighbors(cell)

    def points_given(self, touching):
        return super().points_given(touching)

    def is_square(self, colors):
        return super().is_square(colors)

    def full_grid_winner(self, points):
        return super().full_grid_winner(points)


class SameSmolBatl(smolbatl.Rules):
    def allows(self, state, action):
        return super().allows(state, action)

    def damage_taken(self, player, boards, leader):
        return super().damage_taken(player, boards, leader)

    def next_leader(self, leader, life):
        return super().next_leader(leader, life)

    def round_limit_winner(self, life):
        return super().round_limit_winner(life)

    def may_promote(self, die):
        return super().may_promote(die)

    def promoted(self, die):
        return super().promoted(die)

    def may_trade(self, die):
        return super().may_trade(die)

    def attack(self, field, attacking, defending):
        return super().attack(field, attacking, defending)

    def tokens_that_count(self, dice, tokens):
        return super().tokens_that_count(dice, tokens)

    def damage(self, dice, tokens, defense):
        return super().damage(dice, tokens, defense)

    def life_after_battle(self, life, damage, dice):
        return super().life_after_battle(life, damage, dice)

    def double_knockout_winner(self, life, leader):
        return super().double_knockout_winner(life, leader)


def house(game, **rulings):
    return type("House", (game.Rules,), rulings)


def name_of(rules):
    return type(rules).__name__


class Poison(smolbatl.Rules):
    """While a player has the poison die on their board, the opponent takes 2 more damage."""

    def damage_taken(self, player, boards, leader):
        fields = boards[player.opponent].values()
        poisoned = any(die.name == "poison" for pieces in fields for die in pieces.dice)
        return super().damage_taken(player, boards, leader) + 2 * poisoned


POISONED = Poison(special_dice=((smolbatl.SpecialDie("poison", "x x x x x s"),), ()))
DUD = smolbatl.Rules(special_dice=((), (smolbatl.SpecialDie("dud", "x x x x x s"),)))
