"""The luck of a roll: what its result is worth to p1, less what the roll was worth on average.

Its mean is 0 however poorly the network judges, so taking it from a score adds no bias. The same
holds of a sampled average, and of rolls that are passed over.
"""

from random import Random
from statistics import fmean

import boardrules.smalte as smalte
import boardrules.smolbatl as smolbatl
from boardrules._core.game import ActionOfGame, StateOfGame
from boardrules._core.player import Player
from boardrules._registry import game_of
from boardrules.bots._evaluation import one_ply_search, value
from boardrules.bots._features_smalte import features_of, winning_colors
from boardrules.bots._network import Network
from boardrules.bots._trained import shipped
from boardrules.smalte._pieces import EMPTY
from boardrules.smalte._support import colors_of
from boardrules.smolbatl._odds import dice_to_roll
from boardrules.smolbatl._rules import faces_of

_SEARCHED_CELLS = 18
_SAMPLES = 12
"""A multiple of 6, so that each die shows each side equally often."""


def luck_of(state: StateOfGame, roll: ActionOfGame, after: StateOfGame, rng: Random) -> float:
    """Judge, as the expert would, the ``roll`` that led from ``state`` to ``after``."""
    network = shipped(game_of(state).NAME)._network
    if isinstance(state, smalte.State):
        return _in_smalte(network, state, roll)
    results = [smolbatl.apply(state, other) for other in _rolls(state, rng)]
    values = {result: value(network, result) for result in {after, *results}}
    return values[after] - fmean(map(values.__getitem__, results))


def _in_smalte(network: Network, state: smalte.State, roll: smalte.Roll) -> float:
    colors = range(1, state.rules.colors + 1)
    if colors_of(state).count(EMPTY) <= _SEARCHED_CELLS:
        values = {c: one_ply_search(network, smalte.apply(state, smalte.Roll(c))) for c in colors}
        return values[roll.color] - fmean(values.values())
    # On an emptier grid, nearly all the luck lies in whether the color completes a square.
    if not (winning := winning_colors(state)):
        return 0
    player, features, _ = features_of(state)
    at_stake = (state.rules.square_winner(player) is player) - network.chance(features)
    luck = ((roll.color in winning) - len(winning) / len(colors)) * at_stake
    return luck if player is Player.P1 else -luck


def _rolls(state: smolbatl.State, rng: Random) -> list[smolbatl.Action]:
    """Return rolls that stand for all that could come, each with the same weight."""
    if state.step is smolbatl.Step.START:
        return [*map(smolbatl.Start, Player)]
    faces = faces_of(state.rules)
    fields = [
        [sorted(faces[die.name] * (_SAMPLES // 6), key=lambda _: rng.random()) for die in dice]
        for dice in dice_to_roll(state)
    ]
    return [
        smolbatl.Roll(*(tuple([sides[n] for sides in field]) for field in fields))
        for n in range(_SAMPLES)
    ]
