"""One grammar for records and prompts, in which no move passes for a name or a note."""

import re
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardrules import (
    BoardRulesError,
    NotationError,
    Record,
    ReplayError,
    Transcript,
    ValidationError,
    interpret,
    smalte,
    smolbatl,
)
from boardrules.records._transcript import Annotations
from tests.helpers import play, random_record
from tests.records.retyping import laid_out
from tests.records.test_typed_records import moves
from tests.release.test_frozen_samples import SAMPLES
from tests.spec.examples.scenes import table

TURNS = "p1: roll 3, paint c3\np2: roll 3, paint d3\np1: roll 5, paint c4"
LIKE_MOVES = ["roll 3", "roll 3, paint c3", "3 c3", "start p1", "done", "concedes", "p2: roll 1"]


@pytest.mark.parametrize("game", [smalte, smolbatl], ids=["smalte", "smol-batl"])
@given(seed=st.integers(0, 2**32))
def test_any_layout_gives_the_whole_game_or_is_refused(game, seed):
    rng = Random(seed)
    record = random_record(game, seed, limit=rng.randint(1, 12))
    for _ in range(10):
        text = laid_out(record, rng)
        try:
            read = Record.loads(text)
        except BoardRulesError:
            continue
        assert read.actions == record.actions, text


@pytest.mark.parametrize(
    "header",
    [
        "game: smalte\n",
        "game: smalte\nformat: 1\n\n",
        Record(smalte.new_game()).dumps(),
        Record(smalte.new_game(), {"p1": "roll 3"}).dumps(),
        Annotations(Transcript.loads("game: smalte"), {}).dumps(Record(smalte.new_game()), []),
    ],
    ids=["typed", "with a format", "saved", "saved with a name", "resumed"],
)
def test_turns_may_be_added_below_a_header(header):
    assert Record.loads(header + TURNS).actions == tuple(
        map(smalte.parse_action, re.findall(r"(?:roll|paint) \w+", TURNS))
    )


@pytest.mark.parametrize("name", LIKE_MOVES)
@pytest.mark.parametrize(
    "path", sorted(SAMPLES.glob("format-1-*.game")), ids=lambda path: path.stem
)
def test_any_name_stays_a_name_in_a_header_that_a_release_saved(path, name):
    header, _, rest = path.read_text("utf-8").partition("\n\n")
    header = re.sub(r"\n(p1|p2|house_rules):.*", "", header) + f"\np1: {name}\np2: {name}\n"
    for text in header, f"{header}\n{rest}":
        assert Transcript.loads(text).notes.items() >= {("p1", name), ("p2", name)}


@pytest.mark.parametrize("above", ["", "format: 1\n", "format: 1\n\n"])
@pytest.mark.parametrize(
    "name",
    [
        *("ada_99", "xX_k1ller_Xx", "@mia_k", "mia-99", "rock_n_roll", "2fast4u", "John S. Green"),
        *("Team 1", "Player One", "Ji Won", "Tom (1650)"),
        *("Player 1", "player 2", "anna87", "Mr Green", "Rolls Royce", "Painted Lady", "Don"),
        *("O'Brien, Zoë", "李雷", "अनु", "Анна-Мария", "علي", "expert bot", "Anna (white) #2"),
    ],
)
@pytest.mark.parametrize("game", ["smalte", "smol-batl"])
def test_a_typed_name_stays_a_name(game, name, above):
    assert Record.loads(f"game: {game}\n{above}p1: {name}").notes == {"p1": name}


@pytest.mark.parametrize("name", ["K9", "R2 D2", "007", "Red Arrow", "a: b"])
@pytest.mark.parametrize("marks", ['""', "\u201c\u201d"])
def test_any_other_name_stands_in_quotation_marks(name, marks):
    assert Record.loads(f"game: smol-batl\np1: {name.join(marks)}").notes == {"p1": name}


@pytest.mark.parametrize("name", LIKE_MOVES)
def test_a_newly_saved_name_is_no_move_and_a_move_below_it_is_no_name(name):
    record = Record(smalte.new_game(), {"p2": name})
    assert Record.loads(record.dumps()) == record
    typed = Record.loads(record.dumps().rstrip() + "\np1: roll 3, paint c3")
    assert (typed.notes, len(typed.actions)) == ({"p2": name}, 2)


