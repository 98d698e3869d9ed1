"""Twenty house rules, model-written to mislead the bots. None is used in training.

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


class MakerBreaker(smalte.Rules):
    """A square is four consecutive colors and always wins for p1, but p2 wins a full grid."""

    def is_square(self, colors):
        return len(set(colors)) == 4 and max(colors) - min(colors) == 3

    def square_winner(self, painter):
        return Player.P1

    def full_grid_winner(self, points):
        return Player.P2


class _FullGrid(smalte.Rules):
    """A square does not end the game, and the higher score wins, with ties going to p2."""

    def square_winner(self, painter):
        return None

    def full_grid_winner(self, points):
        return _higher(points)


class Golf(_FullGrid):
    """A square only gives its painter 2 points, and the lower score wins, with ties going to p2."""

    def square_points(self, squares):
        return 2 * squares

    def full_grid_winner(self, points):
        return _higher([-score for score in points])


class LongShadows(_FullGrid):
    """Squares do nothing, and a cell touches its whole row and column, except the cells by it."""

    def neighbors(self, cell):
        across = [Cell(cell.row, n) for n in range(self.columns) if abs(n - cell.column) > 1]
        down = [Cell(n, cell.column) for n in range(self.rows) if abs(n - cell.row) > 1]
        return (*across, *down)


class PhotoFinish(_FullGrid):
    """A square only scores 1 point, and the higher score wins, unless it leads by more than 3."""

    def square_points(self, squares):
        return squares

    def full_grid_winner(self, points):
        ahead = _higher(points)
        return ahead if points[ahead] - points[ahead.opponent] <= 3 else ahead.opponent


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


class Turncoats(_Timed):
    """Defenders do not block, and each one adds 2 damage to any attack that it faces."""

    def damage(self, dice, tokens, defense):
        strength = super().damage(dice, tokens, 0)
        return strength + 2 * defense if strength else 0


class ExactChange(_Timed):
    """A knockout needs exactly 0 life, and a player who would fall below 0 returns to full life."""

    def life_after_battle(self, life, damage, dice):
        return self.life if damage > life else life - damage


class Sappers(_Timed):
    """Symbols in the training field deal damage that nothing blocks, and each attack at most 1."""

    def damage(self, dice, tokens, defense):
        return min(1, super().damage(dice, tokens, defense))

    def damage_taken(self, player, boards, leader):
        sappers = boards[player.opponent][Field.TRAINING]
        return super().damage_taken(player, boards, leader) + sappers.swords + sappers.arrows


class OddWounds(_Timed):
    """An odd total of damage in a battle counts double, but an even total heals that much life."""

    def life_after_battle(self, life, damage, dice):
        return life - 2 * damage if damage % 2 else min(self.life, life + damage)


class Pincers(_Timed):
    """You deal 4 times the damage of your weaker attack, minus the gap to your stronger one."""

    def damage_taken(self, player, boards, leader):
        mine, theirs = boards[player], boards[player.opponent]
        weaker, stronger = sorted(
            self.attack(field, theirs[field], mine[facing])
            for field, facing in (_FRONT, _FRONT[::-1])
        )
        return max(0, 4 * weaker - (stronger - weaker))


class Siege(smolbatl.Rules):
    """Only p2 takes damage, from the attacks of both players, and p2 wins at the round limit."""

    def damage_taken(self, player, boards, leader):
        if player == Player.P1:
            return 0
        own_attacks = super().damage_taken(player.opponent, boards, leader)
        return super().damage_taken(player, boards, leader) + own_attacks

    def round_limit_winner(self, life):
        return Player.P2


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
    MakerBreaker(),
    Golf(),
    LongShadows(cluster_points="per_neighbor"),
    PhotoFinish(),
    Turncoats(round_limit=25),
    ExactChange(round_limit=30),
    Sappers(round_limit=25),
    OddWounds(round_limit=25),
    Pincers(round_limit=30),
    Siege(round_limit=10),
)
