"""A Smol Batl table as facts, from the side of the player whose step it is.

A die is described by what it can roll. It counts as the number of default red dice that roll as
many swords, and the same for green ones and arrows. Damage, and what may train, are asked of the
rules in force.

Symbols, tokens and life are counted in *units*. A unit is 1, unless the red and green dice are
heavier than the default ones. So a game with heavy dice looks like a usual one with less life.

The network does not start from nothing: it corrects a *lead*, which is the difference in life after
the damage that the rules let one expect. Most often the result is the odds of winning. But with
much life left, one decision moves those odds by less than the network's error. So in such a *long
game* the network sees no life, and says how much more lead is to come.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from math import copysign, log2
from statistics import fmean
from typing import NamedTuple

from boardrules._core.options import values_of
from boardrules._core.player import Player
from boardrules._core.rules import house_rule
from boardrules._core.speed import Memo
from boardrules.bots._battle import mean_battle
from boardrules.bots._network import Fact, Features, Inputs, flags, signed_steps, steps
from boardrules.smolbatl import OPTIONS, Color, Die, Field, Pieces, Rules, State
from boardrules.smolbatl._pieces import ARROW, FIELDS, SWORD, TRAINING, Side
from boardrules.smolbatl._rules import faces_of
from boardrules.smolbatl._state import LEADER, REROLL, ROLL, TRAIN, Table

_USUAL_LIFE, _MOST_LIFE, _LAST_LIFE = 20, 30, 10
USUAL_SYMBOLS = 5
"""On the six sides of a default die together. Four of its sides promote, and one trades."""
_LAST_ROUNDS = 16
_GRAIN = 16
"""Damage is rounded to this many parts of a unit, so that facts recur."""
_FAR = -4 * _GRAIN
"""Damage that falls this far short of a player's life is no threat yet."""
_LATER_BATTLES = 4
"""The lead counts this many usual battles after the next one."""
_UNITS_AN_OUTPUT = 6
"""In a long game, the life that an output of 1 stands for."""

_Losses = tuple[float, float]
"""The life that a battle costs the player whose step it is, and the other."""


class _Kind(NamedTuple):
    """What the dice of one name can roll."""

    red: float
    """How many default red dice roll as many swords."""
    green: float
    trades: int
    """On how many sides."""
    promotes: int


def sides_of(state: State) -> tuple[Side, Side]:
    """Return the pieces of the player whose step it is, and then the other's."""
    table = state._table
    return (
        (table.leader, table.follower) if table.role is LEADER else (table.follower, table.leader)
    )


def moment_of(state: State) -> Fact:
    table = state._table
    leads, named = table.role is LEADER and table.round.has_leader, table.assigned or state.placed
    return _moment, table.step, leads, state._phase, named, state.picked


def _moment(
    step: str, leads: bool, phase: str, named: Field | None, picked: tuple[Field, ...]
) -> Features:
    role = "leader" if leads else "follower"
    fields = (f"{step} {field}" for field in (named, *picked) if field)
    return flags(role, f"{role} {step}", f"second phase={phase}", *fields)


def _losses(
    table: Table, describer: "Describer", me: Player, rolling: Sequence[Field]
) -> tuple[_Losses, _Losses, _Losses]:
    """Weigh three battles: with the dice as they lie, the next as expected, and a later one."""
    step, picked = table.step, table.picked
    follower_rolls = picked if describer.rules.follower_reroll == "same_fields" else FIELDS  # SB-9
    now = soon = describer.losses(table, me, rolling, ())
    later = describer.losses(table, me, FIELDS, FIELDS, is_later=True)
    if step is REROLL and table.role is not LEADER:
        soon = describer.losses(table, me, follower_rolls, ())
    elif step is not ROLL and step is not TRAIN:
        soon = later
    elif table.role is LEADER:
        soon = describer.losses(table, me, rolling, follower_rolls)
    return now, soon, later


