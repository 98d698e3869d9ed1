"""The verdicts and intervals, on made-up games whose true figures are known."""

from random import Random

import pytest

from boardrules import smalte
from boardrules.analysis._measuring.compare import compared_names, figures_of
from boardrules.analysis._measuring.figures import Tally, add_games
from boardrules.analysis._measuring.intervals import Sums, count
from boardrules.analysis._measuring.simulate import Totals

pytestmark = pytest.mark.slow

RUNS = 400


def game(rng, p1_chance=0.5, more=0):
    wins, full = rng.random() < p1_chance, rng.random() < 0.2
    return {
        "came_into_play": 1,
        "starter_wins": rng.random() < 0.5,
        "p1_wins": wins,
        "p2_wins": not wins,
        "draws": rng.random() < 0.03,
        "cut_short": rng.random() < 0.1,
        "length": 10 + int(rng.expovariate(0.25)) + more,
        "ended_by_square": not full,
        "ended_by_points": full,
    }


def runs(games, differing, **change):
    """Both sides play the same game, but for the share in which they differ."""
    rng = Random(0)
    for _ in range(RUNS):
        tally = Tally()
        for _ in range(games):
            first = game(rng)
            second = game(rng, **change) if rng.random() < differing else first
            add_games(tally, compared_names(smalte), [first, second])
        yield {
            figure.name: figure
            for figure in figures_of(smalte, Totals(tally=tally), 1, [smalte.Rules()] * 2)
        }


@pytest.mark.parametrize("differing", [1, 0.3, 0.02])
def test_rules_that_are_alike_seem_to_differ_in_at_most_5_runs_of_100(differing):
    alarms = sum(any(f.verdict == "differs" for f in run.values()) for run in runs(80, differing))
    assert alarms / RUNS <= 0.05


@pytest.mark.parametrize("differing", [1, 0.1, 0.02])
def test_a_differences_interval_covers_the_truth_also_where_few_games_differ(differing):
    truth, covered = (
        {"p1_wins": 0.4 * differing, "length": 5 * differing},
        {"p1_wins": 0, "length": 0},
    )
    for run in runs(80, differing, p1_chance=0.9, more=5):
        for name, value in truth.items():
            covered[name] += run[name].difference.low <= value <= run[name].difference.high
    assert min(covered.values()) / RUNS >= 0.925  # 95%, less twice the noise of so many runs.


def test_a_real_difference_is_still_found():
    assert all(run["length"].verdict == "differs" for run in runs(80, 1, more=5))


@pytest.mark.parametrize("share", [0.005, 0.05, 0.9])
def test_the_interval_of_a_rare_count_covers_the_truth(share):
    rng, covered = Random(0), 0
    for _ in range(RUNS):
        counts = [rng.randint(1, 5) * (rng.random() < share) for _ in range(200)]
        found = count(Sums(200, sum(counts), sum(n * n for n in counts)))
        covered += found.low <= 3 * share <= found.high
    assert covered / RUNS >= 0.925
