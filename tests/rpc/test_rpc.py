import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boardrules import Record, from_json, rpc, smalte, smolbatl, to_json
from boardrules.rpc._methods import METHODS
from tests.helpers import EXAMPLES
from tests.records.damage import damaged_data
from tests.records.test_documents import validator
from tests.spec.examples.scenes import table

ROLL_DUE = json.loads(to_json(smalte.new_game()))
PLACING = json.loads(to_json(table()))


def send(message):
    answer = rpc.handle(message if isinstance(message, str) else json.dumps(message))
    assert answer.isascii()
    assert "\n" not in answer
    return json.loads(answer) if answer else None


def request(method, params, **more):
    return {"jsonrpc": "2.0", "method": method, "params": params, "id": 1} | more


def call(method, **params):
    return send(request(method, params))["result"]


@pytest.mark.parametrize("request_id", [0, "a", None, 1.5, -7, "\ud800"])
def test_the_id_comes_back(request_id):
    answer = send(request("roll", [ROLL_DUE, 1], id=request_id))
    assert answer == {
        "jsonrpc": "2.0",
        "id": request_id,
        "result": call("roll", state=ROLL_DUE, seed=1),
    }


def test_a_notification_gets_no_answer_even_when_it_fails():
    silent = [{"jsonrpc": "2.0", "method": name} for name in ("describe", "nothing")]
    assert [send(silent[0]), send(silent[1]), send(silent)] == [None] * 3


@pytest.mark.parametrize("count", [5, 101])
def test_notifications_count_toward_no_limit(count):
    silent = [{"jsonrpc": "2.0", "method": "check", "params": ["game: smalte"]}] * count
    assert send(silent) is None
    assert ["result" in answer for answer in send([*silent, request("describe", [])])] == [True]


def test_a_batch_answers_each_request_that_needs_it():
    answers = send(
        [
            request("describe", []),
            {"jsonrpc": "2.0", "method": "describe"},
            1,
            request("no", {}, id=2),
        ]
    )
    assert [(a["id"], a.get("error", {}).get("code")) for a in answers] == [
        (1, None),
        (None, -32600),
        (2, -32601),
    ]


@pytest.mark.parametrize(
    ("message", "request_id", "code"),
    [
        ("{", None, -32700),
        ("", None, -32700),
        ([], None, -32600),
        ([request("describe", [])] * 101, None, -32600),
        ("[" * 40, None, -32600),
        ({"jsonrpc": "2.0", "method": 1}, None, -32600),
        (request("describe", [], id=True), None, -32600),
        (request("describe", [], jsonrpc="1.0"), 1, -32600),
        (request("describe", "all"), 1, -32600),
        (request("handle", []), 1, -32601),
        (request("describe", [1]), 1, -32602),
        (request("view", {}), 1, -32602),
        (request("view", {"state": ROLL_DUE, "max_odds": 10**6}), 1, -32602),
        (request("roll", [PLACING, 1]), 1, -32602),
        (request("roll", [ROLL_DUE, 1.5]), 1, -32602),
        (request("bot", [ROLL_DUE]), 1, -32602),
        (request("bot", [PLACING, "random:choice"]), 1, -32602),
        (request("draw", [PLACING, "png"]), 1, -32602),
        (request("apply", [PLACING, {"type": "done", "text": "start p1"}]), 1, -32602),
        (request("read_record", [str(EXAMPLES / "smalte.game")]), 1, -32602),
        (request("read_record", ["game: smalte\npaint a1"]), 1, 1),
    ],
    ids=lambda value: str(value)[:50],
)
def test_each_fault_has_its_code(message, request_id, code):
    answer = send(message)
    assert (answer["id"], answer["error"]["code"], "result" in answer) == (request_id, code, False)


def test_a_fault_in_a_parameter_gives_its_path():
    error = send(request("new_game", {"game": "smalte", "options": {"rows": 1}}))["error"]
    assert error["data"]["problems"][0]["path"] == "options.rows"


def test_a_bug_is_logged_and_answered_as_an_internal_error(monkeypatch, caplog):
    monkeypatch.setitem(METHODS, "describe", lambda: 1 / 0)
    assert send(request("describe", []))["error"] == {"code": -32603, "message": "internal error"}
    assert "ZeroDivisionError" in caplog.text


def test_describe_gives_the_games_options_and_bots():
    found = call("describe")
    assert [(g["name"], len(g["clauses"]), len(g["options"])) for g in found["games"]] == [
        ("smalte", 10, 6),
        ("smol-batl", 25, 21),
    ]
    assert set(found["bots"]) == {"random", "careful", "expert"}


@pytest.mark.parametrize(
    ("game", "options"), [("smalte", {"rows": 3}), ("smol-batl", {"life": 3, "round_limit": 9})]
)
def test_a_whole_game_is_played_saved_and_read_back(game, options):
    start = state = call("new_game", game=game, options=options)["state"]
    actions = []
    while not (view := call("view", state=state, max_odds=6))["outcome"]:
        assert validator("view").is_valid(view)
        action = call("roll" if view["is_chance"] else "bot", state=state, seed=len(actions))
        assert view["is_chance"] or action in view["legal_actions"]
        step = call("apply", state=state, action=action)
        assert step["is_chance"] == view["is_chance"]
        state = step["state"]
        actions.append(action["text"])
    assert validator("view").is_valid(view)
    text = call("write_record", start=start, actions=actions, notes={"p1": "a\nb"})
    assert Record.loads(text).state == from_json(json.dumps(state))
    found = call("read_record", text=text)
    assert len(found.pop("steps")) == len(actions)
    assert found == {
        "position": None,
        "opening_events": [],
        "start": start,
        "actions": actions,
        "notes": {"p1": "a\nb"},
        "state": state,
    }


