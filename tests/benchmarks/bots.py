"""How strong and how fast the bots are, and how well stated chances match results.

``python -m tests.benchmarks.bots [careful] [expert] [trained] [calibration] [false_alarms]``
"""

import os
import sys
from collections.abc import Sequence
from itertools import product
from random import Random
from statistics import fmean, stdev
from time import process_time

from boardrules import GameState, Outcome, Player, analysis, bots, game_of, smalte, smolbatl
from boardrules.bots import Bot
from boardrules.bots._learning.training import calibration_error

FIRST_SEED = 1_000_000
STARTS = smalte.new_game(), smolbatl.new_game(smolbatl.Rules(round_limit=200))


def play_out(state: GameState, seats: Sequence[Bot], seed: int) -> Outcome:
    game, rng = game_of(state), Random(seed)
    while state.outcome is None:
        mover = state.to_move
        action = game.sample_chance(state, rng) if mover is None else seats[mover](state, rng)
        state = game.apply(state, action)
    return state.outcome


def scores(start: GameState, bot: Bot, opponent: Bot, seeds: range) -> list[float]:
    """Score the bot's games, as p1 on even seeds and as p2 on odd ones."""
    seatings = (bot, opponent), (opponent, bot)
    winners = ((play_out(start, seatings[s % 2], s).winner, Player(s % 2)) for s in seeds)
    return [0.5 if winner is None else float(winner is seat) for winner, seat in winners]


def wins_against_random(start: GameState, bot: Bot, seeds: range) -> int:
    return scores(start, bot, bots.random, seeds).count(1)


def report(name: str, start: GameState, bot: Bot, opponent: Bot, games: int) -> None:
    times: list[float] = []

    def timed(state: GameState, rng: Random) -> object:
        began = process_time()
        action = bot(state, rng)
        times.append(process_time() - began)
        return action

    found = scores(start, timed, opponent, range(FIRST_SEED, FIRST_SEED + games))
    print(
        f"{game_of(start).TITLE}: {name} scored {fmean(found):.1%} "
        f"(±{196 * stdev(found) / games**0.5:.1f}) against {opponent.__name__} in {games:,} games, "
        f"at {1000 * fmean(times):.2f} ms of CPU a decision"
    )


def careful():
    for start in STARTS:
        report("careful", start, bots.careful, bots.random, 1000)


def expert():
    # Smalte is mostly luck, so its small edge needs more games.
    for start, games in zip(STARTS, (20_000, 4000), strict=True):
        report("expert", start, bots.expert, bots.careful, games)


def trained():
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    rules, began = smolbatl.Rules(promoted_face="kept", round_limit=200), process_time()
    bot = bots.train(rules, games=20_000)
    name = f"a player trained for {process_time() - began:.0f} s under promoted_face=kept"
    report(name, smolbatl.new_game(rules), bot, bots.careful, 4000)


def forecast(start: GameState, opener: Bot, seed: int) -> tuple[analysis.Evaluation, float]:
    """Evaluate one position of a game between openers, and let the expert play it out."""
    seen: list[GameState] = []

    def watched(state: GameState, rng: Random) -> object:
        seen.append(state)
        return opener(state, rng)

    play_out(start, [watched] * 2, seed)
    state = Random(f"{seed} position").choice(seen)
    winner = play_out(state, [bots.expert] * 2, FIRST_SEED + seed).winner
    return analysis.evaluate(state, budget=20_000), {Player.P1: 1, Player.P2: 0, None: 0.5}[winner]


def calibration(games=2000):
    for start, opener in product(STARTS, (bots.careful, bots.random)):
        found = (forecast(start, opener, seed) for seed in range(FIRST_SEED, FIRST_SEED + games))
        forecasts = [(stated.score, result) for stated, result in found if stated.method == "model"]
        print(
            f"{game_of(start).TITLE}, positions of {opener.__name__} play: {len(forecasts):,} "
            f"chances, off by {calibration_error(forecasts):.1%}"
        )
        for fifth in range(5):
            if own := [pair for pair in forecasts if min(4, int(5 * pair[0])) == fifth]:
                stated, results = map(fmean, zip(*own, strict=True))
                print(f"  {len(own):>5} stated {stated:.1%}, scored {results:.1%}")


def false_alarms(runs=100):
    """With no tokens, swapping the colors' faces changes each game and nothing that matters."""
    shared, faces = (
        {"life": 5, "tokens": 0},
        {"red_faces": "x x a a a aa", "green_faces": "x x s s s ss"},
    )
    sides = smolbatl.Rules(**shared), smolbatl.Rules(**shared, **faces)
    results = (analysis.compare(*sides, games=200, bot="random", seed=seed) for seed in range(runs))
    alarms = sum(any(f.verdict == "differs" for f in result.figures) for result in results)
    print(f"{alarms} of {runs} comparisons of like rules showed a figure as differing")


if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    for part in (careful, expert, trained, calibration, false_alarms):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
