"""Rules drawn at random, so that one network can learn every built-in option."""

from random import Random
from typing import Any

import boardrules.smalte as smalte
import boardrules.smolbatl as smolbatl
from boardrules._core import AnyGame, RulesOfGame

_DEFAULT_SHARE = 0.25
_SWAPPED = str.maketrans("sa", "as")
_Options = dict[str, Any]  # Any: each option has its own type.


def drawn_rules(game: AnyGame, rng: Random) -> RulesOfGame:
    """Return the default rules one time in four, and otherwise change any options together."""
    if rng.random() < _DEFAULT_SHARE:
        return game.Rules()
    share = rng.choice((0.15, 0.35, 0.5))
    readings: _Options = {
        option.name: rng.choice(option.values[1:])
        for option in game.OPTIONS
        if option.is_reading and rng.random() < share
    }
    if game is smalte:
        return smalte.Rules(**readings, **_grid(rng))
    return smolbatl.Rules(**readings, **_pieces(rng))


def is_held_out(rows: int, columns: int, colors: int) -> bool:
    """Smalte has few sizes, so training leaves out a fifth of them for the benchmark to test."""
    return (rows + 2 * columns + 3 * colors) % 5 == 0


def _grid(rng: Random) -> _Options:
    while True:
        if rng.random() < 0.2:
            rows, columns, colors = rng.randint(2, 8), rng.randint(2, 8), rng.randint(2, 9)
        else:
            rows, columns, colors = (rng.randint(4, 7) for _ in range(3))
        if not is_held_out(rows, columns, colors):
            return {"rows": rows, "columns": columns, "colors": colors}


def _pieces(rng: Random) -> _Options:
    options: _Options = {}
    if rng.random() < 0.6:
        options["life"] = rng.randint(8, 32)
    if rng.random() < 0.6:
        red = _faces("s", "a", rng)
        mirrored = " ".join(face[::-1] for face in red.translate(_SWAPPED).split())
        green = rng.choice((mirrored, _faces("a", "s", rng)))
        options |= {"red_faces": red, "green_faces": green}
    if rng.random() < 0.55:
        options["special_dice"] = [
            [_special_die(f"{player}-{n}", rng) for n in range(rng.randint(0, 2))]
            for player in ("p1", "p2")
        ]
    if rng.random() < 0.15:
        options |= {"slots": rng.randint(2, 8), "tokens": rng.randint(0, 8)}
        options |= {"red_dice": rng.randint(1, 6), "green_dice": rng.randint(1, 6)}
    if rng.random() < 0.2:
        options["round_limit"] = rng.randint(1, rng.choice((4, 16)))
    return options


def _special_die(name: str, rng: Random) -> smolbatl.SpecialDie:
    symbols = rng.sample("sa", 2)
    return smolbatl.SpecialDie(name, _faces(symbols[0], symbols[1], rng, rng.choice((0, 0.3, 0.5))))


def _faces(usual: str, other: str, rng: Random, mixing: float | None = None) -> str:
    """Draw six faces. ``mixing`` is the chance that a symbol is the ``other`` one."""
    crosses = rng.choice((1, 2, 2, 3) if mixing is None else range(6))
    mixing = rng.choice((0, 0, 0, 0.25)) if mixing is None else mixing
    faces = (
        rng.choices((usual, other), (1 - mixing, mixing), k=size)
        for size in rng.choices((1, 2, 3), (12, 6, 1), k=6 - crosses)
    )
    return " ".join(["x"] * crosses + ["".join(sorted(face, reverse=True)) for face in faces])
