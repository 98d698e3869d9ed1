"""``rpc.discover`` describes every method, and each method's real answers fit it."""

import json
import re

import jsonschema
import pytest

from boardrules import rpc, smalte
from boardrules.rpc._methods import METHODS
from tests.helpers import EXAMPLES
from tests.scripts.openrpc import derive


class Broken(smalte.Rules):
    def neighbors(self, cell):
        raise RuntimeError


def ask(method, **params):
    request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
    return json.loads(rpc.handle(json.dumps(request), house_rules=[Broken]))


DOCUMENT = ask("rpc.discover")["result"]


DESCRIBED = {entry["name"]: entry for entry in DOCUMENT["methods"]}


def validator(schema):
    return jsonschema.Draft7Validator(schema | {"components": DOCUMENT["components"]})


def call(method, **params):
    described = DESCRIBED[method]
    result = ask(method, **params)["result"]
    schemas = {
        entry["name"]: entry["schema"] for entry in [*described["params"], described["result"]]
    }
    for name, value in {**params, "result": result}.items():
        validator(schemas[name]).validate(value)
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
    assert call("evaluate", state=state)["method"] == "playouts"
    moves = {"start": record["start"], "actions": record["actions"][:2]}
    assert len(call("review", **moves)["steps"]) == 2
    assert call("write_record", **moves)
    assert call("correct_rolls", **moves, rolls={})["actions"] == moves["actions"]
    armed = call("new_game", game="smol-batl", position="p1 sword: red:x")["state"]
    assert call("battle_odds", state=armed, p1=["sword"])["mean_loss"] == [0, 5 / 6]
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


def test_every_component_is_referred_to():
    used = set(re.findall(r'"#/components/(\w+)/(\w+)"', json.dumps(DOCUMENT)))
    assert used == {
        (kind, name) for kind, named in DOCUMENT["components"].items() for name in named
    }


def assert_listed(method, error):
    names = (entry["$ref"].rpartition("/")[2] for entry in DESCRIBED[method]["errors"])
    listed = {one["code"]: one for one in map(DOCUMENT["components"]["errors"].get, names)}
    assert ("data" in error) == ("data" in listed[error["code"]])
    validator(listed[error["code"]].get("data", {})).validate(error.get("data"))


@pytest.mark.parametrize("method", METHODS)
def test_every_method_lists_the_error_for_a_wrong_parameter(method):
    assert_listed(method, ask(method, nothing=1)["error"])


@pytest.mark.parametrize(
    ("play", "options", "code"),
    [
        ("roll 7", None, 1),
        ("expect points 1 0", None, 1),
        ("roll 1\npaint a1\nroll 1\npaint a2", {"house_rules": "Broken"}, 2),
    ],
)
def test_a_record_that_fails_gets_a_listed_error(play, options, code):
    error = ask("read_record", text=f"game: smalte\n{play}", options=options)["error"]
    assert error["code"] == code
    assert_listed("read_record", error)


def test_an_action_that_is_given_needs_no_text():
    state = call("new_game", game="smalte")["state"]
    assert call("apply", state=state, action={"type": "roll", "color": 3})["state"]


def test_a_list_past_its_limit_is_told_the_limit():
    texts = ["game: smalte"] * 101
    assert (
        ask("check", texts=texts)["error"]["message"] == "texts: expected up to 100 items, not 101"
    )
    schema = validator(DESCRIBED["check"]["params"][0]["schema"])
    assert (schema.is_valid(texts[1:]), schema.is_valid(texts)) == (True, False)


def test_all_of_a_batch_shares_one_bound_on_its_work(monkeypatch):
    monkeypatch.setattr("boardrules.rpc._parameters.MAX_WORK", 1250 + 105)
    state = ask("new_game", game="smalte", position="......\n" * 6 + "rolled: 1")["result"]["state"]
    dice = "red:x red:x green:x green:x"
    roll = f"step: roll\npicked: sword arrow\np1 sword: {dice}\np1 arrow: {dice}"
    rolling = ask("new_game", game="smol-batl", position=roll)["result"]["state"]
    calls = [
        ("bot", [state, "expert"]),
        ("read_record", ["game: smalte\nroll 1\npaint a1\nroll 2"]),
        ("read_record", ["game: smalte\nroll 1\npaint a1\nroll 2"]),
        ("bot", [state, "expert"]),
        ("view", [rolling]),
        ("view", [rolling, 0]),
        ("check", ["game: smalte"]),
    ]
    batch = [{"jsonrpc": "2.0", "id": 1, "method": m, "params": params} for m, params in calls]
    answers = json.loads(rpc.handle(json.dumps(batch)))
    assert ["result" in answer for answer in answers] == [1, 1, 0, 0, 0, 1, 1]
    for (method, _), answer in zip(calls[2:5], answers[2:5], strict=True):
        assert answer["error"]["code"] == -32600
        assert_listed(method, answer["error"])


def test_a_batch_reads_three_of_the_longest_records():
    text = "game: smalte\n" + "expect points 0 0\n" * 1990
    batch = [{"jsonrpc": "2.0", "id": 1, "method": "read_record", "params": [text]}] * 5
    answers = json.loads(rpc.handle(json.dumps(batch)))
    assert ["result" in answer for answer in answers] == [1, 1, 1, 0, 0]
    assert "up to 6,000 units" in answers[-1]["error"]["message"]
