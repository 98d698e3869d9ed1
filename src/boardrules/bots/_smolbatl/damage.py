"""The expected damage of a Smol Batl battle in which some fields are yet to be rolled.

It is exact, unless a house rule on the whole battle makes a difference.
"""

from collections import Counter
from functools import lru_cache
from random import Random
from typing import NamedTuple

from boardrules._core import PLAYERS, Player, house_rule
from boardrules.smolbatl import Color, Die, Field, Pieces, Rules, State
from boardrules.smolbatl._support import FACING, faces_of, forces

_MOST_KEPT_APART = 40
_SAMPLES = 18
"""A multiple of 6, so that each die shows each side equally often."""


class _Front(NamedTuple):
    """A field's dice that will stay, the names of those to be rolled, and its tokens."""

    lying: tuple[Die, ...]
    rolling: tuple[str, ...]
    tokens: tuple[Color, ...]


def expected_damage(
    state: State,
    attacker: Player,
    rolling: tuple[Field, ...],
    other_rolling: tuple[Field, ...],
    *,
    is_later: bool = False,
) -> float:
    """Return what ``attacker`` deals once they and their opponent have rolled these fields.

    Either player may lead a battle that ``is_later`` than this round's.
    """
    total = 0.0
    for field, facing in FACING.items():
        attacking = _front(state, attacker, field, field in rolling)
        defending = _front(state, attacker.opponent, facing, facing in other_rolling)
        total += _mean_damage(state.rules, field, attacking, defending)
    if house_rule(state.rules, "damage_taken"):
        picks = {attacker: rolling, attacker.opponent: other_rolling}
        boards = tuple(tuple(_front(state, p, f, f in picks[p]) for f in Field) for p in PLAYERS)
        leaders = PLAYERS if is_later or state.leader is None else (state.leader,)
        sampled = _sampled_damage(state.rules, attacker.opponent, boards, leaders)
        total = total if sampled is None else sampled
    if house_rule(state.rules, "life_after_battle"):
        return _mean_loss(state, attacker.opponent, total, other_rolling)
    return total


@lru_cache(maxsize=8192)
def _sampled_damage(
    rules: Rules,
    player: Player,
    boards: tuple[tuple[_Front, ...], ...],
    leaders: tuple[Player, ...],
) -> float | None:
    """Average ``damage_taken`` over some rolls, or return ``None`` if it changes none of them.

    Two whole boards have too many results to list. The rolls are the same for every call, so that
    luck does not decide between two actions.
    """
    p1, p2 = (
        zip(
            *(_samples(rules, p, *pair) for pair in zip(Field, boards[p], strict=True)), strict=True
        )
        for p in PLAYERS
    )
    total, differs = 0, False
    for both in zip(p1, p2, strict=True):
        rolled = tuple(dict(zip(Field, board, strict=True)) for board in both)
        taken = [rules.damage_taken(player, rolled, leader) for leader in leaders]
        total += sum(taken)
        differs = differs or set(taken) != {Rules.damage_taken(rules, player, rolled, player)}
    return total / (_SAMPLES * len(leaders)) if differs else None


@lru_cache(maxsize=8192)
def _samples(rules: Rules, player: Player, field: Field, front: _Front) -> tuple[Pieces, ...]:
    rng = Random(f"{player} {field}")
    rolls = [
        sorted(faces_of(rules)[name] * (_SAMPLES // 6), key=lambda _: rng.random())
        for name in front.rolling
    ]
    return tuple(
        Pieces(tuple(sorted([*front.lying, *(sides[n] for sides in rolls)])), front.tokens)
        for n in range(_SAMPLES)
    )


def _mean_loss(state: State, player: Player, damage: float, rolling: tuple[Field, ...]) -> float:
    """Estimate what the damage costs under a house rule, as if each die acted by itself."""
    rules, life, blow = state.rules, state.life[player], round(damage)
    dice = tuple(state.dice(player, field) for field in Field)
    now = rules.life_after_battle(life, blow, dice)
    loss = damage + life - blow - now
    for index, field in enumerate(Field):
        for place, die in enumerate(dice[index] if field in rolling else ()):
            for side in (sides := faces_of(rules)[die.name]):
                pile = tuple(sorted((*dice[index][:place], side, *dice[index][place + 1 :])))
                turned = (*dice[:index], pile, *dice[index + 1 :])
                loss -= (rules.life_after_battle(life, blow, turned) - now) / len(sides)
    return loss


def _front(state: State, player: Player, field: Field, is_rolled: bool) -> _Front:
    dice, tokens = state.dice(player, field), state.tokens(player, field)
    if is_rolled:
        return _Front((), tuple([die.name for die in dice]), tokens)
    return _Front(dice, (), tokens)


@lru_cache(maxsize=32768)
def _mean_damage(rules: Rules, field: Field, attacking: _Front, defending: _Front) -> float:
    attacks, defenses = _results(rules, field, attacking), _results(rules, field, defending)
    total = sum(
        ways * other_ways * rules.attack(field, attack, defense)
        for attack, ways in attacks
        for defense, other_ways in defenses
    )
    return total / (sum(ways for _, ways in attacks) * sum(ways for _, ways in defenses))


@lru_cache(maxsize=8192)
def _results(rules: Rules, field: Field, front: _Front) -> tuple[tuple[Pieces, int], ...]:
    """List what a field may come to hold, with the ways to get it.

    One result stands for all that bring the same forces to the attack from ``field``. A house rule
    may tell those apart, so then each is kept, as long as they are few.
    """
    if not front.rolling:
        return ((Pieces(front.lying, front.tokens), 1),)
    examples: dict[object, Pieces] = {}
    ways = Counter[object]()
    before = _results(rules, field, front._replace(rolling=front.rolling[1:]))
    keeps_apart = house_rule(rules, "attack") and len(before) <= _MOST_KEPT_APART
    for others, count in before:
        for side in faces_of(rules)[front.rolling[0]]:
            pieces = Pieces(tuple(sorted((side, *others.dice))), front.tokens)
            kind = pieces.dice if keeps_apart else forces(field, pieces, pieces)
            examples.setdefault(kind, pieces)
            ways[kind] += count
    return tuple((examples[kind], count) for kind, count in ways.items())
