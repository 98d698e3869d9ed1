"""Ordinary ways of writing a game give what the clean file gives, and no move ever vanishes."""

import re
from random import Random
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardrules import (
    BoardRulesError,
    Record,
    ReplayError,
    Transcript,
    ValidationError,
    from_json,
    parse_options,
    smalte,
    smolbatl,
    to_json,
)
from boardrules._core.language import ODD_BREAKS
from boardrules.records._parser import lines_of
from boardrules.smolbatl import SpecialDie
from tests.helpers import random_record
from tests.records.retyping import retyped
from tests.spec.games import GAMES

TURN = Record.loads("game: smalte\nroll 3\npaint c3")
ODD_NAMES = [
    "rytíř",
    "dark_knight",
    "d-20",
    "龍",
    "नाग",
    "roll",
    "done",
    "expect",
    "end",
    "and",
    "p1",
]


def moves(text, game="smalte"):
    return list(map(str, Record.loads(f"game: {game}\n{text}").actions))


@pytest.mark.parametrize("name", GAMES)
@given(data=st.data(), seed=st.integers(0, 2**32))
def test_any_game_may_be_retyped_in_any_of_these_ways(name, data, seed):
    record = data.draw(GAMES[name]).with_notes(event="Cup \u2013 \u201cB\u201d, roll 3; #2.")
    assert Record.loads(retyped(record, Random(seed))) == record


@pytest.mark.parametrize(
    "text",
    [
        "p1: roll 3\np1: paint c3",
        "P1: Roll 3, paint c3.",
        "p1 roll 3\n1. p1 - paint c3",
        "p1: 1. roll 3 # first\npaint c3",
        "1. roll 3, paint c3",
        "roll 3; paint c3",
        "1) roll 3\n2: paint c3",
        "- roll 3.\n- paint c3!",
        "ro\u200bll \uff13\uff0c paint c3",
        *(f"roll 3 # first{odd}paint c3" for odd in ODD_BREAKS),
        *(f"# first{odd}roll 3{odd}# second{odd}paint c3" for odd in ODD_BREAKS),
    ],
    ids=ascii,
)
def test_a_turn_as_people_write_it(text):
    assert Record.loads(f"game: smalte\n{text}") == TURN


def test_a_file_with_only_odd_line_breaks_has_names_and_numbered_lines():
    text = "game: smalte\u2028p1: Ada\u2028roll 3\u2028paint c3\n"
    assert Record.loads(text) == TURN.with_notes(p1="Ada")
    assert [line.number for line in Transcript.loads(text).lines] == [3, 4]


@pytest.mark.parametrize(
    ("game", "text", "cause"),
    [
        ("smalte", "p1: roll 3\np2: paint c3", "line 3: 'paint c3' is put down to p2, but"),
        ("smalte", "p1: roll 3, paint c3, roll 2", "it could only be p2's (SM-2)"),
        ("smalte", "p1: concede p2", "it could only be p2's"),
        ("smol-batl", "p2: start p2\np1: place red sword", "it could only be p2's (SB-4)"),
    ],
)
def test_a_move_must_be_the_named_players(game, text, cause):
    with pytest.raises(ReplayError, match=re.escape(cause)):
        moves(text, game)


def test_names_stay_names():
    assert moves("p1: Roland\np2: The Painter\np1: roll 3") == ["roll 3"]
    saved = TURN.with_notes(p1="roll 3", p2="paint c3")
    assert Record.loads(saved.dumps()) == saved
    assert Record.loads(saved.dumps() + "p2: roll 1").actions[-1] == smalte.Roll(1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("p1: rol 3", "neither a plain name nor a move"),
        ("p1: roll tide", "put a name in double quotation marks"),
        ("p1: Ada, roll 3", "neither a plain name nor a move"),
        ("roll 3\np1: piant c3", "line 3: cannot read 'p1: piant c3'"),
        ("note: fun\u2028roll 3", "'roll 3' follows an unusual line break"),
        ("p1: Ada\vrows: 3", "would be part of the p1 note"),
        ("roll 3, 4", "write it like 'roll 4'"),
        ("roll 3, then we had tea, paint c3", "cannot read 'roll 3 then we had tea'"),
        ("Bob: roll 3", "cannot read 'Bob:'"),
        ("expect illegal roll 7, roll 1", "write it like 'roll 4'"),
        ("roll 3\n\ngame: smalte\nroll 2", "line 4: game is given twice: a second game starts"),
        ("roll 3\nevent: B\np1: Ada\n\ufeffgame: smol-batl", "line 3: game is given twice"),
    ],
    ids=ascii,
)
def test_what_could_mean_two_things_is_refused_with_the_cause(text, cause):
    with pytest.raises(ValidationError, match=re.escape(cause)):
        moves(text)


