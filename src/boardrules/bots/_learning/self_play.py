"""One game of a network against itself, and the examples that TD(lambda) draws from it."""

from random import Random

from boardrules._core import RulesOfGame
from boardrules._registry import game_of_rules
from boardrules.bots._exact_search import score_of
from boardrules.bots._features import Features
from boardrules.bots._learning.evaluation import features_of, for_p1, value
from boardrules.bots._learning.network import Network
from boardrules.bots._learning.openings import opening
from boardrules.bots._random import pick
from boardrules.smalte import Reason

_LAMBDA = 0.6
_EXPLORATION = 0.04
# With so many choices it is early in a game of Smalte, where little matters, so a few stand in.
_MANY_CHOICES, _FEW_CHOICES = 24, 5

Example = tuple[Features, float]
"""A state's features, and the chance that the network should give them."""
Forecast = tuple[float, float]
"""A chance that the network stated, and the game's result."""


def self_play(
    network: Network, rules: RulesOfGame, rng: Random
) -> tuple[list[Example], list[Forecast]]:
    """Play one game, and say what each state after a decision turned out to be worth."""
    game = game_of_rules(rules)
    state, path = opening(rules, rng), []
    while not state.outcome:
        if state.is_chance:
            state = game.apply(state, game.sample_chance(state, rng))
            continue
        mover, actions = state.to_move, game.legal_actions(state)
        options = [game.apply(state, action) for action in actions]
        wins = [after for after in options if after.outcome and after.outcome.winner is mover]
        if len(options) > _MANY_CHOICES:
            options = rng.sample(options, _FEW_CHOICES)
        scored = [(value(network, after), after) for after in wins or options]
        best = max(scored, key=lambda option: for_p1(mover, option[0]))
        chosen = pick(scored, rng) if rng.random() < _EXPLORATION else best
        path.append((best[0], chosen is best, *chosen))
        state = chosen[1]

    result = float(score_of(state.outcome))
    examples, target, won_outright = [], result, False
    for best_score, was_best, score, after in reversed(path):
        worth = score
        if not after.outcome:
            player, features, sure = features_of(after)
            # A roll that won outright teaches nothing: its odds were known.
            if not (sure and won_outright):
                examples.append((features, own := for_p1(player, target)))
                worth = for_p1(player, sure + (1 - sure) * own)
        won_outright = bool(after.outcome and after.outcome.reason == Reason.SQUARE)
        target = best_score + _LAMBDA * (worth - best_score) * was_best
    return examples, [(score, result) for _, _, score, after in path if not after.outcome]
