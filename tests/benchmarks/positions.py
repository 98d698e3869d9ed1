"""Whether the intervals of ``evaluate`` hold: ``python -m tests.benchmarks.positions [COUNT]``.

The truth is the mean of a far longer run by the same bots, on other dice.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from random import Random
from statistics import fmean, median
from time import process_time

from boardrules import analysis, bots, game_of, smalte, smolbatl
from boardrules._registry import game_of_rules
from boardrules.analysis._evaluate import BUDGET, Playouts, seating_for
from boardrules.analysis._simulate import limited
from boardrules.bots._training import drawn_rules
from tests.benchmarks.bots import GALLERY

RUNS, TRUTH = 4, 0.0125


def played_on(state, rng, most):
    """Let careful play a while, and stop where a roll is due."""
    game, seen = game_of(state), []
    while not state.outcome and len(seen) < most:
        seen += [state] * state.is_chance
        action = game.sample_chance(state, rng) if state.is_chance else bots.careful(state, rng)
        state = game.apply(state, action)
    return rng.choice(seen[len(seen) // 2 :])


def drawn(rng):
    game = rng.choice([smalte, smolbatl])
    return played_on(game.new_game(drawn_rules(game, rng)), rng, 15)


def handicap(rng):
    lives = f"p1 life: {rng.randint(2, 20)}\np2 life: {rng.randint(2, 20)}"
    return played_on(
        smolbatl.parse_position(f"{lives}\np2 sword: {'+red ' * rng.randint(0, 2)}"), rng, 9
    )


def house_rule(rng):
    rules = rng.choice(GALLERY)
    return played_on(game_of_rules(rules).new_game(rules), rng, 20)


def near_limit(rng):
    state = played_on(smolbatl.new_game(smolbatl.Rules(life=10)), rng, 40)
    return smolbatl.with_rules(
        state, smolbatl.Rules(life=10, round_limit=state.round + rng.randint(1, 3))
    )


def covered(kind, seed):
    state = kind(Random(f"{seed} position"))
    results = [analysis.evaluate(state, seed=run) for run in range(RUNS)]
    if results[0].method == "exact":
        return []
    playouts = Playouts(seating_for("auto", state.rules, BUDGET), "truth", 4 * BUDGET)
    start = limited(state)
    truth = playouts.until(TRUTH, lambda number: start).score
    return [(abs(result.score - truth) <= result.error, result.error) for result in results]


def usual(game, seed):
    """Give the time, and how wide each difference is against the figure itself."""
    rng = Random(f"{seed} position")
    state = played_on(game.new_game(), rng, 10)
    while state.is_chance:
        state = game.apply(state, game.sample_chance(state, rng))
    began, result = process_time(), analysis.evaluate(state)
    costs = [c.cost for c in result.choices if c.cost and result.error]
    return process_time() - began, result.error, [(c.high - c.value) / result.error for c in costs]


if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    count = int(sys.argv[1]) if sys.argv[1:] else 5
    for game in smalte, smolbatl:
        times, errors, widths = zip(*(usual(game, seed) for seed in range(5)), strict=True)
        ratio = median(width for found in widths for width in found)
        print(f"{game.TITLE}: {median(times):.1f} s, ±{100 * max(errors):.1f} at worst; ", end="")
        print(f"a difference is {ratio:.2f} times as wide as a figure")
    with ProcessPoolExecutor() as pool:
        for kind in drawn, handicap, house_rule, near_limit:
            runs = [
                run for found in pool.map(covered, [kind] * count, range(count)) for run in found
            ]
            print(
                f"{kind.__name__}: {sum(held for held, _ in runs)} of {len(runs)} intervals held, ",
                end="",
            )
            print(f"and reached ±{100 * fmean(error for _, error in runs):.1f} on average")
