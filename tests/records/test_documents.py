import json
import re
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from boardrules import (
    GameState,
    Record,
    ValidationError,
    from_json,
    json_schema,
    smalte,
    smolbatl,
    to_json,
)
from boardrules.testing._laws import some
from tests.scripts import schemas
from tests.spec.examples.scenes import table
from tests.spec.games import GAMES, states

STATE = table("p1 sword: red:s red:s red:s red:s", "p1 arrow: green:a")
RECORD = Record(smalte.new_game()).play(smalte.Roll(1))
GONE = object()


@cache
def validator(name):
    return Draft202012Validator(json_schema(name))


def changed(value, path, new):
    data = target = json.loads(to_json(value))
    *parents, last = (int(key) if key.isdigit() else key for key in path.split("."))
    for key in parents:
        target = target[key]
    if new is GONE:
        del target[last]
    else:
        target[last] = new
    return data


@pytest.mark.parametrize("name", schemas.NAMES)
def test_the_shipped_schemas_are_valid_and_current(name):
    Draft202012Validator.check_schema(json_schema(name))
    assert json_schema(name) == schemas.derive(name)


@pytest.mark.parametrize("name", GAMES)
@given(data=st.data())
def test_states_and_records_round_trip(name, data):
    record = data.draw(GAMES[name]).with_notes(note=data.draw(st.text()))
    assert from_json(to_json(record), Record) == record
    for state in some(states(record)):
        assert from_json(to_json(state), type(state)) == state


@pytest.mark.parametrize("name", GAMES)
@settings(max_examples=20)
@given(data=st.data())
def test_what_is_written_follows_the_schemas(name, data):
    record = data.draw(GAMES[name])
    values = [("record", record), ("refusal", record.game.why_illegal(record.state, None))]
    for step in some(list(record.steps()), 6):
        values += [
            ("state", step.after),
            ("action", step.action),
            *(("event", e) for e in step.events),
        ]
    for schema, value in values:
        assert validator(schema).is_valid(json.loads(to_json(value))), value


@pytest.mark.parametrize("game", [smalte, smolbatl])
def test_the_options_follow_their_schema(game):
    options = json.loads(to_json(game.OPTIONS))
    assert [option["name"] for option in options] == [option.name for option in game.OPTIONS]
    assert all(map(validator("option").is_valid, options))


def test_an_action_and_its_event_spell_out_their_parts():
    action = smolbatl.parse_action("place green sword")
    assert json.loads(to_json([action, smolbatl.transition(STATE, action)[1][0]])) == [
        {"type": "place", "text": "place green sword", "name": "green", "target": "sword"},
        {
            "type": "die_placed",
            "text": "p1 places green:x in the sword field",
            "clause": "SB-5",
            "player": "p1",
            "die": {"name": "green", "face": "x"},
            "target": "sword",
        },
    ]


