"""Where a game of self-play begins.

A player that only met its own games would misjudge handicaps, and the positions that people reach.
"""

from contextlib import suppress
from random import Random

import boardrules.smalte as smalte
import boardrules.smolbatl as smolbatl
from boardrules._core import PLAYERS, Player, RulesOfGame, StateOfGame
from boardrules._errors import ValidationError
from boardrules.bots._random import pick, random

_UNUSUAL_SHARE = 0.3
_TOKENS = (0, 0, 0, 0, 0, 1, 1, 2, 3, 4)
_MOST_RANDOM_STEPS = 80
_NEAR_LIMIT = 8


def opening(rules: RulesOfGame, rng: Random) -> StateOfGame:
    """Return a new game, or at times a handicap or the end of some random play."""
    is_usual = rng.random() >= _UNUSUAL_SHARE
    if isinstance(rules, smalte.Rules):
        return smalte.new_game(rules) if is_usual else _partly_painted(rules, rng)
    # Games from an even start would teach only that a near limit means a draw.
    if is_usual and not (rules.round_limit and rules.round_limit <= _NEAR_LIMIT):
        return smolbatl.new_game(rules)
    state = _handicapped(rules, rng) if rng.random() < 0.6 else smolbatl.new_game(rules)
    for _ in range(pick((0, rng.randrange(_MOST_RANDOM_STEPS)), rng)):
        action = smolbatl.sample_chance(state, rng) if state.is_chance else random(state, rng)
        if (after := smolbatl.apply(state, action)).outcome:
            break
        state = after
    return state


def _partly_painted(rules: smalte.Rules, rng: Random) -> smalte.State:
    """Few colors leave few blocks to win, so that the points and the tiebreak come to matter."""
    state, cells = smalte.new_game(rules), rules.rows * rules.columns
    colors = min(rules.colors, pick((2, 3, rules.colors), rng))
    for _ in range(cells - rng.randint(2, max(2, cells // 2))):
        rolled = smalte.apply(state, smalte.Roll(rng.randint(1, colors)))
        tries = (smalte.apply(rolled, random(rolled, rng)) for _ in range(3))
        running = [after for after in tries if not after.outcome]
        state = min(running, key=lambda s: abs(s.points[0] - s.points[1]), default=state)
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