def inputs_of(state: State, describer: "Describer") -> Inputs:
    (own, other), table, rules = sides_of(state), state._table, state.rules
    me, rolling = own.player, table.picked if table.step is ROLL else ()
    (taken, dealt), soon, (takes, deals) = _losses(table, describer, me, rolling)
    grain, field, supply = _GRAIN / describer.unit, describer.field, describer.supply
    facts = [
        (describer.options,),
        moment_of(state),
        (supply, "own", own.supply),
        (supply, "other", other.supply),
        (field, "own", SWORD, own.sword, SWORD in rolling),
        (field, "own", ARROW, own.arrow, ARROW in rolling),
        (field, "own", TRAINING, own.training, TRAINING in rolling),
        (field, "other", SWORD, other.sword, False),
        (field, "other", ARROW, other.arrow, False),
        (field, "other", TRAINING, other.training, False),
        (_usually, "own", round(deals * grain)),
        (_usually, "other", round(takes * grain)),
    ]
    life = table.round.life
    mine, theirs = round(life[me] * grain), round(life[other.player] * grain)
    deals_now, takes_now = round(dealt * grain), round(taken * grain)
    next_gain, later_gain = (soon[1] - soon[0]) * grain, (deals - takes) * grain
    left = rules.round_limit - table.round.number if rules.round_limit else _LAST_ROUNDS
    if left < _LAST_ROUNDS and describer.limit_decides:
        winner = rules.round_limit_winner(life)
        facts.append((_limit_decides, left, winner and winner is me, mine - theirs))
    elif left < _LAST_ROUNDS:
        facts.append((steps, "limit near", _LAST_ROUNDS - left, _LAST_ROUNDS))
        mine = _at_stake(mine, max(taken, takes) * grain, left + 1)
        theirs = _at_stake(theirs, max(dealt, deals) * grain, left + 1)
    elif max(mine, theirs) > _MOST_LIFE * _GRAIN and describer.counts_lead:
        facts += (
            (flags, "lead in life"),
            (_battle, "own", deals_now, _FAR),
            (_battle, "other", takes_now, _FAR),
        )
        lead = (mine - theirs + next_gain + _LATER_BATTLES * later_gain) / _GRAIN
        spread = 2 * (rules.life / describer.unit) ** 0.5
        return Inputs(me, facts, lead=lead / _UNITS_AN_OUTPUT, spread=spread / _UNITS_AN_OUTPUT)

    to_win, to_lose = _rounds(theirs, deals * grain), _rounds(mine, takes * grain)
    rounds = min(to_win, to_lose)
    facts += (
        (_life, mine, theirs),
        (_battle, "own", deals_now, max(_FAR, deals_now - theirs)),
        (_battle, "other", takes_now, max(_FAR, takes_now - mine)),
        (_soon, "own", max(_FAR, round(soon[1] * grain) - theirs)),
        (_soon, "other", max(_FAR, round(soon[0] * grain) - mine)),
        (_race, round(8 * log2(to_lose)) - round(8 * log2(to_win))),
        (_lead, round(16 * log2(to_lose / to_win) * rounds**0.5)),
    )
    later = min(_LATER_BATTLES, (rounds - 1) / 2, left)
    lead = (mine - theirs + next_gain + later * later_gain) / _GRAIN
    # A lead is safer the less life is left to fight over.
    return Inputs(
        me, facts, 0, describer.counts_lead * lead / (0.5 + ((mine + theirs) / _GRAIN) ** 0.5)
    )


def _at_stake(life: int, damage: float, rounds: int) -> int:
    """Life that the rounds left can hardly use up is as good as any more would be (SB-25)."""
    is_safe = life > rounds * (2 * damage + (1.5 + rounds / 2) * _GRAIN)
    return _MOST_LIFE * _GRAIN if is_safe else life


def _rounds(life: int, damage: float) -> float:
    """Guess how many rounds a knockout takes, if the boards grow a little."""
    return 1 + life / max(damage + _GRAIN / 2, _GRAIN / 4)


def _life(own: int, other: int) -> Features:
    """The last points of life count one by one, and a great many above those share the steps."""
    most = max(own / _GRAIN, other / _GRAIN, _MOST_LIFE)
    shrunk = (_MOST_LIFE - _LAST_LIFE) / (most - _LAST_LIFE)
    features = steps("long game", 2 * log2(most / _MOST_LIFE), 8)
    for whose, life in ("own", own / _GRAIN), ("other", other / _GRAIN):
        extra = min(life, _LAST_LIFE) + max(0, life - _LAST_LIFE) * shrunk - _USUAL_LIFE
        features |= steps(f"{whose} lost", -extra, _USUAL_LIFE)
        features |= steps(f"{whose} extra life", extra, _MOST_LIFE)
    return features


