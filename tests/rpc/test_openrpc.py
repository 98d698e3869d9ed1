"""``rpc.discover`` describes every method, and each method's real answers fit it."""

import json

import jsonschema
import pytest

from boardrules import rpc
from boardrules.rpc._methods import METHODS
from tests.helpers import EXAMPLES
from tests.scripts.openrpc import derive


def ask(method, **params):
    request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
    return json.loads(rpc.handle(json.dumps(request)))


DOCUMENT = ask("rpc.discover")["result"]


def call(method, **params):
    (described,) = (entry for entry in DOCUMENT["methods"] if entry["name"] == method)
    result = ask(method, **params)["result"]
    schemas = {
        entry["name"]: entry["schema"] for entry in [*described["params"], described["result"]]
    }
    for name, value in {**params, "result": result}.items():
        schema = schemas[name] | {"components": DOCUMENT["components"]}
        jsonschema.Draft7Validator(schema).validate(value)
    call.used.add(method)
    return result


call.used = set()


def test_the_document_is_current():
    assert derive() == DOCUMENT, "run: python -m tests.scripts.openrpc"


@pytest.mark.parametrize(("name", "reading"), [("smalte", "tie"), ("smol-batl", "attack_tokens")])
def test_every_method_fits_its_description(name, reading):
    text, names = (EXAMPLES / f"{name}.game").read_text(), ["Ada", "Bo"]
    record = call("read_record", text=text, names=names)
    assert [step["action"]["text"] for step in record["steps"]] == record["actions"]
    assert record["steps"][-1]["state"] == record["state"]
    fresh = call("new_game", game=name)["state"]
    state = call("apply", state=fresh, action=call("roll", state=fresh, seed=1))["state"]
    action = call("bot", state=state, name="expert")
    assert call("interpret", state=state, text=action["text"].partition(" ")[2]) == action
    assert call("apply", state=fresh, action=action)["refusal"]
    for one in (fresh, state, record["state"]):
        assert call("view", state=one, names=names)["explanation"]["clauses"]
    assert "Ada" in call("draw", state=state, names=names, facing="p2", mark=["cell a1"], bare=True)
    assert call("how_to_play", state=state)
    assert call("check", texts=[text, text])["fitting"] == call("check", texts=text)["fitting"] > 0
    assert len(call("across", text=text, option=reading)) == 3
    assert call("evaluate", state=state)["method"] == "model"
    moves = {"start": record["start"], "actions": record["actions"][:2]}
    assert len(call("review", **moves)["steps"]) == 2
    assert call("write_record", **moves)
    assert call("describe")["bots"]
    assert call("rpc.discover")["openrpc"]
    assert call.used == set(METHODS)


def test_a_records_opening_battle_is_given():
    record = call(
        "read_record", text="game: smol-batl\nposition\nstep: battle\np1 sword: red:s\nend"
    )
    assert "life_lost" in [event["type"] for event in record["opening_events"]]


def test_work_is_bounded():
    text = "game: smalte\n" + "expect points 0 0\n" * 2001
    state = ask("new_game", game="smalte")["result"]["state"]
    for answer in (
        ask("check", texts=text),
        ask("across", text=text, option="tie"),
        ask("evaluate", state=state, budget=10**9),
        ask("review", start=state, actions=["roll 1"] * 501),
    ):
        assert answer["error"]["code"] == -32602
    batch = [{"jsonrpc": "2.0", "id": 1, "method": "evaluate", "params": [state]}] * 5
    assert json.loads(rpc.handle(json.dumps(batch)))["error"]["code"] == -32600
