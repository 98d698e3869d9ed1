"""A Smol Batl table as features, from the side of the player whose step it is.

A die is described by what it can roll. It counts as a default red die or a default green one,
whichever it is more like, and further features say how far it differs from that die.
"""

from collections import Counter
from functools import lru_cache
from typing import Literal, NamedTuple

from boardrules._core.speed import Memo
from boardrules.bots._features_format_1 import moment_of
from boardrules.bots._network import Features, Inputs, signed_steps, steps_up_to
from boardrules.smolbatl import OPTIONS, Color, Die, Field, Rules, State
from boardrules.smolbatl._pieces import Pieces
from boardrules.smolbatl._rules import faces_of
from boardrules.smolbatl._support import sides_of

_SWORD, _ARROW, _TRAINING = Field
_USUAL_LIFE, _MOST_LIFE, _LAST_LIFE = 20, 30, 10
_USUAL_SYMBOLS = 5
"""On the six sides of a default die together. One of those sides is a double."""
_LAST_ROUNDS = 16

_Reading = Literal["passive", "with_dice", "unblockable"]
_Rolls = tuple[tuple[int, ...], ...]
"""For each of some dice, how many of one symbol each side shows."""


class _Kind(NamedTuple):
    """What the dice of one name can roll."""

    color: str
    """The default die that they are more like."""
    swords: tuple[int, ...]
    arrows: tuple[int, ...]
    more_swords: int
    """Than that die has, on all six sides."""
    more_arrows: int
    more_doubles: int
    trains: bool


class _Force(NamedTuple):
    """The swords or the arrows of a field."""

    shown: int
    rolls: _Rolls
    tokens: int


class _Described(NamedTuple):
    features: Features
    swords: _Force
    arrows: _Force


def features_of(state: State) -> Inputs:
    (own, other), rules, life = sides_of(state), state.rules, state.life
    me, rolling = own.player, state.picked if state.is_chance else ()
    known, own_life, other_life = _known(rules), life[me], life[other.player]
    fields, reading = known.fields, rules.attack_tokens
    sword = fields["own", _SWORD, own.sword, _SWORD in rolling]
    arrow = fields["own", _ARROW, own.arrow, _ARROW in rolling]
    other_sword = fields["other", _SWORD, other.sword, False]
    other_arrow = fields["other", _ARROW, other.arrow, False]
    dealt = (
        _attack(reading, sword.swords, other_arrow.swords, _SWORD in rolling, False),
        _attack(reading, arrow.arrows, other_sword.arrows, _ARROW in rolling, False),
    )
    taken = (
        _attack(reading, other_sword.swords, arrow.swords, False, _ARROW in rolling),
        _attack(reading, other_arrow.arrows, sword.arrows, False, _SWORD in rolling),
    )
    limit: Features = ()
    if rules.round_limit and (left := rules.round_limit - state.round) < _LAST_ROUNDS:
        limit = steps_up_to("limit near", _LAST_ROUNDS - left, _LAST_ROUNDS)
        own_life = _life_at_stake(own_life, taken, left + 1)
        other_life = _life_at_stake(other_life, dealt, left + 1)
    features = (
        *known.options,
        *moment_of(state),
        *_life(own_life, other_life),
        *known.supplies["own", own.supply],
        *known.supplies["other", other.supply],
        *sword.features,
        *arrow.features,
        *other_sword.features,
        *other_arrow.features,
        *fields["own", _TRAINING, own.training, _TRAINING in rolling].features,
        *fields["other", _TRAINING, other.training, False].features,
        *_battle("own", *dealt, other_life),
        *_battle("other", *taken, own_life),
    )
    return Inputs(me, features + limit)


def _life_at_stake(life: int, attacks: tuple[tuple[float, float], ...], rounds: int) -> int:
    """Life that the rounds left can hardly use up is as good as any more would be (SB-25)."""
    damage = max(map(sum, zip(*attacks, strict=True)))
    return _MOST_LIFE if life > rounds * (2 * damage + 1.5 + rounds / 2) else life


