"""What taking the luck out saves, and whether its intervals can be trusted.

``python -m tests.benchmarks.precision [savings] [memory] [coverage]``
"""

import sys
import tracemalloc
from functools import partial
from importlib import import_module
from statistics import fmean, stdev

from boardrules import analysis, smalte
from tests.analysis.exact import LOPSIDED, SHORT_FIGHT, first_move, true_score
from tests.benchmarks.analysis import timed
from tests.benchmarks.release import COMMIT, released


def savings(precision=0.01):
    """Time the expert on both sides, now and in the last release. Each starts with warm caches."""
    for name in "smalte", "smolbatl":
        seconds = []
        for module in partial(import_module, package="boardrules"), lambda n: released(n[1:]):
            rules, simulate = module(f".{name}").Rules(), module(".analysis").simulate
            how = {"p1": "expert", "p2": "expert", "precision": precision}
            simulate(rules, **how, games=40, seed=1)
            result, spent = timed(simulate, rules, **how, games=10**5)
            seconds.append(spent)
            print(f"{name}: ±{precision:.0%} took {result.games:,} games and {spent:.1f} s")
        print(f"{name}: that is {seconds[1] / seconds[0]:.1f} times less than at {COMMIT}")


def memory():
    for games in 300, 3000:
        tracemalloc.start()
        analysis.simulate(smalte.Rules(), p1="random", p2="random", games=games)
        print(f"{games:,} games: {tracemalloc.get_traced_memory()[1] / 1e6:.2f} MB at most")
        tracemalloc.stop()


def coverage(runs=200):
    for name, start, precision in (
        ("Smalte, 2 by 2", smalte.new_game(smalte.Rules(rows=2, columns=2)), 0.03),
        ("Smol Batl, often cut short", SHORT_FIGHT, 0.1),
        ("Smol Batl, lopsided", LOPSIDED, 0.0125),
    ):
        how = {"p1": first_move, "p2": first_move, "precision": precision, "games": 10**6}
        results = [analysis.simulate(start, **how, seed=seed) for seed in range(runs)]
        found, truth = [r.figures["p1_score_adjusted"] for r in results], true_score(start)
        errors = [100 * (estimate.value - truth) for estimate in found]
        print(
            f"{name}: {runs:,} runs to ±{100 * precision:g}%, "
            f"of {fmean(r.games for r in results):.0f} games on average, "
            f"were off by {fmean(errors):+.2f} "
            f"± {1.96 * stdev(errors) / runs**0.5:.2f} points; "
            f"{fmean(e.low <= truth <= e.high for e in found):.1%} covered the true {truth:.2%}"
        )


if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    for part in savings, memory, coverage:
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
