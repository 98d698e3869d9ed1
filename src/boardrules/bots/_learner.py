"""Fitting a network's weights to examples. Of the bots, only this needs NumPy."""

from collections import deque
from collections.abc import Sequence
from random import Random

from boardrules._core.importing import extra
from boardrules.bots._network import LARGEST_WEIGHT, SCALE, Example, Network, flags

with extra("train"):
    import numpy as np
    from numpy.typing import NDArray

_SIZES = {"smalte": (48, 16), "smol-batl": (128, 32)}
_EXAMPLES_KEPT = 400_000
_EXAMPLES_A_STEP = 512
_REPEATS = 8

Floats = NDArray[np.float32]
_Sparse = tuple[NDArray[np.int16], NDArray[np.float16], tuple[float, float]]
"""The rows of an example's features, how far each holds, and the rest of the example."""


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
        self._new_rows = 0.01 if start else 0.1
        self._means = [np.zeros_like(w) for w in self._weights]
        self._squares = [np.zeros_like(w) for w in self._weights]
        self._steps = 0
        self._examples = deque[_Sparse](maxlen=_EXAMPLES_KEPT)

    def _noise(self, rows: int, columns: int, size: float) -> Floats:
        return self._rng.normal(0, size, (rows, columns)).astype(np.float32)

    def network(self) -> Network:
        first, hidden, output = (
            np.clip(np.rint(w * SCALE), -LARGEST_WEIGHT, LARGEST_WEIGHT).astype(int).tolist()
            for w in self._weights
        )
        features = dict(zip(self._index, map(tuple, first), strict=True))
        return Network(features, tuple(map(tuple, hidden)), tuple(row[0] for row in output))

    def update(self, examples: Sequence[Example], rate: float) -> None:
        index = self._index
        for parts, lead, target in examples:
            features = flags("bias")
            for part in parts:
                features |= part
            row = [index.setdefault(feature, len(index)) for feature in features]
            shares = np.fromiter(features.values(), np.float16)
            self._examples.append((np.array(row, np.int16), shares, (lead, target)))
        new = len(index) - len(self._weights[0])
        if new:
            rows = self._noise(new, self._weights[0].shape[1], self._new_rows)
            self._weights[0] = np.vstack([self._weights[0], rows])
            for averages in (self._means, self._squares):
                averages[0] = np.vstack([averages[0], np.zeros_like(rows)])
        kept = list(self._examples)
        for _ in range(-(-_REPEATS * len(examples) // _EXAMPLES_A_STEP)):
            self._step(
                [kept[n] for n in self._rng.integers(len(kept), size=_EXAMPLES_A_STEP)], rate
            )

    def _step(self, examples: list[_Sparse], rate: float) -> None:
        first, hidden, output = self._weights
        inputs = np.zeros((len(examples), len(first)), np.float32)
        rows = np.repeat(np.arange(len(examples)), [len(row) for row, _, _ in examples])
        inputs[rows, np.concatenate([row for row, _, _ in examples])] = np.concatenate(
            [s for _, s, _ in examples]
        )
        ones = np.ones((len(examples), 1), np.float32)
        lower = np.hstack([np.maximum(inputs @ first, 0), ones])
        upper = np.hstack([np.maximum(lower @ hidden, 0), ones])
        leads, targets = np.hsplit(np.array([rest for *_, rest in examples], np.float32), 2)
        chances = 0.5 + 0.5 * np.tanh((leads + upper @ output) / 2)

        error = (chances - targets) / len(examples)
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
