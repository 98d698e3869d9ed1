"""Damaged input is refused with a BoardRulesError, or else gives a value that round-trips."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boardrules import BoardRulesError, Record, from_json, game_of, to_json
from tests.helpers import EXAMPLES
from tests.records.damage import damaged_data, damaged_text
from tests.release.test_frozen_samples import SAMPLES, SMALTE, SMOLBATL

MORE = settings(max_examples=3 * settings().max_examples)
RECORDS = [
    path.read_text("utf-8")
    for folder in (SAMPLES, EXAMPLES)
    for path in sorted(folder.glob("*.game"))
]
DOCUMENTS = [path.read_text() for path in sorted(SAMPLES.glob("format-*.json"))]


def assert_refused_or_sound(read, write, text):
    try:
        value = read(text)
    except BoardRulesError as error:
        message = str(error)
    else:
        assert read(write(value)) == value
        return
    assert message
    assert message.replace("\n", "").isprintable()


@MORE
@given(st.sampled_from(RECORDS).flatmap(damaged_text))
def test_damaged_record_files(text):
    assert_refused_or_sound(Record.loads, Record.dumps, text)


@MORE
@given(st.sampled_from(DOCUMENTS).flatmap(damaged_text))
def test_damaged_json_text(text):
    assert_refused_or_sound(from_json, to_json, text)


@MORE
@given(st.sampled_from(DOCUMENTS).map(json.loads).flatmap(damaged_data))
def test_damaged_json_data(data):
    assert_refused_or_sound(from_json, to_json, json.dumps(data))


@pytest.mark.parametrize("state", [SMALTE, SMOLBATL], ids=["smalte", "smol-batl"])
@MORE
@given(data=st.data())
def test_damaged_positions_and_actions(state, data):
    game = game_of(state)
    position = data.draw(damaged_text(game.format_position(state)))
    assert_refused_or_sound(
        lambda text: game.parse_position(text, state.rules), game.format_position, position
    )
    action = data.draw(st.sampled_from(game.legal_actions(state)).map(str).flatmap(damaged_text))
    assert_refused_or_sound(game.parse_action, str, action)
