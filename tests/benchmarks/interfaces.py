"""Every way in, on a small and a large input: ``python -m tests.benchmarks.interfaces [PART ...]``.

A peer that does the same job takes turns with it, as in ``speed.py``.
"""

import io
import json
import os
import subprocess
import sys
from functools import partial
from itertools import cycle
from random import Random
from statistics import median

import chess.pgn
import chess.svg
import numpy as np
import open_spiel.python.games  # noqa: F401 - registers the games written in Python.
from pettingzoo.classic import connect_four_v3

from boardrules import Match, Record, bots, from_json, rpc, smalte, smolbatl, to_json
from boardrules.adapters import openspiel, pettingzoo
from tests.benchmarks import workloads
from tests.benchmarks.speed import interleaved, race, report, steps_a_second

SEED, GAMES, SLICES = 2718, 20, 7
INPUTS = {
    "Smalte": (smalte, smalte.Rules()),
    "Smalte, 12 by 12": (smalte, smalte.Rules(rows=12, columns=12, colors=3)),
    "Smol Batl": (smolbatl, smolbatl.Rules()),
    "Smol Batl, life 150": (smolbatl, smolbatl.Rules(life=150, red_dice=6, green_dice=6, slots=8)),
}


def matches(rules):
    for number in range(GAMES):
        match, rng = Match(rules, seed=SEED + number), Random(number)
        while not match.state.outcome:
            action = bots.random(match.state, rng)
            match = match.play(action, by=match.state.to_move, version=match.version)
        yield match


def chess_games():
    for number in range(GAMES):
        board, rng = chess.Board(), Random(SEED + number)
        while not board.is_game_over() and board.ply() < 80:
            board.push(rng.choice([*board.legal_moves]))
        yield chess.pgn.Game.from_board(board), board.ply()


def each(function, items):
    """Make a workload of some inputs, each with the number of units that it counts as."""
    turns = cycle([*items])

    def work(rng):
        item, units = next(turns)
        function(item)
        return units

    return work


def measure(job, workload_of, peer=None):
    for name, (game, rules) in INPUTS.items():
        own = workload_of(game, rules)
        if peer:
            ours, theirs, ratio = race(own, peer[1], SLICES)
            report(f"{job}: {name}", f"{ours:,.0f}, or {ratio:.2f}x {peer[0]} at {theirs:,.0f}")
        else:
            speeds = [steps_a_second(own, Random(SEED)) for _ in range(SLICES)]
            report(f"{job}: {name}", f"{median(speeds):,.0f}")


def through_pettingzoo(env):
    def play(rng):
        env.reset(seed=rng.randrange(2**30))
        steps = 0
        for _ in env.agent_iter():
            seen, _, is_over, is_cut, _ = env.last()
            legal = np.flatnonzero(seen["action_mask"])
            env.step(None if is_over or is_cut else legal[rng.randrange(len(legal))])
            steps += 1
        return steps

    return play


def adapters():
    peer = "connect_four_v3", through_pettingzoo(connect_four_v3.env())
    measure(
        "PettingZoo steps", lambda g, rules: through_pettingzoo(pettingzoo.env(g.NAME, rules)), peer
    )
    peer = "python_tic_tac_toe", workloads.open_spiel_game("python_tic_tac_toe")
    measure(
        "OpenSpiel steps",
        lambda g, rules: workloads.open_spiel_game(openspiel.load_game(rules)),
        peer,
    )


def of_games(function, prepare):
    def workload(game, rules):
        return each(function, ((prepare(m), len(m.record.actions)) for m in matches(rules)))

    return workload


def of_states(function, prepare=lambda step: step.after):
    def workload(game, rules):
        steps = [step for match in matches(rules) for step in match.record.steps()]
        return each(function, ((prepare(step), 1) for step in Random(SEED).sample(steps, 100)))

    return workload


def records():
    games = [*chess_games()]
    read = each(
        lambda text: chess.pgn.read_game(io.StringIO(text)), ((str(g), n) for g, n in games)
    )
    measure("Actions read", of_games(Record.loads, lambda m: m.record.dumps()), ("PGN", read))
    measure(
        "Actions written", of_games(Record.dumps, lambda m: m.record), ("PGN", each(str, games))
    )
    restored = of_games(
        lambda row: Match(Record.loads(row[0]), seed=row[1]), lambda m: (m.record.dumps(), m.seed)
    )
    measure("Actions of a stored match restored", restored)


def documents():
    def request(step):
        params = {"state": json.loads(to_json(step.before)), "action": str(step.action)}
        return json.dumps({"jsonrpc": "2.0", "id": 1, "method": "apply", "params": params})

    measure("States to JSON", of_states(to_json))
    measure("States from JSON", of_states(from_json, lambda step: to_json(step.after)))
    measure("RPC calls of apply", of_states(rpc.handle, request))


def pictures():
    peer = "chess.svg", each(chess.svg.board, ((g.end().board(), 1) for g, _ in chess_games()))
    measure("Pictures", lambda game, rules: of_states(game.draw_svg)(game, rules), peer)


def child_seconds(*arguments):
    before = sum(os.times()[2:4])
    for _ in range(3):
        subprocess.run([sys.executable, *arguments], capture_output=True, check=True)
    return (sum(os.times()[2:4]) - before) / 3


def starts():
    peer = partial(child_seconds, "-c", "import chess.pgn")
    for name, arguments in {
        "import boardrules.smalte": ("-c", "import boardrules.smalte"),
        "import Match": ("-c", "from boardrules import Match"),
        "boardrules rules": ("-m", "boardrules", "rules", "smalte", "SM-4"),
        "boardrules replay": ("-m", "boardrules", "replay", "docs/examples/smol-batl.game"),
    }.items():
        ours, theirs, _ = interleaved(partial(child_seconds, *arguments), peer, 3)
        report(f"Seconds to start: {name}", f"{ours:.2f}, and {theirs:.2f} to import chess.pgn")


if __name__ == "__main__":
    print("Figures are for each second of CPU time. The peers play other games.\n")
    for part in adapters, records, documents, pictures, starts:
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