class _Known:
    """The features of one set of rules, and those of the piecess that were met under it."""

    def __init__(self, rules: Rules) -> None:
        self._kinds = {name: _kind(rules, sides) for name, sides in faces_of(rules).items()}
        self.fields = Memo[tuple[str, Field, Pieces, bool], _Described](
            lambda key: self._field(*key)
        )
        self.supplies = Memo[tuple[str, tuple[str, ...]], Features](lambda key: self._supply(*key))
        self.options = (
            *(
                f"{option.name}={value}"
                for option in OPTIONS
                if option.is_reading and (value := getattr(rules, option.name)) != option.default
            ),
            *signed_steps("slots", rules.slots - 6, 5, 1),
            *signed_steps("tokens", rules.tokens - 6, 6, 1),
            *self._differences("red", ["red"], 1),
            *self._differences("green", ["green"], 1),
            *(f"{color} rolls unlike its name" for color in Color if self._color(color) != color),
        )

    def _color(self, name: str) -> str:
        return self._kinds[name].color

    def _differences(self, place: str, names: list[str], step: int = 2) -> Features:
        kinds = [self._kinds[name] for name in names]
        swords, arrows = sum([k.more_swords for k in kinds]), sum([k.more_arrows for k in kinds])
        features = signed_steps(f"{place} sides swords", round(swords / step), 3, 6)
        features += signed_steps(f"{place} sides arrows", round(arrows / step), 3, 6)
        if place.endswith((_SWORD, _ARROW)):  # A double counts only in training.
            return features
        doubles = sum([kind.more_doubles for kind in kinds])
        return features + signed_steps(f"{place} sides doubles", doubles, 2, 3)

    def _counts(self, name: str, names: list[str], most: int) -> Features:
        colors = [*map(self._color, names)]
        red, green = (steps_up_to(name.format(c), colors.count(c), most) for c in Color)
        return red + green

    def _supply(self, whose: str, supply: tuple[str, ...]) -> Features:
        if not (names := list(supply)):
            return (f"{whose} supply empty",)
        return (
            self._counts(whose + " supply {}", names, 6)
            + self._differences(f"{whose} supply", names)
            + steps_up_to(f"{whose} supply special", sum(n not in tuple(Color) for n in names), 2)
        )

    def _field(self, whose: str, field: Field, pieces: Pieces, is_rolling: bool) -> _Described:
        place = f"{whose} {field}"
        dice = [d for d in pieces.dice if field is not _TRAINING or self._kinds[d.name].trains]
        names = [die.name for die in dice]
        features = (
            steps_up_to(f"{place} +red", pieces.red_tokens, 6)
            + steps_up_to(f"{place} +green", pieces.green_tokens, 6)
            + steps_up_to(f"{place} idle", len(pieces.dice) - len(dice), 2)
            + self._counts(place + " {} dice", names, 6)
            + self._differences(place, names)
        )
        if is_rolling:
            features += self._counts(place + " {} rolling", names, 6)
        elif field is _TRAINING:
            showing = [die.name for die in dice if not die.is_cross]
            features += self._counts(place + " {} showing", showing, 4)
            for color in Color:
                doubles = sum([die.name == color and die.is_double for die in dice])
                features += steps_up_to(f"{place} {color} doubles", doubles, 4)
        else:
            features += steps_up_to(f"{place} red swords", pieces.swords, 10)
            features += steps_up_to(f"{place} green arrows", pieces.arrows, 10)
        kinds = [self._kinds[name] for name in names]
        swords = tuple([kind.swords for kind in kinds if kind.swords[-1]])
        arrows = tuple([kind.arrows for kind in kinds if kind.arrows[-1]])
        return _Described(
            features,
            _Force(pieces.swords, swords, pieces.red_tokens),
            _Force(pieces.arrows, arrows, pieces.green_tokens),
        )


_known = lru_cache(maxsize=8)(_Known)


def _kind(rules: Rules, sides: tuple[Die, ...]) -> _Kind:
    swords, arrows = sorted(side.swords for side in sides), sorted(side.arrows for side in sides)
    is_red, is_special = sum(swords) >= sum(arrows), sides[0].is_special
    return _Kind(
        Color.RED if is_red else Color.GREEN,
        tuple(swords),
        tuple(arrows),
        sum(swords) - _USUAL_SYMBOLS * is_red,
        sum(arrows) - _USUAL_SYMBOLS * (not is_red),
        sum(side.is_double and not is_special for side in sides) - 1,  # SB-11
        not is_special or rules.special_training == "promote",  # SB-10
    )


@lru_cache(maxsize=4096)
def _life(own: int, other: int) -> Features:
    """The last points of life count one by one, and a great many above those share the steps."""
    features: Features = ()
    spread, steps = max(own, other, _MOST_LIFE) - _LAST_LIFE, _MOST_LIFE - _LAST_LIFE
    for whose, life in ("own", own), ("other", other):
        extra = min(life, _LAST_LIFE) + max(0, life - _LAST_LIFE) * steps // spread - _USUAL_LIFE
        features += steps_up_to(f"{whose} lost", -extra, _USUAL_LIFE)
        features += steps_up_to(f"{whose} extra life", extra, _MOST_LIFE)
    return features


@lru_cache(maxsize=65536)
def _battle(
    whose: str, swords: tuple[float, float], arrows: tuple[float, float], life: int
) -> Features:
    now, usual = swords[0] + arrows[0], swords[1] + arrows[1]
    return (
        steps_up_to(f"{whose} deals", round(2 * now), 16)
        + steps_up_to(f"{whose} usually deals", round(4 * usual), 28)
        + steps_up_to(f"{whose} nearly wins", round(now) + 4 - life, 7)
    )


@lru_cache(maxsize=65536)
def _attack(
    reading: _Reading, attack: _Force, defense: _Force, attack_rolls: bool, defense_rolls: bool
) -> tuple[float, float]:
    """Return the mean damage after the roll that is due, and after both fields are rolled."""
    now = _mean_damage(
        reading,
        attack.rolls if attack_rolls else ((attack.shown,),),
        attack.tokens,
        defense.rolls if defense_rolls else ((defense.shown,),),
        defense.tokens,
    )
    return now, _mean_damage(reading, attack.rolls, attack.tokens, defense.rolls, defense.tokens)


@lru_cache(maxsize=65536)
def _mean_damage(
    reading: _Reading, attack: _Rolls, tokens: int, defense: _Rolls, shields: int
) -> float:
    attacks, defenses = _totals(attack), _totals(defense)
    total = sum(
        ways * other_ways * _damage(reading, symbols, tokens, blocks + shields)
        for symbols, ways in attacks.items()
        for blocks, other_ways in defenses.items()
    )
    return total / (attacks.total() * defenses.total())


@lru_cache(maxsize=16384)
def _damage(reading: _Reading, symbols: int, tokens: int, defense: int) -> int:
    return Rules(attack_tokens=reading).damage(symbols, tokens, defense)


@lru_cache(maxsize=8192)
def _totals(rolls: _Rolls) -> Counter[int]:
    """Count the ways to roll each number of symbols."""
    if not rolls:
        return Counter([0])
    totals = Counter[int]()
    for total, ways in _totals(rolls[1:]).items():
        for side in rolls[0]:
            totals[total + side] += ways
    return totals