WRONG_SHAPES = [
    (STATE, "format", 3, "$.format: this release reads format 2, not 3"),
    (STATE, "format", True, "$.format: expected a whole number, not true"),
    (STATE, "format", GONE, "$.format: this key is missing"),
    (STATE, "kind", GONE, "$.kind: this key is missing"),
    (STATE, "game", [], "$.game: unknown game []"),
    (STATE, "extra", 1, "$: unknown key 'extra'"),
    (STATE, "rules.lfie", 3, "did you mean 'life'?"),
    (STATE, "rules.life", "3", "$.rules.life: expected a whole number from 1 to 1000, not '3'"),
    (
        STATE,
        "rules.special_dice",
        [[{"name": "a"}], []],
        "$.rules.special_dice[0][0].faces: this key is missing",
    ),
    (STATE, "state.round", 3.7, "$.state.round: expected a whole number, not 3.7"),
    (STATE, "state.leader", 0, "$.state.leader: expected a string, not 0"),
    (STATE, "state.step", "plaice", "$.state.step: unknown value 'plaice'"),
    (STATE, "state.p1", [], "$.state.p1: expected an object"),
    (STATE, "state.p1.mana", 1, "$.state.p1: unknown key 'mana'"),
    (STATE, "state.p1.removed", "red", "$.state.p1.removed: expected an array"),
    (STATE, "state.p1.sword.dice.1.side", 1, "$.state.p1.sword.dice[1]: unknown key 'side'"),
    (RECORD, "start.turn", 1, "$.start: unknown key 'turn'"),
    (RECORD, "start.points", [0], "$.start.points: expected 2 items, not 1"),
    (RECORD, "notes.rows", "3", "$.notes: unknown note 'rows'"),
    (RECORD, "actions", ["roll 1"] * 200_002, "$.actions: a record holds up to 200,000 actions"),
]
BROKEN_INVARIANTS = [
    (
        STATE,
        "state.p1.arrow.dice.0",
        {"name": "red", "face": "x"},
        "$.state.p1.arrow: too many red dice: p1 owns 4 (SB-1)",
    ),
    (
        STATE,
        "state.step",
        "train",
        "$.state.step: no state has this; the rules would make it 'reroll'",
    ),
    (STATE, "state.step", "battle", "$.state.round: no state has this"),
    (STATE, "state.p1.removed", ["red"] * 101, "up to 100 items, not 101"),
    (RECORD, "start.grid.2.0", 7, "$.start.grid[2]: the die shows 1 to 6, never 7"),
    (RECORD, "actions.0", "paint a1", "$.actions[0]: p1 must roll first"),
]


@pytest.mark.parametrize(
    ("value", "path", "new", "fault"),
    WRONG_SHAPES + BROKEN_INVARIANTS,
    ids=lambda v: v if isinstance(v, str) else "",
)
def test_a_bad_document_gives_path_and_cause(value, path, new, fault):
    with pytest.raises(ValidationError, match=re.escape(fault)):
        from_json(json.dumps(changed(value, path, new)))


def test_the_schemas_reject_wrong_shapes_too():
    for value, path, new, _ in WRONG_SHAPES[:-1]:
        schema = validator("state" if value is STATE else "record")
        assert not schema.is_valid(changed(value, path, new)), path


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ('{\n"game"', "line 2: this is not JSON"),
        ('{"a": 1, "a": 2}', "the key 'a' is given twice"),
        ("[NaN]", "not a finite number"),
        ("[1e999]", "over 30 digits"),
        ("9" * 5000, "over 30 digits"),
        ("[" * 32 + "]" * 32, "$: expected an object"),
        ('["' + "[" * 99 + '\\""]', "$: expected an object"),
        ("[" * 33 + "]" * 33, "deeper than the limit of 32"),
        ("[" * 10**6, "deeper than the limit of 32"),
        (" " * (8 * 2**20 + 1), "8 MiB"),
        (b"{}", "expected text"),
    ],
    ids=lambda value: str(value[:12]),
)
def test_bad_json_and_json_past_the_limits_is_refused(text, fault):
    with pytest.raises(ValidationError, match=re.escape(fault)):
        from_json(text)


def test_an_option_left_out_has_its_default():
    assert from_json(json.dumps(changed(STATE, "rules", {}))) == STATE


@pytest.mark.parametrize(
    ("value", "cls"),
    [
        (STATE, smalte.State),
        (STATE, Record),
        (RECORD, smalte.State),
        (RECORD, Record[smolbatl.State, smolbatl.Action]),
    ],
)
def test_the_class_checks_the_result(value, cls):
    with pytest.raises(ValidationError, match="not the class asked for"):
        from_json(to_json(value), cls)


def test_other_values_and_schemas_are_refused():
    with pytest.raises(ValidationError, match="expected a state, record"):
        to_json({})
    with pytest.raises(ValidationError, match="unknown schema"):
        json_schema("../state")


@pytest.mark.parametrize("cls", [GameState, smalte.State | smolbatl.State])
def test_the_class_may_be_any_state(cls):
    assert from_json(to_json(STATE), cls) == STATE