def _battle(whose: str, damage: int, beyond_life: int) -> Features:
    nearly = steps(f"{whose} nearly wins", beyond_life / _GRAIN + 4, 7)
    heals = steps(f"{whose} deals less than 0", -damage / _GRAIN, 2)
    return steps(f"{whose} deals", 2 * damage / _GRAIN, 16) | nearly | heals


def _soon(whose: str, beyond_life: int) -> Features:
    return steps(f"{whose} soon wins", beyond_life / _GRAIN + 4, 7)


def _usually(whose: str, damage: int) -> Features:
    units = damage / _GRAIN
    heavy = steps(f"{whose} usually deals much", 2 * log2(max(1, units / 7)), 4)
    heals = steps(f"{whose} usually deals less than 0", -units, 2)
    return steps(f"{whose} usually deals", 4 * units, 28) | heavy | heals


def _race(eighths: int) -> Features:
    """The player would need this many eighths of a doubling fewer rounds than the opponent."""
    return signed_steps("race", eighths / 4, 7, 7)


def _lead(sixteenths: int) -> Features:
    """The same lead is safer in a long race, where the rolls even out."""
    return signed_steps("lead", copysign(abs(sixteenths / 4) ** 0.5, sixteenths), 8, 8)


def _limit_decides(left: int, is_won: bool | None, lead: int) -> Features:
    verdict = "level" if is_won is None else "won" if is_won else "lost"
    lead_by_round = signed_steps("limit lead", lead / _GRAIN / (left + 1) ** 0.5, 5, 5)
    return steps(f"limit {verdict}", (8 - left) / 2, 4) | (lead_by_round if left < 8 else {})


