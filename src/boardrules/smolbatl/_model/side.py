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
        sword = self.sword.with_die(die) if target is SWORD else self.sword
        arrow = self.arrow.with_die(die) if target is ARROW else self.arrow
        training = self.training.with_die(die) if target is TRAINING else self.training
        return _side(self.player, sword, arrow, training, _supply_without(self.supply, die.name))

    def move_die(self, die: Die, source: Field, target: Field, showing: Die) -> "Side":
        sword = self.sword.without_die(die) if source is SWORD else self.sword
        arrow = self.arrow.without_die(die) if source is ARROW else self.arrow
        training = self.training.without_die(die) if source is TRAINING else self.training
        sword = sword.with_die(showing) if target is SWORD else sword
        arrow = arrow.with_die(showing) if target is ARROW else arrow
        training = training.with_die(showing) if target is TRAINING else training
        return _side(self.player, sword, arrow, training, self.supply)

    def replace_dice(self, fields: tuple[Field, ...], dice: Mapping[Field, Dice]) -> "Side":
        """Give each of these fields other dice in place of its own."""
        sword = self.sword.with_dice(dice[SWORD]) if SWORD in fields else self.sword
        arrow = self.arrow.with_dice(dice[ARROW]) if ARROW in fields else self.arrow
        training = self.training.with_dice(dice[TRAINING]) if TRAINING in fields else self.training
        return _side(self.player, sword, arrow, training, self.supply)

    def remove_die(self, die: Die, source: Field) -> "Side":
        return self._with_pile(source, self[source].without_die(die))

    def add_token(self, color: Color, target: Field) -> "Side":
        old = self[target]
        return self._with_pile(target, pile_of(old.dice, plus(old.tokens, color)))

    def add_to_supply(self, name: str) -> "Side":
        return _side(self.player, self.sword, self.arrow, self.training, plus(self.supply, name))

    def _with_pile(self, field: Field, pile: Pile) -> "Side":
        piles = {SWORD: self.sword, ARROW: self.arrow, TRAINING: self.training, field: pile}
        return _side(self.player, piles[SWORD], piles[ARROW], piles[TRAINING], self.supply)


_blank = thawed(Side)
_supply_without = lru_cache(maxsize=4096)(minus)


def _side(
    player: Player, sword: Pile, arrow: Pile, training: Pile, supply: tuple[str, ...]
) -> Side:
    """Do as ``Side`` does, in half the time."""
    side: Side = (blank := _blank())
    blank.player, blank.supply = player, supply
    blank.sword, blank.arrow, blank.training = sword, arrow, training
    blank.__class__ = Side
    return side
