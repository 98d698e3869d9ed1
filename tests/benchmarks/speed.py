"""Speed and memory, beside the peers in one run: ``tox -e bench``.

Times are CPU time. The two sides of a ratio take turns in short slices, so that a busy machine
slows both, and the figure is the median of the slices' ratios.
"""

import gc
import platform
import subprocess
import sys
import tracemalloc
from functools import partial
from importlib.metadata import version
from random import Random
from statistics import median
from time import process_time

from boardrules import Record, from_json, smalte, smolbatl, to_json
from tests.benchmarks import workloads
from tests.benchmarks.sizes import endless_record
from tests.helpers import random_record
from tests.house_rules.examples import SameSmalte, SameSmolBatl

SLICES, SLICE_SECONDS = 31, 0.1


def steps_a_second(play, rng):
    start, steps = process_time(), 0
    while (spent := process_time() - start) < SLICE_SECONDS:
        steps += play(rng)
    return steps / spent


def interleaved(first, second, slices=SLICES):
    """Return the median of each measure, and the median of their ratios."""
    pairs = [(first(), second()) for _ in range(slices + 1)][1:]  # The first turn warms up.
    return *map(median, zip(*pairs, strict=True)), median(a / b for a, b in pairs)


def race(first, second, slices=SLICES):
    return interleaved(
        *(partial(steps_a_second, play, Random(1)) for play in (first, second)), slices
    )


def report(measure, figure, target=""):
    print(f"{measure:<58}{figure:<50}{target}".rstrip(), flush=True)


def target(text, met):
    return f"target {text}: {'met' if met else 'MISSED'}"


def speed():
    for game, peer, least in (
        (smalte, "einstein_wurfelt_nicht", 0.8),
        (smolbatl, "backgammon", 1.3),
    ):
        own, theirs, ratio = race(workloads.ours(game), workloads.open_spiel_game(peer))
        figure = f"{ratio:.2f}x ({own:,.0f} against {theirs:,.0f})"
        report(
            f"{game.TITLE} steps a second, against {peer}",
            figure,
            target(f"{least}x", ratio >= least),
        )


def allocated(work):
    """Return the result, the bytes still held, and the most that were held."""
    gc.collect()
    tracemalloc.start()
    result = work()
    gc.collect()
    held, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return result, held, peak


def bytes_a_state(game):
    kept = []

    def keeping(state, action):
        kept.append(after := game.apply(state, action))
        return after

    def play_games(play):
        return sum(play(Random(seed)) for seed in range(200))

    play_games(workloads.ours(game))  # Fills the shared caches, which are bounded.
    steps, held, _ = allocated(partial(play_games, workloads.ours(game, keeping)))
    return held / steps


def memory():
    for game in (smalte, smolbatl):
        own = round(bytes_a_state(game))
        report(f"{game.TITLE} bytes for each state kept", str(own), target(400, own < 400))


def house_rules():
    for game, cls in ((smalte, SameSmalte), (smolbatl, SameSmolBatl)):
        # `allows` is asked about every legal action, so its cost is of another order.
        but_allows = type("AllButAllows", (cls,), {"allows": game.Rules.allows})
        for rules, which in ((but_allows(), "all rulings but allows"), (cls(), "every ruling")):
            ratio = race(workloads.ours(game, rules=rules), workloads.ours(game))[2]
            measure = f"{game.TITLE} with {which} overridden"
            report(measure, f"{ratio:.2f}x of standard")


def import_seconds(module):
    code = f"from time import process_time as t; s = t(); import {module}; print(t() - s)"
    return float(
        subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout
    )


def import_time():
    own, theirs, ratio = interleaved(
        *(partial(import_seconds, m) for m in ("boardrules.smalte", "chess"))
    )
    figure = f"{ratio:.2f}x ({own * 1000:.0f} ms against {theirs * 1000:.0f} ms)"
    report("time to import boardrules.smalte, against chess", figure, target("1x", ratio <= 1))


def seconds(work):
    gc.collect()
    start = process_time()
    work()
    return process_time() - start


def long_records():
    long, short = (partial(Record.loads, endless_record(n)) for n in (200_000, 20_000))
    long_time, _, slower = interleaved(partial(seconds, long), partial(seconds, short), 5)
    larger = allocated(long)[2] / allocated(short)[2]
    figure = f"{slower:.1f}x time ({long_time:.1f} s), {larger:.1f}x memory"
    report(
        "loading 200,000 actions, against 20,000", figure, target("12x", max(slower, larger) <= 12)
    )


def costs():
    for game in (smalte, smolbatl):
        steps = [step for seed in range(10) for step in random_record(game, seed).steps()]
        states = [(step.after,) for step in steps]
        moves = [(step.before, step.action) for step in steps]
        operations = {
            "apply": (game.apply, moves),
            "transition": (game.transition, moves),
            "hash": (hash, states),
            "position_key": (game.position_key, states),
            "to_json": (to_json, states),
            "from_json": (from_json, [(to_json(*state),) for state in states]),
        }
        for name, (function, calls) in operations.items():

            def work(function=function, calls=calls):
                for arguments in calls:
                    function(*arguments)

            each = median(seconds(work) for _ in range(5)) / len(calls)
            report(f"{game.TITLE} {name}", f"{each * 1e6:.1f} microseconds")


if __name__ == "__main__":
    peers = ", ".join(f"{name} {version(name)}" for name in ("open_spiel", "chess"))
    print(f"CPython {platform.python_version()} on {platform.machine()}; {peers}")
    print("The peers play different games of like size, so no ratio compares the same work.\n")
    parts = (speed, memory, house_rules, import_time, long_records, costs)
    for part in parts:
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
