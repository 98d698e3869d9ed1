"""Intervals cover what they claim, and claim nothing impossible."""

from math import lgamma

import numpy as np
import pytest

from boardrules import analysis, smalte, smolbatl
from boardrules.analysis._measuring.intervals import PairedSums, Sums, difference_of_rates, mean


def apart(games, down, up, both=0):
    """The interval where ``down`` games hit on the base side alone, and ``up`` on the other."""
    a, b = both + down, both + up
    found = difference_of_rates(Sums(games, a, a), Sums(games, b, b), PairedSums(games, a, b, both))
    return found.low, found.value, found.high


def least_coverage(games, chances, most):
    """Enumerate all results with up to ``most`` games each way. Any other counts as a miss."""
    results = [
        (d, u, games - d - u) for d in range(most + 1) for u in range(min(most, games - d) + 1)
    ]
    low, value, high = np.array([apart(games, down, up) for down, up, _ in results]).T
    assert ((low >= -1) & (low <= value) & (value <= high) & (high <= 1)).all()
    ways = np.array([lgamma(games + 1) - sum(lgamma(n + 1) for n in one) for one in results])
    counts, least = np.array(results), 1
    for down, up in chances:
        odds = np.exp(counts @ np.log(np.clip([down, up, 1 - down - up], 1e-300, 1)) + ways)
        least = min(least, odds[(low <= up - down) & (up - down <= high)].sum())
    return least


def test_a_difference_of_rates_rests_on_the_games_that_differ_alone():
    """So the enumerations below hold whatever the two rates are."""
    for both in range(34):
        assert apart(40, 2, 5, both) == pytest.approx(apart(40, 2, 5))


@pytest.mark.parametrize(
    "games", [*range(1, 16), 20, 30, 50, pytest.param(200, marks=pytest.mark.slow)]
)
def test_a_difference_of_rates_is_covered_93_times_in_100_over_the_whole_range(games):
    inside = [(down / 40, up / 40) for down in range(41) for up in range(41 - down)]
    edges = [pair for n in range(401) for pair in ((0, n / 400), (n / 400, 1 - n / 400))]
    assert least_coverage(games, inside + edges, games) >= 0.93


@pytest.mark.parametrize("games", [1000, 100_000])
def test_it_is_also_covered_where_few_of_many_games_differ(games):
    chances = [(down / games, up / 20 / games) for down in (0, 0.3, 1, 2, 5) for up in range(400)]
    assert least_coverage(games, chances, 50) >= 0.93


@pytest.mark.parametrize("seed", range(12))
def test_two_games_of_smalte_give_a_possible_length_that_is_not_exact(seed):
    figures = analysis.simulate(
        smalte.Rules(), p1="random", p2="random", games=2, seed=seed
    ).figures
    for name, most in (("length", 36), ("action_paint", 36), ("action_concede", 1)):
        found = figures[name]
        assert 0 <= found.low <= found.value <= found.high <= most
        assert found.high - found.low > most / 10


def test_each_side_of_a_comparison_is_held_to_its_own_limit():
    sides = smolbatl.Rules(life=2, round_limit=6), smolbatl.Rules(life=3, round_limit=7)
    figures = analysis.compare(*sides, games=2, bot="careful", seed=4).figures
    (length,) = (figure for figure in figures if figure.name == "length")
    assert (length.base.high, length.changed.high) == (6, 7)


def test_games_that_agree_narrow_an_interval_only_as_they_grow_many():
    few, many = (mean(Sums(n, 20 * n, 400 * n)) for n in (2, 1000))
    assert (few.low, many.low) == pytest.approx((6.85, 19.92), abs=0.01)
