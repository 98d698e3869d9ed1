"""Whether the intervals of ``evaluate`` hold: ``python -m tests.benchmarks.positions [COUNT]``.

The truth is the mean of a far longer run by the same bots, on other dice.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import cache, reduce
from itertools import chain
from random import Random
from statistics import fmean, median
from time import process_time

from boardrules import Player, analysis, bots, game_of, smalte, smolbatl
from boardrules._registry import game_of_rules
from boardrules.analysis._measuring.simulate import limited
from boardrules.analysis._weighing.evaluate import BUDGET, Playouts, seating_for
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


def next_decision(state, rng):
    game = game_of(state)
    while state.is_chance:
        state = game.apply(state, game.sample_chance(state, rng))
    return state


def covered(kind, seed):
    """Give whether each interval held and its reach: for scores, and for the second move's cost."""
    rng = Random(f"{seed} position")
    state = next_decision(kind(rng), rng)
    results = [analysis.evaluate(state, seed=run) for run in range(RUNS)]
    if results[0].method == "exact":
        return [], []
    seating, start = seating_for("auto", state.rules, BUDGET), limited(state)

    @cache
    def truth(*actions):
        after = reduce(game_of(start).apply, actions, start)
        return Playouts(seating, "truth", 4 * BUDGET).until(TRUTH, lambda number: after).score

    scores = [(abs(result.score - truth()) <= result.error, result.error) for result in results]
    costs, sign = [], 1 if state.to_move is Player.P1 else -1
    for first, second in (r.choices[:2] for r in results if r.choices[1:] and r.choices[1].cost):
        cost, true = second.cost, sign * (truth(first.action) - truth(second.action))
        costs.append((cost.low <= true <= cost.high, (cost.high - cost.low) / 2))
    return scores, costs


def usual(game, seed):
    """Give the time, and how wide each difference is against the figure itself."""
    rng = Random(f"{seed} position")
    state = next_decision(played_on(game.new_game(), rng, 10 + 5 * seed), rng)
    began, result = process_time(), analysis.evaluate(state)
    costs = [c.cost for c in result.choices if c.cost and result.error]
    return process_time() - began, result.error, [(c.high - c.value) / result.error for c in costs]


if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    count = int(sys.argv[1]) if sys.argv[1:] else 5
    for game in smalte, smolbatl:
        times, errors, widths = zip(*(usual(game, seed) for seed in range(8)), strict=True)
        ratios = [width for found in widths for width in found]
        print(
            f"{game.TITLE}: {median(times):.1f} s, ±{100 * max(errors):.1f} at worst; a difference "
            f"is {median(ratios):.2f} times as wide as a figure at the median, and narrower in "
            f"{sum(ratio < 1 for ratio in ratios)} of {len(ratios)}"
        )
    with ProcessPoolExecutor() as pool:
        for kind in drawn, handicap, house_rule, near_limit:
            both = zip(*pool.map(covered, [kind] * count, range(count)), strict=True)
            for what, found in zip(("scores", "costs"), both, strict=True):
                held, reaches = zip(*chain(*found), strict=True)
                print(
                    f"{kind.__name__}, {what}: {sum(held)} of {len(held)} intervals held, "
                    f"and reached ±{100 * fmean(reaches):.1f} on average"
                )
