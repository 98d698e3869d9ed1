"""A Smol Batl table as the bots of format 1 see it. They know each die by its name."""

from functools import lru_cache

from boardrules.bots._network import Features, Inputs, steps_up_to
from boardrules.smolbatl import Color, Die, Field, State
from boardrules.smolbatl._support import sides_of

_FIELDS = tuple(Field)
_LIFE_STEPS = 20
_LAST_ROUNDS = 3


def features_of(state: State) -> Inputs:
    (own, other), rules, life = sides_of(state), state.rules, state.life
    me, rolling = own.player, state.picked if state.is_chance else ()
    features = (
        moment_of(state)
        + _life("own", life[me], rules.life)
        + _life("other", life[other.player], rules.life)
        + _supply("own", own.supply)
        + _supply("other", other.supply)
    )
    for field in _FIELDS:
        mine, theirs = own[field], other[field]
        features += _field("own", field, mine.dice, mine.tokens, field in rolling)
        features += _field("other", field, theirs.dice, theirs.tokens, False)
    if rules.round_limit and (left := rules.round_limit - state.round) < _LAST_ROUNDS:
        features += (f"rounds left={left}",)
    return Inputs(me, features)


def moment_of(state: State) -> Features:
    leads, named = sides_of(state)[0].player is state.leader, state.placed or state.assigned
    return _moment(state.step, leads, state._phase, named, state.picked)


@lru_cache(maxsize=1024)
def _moment(
    step: str, leads: bool, phase: str, named: Field | None, picked: tuple[Field, ...]
) -> Features:
    role = "leader" if leads else "follower"
    fields = (f"{step} {field}" for field in (named, *picked) if field)
    return role, f"{role} {step}", f"second phase={phase}", *fields


@lru_cache(maxsize=4096)
def _life(whose: str, life: int, start: int) -> Features:
    """The last points of life count one by one, and those above share the other steps."""
    half = _LIFE_STEPS // 2
    steps = min(life, half) + max(0, life - half) * half // max(half, start - half)
    return steps_up_to(f"{whose} lost", _LIFE_STEPS - steps, _LIFE_STEPS)


@lru_cache(maxsize=1024)
def _supply(whose: str, names: tuple[str, ...]) -> Features:
    counts = (steps_up_to(f"{whose} supply {n}", names.count(n), 4) for n in dict.fromkeys(names))
    return sum(counts, () if names else (f"{whose} supply empty",))


@lru_cache(maxsize=65536)
def _field(
    whose: str, field: Field, dice: tuple[Die, ...], tokens: tuple[Color, ...], is_rolling: bool
) -> Features:
    features: Features = ()
    for color in Color:
        features += steps_up_to(f"{whose} {field} +{color}", tokens.count(color), 6)
    for name in dict.fromkeys(die.name for die in dice):
        like, place = [die for die in dice if die.name == name], f"{whose} {field} {name}"
        if is_rolling:
            counts = {"dice": len(like), "rolling": len(like)}
        elif field is Field.TRAINING:
            counts = {
                "dice": len(like),
                "showing": sum(not die.is_cross for die in like),
                "doubles": sum(die.is_double for die in like),
            }
        else:
            swords, arrows = sum(die.swords for die in like), sum(die.arrows for die in like)
            counts = {"dice": len(like), "swords": swords, "arrows": arrows}
        for what, count in counts.items():
            features += steps_up_to(f"{place} {what}", count, 12)
    return features
