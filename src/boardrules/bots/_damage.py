"""The exact expected damage of a Smol Batl battle in which some fields are yet to be rolled."""

from collections import Counter
from functools import lru_cache

from boardrules._core._player import Player
from boardrules.smolbatl import Die, Field, Rules, State
from boardrules.smolbatl._battle import FRONTS, resolve, symbols

Odds = tuple[tuple[int, int], ...]
"""Each number of symbols with the ways to get it. Integers keep the sums exact."""


def expected_damage(
    state: State, attacker: Player, rolling: tuple[Field, ...], other_rolling: tuple[Field, ...]
) -> float:
    """Return what ``attacker`` deals once they and their opponent have rolled these fields."""
    rules, defender, total = state.rules, attacker.opponent, 0.0
    for field, (symbol, color, facing) in FRONTS.items():
        total += _mean_damage(
            rules,
            _odds(rules, state.dice(attacker, field), symbol, field in rolling),
            state.tokens(attacker, field).count(color),
            _odds(rules, state.dice(defender, facing), symbol, facing in other_rolling),
            state.tokens(defender, facing).count(color),
        )
    return total


@lru_cache(maxsize=8192)
def _odds(rules: Rules, dice: tuple[Die, ...], symbol: str, rolling: bool) -> Odds:
    if not rolling:
        return ((symbols(dice, symbol), 1),)
    return _convolved(rules, tuple([die.name for die in dice]), symbol)


@lru_cache(maxsize=1024)
def _convolved(rules: Rules, names: tuple[str, ...], symbol: str) -> Odds:
    if not names:
        return ((0, 1),)
    odds = Counter[int]()
    for side in rules._faces[names[0]]:
        shown = symbols((side,), symbol)
        for count, ways in _convolved(rules, names[1:], symbol):
            odds[count + shown] += ways
    return tuple(odds.items())


@lru_cache(maxsize=8192)
def _mean_damage(rules: Rules, attack: Odds, tokens: int, defense: Odds, shields: int) -> float:
    total = sum(
        ways * other_ways * resolve(rules.attack_tokens, dice, tokens, blocked + shields)[1]
        for dice, ways in attack
        for blocked, other_ways in defense
    )
    return total / (sum(ways for _, ways in attack) * sum(ways for _, ways in defense))
