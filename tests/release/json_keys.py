"""The keys that the commands' ``--json`` and the RPC methods give, as paths.

The inputs here are as frozen as ``surface.txt``: add to them, and change none.
"""

import contextlib
import io
import json
import tempfile
from pathlib import Path

from boardrules import rpc
from boardrules._cli import main

SMALTE = """\
game: smalte
rows: 2
columns: 3
note: a square

position
1 2 .
3 . .
end

roll 2
paint c1  # a point
expect points 1 0
roll 4
paint b2
"""
SMOL_BATL = """\
game: smol-batl
p1_special: hero x s a ss aa sa
note: a knockout

position
step: reroll
p2 life: 1
p1 sword: red:x +red
p1 training: red:x
end

reroll sword training
roll sword red:ss training red:ss
trade red:ss sword  # a token
reroll sword arrow
expect winner p1
"""
RECORDS = {"smalte": SMALTE, "smol-batl": SMOL_BATL}
READINGS = {"smalte": "cluster_points", "smol-batl": "attack_tokens"}
COMPARISONS = {
    "smalte": "tie=first_wins --base rows=2 columns=2",
    "smol-batl": "double_knockout=leader_wins --base life=1",
}
# Between them, these actions give each kind of action and of event.
SCENES = {
    "smalte": [
        ("1 2 . . . .\n3 . . . . .\n" + ". . . . . .\n" * 4, "roll 2, paint c1, roll 4, paint b2"),
        (None, "concede p1"),
    ],
    "smol-batl": [
        (None, "start p1, place red sword, assign arrow, concede p1"),
        (
            "step: reroll\np1 training: red:x red:x red:x",
            "reroll sword training, roll training red:s red:s red:ss, promote red:s sword, "
            "trade red:ss sword, done, reroll sword arrow",
        ),
        (
            "p1 sword: red:x red:x red:x\np1 arrow: green:x green:x green:x green:x",
            "place red sword, assign sword, place red sword, reroll arrow training, "
            "roll arrow green:x green:x green:x green:a, reroll arrow training, "
            "move red:x sword arrow",
        ),
        ("step: battle\np1 sword: red:s\np2 life: 1", "concede p1"),
    ],
}


def paths(value, path=""):
    """``.a[].b`` is the key ``b`` in the list ``a``. ``<paint>`` is an object of that ``type``."""
    if isinstance(value, list):
        for item in value:
            yield from paths(item, f"{path}[]")
    elif isinstance(value, dict):
        path += f"<{value['type']}>" if "type" in value else ""
        for key, item in value.items():
            yield f"{path}.{key}"
            yield from paths(item, f"{path}.{key}")


def run(words, record=None):
    out = io.StringIO()
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(io.StringIO()),
    ):
        file = Path(folder, "record.game")
        file.write_text(record or "", encoding="utf-8")
        main([*words.split(), *([str(file)] if record else []), "--json"])
    return json.loads(out.getvalue())


def command_results(game):
    record = RECORDS[game]
    for text in (record, record + "concede p1\n"):
        yield "replay", run("replay", text)
        yield "replay --across", run(f"replay --across {READINGS[game]}", text)
        yield "check", run("check", text)
    yield "rules", run(f"rules {game}")
    compared = run(f"compare {game} {COMPARISONS[game]} --games 4 --bot random")
    for side in ("base", "changed"):
        # Which events a witness has is up to the search. Those of `replay --across` stand in.
        compared["witness"][side]["events"].clear()
    yield "compare", compared
    yield "replay error", run("replay", record + "nonsense\n")
    yield "check error", run("check", record + "nonsense\n")
    yield "rules error", run(f"rules {game} nonsense")
    yield "compare error", run(f"compare {game} nonsense=1")


def call(method, **params):
    request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
    return json.loads(rpc.handle(json.dumps(request)))


def scene_results(game, position, actions):
    opened = call("new_game", game=game, position=position)["result"]
    yield "new_game", opened
    state = opened["state"]
    for action in actions.split(", "):
        view = call("view", state=state)["result"]
        yield "view", view
        if view["is_chance"]:
            yield "roll", call("roll", state=state, seed=0)["result"]
        elif view["to_move"]:
            yield "bot", call("bot", state=state, name="random")["result"]
        applied = call("apply", state=state, action=action)["result"]
        yield "apply", applied
        state = applied["state"] or state
    yield "view", call("view", state=state)["result"]


def rpc_results(game):
    for position, actions in SCENES[game]:
        yield from scene_results(game, position, actions + ", concede p2")
    yield "read_record", call("read_record", text=RECORDS[game])["result"]
    yield "error", call("read_record", text=RECORDS[game] + "concede p1\n")["error"]
    yield "error", call("new_game", game=game, options={"nonsense": 1})["error"]


def json_keys():
    results = [("rpc describe", call("describe")["result"])]
    for game in RECORDS:
        results += [(f"{game} {name}", result) for name, result in command_results(game)]
        results += [(f"{game} rpc {name}", result) for name, result in rpc_results(game)]
    return sorted({f"key {name} {path}" for name, result in results for path in paths(result)})
