"""Eight house rules to play or to copy. They are our own inventions, and not the games' makers'."""

from collections.abc import Iterator, Mapping, Sequence

import attrs

from boardrules import Player, smalte, smolbatl
from boardrules.smalte import Cell
from boardrules.smolbatl import Field, Pieces


class SquareLoses(smalte.Rules):
    """Whoever completes a square loses."""

    def square_winner(self, painter: Player) -> Player:
        return painter.opponent


class SquaresScore(smalte.Rules):
    """Squares score, and play goes on until the grid is full."""

    def square_winner(self, painter: Player) -> Player | None:
        """A square does not end the game."""
        return None

    def square_points(self, squares: int) -> int:
        """You receive 3 points for each square that you complete."""
        return 3 * squares


class FourInALine(smalte.Rules):
    """A square's four cells lie in a row, a column or a diagonal, and not two by two."""

    def blocks(self) -> Iterator[tuple[Cell, ...]]:
        # The engine ignores the lines that run off the grid.
        for row in range(self.rows):
            for column in range(self.columns):
                for down, right in (0, 1), (1, 0), (1, 1), (1, -1):
                    yield tuple(Cell(row + n * down, column + n * right) for n in range(4))


class EdgesFirst(smalte.Rules):
    """Paint every cell on the edge of the grid before any cell in the middle."""

    def allows(self, state: smalte.State, action: smalte.Paint) -> bool:
        row, column = action.cell
        if row in (0, self.rows - 1) or column in (0, self.columns - 1):
            return True
        top, *between, bottom = state.grid
        sides = [color for line in between for color in (line[0], line[-1])]
        return None not in (*top, *bottom, *sides)


class LoserLeads(smolbatl.Rules):
    """The player with less life leads the next round. With equal life, the lead changes hands."""

    def next_leader(self, leader: Player, life: tuple[int, int]) -> Player:
        return leader if life[leader] < life[leader.opponent] else leader.opponent


class MostLifeWins(smolbatl.Rules):
    """At the round limit, the player with more life wins. With equal life, nobody does."""

    def round_limit_winner(self, life: tuple[int, int]) -> Player | None:
        if life[Player.P1] == life[Player.P2]:
            return None
        return max(Player, key=lambda player: life[player])


@attrs.frozen(kw_only=True)
class Capped(smolbatl.Rules):
    """No attack deals more damage than the cap.

    :param cap: The most damage that one attack can deal.
    """

    cap: int = attrs.field(default=5, validator=attrs.validators.ge(1))

    def damage(self, dice: int, tokens: int, defense: int) -> int:
        return min(self.cap, super().damage(dice, tokens, defense))


class PooledDefense(smolbatl.Rules):
    """Your two front fields attack as one, and any defender blocks a sword or an arrow alike."""

    def damage_taken(
        self, player: Player, boards: Sequence[Mapping[Field, Pieces]], leader: Player
    ) -> int:
        mine, theirs = boards[player], boards[player.opponent]
        dice = theirs[Field.SWORD].swords + theirs[Field.ARROW].arrows
        tokens = theirs[Field.SWORD].red_tokens + theirs[Field.ARROW].green_tokens
        defense = mine[Field.SWORD].arrows + mine[Field.SWORD].green_tokens
        defense += mine[Field.ARROW].swords + mine[Field.ARROW].red_tokens
        return self.damage(dice, tokens, defense)
