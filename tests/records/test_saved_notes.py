"""What the library wrote comes back as it was, whatever its names and notes say."""

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boardrules import Record, Transcript, from_json, smalte, smolbatl, to_json
from boardrules.records._notes import NOTE_NAMES
from boardrules.records._transcript import Annotations
from tests.helpers import random_record

KEYS = [*NOTE_NAMES, "game", "format", "result", "position", "end", "tie", "leader", "life", "none"]
PLAY = ["roll 3", "concede p1", "done", "place", "paint c3", "expect", "start p2", "draw", "wins"]
MARKS = [*"\"\u201c\u201d\u201e'#:;,.\\ \t\n\u2028", ": ", ",,"]
WORDS = st.sampled_from([*KEYS, *map(str.title, KEYS), *PLAY])
TEXTS = WORDS | st.lists(WORDS | st.sampled_from(MARKS), max_size=5).map("".join)
NAMES = st.sampled_from(["Event", "Date", "Note", "note"]) | TEXTS
NOTES = st.fixed_dictionaries({"p1": NAMES}, optional=dict.fromkeys(NOTE_NAMES[1:], TEXTS))

ROLLS = (smolbatl.SpecialDie("rolls", "x s a ss aa sa"),)
OPENING = random_record(smolbatl, 1, 12, special_dice=(ROLLS, ROLLS), red_dice=1, green_dice=0)
RECORDS = [
    Record(smalte.new_game()),
    random_record(smalte, 1, rows=2, columns=2),
    Record(smolbatl.parse_position("step: start\np1 life: 3")),
    Record(OPENING.state).play(smolbatl.Concede(0)),
    OPENING,
]


@settings(max_examples=5 * settings.default.max_examples)
@given(record=st.sampled_from(RECORDS), notes=NOTES)
def test_no_name_or_note_changes_what_is_loaded(record, notes):
    record = record.with_notes(**notes)
    assert Record.loads(text := record.dumps()) == record
    assert from_json(to_json(record)) == record
    assert Record.loads(Annotations(Transcript.loads(text), {}).dumps(record, ["# a"])) == record


def test_a_name_claims_no_saved_action():
    assert "place rolls" in OPENING.dumps()
    record = OPENING.with_notes(p1="place", p2="Place ")
    for named in record, record.with_notes(p2="Bo"):
        assert Record.loads(named.dumps()) == named


def test_a_saved_name_may_be_longer_than_a_typed_one():
    record = RECORDS[1].with_notes(p1="Mia" * 1000)
    assert Record.loads(record.dumps()) == record


@attrs.frozen(kw_only=True)
class Swaps(smolbatl.Rules):
    trade_red: bool = True


def test_an_option_may_begin_as_an_action_does():
    start = smolbatl.parse_position("step: train\np1 training: red:ss", Swaps())
    record = Record(start).play(smolbatl.parse_action("trade red:ss sword"))
    assert Record.loads(record.dumps(), house_rules=[Swaps]) == record


@pytest.mark.parametrize("number", [1, 2])
def test_a_saved_header_need_not_state_an_option_that_came_later(number):
    text = Record(smolbatl.new_game(), {"p1": "Note", "note": "concede p1"}).dumps()
    text = text.replace("format: 2", f"format: {number}\nhouse_rules: Swaps")
    record = Record.loads(text, house_rules=[Swaps])
    assert (record.notes["note"], record.actions) == ("concede p1", ())
