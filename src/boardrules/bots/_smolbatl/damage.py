"""The exact expected damage of a Smol Batl battle in which some fields are yet to be rolled."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from boardrules._core import Player, house_rule
from boardrules.smolbatl import Color, Die, Field, Pieces, Rules, State
from boardrules.smolbatl._support import FACING, faces_of, forces

_MOST_KEPT_APART = 40


class _Front(NamedTuple):
    """A front field's dice that will stay, the names of those to be rolled, and its tokens."""

    lying: tuple[Die, ...]
    rolling: tuple[str, ...]
    tokens: tuple[Color, ...]


def expected_damage(
    state: State, attacker: Player, rolling: tuple[Field, ...], other_rolling: tuple[Field, ...]
) -> float:
    """Return what ``attacker`` deals once they and their opponent have rolled these fields."""
    total = 0.0
    for field, facing in FACING.items():
        attacking = _front(state, attacker, field, field in rolling)
        defending = _front(state, attacker.opponent, facing, facing in other_rolling)
        total += _mean_damage(state.rules, field, attacking, defending)
    if house_rule(state.rules, "life_after_battle"):
        return _mean_loss(state, attacker.opponent, total, other_rolling)
    return total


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