class Describer:
    """Turns dice, supplies and fields into features, under one set of rules."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.losses, self.unit = rules, mean_battle(rules).losses, self._unit(rules)
        self.counts_lead = True
        self.limit_decides = bool(house_rule(rules, "round_limit_winner"))
        self.kinds = {name: self._kind(sides) for name, sides in faces_of(rules).items()}

    def _unit(self, rules: Rules) -> float:
        faces = faces_of(rules)
        common = faces["red"] * rules.red_dice + faces["green"] * rules.green_dice
        return max(1, 6 * fmean(side.swords + side.arrows for side in common) / USUAL_SYMBOLS)

    def _kind(self, sides: tuple[Die, ...]) -> _Kind:
        return _Kind(
            sum(side.swords for side in sides) / self.unit / USUAL_SYMBOLS,
            sum(side.arrows for side in sides) / self.unit / USUAL_SYMBOLS,
            sum(map(self._trades, sides)),
            sum(map(self.rules.may_promote, sides)),
        )

    def _trades(self, die: Die) -> bool:
        return not die.is_special and self.rules.may_trade(die)  # SB-11

    def _readings(self) -> dict[str, object]:
        """Describe each ruling as the reading that it is like, or the default where it is idle."""
        rules, readings = self.rules, values_of(self.rules)
        sides = [side for sides in faces_of(rules).values() for side in sides]
        promoted = [side for side in sides if rules.may_promote(side)]
        is_kept = any(not rules.promoted(side).is_cross for side in promoted)
        readings["promoted_face"] = "kept" if is_kept else "cross"
        readings["special_training"] = "promote" if any(s.is_special for s in promoted) else "none"
        if not (rules.tokens and any(map(self._trades, sides))):
            readings["traded_die"] = "supply"
        return readings

    def options(self) -> Features:
        rules, readings = self.rules, self._readings()
        changed = (o.name for o in OPTIONS if o.is_reading and readings[o.name] != o.default)
        features = flags(*(f"{name}={readings[name]}" for name in changed))
        features |= signed_steps("slots", rules.slots - 6, 5, 1)
        features |= steps("many slots", (rules.slots - 7) / 2, 3)
        features |= signed_steps("tokens", rules.tokens - 6, 6, 1)
        features |= steps("many tokens", (rules.tokens - 7) / 6, 2)
        features |= steps("heavy dice", 2 * log2(self.unit), 5)
        return features | self._unusual("red", ["red"]) | self._unusual("green", ["green"])

    def _amounts(self, names: Sequence[str]) -> tuple[float, float]:
        """Say how many default red and green dice these are worth."""
        kinds = [self.kinds[name] for name in names]
        return sum([kind.red for kind in kinds]), sum([kind.green for kind in kinds])

    def _extra_sides(self, names: Sequence[str]) -> tuple[int, int]:
        """Say how many more of their sides trade and promote than those of default dice."""
        kinds = [self.kinds[name] for name in names]
        return sum([kind.trades - 1 for kind in kinds]), sum([kind.promotes - 4 for kind in kinds])

    def _counts(self, name: str, names: Sequence[str], most: int) -> Features:
        red, green = self._amounts(names)
        return steps(name.format("red"), red, most) | steps(name.format("green"), green, most)

    def _unusual(self, place: str, names: Sequence[str]) -> Features:
        """Say how else the dice differ from as many default ones."""
        features = signed_steps(f"{place} strength", sum(self._amounts(names)) - len(names), 2, 3)
        if place.endswith((SWORD, ARROW, "supply")):  # A double counts only in training.
            return features
        trades, promotes = self._extra_sides(names)
        features |= signed_steps(f"{place} sides promote", promotes / 2, 2, 2)
        return features | signed_steps(f"{place} sides doubles", trades / 2, 1, 4)

    def supply(self, whose: str, names: tuple[str, ...]) -> Features:
        place = f"{whose} supply"
        if not names:
            return flags(f"{place} empty")
        features = steps(f"{place} special", sum(n not in tuple(Color) for n in names), 2)
        features |= steps(f"{place} large", (len(names) - 8) / 4, 2)
        # The last dice count one by one, however strong, since the second phase follows (SB-18).
        features |= steps(f"{place} small", 4 - len(names), 3)
        return features | self._counts(place + " {}", names, 6) | self._unusual(place, names)

    def field(self, whose: str, field: Field, pieces: Pieces, is_rolling: bool) -> Features:
        place, dice, unit, kinds = f"{whose} {field}", pieces.dice, self.unit, self.kinds
        if field is TRAINING:
            dice = tuple([d for d in dice if kinds[d.name].promotes or kinds[d.name].trades])
        names = [die.name for die in dice]
        features = steps(f"{place} +red", pieces.red_tokens / unit, 6)
        features |= steps(f"{place} +green", pieces.green_tokens / unit, 6)
        features |= steps(f"{place} idle", len(pieces.dice) - len(dice), 2)
        features |= steps(f"{place} full", len(pieces.dice) == self.rules.slots, 1)
        features |= self._counts(place + " {} dice", names, 6) | self._unusual(place, names)
        if field is not TRAINING:
            features |= steps(f"{place} many dice", (max(self._amounts(names)) - 6) / 2, 3)
            features |= steps(f"{place} many tokens", (len(pieces.tokens) - 6) / 3, 2)
            features |= steps(f"{place} tokens full", len(pieces.tokens) == self.rules.slots, 1)
        if is_rolling:
            return features | self._counts(place + " {} rolling", names, 6)
        if field is not TRAINING:
            features |= steps(f"{place} red swords", pieces.swords / unit, 10)
            return features | steps(f"{place} green arrows", pieces.arrows / unit, 10)
        showing = [die.name for die in dice if self.rules.may_promote(die)]
        for color in Color:
            trades = sum([die.name == color and self._trades(die) for die in dice])
            features |= steps(f"{place} {color} doubles", trades, 4)
        return features | self._counts(place + " {} showing", showing, 4)


_OPPOSITE = {"red": "green", "green": "red", "sword": "arrow", "arrow": "sword"}
MIRRORED = Memo[str, str](lambda name: re.sub("|".join(_OPPOSITE), lambda m: _OPPOSITE[m[0]], name))
"""Each feature's name once the colors, the symbols and the front fields are swapped."""

describer_of = lru_cache(maxsize=8)(Describer)
