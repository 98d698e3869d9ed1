"""Where a game of self-play begins.

A player that only met its own games would misjudge handicaps, and the positions that people reach.
"""

from contextlib import suppress
from random import Random

import boardrules.smolbatl as smolbatl
from boardrules._core import PLAYERS, Player, RulesOfGame, StateOfGame
from boardrules._errors import ValidationError
from boardrules._registry import game_of_rules
from boardrules.bots._random import pick, random

_UNUSUAL_SHARE = 0.3
_TOKENS = (0, 0, 0, 0, 0, 1, 1, 2, 3, 4)
_MOST_RANDOM_STEPS = 80


def opening(rules: RulesOfGame, rng: Random) -> StateOfGame:
    """Return a new game, or at times in Smol Batl a handicap or the end of some random play."""
    if not isinstance(rules, smolbatl.Rules) or rng.random() >= _UNUSUAL_SHARE:
        return game_of_rules(rules).new_game(rules)
    state = _handicapped(rules, rng) if rng.random() < 0.6 else smolbatl.new_game(rules)
    for _ in range(pick((0, rng.randrange(_MOST_RANDOM_STEPS)), rng)):
        action = smolbatl.sample_chance(state, rng) if state.is_chance else random(state, rng)
        if (after := smolbatl.apply(state, action)).outcome:
            break
        state = after
    return state


def _handicapped(rules: smolbatl.Rules, rng: Random) -> smolbatl.State:
    lines = ["step: start", *(line for p in PLAYERS for line in _handicap(p, rules.life, rng))]
    with suppress(ValidationError):  # These rules have too few tokens or slots for it.
        return smolbatl.parse_position("\n".join(lines), rules)
    return smolbatl.new_game(rules)


def _handicap(player: Player, life: int, rng: Random) -> list[str]:
    lines = [f"{player} life: {pick((life, rng.randint(1, life)), rng)}"]
    for field, attacking, defending in (("sword", "+red", "+green"), ("arrow", "+green", "+red")):
        count = pick(_TOKENS, rng)
        if tokens := rng.choices((attacking, defending), weights=(3, 1), k=count):
            lines.append(f"{player} {field}: {' '.join(tokens)}")
    return lines
