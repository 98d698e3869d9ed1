"""A Smol Batl table as saved bots of formats 1 and 2 see it."""

from collections.abc import Sequence
from functools import lru_cache

from boardrules._core.options import values_of
from boardrules.bots._features_smolbatl import USUAL_SYMBOLS, Describer, moment_of, sides_of
from boardrules.bots._network import Features, Inputs, flags, signed_steps, steps
from boardrules.smolbatl import Color, Field, Pieces, Rules, State

_LIFE_STEPS = 20
_LAST_ROUNDS = 3


def in_format_1(state: State) -> Inputs:
    """Such a bot knows each die by its name."""
    (own, other), rules, life = sides_of(state), state.rules, state.life
    facts = [moment_of(state)]
    for whose, side in ("own", own), ("other", other):
        rolling = state.picked if state.is_chance and side is own else ()
        facts += (_life, whose, life[side.player], rules.life), (_supply, whose, side.supply)
        facts += ((_field, whose, field, side[field], field in rolling) for field in Field)
    if rules.round_limit and rules.round_limit - state.round < _LAST_ROUNDS:
        facts.append((flags, f"rounds left={rules.round_limit - state.round}"))
    return Inputs(own.player, facts)


def _life(whose: str, life: int, start: int) -> Features:
    """The last points of life count one by one, and those above share the other steps."""
    half = _LIFE_STEPS // 2
    left = min(life, half) + max(0, life - half) * half // max(half, start - half)
    return steps(f"{whose} lost", _LIFE_STEPS - left, _LIFE_STEPS)


def _supply(whose: str, names: tuple[str, ...]) -> Features:
    features = {} if names else flags(f"{whose} supply empty")
    for name in names:
        features |= steps(f"{whose} supply {name}", names.count(name), 4)
    return features


def _field(whose: str, field: Field, pieces: Pieces, is_rolling: bool) -> Features:
    features: Features = {}
    for color in Color:
        features |= steps(f"{whose} {field} +{color}", pieces.tokens.count(color), 6)
    for name in dict.fromkeys(die.name for die in pieces.dice):
        like = [die for die in pieces.dice if die.name == name]
        counts = {"dice": len(like)}
        if is_rolling:
            counts["rolling"] = len(like)
        elif field is Field.TRAINING:
            counts["showing"] = sum(not die.is_cross for die in like)
            counts["doubles"] = sum(die.is_double for die in like)
        else:
            counts["swords"] = sum(die.swords for die in like)
            counts["arrows"] = sum(die.arrows for die in like)
        for what, count in counts.items():
            features |= steps(f"{whose} {field} {name} {what}", count, 12)
    return features


class _Format2(Describer):
    """A die counts as the default die that it is more like, with how far it differs from that."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.limit_decides = self.counts_lead = False
        self._reds = {name for name, kind in self.kinds.items() if kind.red >= kind.green}

    def _unit(self, rules: Rules) -> float:
        return 1

    def _readings(self) -> dict[str, object]:
        return values_of(self.rules)

    def options(self) -> Features:
        odd = (color for color in Color if (color in self._reds) != (color is Color.RED))
        return super().options() | flags(*(f"{color} rolls unlike its name" for color in odd))

    def _amounts(self, names: Sequence[str]) -> tuple[float, float]:
        red = sum([name in self._reds for name in names])
        return red, len(names) - red

    def _unusual(self, place: str, names: Sequence[str]) -> Features:
        features: Features = {}
        step = 1 if place in tuple(Color) else 2
        amounts = super()._amounts(names), self._amounts(names)
        for symbol, true, counted in zip(("swords", "arrows"), *amounts, strict=True):
            more = USUAL_SYMBOLS * (true - counted) / step
            features |= signed_steps(f"{place} sides {symbol}", more, 3, 6)
        trades, promotes = self._extra_sides(names)
        # A feature that a bot never met counts for nothing, so every place may have these.
        features |= signed_steps(f"{place} sides promote", promotes / 2, 2, 2)
        return features | signed_steps(f"{place} sides doubles", trades, 2, 3)


describer_in_format_2 = lru_cache(maxsize=8)(_Format2)
