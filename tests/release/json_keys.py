"""The keys that the commands' ``--json`` and the RPC methods give, as paths.

The inputs here are as frozen as ``surface.txt``: add to them, and change none.
"""

import contextlib
import io
import json
import tempfile
from pathlib import Path
from random import Random

from boardrules import rpc, to_json
from boardrules._cli import main
from tests.release import games, mistakes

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
# Each is a record's opening, and lines that no reading allows after it.
UNFINISHED = {
    "smalte": (SMALTE.removesuffix("paint b2\n"), "paint a1\n"),
    "smol-batl": (SMOL_BATL.partition("trade")[0], "promote green:a sword\n"),
}
# In the first, two readings fit only together. The second leaves out a key that a reading needs.
UNDECIDED = [
    "game: smol-batl\nposition\nstep: train\nturn: p2\np1 arrow: +red\np2 sword: +red\n"
    "p2 training: green:a\nend\npromote green:a arrow\nexpect life 19 20\n",
    "game: smol-batl\nposition\nstep: assign\nend\n",
]
# The mistakes made in these seeded games meet every refusal of the standard rules.
MISTAKEN = {"smalte": [0], "smol-batl": [0, 1, 2, 8, 9, 18, 21]}
SMALL = {"smalte": "rows=2 columns=2", "smol-batl": "life=1"}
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


def run(words, *records):
    out = io.StringIO()
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.chdir(folder),
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(io.StringIO()),
    ):
        files = {f"{number}.game": record for number, record in enumerate(records)}
        for file, record in files.items():
            Path(file).write_text(record, encoding="utf-8")
        main([*words.split(), *files, "--json"])
    return json.loads(out.getvalue())


def run_compare(words):
    compared = run(f"compare {words}")
    for side in ("base", "changed"):
        # Which events a witness has is up to the search. Those of `replay --across` stand in.
        compared["witness"][side]["events"].clear()
    return compared


def command_results(game):
    record = RECORDS[game]
    for text in (record, record + "concede p1\n"):
        yield "replay", run("replay", text)
        yield "replay --across", run(f"replay --across {READINGS[game]}", text)
        yield "check", run("check", text)
    yield "rules", run(f"rules {game}")
    yield "compare", run_compare(f"{game} {COMPARISONS[game]} --games 4 --bot random")
    yield "replay error", run("replay", record + "nonsense\n")
    yield "check error", run("check", record + "nonsense\n")
    yield "rules error", run(f"rules {game} nonsense")
    yield "compare error", run(f"compare {game} nonsense=1")


def study_results(game):
    record, (unfinished, illegal) = RECORDS[game], UNFINISHED[game]
    yield "replay", run("replay", unfinished + illegal)
    yield "check", run("check", record, unfinished)
    yield "check", run("check --vary all", unfinished, unfinished + illegal)
    panel = "--games 2 --panel random careful --train 1"
    yield "compare", run_compare(f"{game} {COMPARISONS[game]} {panel}")
    yield "rules", run(f"rules {game} {READINGS[game]}")
    yield "simulate", run(f"simulate {game} {SMALL[game]} --games 4 --p1 random")
    yield "simulate", run("simulate --games 4 --from", unfinished)
    yield "train", run(f"train {game} {SMALL[game]} --games 1 --out bot.json")
    yield "evaluate", run("evaluate --budget 50", unfinished)
    yield "evaluate", run("evaluate", record)
    yield "review", run("review --budget 50", record)
    yield "simulate error", run(f"simulate {game} nonsense=1")
    yield "train error", run(f"train {game} nonsense=1 --out bot.json")
    for command in ("evaluate", "review"):
        yield f"{command} error", run(command, record + "nonsense\n")
        yield f"{command} error", run(command, unfinished + illegal)
    yield "replay error", run("replay missing.game")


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


def rpc_study_results(game):
    record, (unfinished, illegal) = RECORDS[game], UNFINISHED[game]
    read = call("read_record", text=unfinished)["result"]
    state, decision = read["state"], call("bot", state=read["state"])["result"]
    requests = [
        ("how_to_play", {"state": state}),
        ("interpret", {"state": state, "text": decision["text"]}),
        ("check", {"texts": [record, unfinished]}),
        ("check", {"texts": unfinished + illegal, "vary": "all"}),
        ("across", {"text": record, "option": READINGS[game]}),
        ("across", {"text": unfinished + illegal, "option": READINGS[game]}),
        ("evaluate", {"state": state, "budget": 50}),
        ("review", {"start": read["start"], "actions": read["actions"][:1]}),
    ]
    for method, params in requests:
        yield method, call(method, **params)["result"]
    yield "error", call("read_record", text=unfinished + illegal)["error"]
    yield "error", call("interpret", state=state, text="nonsense")["error"]


def refusal_results(game):
    """One refusal of each code and set of parameters, which a front end may word for itself."""
    requests = {}
    for seed in MISTAKEN[game]:
        (module, _, states, actions), rng = games.play(game, seed), Random(seed)
        for state, played in zip(states, [*actions, actions[-1]], strict=True):
            for text in mistakes.action_texts(module, state, played, rng):
                if refusal := module.why_illegal(state, module.parse_action(text)):
                    requests.setdefault((refusal.code, *sorted(refusal.parameters)), (state, text))
    for (code, *_), (state, text) in requests.items():
        applied = call("apply", state=json.loads(to_json(state)), action=text)["result"]
        yield f"refusal {code}", applied["refusal"]["parameters"]


def discovered():
    """The OpenRPC document down to each method's parts. Below that, it is JSON Schema."""
    document = call("rpc.discover")["result"]
    methods = [dict.fromkeys(method) for method in document["methods"]]
    return dict.fromkeys(document) | {"info": document["info"], "methods": methods}


def json_keys():
    results = [
        ("rpc describe", call("describe")["result"]),
        ("rpc rpc.discover", discovered()),
        ("rpc response", call("describe") | {"result": None}),
        ("rpc response", call("nonsense")),
        ("rpc response", json.loads(rpc.handle("{"))),
    ]
    for text in UNDECIDED:
        results += [("smol-batl check", run("check", text))]
        results += [("smol-batl rpc check", call("check", texts=text)["result"])]
    for game in RECORDS:
        commands = [*command_results(game), *study_results(game)]
        methods = [*rpc_results(game), *rpc_study_results(game), *refusal_results(game)]
        results += [(f"{game} {name}", result) for name, result in commands]
        results += [(f"{game} rpc {name}", result) for name, result in methods]
    return sorted({f"key {name} {path}" for name, result in results for path in paths(result)})