@pytest.mark.parametrize(
    ("game", "text", "cause"),
    [
        ("smalte", "Anna: roll 3, c3", "name the players in the header, as in 'p1: Anna'"),
        ("smalte", "p1 rolled 3, painted c3", "did you mean 'roll'"),
        ("smalte", "p1: Anna\n[12:01] Anna: roll 3", "remove the time"),
        ("smalte", "first, roll 3", "remove it from before the action"),
        ("smalte", "1\tp1\t3\tc3", "write each action with its verb"),
        ("smalte", "event: club night; tie: first_wins", "'tie: first_wins' would be part of"),
        ("smalte", "event: club night, p1: Mia", "'p1: Mia' would be part of"),
        ("smalte", "date: 3 March\troll 3\tc3", "'roll 3' would be part of"),
        ("smalte", "date: 3 March, 2026, roll 3, c3", "'roll 3, c3' would be part of"),
        ("smalte", "date: 3 June 1. roll 3 paint c3", "'roll 3 paint c3' would be part of"),
        ("smalte", "event: club night. Tie: first wins", "'Tie: first wins' would be part of"),
        ("smol-batl", "event: kids night life: 10", "'life: 10' would be part of"),
        ("smalte", "p1: Ann Lee\np2: Bo\nAnn: roll 3", "the players are 'Ann Lee' and 'Bo'"),
        ("smalte", "p1: Note\nnote: concede p1", "could be a note, or a move"),
        ("smalte", "p1: " + "a" * 201, "a name has up to 200 characters"),
        ("smalte", "result: close", "cannot read the result 'close'"),
        ("smol-batl", "position\nBo life: 4\nend", "'Bo life'; write a line like 'p1 sword"),
        ("smalte", "points: 1 0", "points belongs in a position"),
        ("smol-batl", "p1 life: 14", "p1 life belongs in a position"),
    ],
)
def test_a_refusal_names_the_real_cause(game, text, cause):
    with pytest.raises(ValidationError, match=cause):
        Record.loads(f"game: {game}\n{text}")


@pytest.mark.parametrize(
    "text",
    [
        "p1: rolled 3, painted c3\nroll 5, paint a1",
        "p1: 3 c3",
        "p1: 3",
        "p1: threw a 3 and put it on c3",
        "p2: conceded",
        "format: 1\n\np1: rolled 3, painted c3",
        "p1: 3c3\np2: 5a1\nroll 2, b2",
        "p1: red c3",
        "p1: three on c3",
        "p1: got 3",
        "p1: paints the corner",
        "p1: K9",
        "p1: Anna; tie: first_wins",
        "p1: Anna, p2: Bo",
        "p2: Life 15",
        "p2: Rows 2",
        "p1: Team 2",
        "p1: hero x s a ss aa sa",
        "p1: tie first wins",
        "P1: Threw 3",
        "P1: Threw 1",
        "p1: roll3",
        "p1: 15hp",
        "p2: no-show",
        "p1: three",
        "P1: Gives Up",
        "p1: #1 roll 3 c3",
    ],
)
def test_what_could_be_a_name_or_a_move_is_refused(text):
    with pytest.raises(ValidationError, match="neither a plain name nor a move") as caught:
        moves(text)
    assert caught.value.problems[0].code == "name_or_move"


def test_a_player_may_be_called_by_name():
    names = "p1: Anna\np2: Žofie B.\n"
    text = f"{names}Anna: roll 3, c3\nŽOFIE B.: roll 1; anna concedes"
    assert moves(text) == ["roll 3", "paint c3", "roll 1", "concede p1"]
    with pytest.raises(ReplayError, match="is put down to p2"):
        moves(f"{names}Žofie B.: roll 3")
    with pytest.raises(ValidationError, match="cannot read 'Anna:'"):
        moves("p1: Anna\np2: Anna\nAnna: roll 3")


def test_a_move_of_a_player_who_is_named_like_a_note_is_a_move():
    assert moves("p1: Date\nDate: roll 3, paint c3") == ["roll 3", "paint c3"]


