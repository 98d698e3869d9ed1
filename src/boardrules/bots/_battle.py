"""What the bots expect of a Smol Batl battle, and of a roll, under the rules in force."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import cycle, repeat
from math import prod
from operator import add
from random import Random

import attrs

from boardrules._core.player import OPPONENT, PLAYERS, Player, replaced
from boardrules._core.rules import house_rule
from boardrules._core.speed import Cache, Memo
from boardrules.smolbatl._odds import SIDES, Ways, every_die, symbols_of, throws_of
from boardrules.smolbatl._pieces import (
    ARROW,
    SWORD,
    TRAINING,
    Dice,
    Field,
    Pieces,
    crossed,
    pieces_of,
)
from boardrules.smolbatl._rules import Rules, faces_of, forces
from boardrules.smolbatl._state import Table

_MOST_APART = 250
_SAMPLES = 12
"""A multiple of 6, so that each die shows each side equally often."""


def even_throws(rules: Rules, dice: Dice, rng: Random, count: int = _SAMPLES) -> list[Dice]:
    """Sample some throws of one field, in which each die shows each side equally often."""
    faces, times = faces_of(rules), count // SIDES
    shown = [sorted(faces[die.name] * times, key=lambda _: rng.random()) for die in dice]
    return [tuple(sorted([sides[n] for sides in shown])) for n in range(count)]


class MeanBattle:
    """The life that a battle costs on average under one set of rules. Every bot asks this.

    It is exact for the four attacks. What a house rule on the whole battle adds is sampled, since
    two boards have too many results to list. The samples are fixed, so luck favors no action.
    """

    def __init__(self, rules: Rules) -> None:
        self._rules, self._sees_dice = rules, bool(house_rule(rules, "attack"))
        self._sees_life = bool(house_rule(rules, "life_after_battle"))
        self._sees_damage = bool(house_rule(rules, "damage_taken"))
        # A ruling on life sees one board, so fewer samples do.
        self._count = _SAMPLES if self._sees_damage else SIDES
        self._attacks = Cache[object, float]()
        self._extras = Cache[object, tuple[float, float]]()
        self._alike: dict[object, Pieces] = {}
        self._results = Memo[tuple[Field, Pieces], Ways[Pieces]](lambda key: self._roll(*key))
        self._against = Memo[tuple[Field, Pieces, Pieces, bool], float](
            lambda key: self._mean(*key)
        )
        self._piles = Cache[object, _Pile]()
        self._sampled = Memo[tuple[_Pile, _Pile], list[int]](lambda key: self._each_attack(*key))

    def losses(
        self,
        table: Table,
        player: Player,
        own_rolled: Collection[Field],
        other_rolled: Collection[Field],
        *,
        is_later: bool = False,
    ) -> tuple[float, float]:
        """Return the player's loss and the opponent's, once each has rolled those fields.

        Either player may lead a battle that ``is_later`` than this round's.
        """
        own, other = table.leader, table.follower
        if own.player is not player:
            own, other = other, own
        sword, arrow = SWORD in own_rolled, ARROW in own_rolled
        other_sword, other_arrow = SWORD in other_rolled, ARROW in other_rolled
        taken = self._attack(SWORD, other.sword, other_sword, own.arrow, arrow)
        taken += self._attack(ARROW, other.arrow, other_arrow, own.sword, sword)
        dealt = self._attack(SWORD, own.sword, sword, other.arrow, other_arrow)
        dealt += self._attack(ARROW, own.arrow, arrow, other.sword, other_sword)
        if not (self._sees_life or self._sees_damage):
            return taken, dealt
        rolled = replaced((other_rolled, other_rolled), player, own_rolled)
        extra = self._extra(table, rolled, PLAYERS if is_later else (table.leader.player,))
        return taken + extra[player], dealt + extra[OPPONENT[player]]

    def _attack(
        self, field: Field, attacking: Pieces, rolls: bool, defending: Pieces, other_rolls: bool
    ) -> float:
        key = (
            field,
            attacking._names if rolls else attacking._text,
            attacking.tokens,
            defending._names if other_rolls else defending._text,
            defending.tokens,
        )
        found = self._attacks.get(key)
        if found is None:
            facing = _blank(defending) if other_rolls else defending
            results = self._results[field, _blank(attacking)] if rolls else [(attacking, 1)]
            total = sum([n * self._against[field, r, facing, other_rolls] for r, n in results])
            found = self._attacks.keep(key, total / SIDES ** (rolls * len(attacking.dice)))
        return found

    def _mean(self, field: Field, attacking: Pieces, defending: Pieces, rolls: bool) -> float:
        results = self._results[field, defending] if rolls else [(defending, 1)]
        total = sum([n * self._rules.attack(field, attacking, result) for result, n in results])
        return float(total / SIDES ** (rolls * len(defending.dice)))

    def _roll(self, field: Field, pieces: Pieces) -> Ways[Pieces]:
        """A house rule may tell apart results of the same force, so a few of those stay apart."""
        sides = faces_of(self._rules)
        if self._sees_dice and prod(len({*sides[d.name]}) for d in pieces.dice) <= _MOST_APART:
            return throws_of(self._rules, pieces, every_die)
        throws = throws_of(self._rules, pieces, lambda dice: symbols_of(dice)[field is ARROW])
        if self._sees_dice:
            return throws
        # One result stands for all of its force, whatever dice rolled it, so that more sums recur.
        return [(self._alike.setdefault((field, forces(field, r, r)), r), n) for r, n in throws]

    def _extra(
        self, table: Table, rolled: Sequence[Collection[Field]], leaders: Sequence[Player]
    ) -> tuple[float, float]:
        """Average how far p1's and p2's losses are from the sum of the attacks on them."""
        life = table.round.life
        p1, p2 = (
            (
                self._pile(side.player, SWORD, side.sword, SWORD in fields),
                self._pile(side.player, ARROW, side.arrow, ARROW in fields),
                self._pile(side.player, TRAINING, side.training, TRAINING in fields),
            )
            for side, fields in zip(table.sides, rolled, strict=True)
        )
        key = p1, p2, leaders, self._sees_life and life
        found = self._extras.get(key)
        if found is None:
            boards = [*zip(*map(_boards, (p1, p2)), strict=True)] if self._sees_damage else ()
            first = self._extra_of(Player.P1, life[0], p1, p2, zip(boards, cycle(leaders)))
            second = self._extra_of(Player.P2, life[1], p2, p1, zip(boards, cycle(leaders)))
            found = self._extras.keep(key, (first, second))
        return found

    def _pile(self, player: Player, field: Field, pieces: Pieces, rolls: bool) -> "_Pile":
        key = player, field, pieces._names if rolls else pieces._text, pieces.tokens
        if (pile := self._piles.get(key)) is None:
            throws = [pieces.dice] * self._count
            if rolls:
                dice, rng = _blank(pieces).dice, Random(f"{player} {field}")
                throws = even_throws(self._rules, dice, rng, self._count)
            pile = _Pile(field, throws, [pieces_of(dice, pieces.tokens) for dice in throws])
            self._piles.keep(key, pile)
        return pile

    def _each_attack(self, attacking: "_Pile", defending: "_Pile") -> list[int]:
        pairs = zip(attacking.samples, defending.samples, strict=True)
        return [self._rules.attack(attacking.field, *pair) for pair in pairs]

    def _extra_of(
        self,
        player: Player,
        life: int,
        own: Sequence["_Pile"],
        other: Sequence["_Pile"],
        battles: Iterable[tuple[Sequence[Mapping[Field, Pieces]], Player]],
    ) -> float:
        rules, sampled = self._rules, self._sampled
        losses = attacks = [*map(add, sampled[other[0], own[1]], sampled[other[1], own[0]])]
        if self._sees_damage:
            losses = [rules.damage_taken(player, boards, leader) for boards, leader in battles]
        if self._sees_life:
            dice = zip(own[0].dice, own[1].dice, own[2].dice, strict=True)
            losses = [life - n for n in map(rules.life_after_battle, repeat(life), losses, dice)]
        return (sum(losses) - sum(attacks)) / self._count


@attrs.frozen(eq=False)
class _Pile:
    """One field in each sampled battle. It is its own key, which is quick to look up."""

    field: Field
    dice: Sequence[Dice]
    samples: Sequence[Pieces]


def _boards(piles: Sequence[_Pile]) -> list[dict[Field, Pieces]]:
    fields = zip(piles[0].samples, piles[1].samples, piles[2].samples, strict=True)
    return [{SWORD: sword, ARROW: arrow, TRAINING: training} for sword, arrow, training in fields]


def _blank(pieces: Pieces) -> Pieces:
    """Before a roll, it does not matter what the dice show."""
    return pieces_of(tuple([crossed(die.name) for die in pieces.dice]), pieces.tokens)


mean_battle = lru_cache(maxsize=8)(MeanBattle)
