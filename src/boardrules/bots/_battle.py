"""What the bots expect of a Smol Batl battle, and of a roll, under the rules in force."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from math import prod
from random import Random

from boardrules._core.player import OPPONENT, PLAYERS, Player, replaced
from boardrules._core.rules import house_rule
from boardrules._core.speed import Cache, Memo
from boardrules.smolbatl._odds import SIDES, Ways, every_die, symbols_of, throws_of
from boardrules.smolbatl._pieces import (
    ARROW,
    FIELDS,
    SWORD,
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


def even_throws(rules: Rules, dice: Dice, rng: Random) -> list[Dice]:
    """Sample some throws of one field, in which each die shows each side equally often."""
    faces, times = faces_of(rules), _SAMPLES // SIDES
    shown = [sorted(faces[die.name] * times, key=lambda _: rng.random()) for die in dice]
    return [tuple(sorted([sides[n] for sides in shown])) for n in range(_SAMPLES)]


class MeanBattle:
    """The life that a battle costs on average under one set of rules. Every bot asks this.

    It is exact for the four attacks. What a house rule on the whole battle adds is sampled, since
    two boards have too many results to list. The samples are fixed, so luck favors no action.
    """

    def __init__(self, rules: Rules) -> None:
        self._rules, self._sees_dice = rules, bool(house_rule(rules, "attack"))
        self._sees_life = bool(house_rule(rules, "life_after_battle"))
        self._sees_boards = self._sees_life or bool(house_rule(rules, "damage_taken"))
        self._attacks = Cache[object, float]()
        self._extras = Cache[object, tuple[float, float]]()
        self._alike: dict[object, Pieces] = {}
        self._results = Memo[tuple[Field, Pieces], Ways[Pieces]](lambda key: self._roll(*key))
        self._against = Memo[tuple[Field, Pieces, Pieces, bool], float](
            lambda key: self._mean(*key)
        )
        self._samples = Memo[tuple[Player, Field, Pieces], list[Pieces]](lambda k: self._draw(*k))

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
        if not self._sees_boards:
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

    def _draw(self, player: Player, field: Field, pieces: Pieces) -> list[Pieces]:
        throws = even_throws(self._rules, pieces.dice, Random(f"{player} {field}"))
        return [pieces_of(dice, pieces.tokens) for dice in throws]

    def _extra(
        self, table: Table, rolled: Sequence[Collection[Field]], leaders: Sequence[Player]
    ) -> tuple[float, float]:
        """Average how far p1's and p2's losses are from the sum of the attacks on them."""
        rules, life = self._rules, table.round.life
        fields = [
            (side.player, field, pieces, field in rolled[side.player] and bool(pieces.dice))
            for side in table.sides
            for field, pieces in side.board.items()
        ]
        seen = [
            (pieces._names if rolls else pieces._text, pieces.tokens)
            for *_, pieces, rolls in fields
        ]
        key = *seen, leaders, self._sees_life and life
        found = self._extras.get(key)
        if found is None:
            count = _SAMPLES if any(rolls for *_, rolls in fields) else len(leaders)
            samples = [
                self._samples[player, field, _blank(pieces)] if rolls else [pieces] * count
                for player, field, pieces, rolls in fields
            ]
            totals = [0, 0]
            for n, six in enumerate(zip(*samples, strict=True)):
                boards = tuple(dict(zip(FIELDS, own, strict=True)) for own in (six[:3], six[3:]))
                leader = leaders[n % len(leaders)]
                for p in PLAYERS:
                    dice = tuple([pieces.dice for pieces in boards[p].values()])
                    left = rules.life_after_battle(
                        life[p], rules.damage_taken(p, boards, leader), dice
                    )
                    totals[p] += life[p] - left - Rules.damage_taken(rules, p, boards, leader)
            found = self._extras.keep(key, (totals[0] / count, totals[1] / count))
        return found


def _blank(pieces: Pieces) -> Pieces:
    """Before a roll, it does not matter what the dice show."""
    return pieces_of(tuple([crossed(die.name) for die in pieces.dice]), pieces.tokens)


mean_battle = lru_cache(maxsize=8)(MeanBattle)
