"""Seeded games under varied rules. Any change here changes what the digests mean.

Only ``rng.random()`` is used, since its results are the same in every version of Python.
"""

from random import Random
from typing import NamedTuple

from boardrules import Player, bots, smalte, smolbatl

GAMES = {"smalte": smalte, "smol-batl": smolbatl}
SEEDS = {"smalte": range(72), "smol-batl": range(96)}
MOST_ACTIONS = 160
READINGS = {
    "smalte": {
        "cluster_points": ["per_placement", "per_neighbor"],
        "full_board": ["fewer_given", "fewer_received"],
        "tie": ["draw", "first_wins", "second_wins"],
    },
    "smol-batl": {
        "assignment": ["free", "same_field"],
        "blocked_assignment": ["forbidden", "skip"],
        "follower_reroll": ["free", "same_fields"],
        "promoted_face": ["cross", "kept"],
        "training_window": ["just_rolled", "any_round"],
        "special_training": ["none", "promote"],
        "traded_die": ["supply", "removed"],
        "attack_tokens": ["passive", "with_dice", "unblockable"],
        "second_phase_start": ["next_round", "immediately"],
        "second_phase_end": ["never", "on_resupply"],
        "double_knockout": ["draw", "leader_wins", "follower_wins"],
    },
}
HERO = smolbatl.SpecialDie("hero", "s s a ss aa sa")
OGRE = smolbatl.SpecialDie("ogre", "x x x sss ssa aaa")
DOUBLES = {"red_faces": "x s ss ss ss ss", "green_faces": "a sa aa aa aa aa"}
COMPONENTS = {
    "smalte": [
        {},
        {"rows": 2, "columns": 2, "colors": 2},
        {"rows": 2, "columns": 3, "colors": 4},
        {"rows": 3, "columns": 3, "colors": 3},
        {"rows": 4, "columns": 4, "colors": 5},
        {"rows": 12, "columns": 2, "colors": 9},
        {"rows": 3, "columns": 12, "colors": 4},
        {"rows": 3, "columns": 2},
    ],
    "smol-batl": [
        {},
        {"life": 6, "special_dice": ((HERO,), (HERO, OGRE))},
        {"life": 9, "slots": 1, "red_dice": 2, "green_dice": 2, "tokens": 4, **DOUBLES},
        {"life": 8, "slots": 2, "green_dice": 3, "tokens": 1, "special_dice": ((OGRE,), ())},
        {"life": 30, "red_dice": 1, "green_dice": 0, "traded_die": "removed", **DOUBLES},
        {"life": 1, "red_dice": 2, "green_dice": 0, "red_faces": "s s s s s ss", "tokens": 0},
        {"round_limit": 4, "red_dice": 0, "green_dice": 2, "special_dice": ((), (HERO,))},
        {"life": 12, "slots": 3, "red_dice": 2, "green_dice": 1, "round_limit": 12, **DOUBLES},
    ],
}


class Played(NamedTuple):
    game: object
    rules: object
    states: list
    actions: list


def pick(choices, rng):
    return choices[int(rng.random() * len(choices))]


def decisions(game, state):
    """Sorted, so that a change in their order fails one digest, and not all of them."""
    return sorted(game.legal_actions(state), key=str)


def at_random(game, state, rng):
    return pick(decisions(game, state), rng)


def carefully(game, state, rng):
    return bots.careful(state, Random(rng.random()))


def avoiding_squares(game, state, rng):
    legal, winning = decisions(game, state), game.winning_cells(state, state.rolled)
    return pick([paint for paint in legal if paint.cell not in winning] or legal, rng)


def training(game, state, rng):
    legal = decisions(game, state)
    trades = [action for action in legal if isinstance(action, game.Trade)]
    toward = [action for action in legal if str(action).endswith("training")]
    keen = [action for action in trades if action in toward] or trades or toward
    return pick(keen if keen and rng.random() < 0.85 else legal, rng)


STYLES = {
    "smalte": [at_random, carefully, avoiding_squares],
    "smol-batl": [at_random, carefully, training],
}


def play(name, seed):
    """Each set of components meets each style. The first lap has the default readings."""
    game, rng = GAMES[name], Random(f"{name} {seed}")
    lap, index = divmod(seed, len(COMPONENTS[name]))
    readings = {option: pick(values, rng) for option, values in READINGS[name].items()}
    rules = game.Rules(**(readings if lap else {}) | COMPONENTS[name][index])
    style = STYLES[name][lap % len(STYLES[name])]
    length = int(rng.random() * 30) if seed % 11 == 10 else MOST_ACTIONS
    states, actions = [game.new_game(rules)], []
    while (state := states[-1]).outcome is None:
        if len(actions) == length:
            action = game.Concede(pick([Player.P1, Player.P2], rng))
        elif state.is_chance:
            action = game.sample_chance(state, Random(rng.random()))
        else:
            action = style(game, state, rng)
        actions.append(action)
        states.append(game.apply(state, action))
    return Played(game, rules, states, actions)
