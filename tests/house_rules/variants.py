"""A house rule for each ruling that changes the course of a game."""

import attrs

from boardrules import Player, smalte, smolbatl
from boardrules.smolbatl import Field


class Misere(smalte.Rules):
    """Whoever completes a square loses."""

    def square_winner(self, painter):
        return painter.opponent


@attrs.frozen(kw_only=True)
class Scoring(smalte.Rules):
    """Each square earns its worth."""

    worth: int = 3

    def square_winner(self, painter):
        return None

    def square_points(self, squares):
        return self.worth * squares


class Lines(smalte.Rules):
    """A block is four cells in a line."""

    def blocks(self):
        return [
            [(row + n * down, column + n * right) for n in range(4)]
            for row in range(self.rows)
            for column in range(self.columns)
            for down, right in ((0, 1), (1, 0), (1, 1), (1, -1))
        ]


class FirstTwo(smalte.Rules):
    """Paint one of the first two empty cells."""

    def allows(self, state, action):
        rows = enumerate(state.grid)
        empty = [(r, c) for r, row in rows for c, color in enumerate(row) if color is None]
        return action.cell in empty[:2]


class NoTrades(smolbatl.Rules):
    """Nobody trades."""

    def allows(self, state, action):
        return not isinstance(action, smolbatl.Trade)


class NoArrows(smolbatl.Rules):
    """Nothing goes into an arrow field."""

    def allows(self, state, action):
        return isinstance(action, smolbatl.Assign) or getattr(action, "target", None) != Field.ARROW


class LeaderHits(smolbatl.Rules):
    """Only the leader deals damage."""

    def damage_taken(self, player, boards, leader):
        return 0 if player == leader else super().damage_taken(player, boards, leader)


class WeakerLeads(smolbatl.Rules):
    """Whoever has less life leads."""

    def next_leader(self, leader, life):
        return leader if life[leader] < life[leader.opponent] else leader.opponent


class MostLife(smolbatl.Rules):
    """Most life wins at the limit."""

    def round_limit_winner(self, life):
        return None if life[0] == life[1] else max(Player, key=life.__getitem__)
