"""One player's board and supply."""

from collections.abc import Mapping
from functools import lru_cache

import attrs

from boardrules._core import Player, thawed
from boardrules.smolbatl._model.pieces import (
    ARROW,
    SWORD,
    TRAINING,
    Color,
    Dice,
    Die,
    Field,
    Pieces,
)
from boardrules.smolbatl._model.pile import Pile, minus, pile_of, plus


@attrs.frozen(weakref_slot=False)
class Side:
    """``side[field]`` is what lies in a field. Methods return a changed copy, and check no rule."""

    player: Player
    sword: Pile
    arrow: Pile
    training: Pile
    supply: tuple[str, ...]

    def __getitem__(self, field: Field) -> Pile:
        return self.sword if field is SWORD else self.arrow if field is ARROW else self.training

    @property
    def dice(self) -> tuple[Dice, Dice, Dice]:
        return self.sword.dice, self.arrow.dice, self.training.dice

    def board(self) -> dict[Field, Pieces]:
        """Return what lies in each field, as a ruling sees it."""
        return {SWORD: self.sword.pieces, ARROW: self.arrow.pieces, TRAINING: self.training.pieces}

    def has_dice(self) -> bool:
        return bool(self.supply or self.sword.dice or self.arrow.dice or self.training.dice)

    def tokens_on_board(self, color: Color) -> int:
        return (self.sword.tokens + self.arrow.tokens + self.training.tokens).count(color)

    def place_die(self, die: Die, target: Field) -> "Side":
        """Take a die from the supply."""
        return self._but(target, self[target].with_die(die), _supply_without(self.supply, die.name))

    def move_die(self, die: Die, source: Field, target: Field, showing: Die) -> "Side":
        left, joined = self[source].without_die(die), self[target].with_die(showing)
        return self._but(target, joined, self.supply, source, left)

    def remove_die(self, die: Die, source: Field) -> "Side":
        return self._but(source, self[source].without_die(die), self.supply)

    def add_token(self, color: Color, target: Field) -> "Side":
        old = self[target]
        return self._but(target, pile_of(old.dice, plus(old.tokens, color)), self.supply)

    def add_to_supply(self, name: str) -> "Side":
        return Side(self.player, self.sword, self.arrow, self.training, plus(self.supply, name))

    def replace_dice(self, fields: tuple[Field, ...], dice: Mapping[Field, Dice]) -> "Side":
        """Give each of two fields these dice in place of its own."""
        a, b = fields
        return self._but(a, self[a].with_dice(dice[a]), self.supply, b, self[b].with_dice(dice[b]))

    def _but(
        self,
        a: Field,
        in_a: Pile,
        supply: tuple[str, ...],
        b: Field | None = None,
        in_b: Pile | None = None,
    ) -> "Side":
        """Change the supply and one or two piles, several times as fast as ``attrs.evolve``."""
        side: Side = (blank := _blank())
        blank.player = self.player
        blank.sword = in_a if a is SWORD else in_b if b is SWORD else self.sword
        blank.arrow = in_a if a is ARROW else in_b if b is ARROW else self.arrow
        blank.training = in_a if a is TRAINING else in_b if b is TRAINING else self.training
        blank.supply = supply
        blank.__class__ = Side
        return side


_blank = thawed(Side)
_supply_without = lru_cache(maxsize=4096)(minus)
