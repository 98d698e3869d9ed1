"""Smol Batl as numbers. The orders here are documented, and permanent."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations, permutations
from math import comb

from boardrules._core.game import Bounds
from boardrules._core.numbers import zeros
from boardrules._core.player import PLAYERS, Player
from boardrules._core.rules import house_name, standard_values, with_options
from boardrules.smolbatl import _actions as actions
from boardrules.smolbatl._actions import Action
from boardrules.smolbatl._pieces import FIELDS, FRONT_FIELDS, Color, Die, crossed
from boardrules.smolbatl._rules import DEFAULT_RULES, OPTIONS, Rules, faces_of, owned_dice
from boardrules.smolbatl._state import State, Step

_MOST_LIKE_DICE = 8
_COLORS = sorted(Color)
_STEP_FLAGS = {step: [step == s for s in Step if s != Step.BATTLE] for step in Step}


def _kinds(rules: Rules) -> list[Die]:
    """List every way that a die can lie on the board."""
    return sorted(
        {die for name, sides in faces_of(rules).items() for die in (*sides, crossed(name))}
    )


def decisions(rules: Rules) -> tuple[Action, ...]:
    """List every decision that some state could allow, whatever the readings.

    Those that only house rules allow come last, so that the others keep their numbers.
    """
    standard = _decisions(with_options(DEFAULT_RULES, standard_values(rules)))
    return tuple(dict.fromkeys(standard + _decisions(rules))) if house_name(rules) else standard


def _decisions(rules: Rules) -> tuple[Action, ...]:
    dice = _kinds(rules)
    readings = [with_options(rules, {o.name: value}) for o in OPTIONS for value in o.values]
    promotable = [die for die in dice if any(r.may_promote(die) for r in readings)]
    tradable = [
        die for die in dice if not die.is_special and any(r.may_trade(die) for r in readings)
    ]
    return (
        *(actions.Place(name, field) for name in sorted(faces_of(rules)) for field in FIELDS),
        *(
            actions.Move(die, source, target)
            for die in dice
            for source, target in permutations(FIELDS, 2)
        ),
        *map(actions.Assign, FIELDS),
        *map(actions.Reroll, combinations(FIELDS, 2)),
        *(actions.Promote(die, field) for die in promotable for field in FRONT_FIELDS),
        *(actions.Trade(die, field) for die in tradable for field in FIELDS),
        actions.Done(),
    )


def observe(state: State, player: Player) -> dict[str, Sequence[float]]:
    rules, sides = state.rules, state._table.sides
    named = (state.placed, state.assigned, *state.picked)
    parts: dict[str, Sequence[float]] = {
        "seat": [
            player == Player.P1,
            player == (state.to_move or state.roller),
            player == state.leader,
        ],
        "round": [
            state.round / rules.round_limit if rules.round_limit else 0,
            state.second_phase,
            state.second_phase_due,
        ],
        "step": _STEP_FLAGS[state.step],
        "named": [field in named for field in FIELDS],
    }
    kinds, names = _numbering(rules)
    for whose, p in (("own", player), ("other", player.opponent)):
        side = sides[p]
        dice, tokens = zeros(len(FIELDS) * len(kinds)), zeros(len(FIELDS) * len(_COLORS))
        for row, field in enumerate((side.sword, side.arrow, side.training)):
            for die in field.dice:
                dice[row * len(kinds) + kinds[die]] = field.dice.count(die) / rules.slots
            for color in field.tokens:
                at = row * len(_COLORS) + _COLORS.index(color)
                tokens[at] = field.tokens.count(color) / rules.slots
        parts[f"{whose}_life"] = [max(0, state.life[p]) / rules.life]
        parts[f"{whose}_supply"] = [side.supply.count(name) / _MOST_LIKE_DICE for name in names]
        parts[f"{whose}_dice"], parts[f"{whose}_tokens"] = dice, tokens
    return parts


@lru_cache(maxsize=32)
def _numbering(rules: Rules) -> tuple[dict[Die, int], list[str]]:
    return {die: number for number, die in enumerate(_kinds(rules))}, sorted(faces_of(rules))


def bounds(rules: Rules) -> Bounds:
    assert rules.round_limit is not None
    # Place, assign and respond; then for each player a reroll, and a decision for each die in
    # training: `done` is asked only while one is left (SB-20).
    # SB-12's move needs no such die, so it or `done` can follow the last.
    a_round = 3 + 2 * (1 + rules.slots + (rules.other_moves == "one"))
    most_results = max(2, *(_most_results(rules, player) for player in PLAYERS))
    return Bounds(decisions=rules.round_limit * a_round, roll_results=most_results)


def _most_results(rules: Rules, player: Player) -> int:
    """Find the way to share a player's dice between two fields that has the most results."""
    best = {(0, 0): 1}  # By the number of dice in each field.
    for name, count in Counter(owned_dice(rules, player)).items():
        faces, before = len(set(faces_of(rules)[name])), best.copy()
        for (first, second), results in before.items():
            for a in range(min(count, rules.slots - first) + 1):
                for b in range(min(count - a, rules.slots - second) + 1):
                    total = results * comb(a + faces - 1, a) * comb(b + faces - 1, b)
                    best[first + a, second + b] = max(total, best.get((first + a, second + b), 0))
    return max(best.values())
