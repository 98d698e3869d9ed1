"""Time and peak memory of the commands on the largest inputs: ``python -m tests.benchmarks.sizes``.

Each runs in a process of its own, on Linux.
"""

import json
import subprocess
import sys
from random import Random
from tempfile import TemporaryFile

from boardrules import Record, smolbatl, to_json
from tests.helpers import Draws

LOAD = "import sys, boardrules; boardrules.Record.loads(sys.stdin.read())"
HANDLE = "import sys; from boardrules import rpc; rpc.handle(sys.stdin.read())"
# A child starts from its parent's peak, so a small process stands between.
MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(f"{used.ru_utime + used.ru_stime:5.1f} s {used.ru_maxrss / 1024:5.0f} MB")
"""


def endless_record(actions):
    """Both players roll nothing but crosses."""
    rng, record = Random(1), Record(smolbatl.new_game())
    for _ in range(actions):
        state = record.state
        chance = state.is_chance and smolbatl.sample_chance(state, Draws(*[0.99] * 8))
        record = record.play(chance or rng.choice(smolbatl.legal_actions(state)))
    return record.dumps()


def batch_of_large_rolls():
    """Sixteen dice with two faces each, and 625 results; or eight with 1,296."""
    many = "red:x " * 4 + "green:x " * 4
    rules = smolbatl.Rules(
        slots=8, red_dice=8, green_dice=8, red_faces="x x x s s s", green_faces="x x x a a a"
    )
    usual = "red:x " * 2 + "green:x " * 2
    for dice, its_rules in ((usual, None), (many, rules)):
        text = f"step: roll\npicked: sword arrow\np1 sword: {dice}\np1 arrow: {dice}"
        state = json.loads(to_json(smolbatl.parse_position(text, its_rules)))
        yield json.dumps([{"jsonrpc": "2.0", "id": 1, "method": "view", "params": [state]}] * 100)


def measure(name, text, *arguments):
    with TemporaryFile() as file:
        file.write(text.encode())
        file.seek(0)
        print(f"{name:<50}", end="", flush=True)
        command = [sys.executable, "-c", MEASURE, sys.executable, *arguments]
        subprocess.run(command, stdin=file, check=True)


if __name__ == "__main__":
    replay = "-m", "boardrules", "replay", "-"
    records = {
        "200,000 actions": endless_record(200_000),
        "8 MiB of comments": "game: smalte\n" + "# a\n" * (2**21 - 4),
    }
    for name, text in records.items():
        measure(f"{name}, Record.loads", text, "-c", LOAD)
        measure(f"{name}, replay", text, *replay)
        measure(f"{name}, replay --json", text, *replay, "--json")
    for name, text in zip(("1,296 results", "16 dice"), batch_of_large_rolls(), strict=True):
        measure(f"100 views of a roll of {name}, rpc.handle", text, "-c", HANDLE)
