"""Rules drawn at random, so that one network can learn all that the options allow, and more."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from random import Random
from typing import Any

import attrs

import boardrules.smalte as smalte
import boardrules.smolbatl as smolbatl
from boardrules._core.game import AnyGame, RulesOfGame
from boardrules._core.player import Player
from boardrules.smolbatl import Die, Field, Pieces

_DEFAULT_SHARE = 0.25
_LONGEST_GAME = 50
_SWAPPED = str.maketrans("sa", "as")

_Options = dict[str, Any]  # Any: each option has its own type.


@attrs.frozen(kw_only=True)
class _OtherSquares(smalte.Rules):
    """A square loses, or if it has a ``worth`` earns that many points."""

    worth: int = 0

    def square_winner(self, painter: Player) -> Player | None:
        return None if self.worth else painter.opponent

    def square_points(self, squares: int) -> int:
        return self.worth * squares


class _MostLife(smolbatl.Rules):
    def round_limit_winner(self, life: tuple[int, int]) -> Player | None:
        return None if life[0] == life[1] else max(Player, key=life.__getitem__)


class _Piercing(smolbatl.Rules):
    """What a special die shows in a front field cannot be blocked."""

    def attack(self, field: Field, attacking: Pieces, defending: Pieces) -> int:
        common = Pieces(tuple([d for d in attacking.dice if not d.is_special]), attacking.tokens)
        sure = attacking.swords + attacking.arrows - common.swords - common.arrows
        return sure + super().attack(field, common, defending)


@attrs.frozen(kw_only=True)
class _Auras(smolbatl.Rules):
    """Each special die on a board wounds the opponent, or with a ``power`` below 0 heals."""

    power: int = 1

    def damage_taken(
        self, player: Player, boards: Sequence[Mapping[Field, Pieces]], leader: Player
    ) -> int:
        dice = [die for pieces in boards[player.opponent].values() for die in pieces.dice]
        wounds = max(0, self.power) * sum([die.is_special for die in dice])
        return super().damage_taken(player, boards, leader) + wounds

    def life_after_battle(self, life: int, damage: int, dice: tuple[tuple[Die, ...], ...]) -> int:
        healing = max(0, -self.power) * sum([die.is_special for field in dice for die in field])
        return min(self.life, life - damage + healing)


def drawn_rules(game: AnyGame, rng: Random) -> RulesOfGame:
    """Return the default rules one time in four, and otherwise change any options together."""
    if rng.random() < _DEFAULT_SHARE:
        return game.Rules()
    share = rng.choice((0.1, 0.3, 0.5))
    readings: _Options = {
        option.name: rng.choice(option.values[1:])
        for option in game.OPTIONS
        if option.is_reading and rng.random() < share
    }
    return (_smalte if game is smalte else _smolbatl)(readings, rng)


def is_held_out(rows: int, columns: int, colors: int) -> bool:
    """Smalte has few sizes, so training leaves out a fifth of them for the benchmark to test."""
    return (rows + 2 * columns + 3 * colors) % 5 == 0


def _smalte(options: _Options, rng: Random) -> smalte.Rules:
    least, most = rng.choice(((4, 7), (4, 7), (2, 7), (2, 12)))
    rows, columns, colors = rng.randint(least, most), rng.randint(least, most), rng.randint(2, 9)
    if is_held_out(rows, columns, colors):
        return _smalte(options, rng)
    options |= {"rows": rows, "columns": columns, "colors": colors}
    if rng.random() < 0.4 and rows * columns <= 49:
        return _OtherSquares(worth=rng.choice((0, 0, 0, 1, 2, 3, 5)), **options)
    return smalte.Rules(**options)


def _smolbatl(options: _Options, rng: Random) -> smolbatl.Rules:
    heaviest = rng.choice((2, 2, 2, 3, 3, 4, 6))
    if rng.random() < 0.7:
        options["life"] = round(rng.choice((rng.uniform(8, 32), 100 ** rng.uniform(0.2, 1))))
    if rng.random() < 0.7:
        red = _faces("sa", heaviest, rng)
        mirrored = " ".join(face[::-1] for face in red.translate(_SWAPPED).split())
        green = rng.choice((mirrored, _faces("as", heaviest, rng), _faces("as", 2, rng)))
        options |= {"red_faces": red, "green_faces": green}
    if rng.random() < 0.3:
        options |= {"slots": rng.choice((1, 2, 2, 3, 3, 4, 5, 8, 12)), "tokens": rng.randint(0, 8)}
        red_dice = rng.randint(0, 8)
        options |= {"red_dice": red_dice, "green_dice": rng.randint(not red_dice, 8)}
    is_short = rng.random() < 0.2
    options["round_limit"] = rng.randint(1, rng.choice((4, 16))) if is_short else _LONGEST_GAME
    kind: Callable[..., smolbatl.Rules] = (
        _MostLife if is_short and rng.random() < 0.4 else smolbatl.Rules
    )
    if rng.random() < 0.55:
        options["special_dice"] = [
            [
                smolbatl.SpecialDie(
                    f"{player}-{n}", _faces(rng.choice(("sa", "as")), heaviest, rng, 0.5)
                )
                for n in range(rng.randint(0, 2))
            ]
            for player in Player
        ]
        if rng.random() < 0.3:
            kind = rng.choice((_Piercing, partial(_Auras, power=rng.choice((-1, 1, 1, 2, 3)))))
    return kind(**options)


def _faces(symbols: str, heaviest: int, rng: Random, mixing: float = 0.25) -> str:
    """Draw six faces. On some dice, a symbol is the second one with the chance ``mixing``."""
    crosses, mixing = rng.choice((0, 1, 1, 2, 2, 2, 3, 4, 5)), rng.choice((0, 0, mixing))
    sizes = rng.choices(range(1, heaviest + 1), (3, 1) if heaviest == 2 else None, k=6 - crosses)
    faces = (rng.choices(symbols, (1 - mixing, mixing), k=size) for size in sizes)
    return " ".join(["x"] * crosses + ["".join(sorted(face, reverse=True)) for face in faces])