@pytest.mark.parametrize(
    ("game", "text", "meant"),
    [
        ("smalte", "roll 3, d3", ["roll 3", "paint d3"]),
        ("smalte", "p1 rolls 3\np1: D3.", ["roll 3", "paint d3"]),
        ("smalte", "p2 concedes", ["concede p2"]),
        ("smalte", "p2: concede", ["concede p2"]),
        ("smalte", "P1: Resigns", ["concede p1"]),
        ("smalte", "roll 3\np2: resigns", ["roll 3", "concede p2"]),
        ("smalte", "p2: Bo\nforfeit Bo\nexpect winner p1", ["forfeit p2"]),
        ("smalte", "p1: Mia\np2 resigns\nexpect winner Mia", ["concede p2"]),
        ("smalte", "p1: İlker\nİlker: roll 3", ["roll 3"]),
        ("smalte", "p1: Mia.\nMia: roll 3", ["roll 3"]),
        ("smalte", "p1: @mia_k\n@mia_k: roll 3", ["roll 3"]),
        ("smalte", "p1: ada_99\n1. ada_99 rolls 3", ["roll 3"]),
        ("smol-batl", "position\nstep: reroll\nend\nre-roll sword arrow", ["reroll sword arrow"]),
        ("smol-batl", "p2 starts, p2 places red sword", ["start p2", "place red sword"]),
    ],
)
def test_a_record_means_what_it_says(game, text, meant):
    assert moves(text, game) == meant


@pytest.mark.parametrize("score", ["1-0", "1 \u2013 0", "1:0", "1 0"])
def test_a_score_may_be_written_as_in_sports(score):
    turns = "roll 3, c3, roll 2, a1, roll 1, f6, roll 3, d3\nexpect points "
    assert Record.loads(f"game: smalte\n{turns}{score}").state.points == (1, 0)


@pytest.mark.parametrize(
    ("state", "text", "meant"),
    [
        (table("step: reroll"), "reroll sword and arrow", "reroll sword arrow"),
        (table("step: reroll"), "1. p1 rerolls arrow and sword.", "reroll sword arrow"),
        (smalte.new_game(), "p2 concedes", "concede p2"),
        (play(smalte.new_game(), "roll 1"), "p1: c3", "paint c3"),
    ],
)
def test_a_prompt_and_a_record_agree(state, text, meant):
    (action,) = Record.loads(Record(state).dumps() + text).actions
    assert action == interpret(state, text)
    assert str(action) == meant


@pytest.mark.parametrize(
    ("text", "cause"), [("p2: roll 3", "is put down to p2"), ("roll 3, c3", "one action at a time")]
)
def test_a_prompt_takes_one_action_of_the_right_player(text, cause):
    with pytest.raises(NotationError, match=cause):
        interpret(smalte.new_game(), text)


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("Round 1", "; a '#' makes the rest of a line a comment"),
        ("size: 4", "; a '#' makes the rest of a line a comment"),
        ("3 c3", "; write each action with its verb"),
        ("col: 4", "; did you mean 'colors'?"),
    ],
)
def test_a_hint_is_never_far_fetched(text, hint):
    with pytest.raises(ValidationError) as caught:
        moves(text)
    assert str(caught.value).endswith(hint)


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        ("game: smalte\np1: Mia,,\np2: Bo;;\ndate: 3 March,,", {"date": "3 March"}),
        ('game: smalte,\np1: Mia,\n"p2: ""Bo""",\n"note: a, b",', {"note": "a, b"}),
        ('"game: smalte",""\n"p1:","Mia",""\n"p2: Bo",""', {}),
        ("game:;smalte;\np1:;Mia;\np2:\tBo\t", {}),
        ("game: smalte\np1: Mia\np2: Bo\nnote: at first,\nnote: no", {"note": "at first,\nno"}),
        ('game: smalte\np1: Mia\np2: Bo\nevent: "A; tie: draw"', {"event": "A; tie: draw"}),
    ],
)
def test_padding_and_needed_quotation_marks_are_no_part_of_a_note(text, notes):
    assert Record.loads(text).notes == {"p1": "Mia", "p2": "Bo", **notes}


def test_a_name_stands_for_its_seat_in_a_position():
    text = "game: smol-batl\np1: Mia\np2: Bo B.\nposition\nMia life: 4\nleader: bo b.\nend"
    assert Record.loads(text).state == smolbatl.parse_position("p1 life: 4\nleader: p2")
