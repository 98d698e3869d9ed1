"""How strong and how fast ``careful`` is: ``python -m tests.benchmarks.bots [FIRST_SEED]``."""

import sys
from collections.abc import Sequence
from random import Random
from time import process_time

from boardrules import GameState, Outcome, Player, bots, game_of, smalte, smolbatl
from boardrules.bots import Bot

GAMES = 1000


def play_out(state: GameState, seats: Sequence[Bot], seed: int) -> Outcome:
    game, rng = game_of(state), Random(seed)
    while state.outcome is None:
        mover = state.to_move
        action = game.sample_chance(state, rng) if mover is None else seats[mover](state, rng)
        state = game.apply(state, action)
    return state.outcome


def wins_against_random(start: GameState, bot: Bot, seeds: range) -> int:
    """Count the bot's wins, as p1 on even seeds and as p2 on odd ones."""
    seatings = (bot, bots.random), (bots.random, bot)
    return sum(play_out(start, seatings[s % 2], s).winner == Player(s % 2) for s in seeds)


def report(start: GameState, seeds: range) -> str:
    times: list[float] = []

    def timed(state: GameState, rng: Random) -> object:
        began = process_time()
        action = bots.careful(state, rng)
        times.append(process_time() - began)
        return action

    wins = wins_against_random(start, timed, seeds)
    return (
        f"{game_of(start).TITLE}: careful won {wins:,} of {len(seeds):,} games against random "
        f"({wins / len(seeds):.1%}), at {1000 * sum(times) / len(times):.2f} ms of CPU per decision"
    )


if __name__ == "__main__":
    first = int(sys.argv[1]) if len(sys.argv) > 1 else 1_000_000
    for start in (smalte.new_game(), smolbatl.new_game(smolbatl.Rules(round_limit=200))):
        print(report(start, range(first, first + GAMES)))
