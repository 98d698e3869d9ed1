"""What taking the luck out saves, and whether its intervals can be trusted.

``python -m tests.benchmarks.precision [savings] [coverage]``
"""

import sys
from statistics import fmean, stdev

from boardrules import analysis, smalte, smolbatl
from tests.analysis.exact import SHORT_FIGHT, first_move, true_score
from tests.benchmarks.analysis import timed

DUD = smolbatl.SpecialDie("dud", "x x x x x s")


def savings(precision=0.01, plain_games=300):
    """Plain games are timed on a sample, since their interval narrows at a known rate."""
    for name, rules, bot in (
        ("Smalte", smalte.Rules(), "expert"),
        ("Smol Batl", smolbatl.Rules(), "expert"),
        ("Smalte", smalte.Rules(), "careful"),
        ("Smol Batl", smolbatl.Rules(), "careful"),
        ("Smol Batl with a special die", smolbatl.Rules(special_dice=((), (DUD,))), "careful"),
    ):
        seats = {"p1": bot, "p2": bot}
        analysis.simulate(
            rules, **seats, games=40, precision=precision, seed=1
        )  # Fills the caches.
        sure, seconds = timed(analysis.simulate, rules, **seats, games=10**6, precision=precision)
        _, plain_seconds = timed(analysis.simulate, rules, **seats, games=plain_games, seed=2)
        score, draws = sure.figures["p1_score_adjusted"].value, sure.figures["draws"].value
        needed = (score * (1 - score) - draws / 4) * (1.96 / precision) ** 2
        plain = plain_seconds * needed / plain_games
        print(
            f"{name}, {bot}: ±{precision:.0%} took {sure.games:,} games and {seconds:.0f} s; plain "
            f"games would take {needed:,.0f} and {plain:.0f} s, or {plain / seconds:.1f} times that"
        )


def coverage(runs=1000):
    for name, start, precision in (
        ("Smalte, 2 by 2", smalte.new_game(smalte.Rules(rows=2, columns=2)), 0.03),
        ("Smol Batl, often cut short", SHORT_FIGHT, 0.1),
    ):
        how = {"p1": first_move, "p2": first_move, "precision": precision, "games": 10**6}
        results = [analysis.simulate(start, **how, seed=seed) for seed in range(runs)]
        found, truth = [r.figures["p1_score_adjusted"] for r in results], true_score(start)
        errors = [100 * (estimate.value - truth) for estimate in found]
        print(
            f"{name}: {runs:,} runs to ±{precision:.0%}, of {fmean(r.games for r in results):.0f} "
            f"games on average, were off by {fmean(errors):+.2f} "
            f"± {1.96 * stdev(errors) / runs**0.5:.2f} points; "
            f"{fmean(e.low <= truth <= e.high for e in found):.1%} covered the true {truth:.2%}"
        )


if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    for part in savings, coverage:
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
