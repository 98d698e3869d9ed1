"""A Smol Batl table as the bots of format 1 see it. They know each die by its name."""

from boardrules.bots._features_smolbatl import moment_of, sides_of
from boardrules.bots._network import Features, Inputs, flags, steps
from boardrules.smolbatl import Color, Field, Pieces, State

_LIFE_STEPS = 20
_LAST_ROUNDS = 3


def inputs_of(state: State) -> Inputs:
    (own, other), rules, life = sides_of(state), state.rules, state.life
    facts = [moment_of(state)]
    for whose, side in ("own", own), ("other", other):
        rolling = state.picked if state.is_chance and side is own else ()
        facts += (_life, whose, life[side.player], rules.life), (_supply, whose, side.supply)
        facts += ((_field, whose, field, side[field], field in rolling) for field in Field)
    if rules.round_limit and (left := rules.round_limit - state.round) < _LAST_ROUNDS:
        facts.append((flags, f"rounds left={left}"))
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
