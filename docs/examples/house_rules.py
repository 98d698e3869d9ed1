"""Five house rules. They and their dice are our own inventions, and not the games' makers'."""

from boardrules import smalte, smolbatl
from boardrules.smalte import Cell
from boardrules.smolbatl import Die, Field, Pieces, SpecialDie

SNIPER = SpecialDie("sniper", "x x a a a aa")
HEALER = SpecialDie("healer", "x x x s a sa")


class Diagonals(smalte.Rules):
    """Corners touch too."""

    def neighbors(self, cell: Cell) -> tuple[Cell, ...]:
        around = [(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c]
        return tuple(Cell(cell.row + r, cell.column + c) for r, c in around)


class ThreeOfAColor(smalte.Rules):
    """A full block also wins with three of one color."""

    def is_square(self, colors: tuple[int, int, int, int]) -> bool:
        return super().is_square(colors) or max(map(colors.count, colors)) == 3


class HardPromotion(smolbatl.Rules):
    """Only a double is promoted."""

    def may_promote(self, die: Die) -> bool:
        return super().may_promote(die) and die.is_double


class Snipers(smolbatl.Rules):
    """The arrows of a die named sniper cannot be blocked."""

    def attack(self, field: Field, attacking: Pieces, defending: Pieces) -> int:
        if field != Field.ARROW:
            return super().attack(field, attacking, defending)
        sure = sum(die.arrows for die in attacking.dice if die.name == "sniper")
        others = tuple(die for die in attacking.dice if die.name != "sniper")
        return sure + super().attack(field, Pieces(others, attacking.tokens), defending)


class Healers(smolbatl.Rules):
    """In each battle a die named healer restores a life for each symbol, up to the start's."""

    def life_after_battle(self, life: int, damage: int, dice: tuple[tuple[Die, ...], ...]) -> int:
        healers = [die for field in dice for die in field if die.name == "healer"]
        healed = sum(die.swords + die.arrows for die in healers)
        return min(self.life, super().life_after_battle(life, damage, dice) + healed)
