"""Are the default answers right, and quick? ``python -m tests.benchmarks.answers [PART ...]``"""

import sys
from concurrent.futures import ProcessPoolExecutor
from time import process_time

from boardrules import Player, analysis, bots, smolbatl
from boardrules.analysis._measuring.wording import spell
from boardrules.bots._plans import Goal, Planner
from tests.benchmarks.abilities import BULWARK, TWINS, Regen
from tests.benchmarks.bots import GALLERY
from tests.benchmarks.held_out import ABILITIES
from tests.benchmarks.release import COMMIT, released

TWINS_PLAN = Planner(bots.expert, (Goal("twin", smolbatl.Field.TRAINING),) * 2)


def timed(rules, simulate=analysis.simulate):
    began, result = process_time(), simulate(rules)
    score = spell(result.figures["p1_score_adjusted"], None)
    return (
        f"{type(rules).__name__}: p1 scores {score} after {result.games:,} games and "
        f"{process_time() - began:.0f} s, with {result.p1} against {result.p2}"
    )


def against_its_author(ability):
    rules, owner, plan = ability
    seats = {str(player): plan if player is owner else "expert" for player in Player}
    scripted = analysis.simulate(rules, **seats, precision=0.04, games=300)
    score = spell(scripted.figures["p1_score_adjusted"], None)
    return f"{timed(rules)}\n  with its author's plan for {owner}, p1 scores {score}"


def abilities(pool):
    return pool.map(against_its_author, [(TWINS, Player.P1, TWINS_PLAN), *ABILITIES])


def at_the_release():
    return f"At {COMMIT}, {timed(released('smolbatl').Rules(), released('analysis').simulate)}"


def time(pool):
    yardstick = pool.submit(at_the_release)
    yield from pool.map(timed, [smolbatl.Rules(), BULWARK, Regen(), *GALLERY[:8]])
    yield yardstick.result()


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        for part in abilities, time:
            if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
                for line in part(pool):
                    print(line, flush=True)
