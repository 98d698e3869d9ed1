"""A verdict allows for every figure that was looked at, in every comparison of a panel."""

from bisect import bisect

from boardrules import smalte
from boardrules.analysis._measuring.compare import figures_of
from boardrules.analysis._measuring.figures import Tally
from boardrules.analysis._measuring.simulate import Totals

OTHERS = ["p2_wins", "starter_wins", "draws", "ended_by_square", "ended_by_points"]


def least_gain_that_differs(figures, comparisons):
    """Find how many more of 10,000 games p1 must win, when so many figures are not all 0."""

    def differs(gain):
        tally = Tally(
            {(name, (1, 1)): 10_000 for name in ["came_into_play", *OTHERS[: figures - 1]]}
        )
        tally["p1_wins", (0, 0)] = tally["p1_wins", (1, 1)] = 2_500
        tally["p1_wins", (0, 1)], tally["p1_wins", (1, 0)] = 2_500 + gain // 2, 2_500 - gain // 2
        found = figures_of(smalte, Totals(tally=tally), comparisons, [smalte.Rules()] * 2)
        verdicts = {figure.name: figure.verdict for figure in found}
        return verdicts["p1_wins"] == "differs"

    return bisect(range(1000), False, key=differs)


def test_bonferronis_count_is_the_figures_times_the_comparisons():
    # The gain's standard error is the root of the 5,000 games that differ, or 70.7. One test needs
    # 1.96 of those, three need 2.39, and six need 2.64.
    expected = {(1, 1): 139, (3, 1): 169, (1, 3): 169, (6, 1): 187, (2, 3): 187, (3, 2): 187}
    for counts, gain in expected.items():
        assert abs(least_gain_that_differs(*counts) - gain) <= 3, counts
