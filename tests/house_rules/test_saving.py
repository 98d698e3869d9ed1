"""A game under house rules says so, and never reloads under others silently."""

import json
import sys

import jsonschema
import pytest

from boardrules import (
    Record,
    Transcript,
    ValidationError,
    analysis,
    from_json,
    game_of,
    json_schema,
    rpc,
    smalte,
    smolbatl,
    to_json,
)
from boardrules._registry import game_of_rules
from tests.helpers import play
from tests.house_rules.examples import ALL, Diagonals, HardPromotion, ThreeOfAColor, house, name_of

TEXT = "game: smalte\nhouse_rules: Diagonals\nroll 1, paint a1, roll 1, paint b2\n"
RECORD = Record.loads(TEXT, house_rules=[ThreeOfAColor, Diagonals])


def test_files_and_documents_name_the_class(tmp_path):
    assert (type(RECORD.state.rules), RECORD.state.points) == (Diagonals, (1, 0))
    RECORD.save(path := tmp_path / "a.game")
    assert "\nhouse_rules: Diagonals\n" in path.read_text()
    assert Record.load(path, house_rules=[Diagonals]) == RECORD
    assert Transcript.load(path, house_rules=[Diagonals]).house_rules is Diagonals
    for value, schema in ((RECORD, "record"), (RECORD.state, "state")):
        assert from_json(to_json(value), house_rules=[Diagonals]) == value
        jsonschema.validate(json.loads(to_json(value)), json_schema(schema))


@pytest.mark.parametrize(
    "offered", [[], [ThreeOfAColor], [type("Diagonals", (HardPromotion,), {})]]
)
def test_a_class_that_was_not_supplied_is_an_error(offered):
    advice = r"'Diagonals' of Smalte were not supplied.*house_rules=\[CLASS\].*--house-rules"
    for read, text in (
        (Record.loads, TEXT),
        (Transcript.loads, TEXT),
        (from_json, to_json(RECORD)),
    ):
        with pytest.raises(ValidationError, match=advice):
            read(text, house_rules=offered)


def test_a_name_is_never_imported():
    with pytest.raises(ValidationError, match="not supplied"):
        Record.loads("game: smalte\nhouse_rules: this:s")
    assert "this" not in sys.modules


@pytest.mark.parametrize("offered", [Diagonals, "Diagonals", [Diagonals()], [int], [Diagonals] * 2])
def test_house_rules_are_a_list_of_classes_with_no_name_twice(offered):
    with pytest.raises(ValidationError, match=r"^house_rules (takes|has)"):
        Record.loads("game: smalte", house_rules=offered)


def test_a_subclass_that_overrides_nothing_is_written_and_read_as_standard():
    plain, standard = (Record(smalte.new_game(cls())) for cls in (house(smalte), smalte.Rules))
    assert (plain.dumps(), to_json(plain)) == (standard.dumps(), to_json(standard))
    assert Record.loads(plain.dumps(), house_rules=[Diagonals]) == standard


def test_a_replay_can_be_told_its_class():
    named = Transcript.loads(TEXT, house_rules=[Diagonals])
    assert named.replay(house_rules=smalte.Rules).state.points == (0, 0)
    unnamed = Transcript.loads(TEXT.replace("house_rules: Diagonals", ""))
    assert (unnamed.house_rules, unnamed.replay(house_rules=Diagonals)) == (None, RECORD)
    with pytest.raises(ValidationError, match="expected Smalte's Rules or a subclass"):
        named.replay(house_rules=HardPromotion)


def test_rpc_plays_only_under_the_classes_that_it_was_given():
    broken = house(smolbatl, damage=lambda *_: -1)

    def call(method, offered=(Diagonals, broken), **params):
        request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        answer = json.loads(rpc.handle(json.dumps(request), house_rules=offered))
        return answer.get("result") or answer["error"]["code"]

    assert [game["house_rules"] for game in call("describe")["games"]] == [["Diagonals"], ["House"]]
    state = call("new_game", game="smalte", options={"house_rules": "Diagonals"})["state"]
    assert call("apply", state=state, action="roll 1")["state"]["house_rules"] == "Diagonals"
    assert "house_rules: Diagonals" in call("write_record", start=state, actions=[])
    assert call("view", (), state=state) == call("read_record", (), text=TEXT) == -32602
    standard = call("read_record", text=TEXT, options={"house_rules": None})["state"]
    assert ("house_rules" in standard, standard["state"]["points"]) == (False, [0, 0])
    options = {"house_rules": "House"}
    assert call("new_game", game="smol-batl", options=options, position="step: battle") == 2


@pytest.mark.slow
@pytest.mark.parametrize("rules", ALL, ids=name_of)
def test_each_example_has_a_witness(rules):
    game = game_of_rules(rules)
    base = game.Rules(**{option.name: getattr(rules, option.name) for option in game.OPTIONS})
    witness = analysis.find_witness(base, rules).witness
    assert game is smalte or "." not in witness.body
    labels = witness.base.label, witness.changed.label
    assert labels == ("house_rules=none", f"house_rules={name_of(rules)}")
    assert game_of(Record.loads(witness.text, house_rules=[type(rules)]).state) is game


def test_a_position_can_move_between_classes():
    state = smalte.with_rules(RECORD.state, smalte.Rules())
    assert play(state, "roll 1", "paint c3").points == (1, 0)
