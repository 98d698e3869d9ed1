"""What a move costs early and late in a match: ``python -m tests.benchmarks.match``."""

from random import Random
from timeit import repeat

from boardrules import Match, bots, smolbatl


def cost_of_moves(match, rng, count=50):
    """Time some moves from here, each with a client's catching up. Return the match after them."""
    seconds = 0
    for _ in range(count):
        action, now = bots.random(match.state, rng), match

        def move(action=action, now=now):
            later = now.play(action, by=now.state.to_move, version=now.version)
            later.steps_since(now.version)
            return later

        seconds += min(repeat(move, number=5, repeat=5)) / 5
        match = move()
    return match, seconds / count


if __name__ == "__main__":
    match, rng = Match(smolbatl.Rules(life=1000), seed=0), Random(0)
    for step in 20, 2000:
        while len(match.record.actions) < step:
            action = bots.random(match.state, rng)
            match = match.play(action, by=match.state.to_move, version=match.version)
        match, seconds = cost_of_moves(match, rng)
        print(f"From step {step:,}, a move takes {1e6 * seconds:.0f} microseconds")
