"""Learning a network's weights by self-play, with TD(lambda). It needs NumPy."""

from collections import deque
from collections.abc import Iterator
from itertools import chain
from random import Random
from typing import NamedTuple

from boardrules._core import RulesOfGame, extra
from boardrules._registry import game_of_rules
from boardrules.bots._exact_search import score_of
from boardrules.bots._features import Features
from boardrules.bots._learning.evaluation import features_of, for_p1, value
from boardrules.bots._learning.network import LARGEST_WEIGHT, SCALE, Network
from boardrules.bots._learning.openings import opening
from boardrules.bots._random import pick
from boardrules.smalte import Reason

with extra("train"):
    import numpy as np
    from numpy.typing import NDArray

_SIZES = {"smalte": (48, 16), "smol-batl": (128, 32)}
_GAMES_A_LESSON = 25
_LAMBDA = 0.6
_EXPLORATION = 0.04
# With so many choices it is early in a game of Smalte, where little matters, so a few stand in.
_MANY_CHOICES, _FEW_CHOICES = 24, 5
_EXAMPLES_KEPT = 30_000
_BATCH = 256
_REPEATS = 3
_FIRST_RATE, _LAST_RATE = 1e-3, 1e-4

Floats = NDArray[np.float32]


class Example(NamedTuple):
    features: Features
    target: float


class Forecast(NamedTuple):
    stated: float
    result: float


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
                examples.append(Example(features, own := for_p1(player, target)))
                worth = for_p1(player, sure + (1 - sure) * own)
        won_outright = bool(after.outcome and after.outcome.reason == Reason.SQUARE)
        target = best_score + _LAMBDA * (worth - best_score) * was_best
    return examples, [Forecast(score, result) for _, _, score, after in path if not after.outcome]


class Learner:
    """The weights as floats, and Adam's running averages for them."""

    def __init__(self, name: str, start: Network | None, seed: int) -> None:
        self._rng = np.random.default_rng(Random(f"{seed} weights").getrandbits(64))
        self._weights: list[Floats]
        if start:
            self._index = {feature: n for n, feature in enumerate(start.features)}
            layers = [*start.features.values()], start.hidden, [[w] for w in start.output]
            self._weights = [(np.array(layer) / SCALE).astype(np.float32) for layer in layers]
        else:
            first, second = _SIZES[name]
            self._index = {"bias": 0}
            self._weights = [
                self._noise(1, first, 0.1),
                self._noise(first + 1, second, first**-0.5),
                self._noise(second + 1, 1, 0.1),
            ]
        self._new_rows = 0.0 if start else 0.1
        self._means = [np.zeros_like(w) for w in self._weights]
        self._squares = [np.zeros_like(w) for w in self._weights]
        self._steps = 0
        self._examples = deque[tuple[list[int], float]](maxlen=_EXAMPLES_KEPT)

    def _noise(self, rows: int, columns: int, size: float) -> Floats:
        return self._rng.normal(0, size, (rows, columns)).astype(np.float32)

    def network(self) -> Network:
        first, hidden, output = (
            np.clip(np.rint(w * SCALE), -LARGEST_WEIGHT, LARGEST_WEIGHT).astype(int).tolist()
            for w in self._weights
        )
        features = dict(zip(self._index, map(tuple, first), strict=True))
        return Network(features, tuple(map(tuple, hidden)), tuple(row[0] for row in output))

    def study(self, examples: list[Example], rate: float) -> None:
        index = self._index
        for features, target in examples:
            row = [index.setdefault(feature, len(index)) for feature in ("bias", *features)]
            self._examples.append((row, target))
        if new := len(index) - len(self._weights[0]):
            rows = self._noise(new, self._weights[0].shape[1], self._new_rows)
            self._weights[0] = np.vstack([self._weights[0], rows])
            for averages in (self._means, self._squares):
                averages[0] = np.vstack([averages[0], np.zeros_like(rows)])
        kept = list(self._examples)
        for _ in range(-(-_REPEATS * len(examples) // _BATCH)):
            self._step([kept[n] for n in self._rng.integers(len(kept), size=_BATCH)], rate)

    def _step(self, batch: list[tuple[list[int], float]], rate: float) -> None:
        first, hidden, output = self._weights
        inputs = np.zeros((len(batch), len(first)), np.float32)
        rows = np.repeat(np.arange(len(batch)), [len(row) for row, _ in batch])
        inputs[rows, np.fromiter(chain.from_iterable(row for row, _ in batch), int)] = 1
        ones = np.ones((len(batch), 1), np.float32)
        lower = np.hstack([np.maximum(inputs @ first, 0), ones])
        upper = np.hstack([np.maximum(lower @ hidden, 0), ones])
        chances = 0.5 + 0.5 * np.tanh(upper @ output / 2)

        error = (chances - np.array([[target] for _, target in batch], np.float32)) / len(batch)
        upper_error = (error @ output.T * (upper > 0))[:, :-1]
        lower_error = (upper_error @ hidden.T * (lower > 0))[:, :-1]
        gradients = inputs.T @ lower_error, lower.T @ upper_error, upper.T @ error

        self._steps += 1
        rate *= (1 - 0.999**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for weights, mean, square, gradient in zip(
            self._weights, self._means, self._squares, gradients, strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient * gradient - square)
            weights -= rate * mean / (np.sqrt(square) + 1e-6)


def lessons(
    rules: RulesOfGame, start: Network | None, games: int, seed: int
) -> Iterator[tuple[int, Network, list[Forecast]]]:
    """Yield the games just played, the network after studying them, and what it had forecast."""
    game = game_of_rules(rules)
    limited, rng = game.with_limits(rules), Random(f"{seed} self-play")
    learner = Learner(game.NAME, start, seed)
    network = learner.network()
    for done in range(0, games, _GAMES_A_LESSON):
        count = min(_GAMES_A_LESSON, games - done)
        played = [self_play(network, limited, rng) for _ in range(count)]
        rate = _FIRST_RATE + (_LAST_RATE - _FIRST_RATE) * done / games
        learner.study([example for examples, _ in played for example in examples], rate)
        network = learner.network()
        yield count, network, [forecast for _, forecasts in played for forecast in forecasts]