def test_a_note_is_neither_respelled_nor_split():
    note = "\u201cfun\u201d \u2013 a, b;\u200b\u2028# and more\x85."
    transcript = Transcript.loads(f"game: smalte\nnote: {note}\nroll 3")
    assert transcript.notes == {"note": note}
    assert [line.text for line in transcript.lines] == ["roll 3"]


def test_rich_text_is_named():
    with pytest.raises(ValidationError, match="this is rich text; save it as plain text"):
        Record.loads("{\\rtf1\\ansi\ngame: smalte\\\n}")


def test_options_and_positions_take_punctuation():
    faces = {"red_faces": "x x s s s ss"}
    assert parse_options(smolbatl, ["red\u2011faces=\u201cx, x, s, s, s, ss\u201d"]) == faces
    typed = "p1 sword: red:x, red:s # two\u2028p2 life: \u22121.\nstep: 'over'"
    clean = smolbatl.parse_position("p1 sword: red:x red:s\np2 life: -1\nstep: over")
    assert smolbatl.parse_position(typed) == clean
    record = f"game: smol\u2013batl\nposition:\n{typed}\nend.\nexpect life 20, \u22121"
    assert Record.loads(record).state == clean
    small = smalte.Rules(rows=2, columns=4)
    assert smalte.parse_position("1\u2026\n1, 2, 3, .", small).grid[1] == (1, 2, 3, None)


@pytest.mark.parametrize("name", ODD_NAMES, ids=ascii)
def test_a_die_may_have_any_plain_name(name):
    dice = (SpecialDie(name, "x s a ss aa sa"),)
    record = random_record(smolbatl, 1, special_dice=(dice, dice), red_dice=1, green_dice=0)
    assert any(f"{name}:" in str(action) for action in record.actions)
    assert Record.loads(record.dumps()) == from_json(to_json(record)) == record
    assert Record.loads(retyped(record, Random(1))) == record
    assert Record.loads(Record(record.state).dumps()).state == record.state
    assert name in "".join(ElementTree.fromstring(smolbatl.draw_svg(record.state)).itertext())


@pytest.mark.parametrize(
    "name", ["a<b", "a\u202eb", "a\u200db", "\uff41", "1st", "a.b", "Řek", "_"]
)
def test_a_name_that_would_not_come_back_from_text_is_refused(name):
    with pytest.raises(ValidationError, match="one lower-case word"):
        SpecialDie(name, "s s s s s s")


@pytest.mark.parametrize(
    "text",
    [
        f"game: smol-batl\nposition\nround: {'9' * 30}\nstep: battle\nend",
        f"game: smalte\nrows: 2\ncolumns: 2\nposition\n1.\n..\npoints: {'9' * 30} 0\nend\n"
        "roll 1, paint a2",
    ],
)
def test_a_state_that_could_not_be_read_back_is_not_written(text):
    record = Record.loads(text)
    for write in (to_json, record.game.format_position, lambda state: Record(state).dumps()):
        with pytest.raises(BoardRulesError, match="over 30 digits"):
            write(record.state)
    assert "cannot be written" in repr(record.state)


def test_comments_cost_nothing_until_they_are_asked_for():
    transcript = Transcript.loads("game: smalte\n" + "# a\n" * 1000 + "roll 3 # b\n#\n# c")
    assert len(lines_of(transcript)) == 1
    assert [line.comment for line in transcript.lines] == ["a"] * 1000 + ["b", "c"]
