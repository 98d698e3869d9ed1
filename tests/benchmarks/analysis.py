"""Time ``check`` and ``find_witness``, and hold the simulator against the reference figures."""

import sys
from random import Random
from time import process_time

from boardrules import Record, Transcript, analysis, bots, smalte, smolbatl
from boardrules.analysis._measuring.wording import spell
from tests.spec.examples.scenes import HEROES


def timed(function, *arguments, **keywords):
    start = process_time()
    return function(*arguments, **keywords), process_time() - start


def hard_record(seed):
    """200 actions that most readings allow, so that few combinations drop out early."""
    strict = {"assignment": "same_field", "follower_reroll": "same_fields", "traded_die": "removed"}
    rng, record = (
        Random(seed),
        Record(smolbatl.new_game(smolbatl.Rules(life=1000, **strict, **HEROES))),
    )
    for _ in range(200):
        state = record.state
        record = record.play(
            (smolbatl.sample_chance if state.is_chance else bots.random)(state, rng)
        )
    return Transcript.loads(record.dumps())


def time_check():
    slowest = max(timed(analysis.check, hard_record(seed), "all")[1] for seed in range(30))
    print(
        f"check, 9,216 combinations: the slowest of 30 records of 200 actions took {slowest:.2f} s"
    )


def time_witnesses(seeds=range(5)):
    times = []
    for game in (smalte, smolbatl):
        for option in game.OPTIONS:
            shared = HEROES if option.name == "special_training" else {}
            for value in option.values[1:]:
                sides = game.Rules(**shared), game.Rules(**shared, **{option.name: value})
                for seed in seeds:
                    search, seconds = timed(analysis.find_witness, *sides, seed=seed)
                    times.append((seconds, search.witness is not None))
    print(
        f"witnesses: {sum(found for _, found in times)} of {len(times)} found, "
        f"the slowest in {max(times)[0]:.2f} s"
    )


def reference_figures(games=30_000):
    result = analysis.compare(
        smolbatl.Rules(), smolbatl.Rules(round_limit=1), games=games, bot="random"
    )
    found = {figure.name: spell(figure.base, figure.unit) for figure in result.figures}
    print(f"{games:,} random games of Smol Batl, with the assumed faces:")
    for name, reference in (
        ("length", "17.9"),
        ("ended_by_double_knockout", "6.5%"),
        ("draws", "2.0%"),
    ):
        print(f"  {name}: {found[name]}; the reference is {reference}")
    result = analysis.compare(
        smalte.Rules(), smalte.Rules(rows=2, columns=2), games=games, bot="random"
    )
    full = next(figure.base for figure in result.figures if figure.name == "ended_by_points")
    print(
        f"and of Smalte, full grids: {full.value:.4%} ({full.low:.4%} to {full.high:.4%}); "
        "exactly 0.0542%"
    )


if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    time_check()
    time_witnesses()
    reference_figures()
