"""Ten house rules, model-written to mislead the bots. They are never used in training or tuning.

Under each, a habit that is good under the standard rules is bad, or the aim of the game changes.
"""

from boardrules import Player, smalte, smolbatl
from boardrules.smalte import Cell
from boardrules.smolbatl import Field, SpecialDie

_FRONT = (Field.SWORD, Field.ARROW)


def _higher(scores):
    """Return the player with the higher score, or p2 if the scores are equal."""
    return Player.P1 if scores[Player.P1] > scores[Player.P2] else Player.P2


class TwoTone(smalte.Rules):
    """A square is a block of exactly two colors."""

    def is_square(self, colors):
        return len(set(colors)) == 2


class Loners(smalte.Rules):
    """Only squares of one color win, and a cell gives a point unless it touches its own color."""

    def is_square(self, colors):
        return len(set(colors)) == 1

    def points_given(self, touching):
        return 0 if touching else 1


class Diamonds(smalte.Rules):
    """A square is made of the four cells around a cell, and not of a two by two block."""

    def blocks(self):
        for row in range(1, self.rows - 1):
            for column in range(1, self.columns - 1):
                yield self.neighbors(Cell(row, column))


class NearestToThree(smalte.Rules):
    """Squares do nothing, and the score nearer to 3 wins the full grid, with ties going to p2."""

    def square_winner(self, painter):
        return None

    def full_grid_winner(self, points):
        return _higher([-abs(score - 3) for score in points])


class _Timed(smolbatl.Rules):
    """At the round limit more life wins, with ties going to p2, so stalled games are decided."""

    def round_limit_winner(self, life):
        return _higher(life)


class Overreach(_Timed):
    """An attack that would deal more than 2 damage deals it to the attacker instead."""

    def damage_taken(self, player, boards, leader):
        mine, theirs = boards[player], boards[player.opponent]
        total = 0
        for field, facing in _FRONT, _FRONT[::-1]:
            incoming = self.attack(field, theirs[field], mine[facing])
            outgoing = self.attack(field, mine[field], theirs[facing])
            total += incoming if incoming <= 2 else 0
            total += outgoing if outgoing > 2 else 0
        return total


class Martyrs(smolbatl.Rules):
    """A knockout still loses, but at the round limit less life wins, with ties going to p2."""

    def round_limit_winner(self, life):
        return _higher([-left for left in life])


class Riposte(_Timed):
    """Attacks deal half damage, rounded down, and spare defense strikes back in full."""

    def damage_taken(self, player, boards, leader):
        mine, theirs = boards[player], boards[player.opponent]
        swords = mine[Field.SWORD].swords + mine[Field.SWORD].red_tokens
        arrows = mine[Field.ARROW].arrows + mine[Field.ARROW].green_tokens
        parries = theirs[Field.ARROW].swords + theirs[Field.ARROW].red_tokens
        shields = theirs[Field.SWORD].arrows + theirs[Field.SWORD].green_tokens
        spare = max(0, parries - swords) + max(0, shields - arrows)
        return super().damage_taken(player, boards, leader) // 2 + spare


class Feints(_Timed):
    """Each cross in a front field attacks with 1, and the symbols on the dice only block."""

    def attack(self, field, attacking, defending):
        crosses = sum(die.is_cross for die in attacking.dice)
        if field == Field.SWORD:
            tokens, defense = attacking.red_tokens, defending.swords + defending.red_tokens
        else:
            tokens, defense = attacking.green_tokens, defending.arrows + defending.green_tokens
        return self.damage(crosses, tokens, defense)


class BloodPacts(_Timed):
    """Any symbol can be traded, but each token in a front field costs 2 life in every battle."""

    def may_trade(self, die):
        return not die.is_cross

    def damage_taken(self, player, boards, leader):
        tokens = sum(len(boards[player][field].tokens) for field in _FRONT)
        return super().damage_taken(player, boards, leader) + 2 * tokens


class PowderKegs(_Timed):
    """Each symbol on a die named keg costs its owner 2 life in a front field, or else heals 1."""

    def life_after_battle(self, life, damage, dice):
        sword, arrow, training = (
            sum(die.swords + die.arrows for die in field if die.name == "keg") for field in dice
        )
        return min(self.life, life - damage - 2 * (sword + arrow) + training)


_KEG = SpecialDie("keg", "x s a sa ss aa")

MISLEADING = (
    TwoTone(),
    Loners(rows=4, columns=6, tie="first_wins"),
    Diamonds(),
    NearestToThree(rows=4, columns=5, colors=5),
    Overreach(round_limit=25),
    Martyrs(round_limit=10),
    Riposte(round_limit=25),
    Feints(round_limit=25),
    BloodPacts(round_limit=25),
    PowderKegs(life=15, special_dice=((_KEG,), (_KEG,)), round_limit=25),
)
