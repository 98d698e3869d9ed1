"""Taking the luck out of a score, with weights that are fitted on other games.

Luck averages 0, and so does the draw for the first leader. So any multiple of them may be taken
from a score without bias, as long as that game had no say in the multiple. The games therefore fall
into two halves, and each half is adjusted by the weights that suit the other.
"""

from collections.abc import Sequence
from itertools import product
from operator import add

import attrs

from boardrules.analysis._measuring.intervals import Sums

_GAMES_OF_DOUBT = 10
"""The weights lean toward taking the luck as judged, as if so many more games had said so."""
_ONE, _DRAW = 0, 1

Products = Sequence[Sequence[float]]
"""The sum over some games of the product of each two of their numbers."""


@attrs.frozen
class Ledger:
    """One score in many games, on one side or two. Its size does not grow with their number."""

    halves: tuple[Products, Products]

    @classmethod
    def of(cls, games: Sequence[Sequence[float]]) -> "Ledger":
        """A game is its draw, and then for each side its score less its luck, and that luck."""
        rows, size = [(1, *game) for game in games], 1 + len(games[0])
        first, second = (
            [[sum(row[i] * row[j] for row in half) for j in range(size)] for i in range(size)]
            for half in (rows[: len(rows) // 2], rows[len(rows) // 2 :])
        )
        return cls((first, second))

    def plus(self, other: "Ledger") -> "Ledger":
        first, second = (
            [[*map(add, a, b)] for a, b in zip(ours, theirs, strict=True)]
            for ours, theirs in zip(self.halves, other.halves, strict=True)
        )
        return Ledger((first, second))

    def sums(self, *signs: int) -> Sums:
        """Sum the sides' adjusted scores, each with its sign. ``-1, 1`` is their difference."""
        found = Sums()
        for own, other in self.halves, self.halves[::-1]:
            weights = [0.0] * len(own)
            for side, sign in enumerate(signs):
                score, luck = 2 + 2 * side, 3 + 2 * side
                for_luck, for_draw = _fitted(other, score, luck)
                weights[score], weights[luck] = sign, -sign * for_luck
                weights[_DRAW] -= sign * for_draw
            total = sum(w * x for w, x in zip(weights, own[_ONE], strict=True))
            pairs = product(enumerate(weights), repeat=2)
            squares = sum(a * b * own[i][j] for (i, a), (j, b) in pairs)
            found = found.plus(Sums(round(own[_ONE][_ONE]), total, squares))
        return found


def _fitted(half: Products, score: int, luck: int) -> tuple[float, float]:
    """Find by least squares how much of the luck, and of the draw, is left in the score."""
    size = half[_ONE][_ONE]
    if size < _GAMES_OF_DOUBT:
        return 0, 0

    def together(i: int, j: int) -> float:
        return half[i][j] - half[_ONE][i] * half[_ONE][j] / size

    # What never varies gets no weight.
    a, d = (together(i, i) + _GAMES_OF_DOUBT * half[i][i] / size + 1e-9 for i in (luck, _DRAW))
    b, by_luck, by_draw = together(luck, _DRAW), together(luck, score), together(_DRAW, score)
    determinant = a * d - b * b
    return (d * by_luck - b * by_draw) / determinant, (a * by_draw - b * by_luck) / determinant