def test_an_illegal_action_is_a_result_with_a_refusal():
    result = call("apply", state=PLACING, action={"type": "assign", "target": "sword"})
    assert (result["state"], result["events"], result["refusal"]["clause"]) == (None, [], "SB-5")


def test_a_position_starts_a_game_and_its_battle_is_told():
    result = call("new_game", game="smol-batl", position="step: battle\np1 sword: +red")
    assert "p2 loses 1 life, leaving 19" in [event["text"] for event in result["events"]]


def test_odds_are_listed_unless_there_are_too_many():
    assert [entry["probability"] for entry in call("view", state=ROLL_DUE)["odds"]] == ["1/6"] * 6
    half, faces = "red:x green:x " * 4, "x s a ss aa sa"
    huge = table(
        "step: roll",
        "picked: sword arrow",
        f"p1 sword: {half}",
        f"p1 arrow: {half}",
        red_dice=8,
        green_dice=8,
        slots=8,
        red_faces=faces,
        green_faces=faces,
    )
    assert call("view", state=json.loads(to_json(huge)))["odds"] is None


def test_drawings_are_those_of_the_library():
    assert call("draw", state=PLACING) == smolbatl.draw_svg(table())
    assert call("draw", state=PLACING, format="text") == smolbatl.draw_text(table())


GOOD_REQUESTS = [
    request(
        "new_game",
        {
            "game": "smol-batl",
            "options": {"special_dice": [[{"name": "a", "faces": "s s s s s s"}], []]},
            "position": "",
        },
    ),
    request("view", [ROLL_DUE, 3]),
    request(
        "apply",
        [
            PLACING,
            {
                "type": "move",
                "die": {"name": "red", "face": "s"},
                "source": "sword",
                "target": "arrow",
            },
        ],
    ),
    request("bot", [PLACING, "careful", "seed"]),
    request("draw", [PLACING, "svg"]),
    request("read_record", ["game: smalte", {"rows": 3}]),
    request(
        "write_record",
        [ROLL_DUE, ["roll 1", {"type": "paint", "cell": {"row": 0, "column": 0}}], {"note": ""}],
    ),
]


@settings(max_examples=5 * settings().max_examples)
@given(st.sampled_from(GOOD_REQUESTS).flatmap(damaged_data))
def test_no_damaged_request_is_an_internal_error(message):
    assert (send(message) or {}).get("error", {}).get("code") != -32603


def ask(method, params, **more):
    request = {"jsonrpc": "2.0", "id": 7, "method": method, "params": params, **more}
    return json.loads(rpc.handle(json.dumps(request)))


@pytest.mark.parametrize("number", [10**30, -(10**30), 10**4000, 1e300])
def test_a_number_past_the_limit_is_a_wrong_parameter(number):
    answer = ask("new_game", {"game": "smol-batl", "options": {"round_limit": number}})
    assert (answer["id"], answer["error"]["code"]) == (7, -32602)
    assert "options.round_limit: " in answer["error"]["message"]
    assert "over 30 digits" in answer["error"]["message"]


def test_null_means_the_default_and_extra_members_are_ignored():
    state = ask("new_game", ["smalte", None, "\n".join(["......"] * 6 + ["rolled: 1"])])["result"]
    state = state["state"]
    for method, nulls in (("view", 1), ("draw", 1), ("bot", 2)):
        assert ask(method, [state, *[None] * nulls], trace="x") == ask(method, [state])
    assert "result" in ask("describe", None)
    assert ask("view", [None])["error"]["code"] == -32602


def test_a_whole_number_may_be_written_with_a_point_as_in_json_schema():
    rules = ask("new_game", ["smalte", {"rows": 3.0}])["result"]["state"]["rules"]
    assert (rules["rows"], type(rules["rows"])) == (3, int)
    assert ask("new_game", ["smalte", {"rows": 3.5}])["error"]["code"] == -32602


def test_conceding_while_a_roll_is_due_is_no_roll():
    assert call("apply", state=ROLL_DUE, action="concede p1")["is_chance"] is False


@pytest.mark.parametrize("line_break", ["\n", "\r\n", "  # odd\u2028"])
def test_an_opening_battle_survives_reading_and_writing(line_break):
    lines = ["position", "step: battle", "p1 sword: red:s", "end", "place red arrow"]
    read = call("read_record", text="game: smol-batl\nlife: 5\n" + line_break.join(lines))
    text = call("write_record", **{key: read[key] for key in ("start", "actions", "position")})
    assert "p2 loses 1 life, leaving 4" in map(str, Record.loads(text).opening_events)
    assert Record.loads(text).state == from_json(json.dumps(read["state"]))


@pytest.mark.parametrize("position", ["p1 life: 3", "end\nplace red sword", 7])
def test_a_written_position_must_lead_to_the_start(position):
    params = {"start": PLACING, "actions": [], "position": position}
    error = send({"jsonrpc": "2.0", "id": 1, "method": "write_record", "params": params})["error"]
    assert error["code"] == -32602
    assert error["data"]["problems"][0]["path"].startswith("position")


def test_one_seed_gives_a_game_independent_rolls_and_a_state_one_roll():
    state, rolls = call("new_game", game="smalte")["state"], []
    for cell in "a1", "c1", "e1", "a3", "c3", "e3", "a5", "c5":
        rolls.append(call("roll", state=state, seed=1)["text"])
        assert call("roll", state=state, seed=1)["text"] == rolls[-1]
        for action in rolls[-1], f"paint {cell}":
            state = call("apply", state=state, action=action)["state"]
    assert len(set(rolls)) > 2
