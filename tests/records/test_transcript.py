"""Files as people type them."""

import re

import pytest

from boardrules import Record, ReplayError, Transcript, ValidationError, smalte
from tests.helpers import EXAMPLES, P1

SAMPLE = (EXAMPLES / "smol-batl.game").read_text()
TRAINING = "game: smol-batl\nposition\nstep: train\nturn: {}\n{} training: red:s\nend\n"


def kinds(text, **options):
    return [(m.kind, m.text) for m in Transcript.loads(text).narrate(**options)][1:]


@pytest.mark.parametrize(
    "retype",
    [
        str.upper,
        lambda text: text.replace(" ", " \t "),
        lambda text: text.replace(" ", "\u00a0"),
        lambda text: text.replace("\n", "\r\n\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", "  # so: it goes\n"),
        lambda text: text.replace(":", " : "),
        lambda text: text.replace("\nplace", "\n12.place").replace("\nexpect", "\n13. expect"),
        lambda text: text.replace("reroll sword arrow", "reroll arrow sword"),
        lambda text: text.replace(
            "smol-batl", "Smol Batl\nattack-tokens: Passive\nsecond phase start: next round"
        ),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_spelling_and_encoding_change_nothing(retype, encoding, tmp_path):
    path = tmp_path / "typed.game"
    path.write_bytes(retype(SAMPLE).encode(encoding))
    assert Record.load(path) == Record.loads(SAMPLE)


def test_a_transcript_keeps_what_was_stated_without_judging_it():
    transcript = Transcript.loads(
        "# why\ngame: smalte\ntie: first wins\n"
        'event: "Cup" #3\nnote: a\nnote: b\n\n1. paint a1 # oops'
    )
    assert (transcript.game, transcript.options, transcript.position) == (
        smalte,
        {"tie": "first_wins"},
        None,
    )
    assert transcript.notes == {"event": '"Cup" #3', "note": "a\nb"}
    assert [(line.number, line.text, line.comment) for line in transcript.lines] == [
        (1, "", "why"),
        (8, "paint a1", "oops"),
    ]


def test_a_battle_in_the_position_is_narrated_under_the_given_options():
    transcript = Transcript.loads(
        "game: smol-batl\nattack_tokens: with_dice\nposition\nstep: battle\np1 sword: +red\nend"
    )
    assert transcript.replay().state.life == (20, 20)
    (opening,) = transcript.narrate(attack_tokens="passive")
    assert "p2 loses 1 life, leaving 19" in map(str, opening.events)


@pytest.mark.parametrize("line", ["place red sword", "expect life 20 20", "expect winner none"])
def test_an_omitted_done_is_inferred(line):
    assert kinds(TRAINING.format("p2", "p2") + line)[0] == ("inferred", "done")


@pytest.mark.parametrize(
    "line", ["concede p1", "expect legal done", "promote red:s sword", "# end"]
)
def test_nothing_is_inferred_before(line):
    assert len(kinds(TRAINING.format("p1", "p1") + line)) == 1


def test_steps_with_one_legal_action_are_inferred_before_another_kind():
    text = (
        "game: smol-batl\nassignment: same_field\ngreen_dice: 0\n"
        "start p1\nplace red arrow\nreroll sword training"
    )
    assert kinds(text)[2:] == [
        ("inferred", "assign arrow"),
        ("inferred", "place red arrow"),
        ("played", "reroll sword training"),
    ]
    with pytest.raises(ReplayError, match="can assign only the arrow field"):
        kinds(text.replace("reroll sword training", "assign sword"))
    with pytest.raises(ReplayError, match=r"after the inferred 'assign arrow'\)"):
        kinds(text.replace("reroll sword training", "place red sword"))


def test_a_done_with_no_training_to_end_is_ignored():
    assert kinds(TRAINING.format("p1", "p1") + "done\ndone") == [
        ("played", "done"),
        ("ignored", "done"),
    ]


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("paint a1", "'paint a1' is illegal: p1 must roll first"),
        ("expect points 1 0", "expected points 1 0, but found 0 0 (SM-5)"),
        ("expect winner p1", "expected winner p1, but the game is not over (SM-6)"),
        (
            "concede p2\nexpect winner none",
            "expected winner none, but the result is: p1 wins by concession (SM-10)",
        ),
        ("concede p2\nexpect reason square", "expected reason square"),
        (
            "expect legal roll 7",
            "expected 'roll 7' to be legal, but the die shows 1 to 6, never 7 (SM-1)",
        ),
        ("expect illegal roll 6", "expected 'roll 6' to be illegal, but it is legal (SM-3)"),
    ],
)
def test_a_broken_rule_or_expectation_gives_file_line_clause_and_cause(lines, cause):
    text = f"game: smalte\nexpect illegal roll 7\nexpect legal roll 1\n{lines}"
    with pytest.raises(ReplayError) as caught:
        Transcript.loads(text, source="a.game").replay()
    assert str(caught.value).startswith(f"a.game:{len(text.splitlines())}: {cause}")
    assert f"({caught.value.clause})" in str(caught.value)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("", "line 1: the header needs the line 'game: smalte'"),
        ("\ngmae: smalte", "line 2: the header needs"),
        ('{"game": "smalte"}', "this is JSON"),
        ("game: chess", "line 1: unknown game 'chess'"),
        ("game: smalte\ngame: smalte", "line 2: game is given twice"),
        ("format: 4\ngame: new", "line 1: this release reads format 3, not '4'"),
        ("game: smalte\nformat_: 7", "line 2: this release reads format 3"),
        (
            "game: smol-batl\np1_special: a s s s s s s\np1_special: none",
            "none cannot stand beside",
        ),
        (
            "game: smalte\nposition\n" + "1\n" * 500 + "end",
            "line 103: found too many rows; the option rows is 6",
        ),
        ("game: smol-batl\nroll sword" + " red:s" * 31, "no field holds over 30 dice"),
        ("game: smalte\ntei: draw", "line 2: unknown header line 'tei'; did you mean 'tie'?"),
        ("game: smalte\ntie=draw", "write a header line as 'tie: value'"),
        ("game: smalte\ntie: drwa", "line 2: tie: unknown value 'drwa'"),
        ("game: smalte\nrows: 3\nrows: 4", "line 3: rows: given twice"),
        ("game: smalte\nroll 1\nrows: 3", "line 3: rows belongs in the header"),
        ("game: smalte\nroll 1\nnote: late", "line 3: note belongs in the header"),
        ("game: smalte\npiant a1", "did you mean 'paint'?"),
        ("game: smalte\nexpect life 1 1", "unknown expectation 'life'"),
        ("game: smalte\nexpect reason sqare", "did you mean 'square'?"),
        ("game: smalte\nposition\n..", "line 2: this position has no line 'end'"),
        ("game: smalte\nroll 1\nposition\nend", "line 3: a record has one position"),
        ("game: smalte\n\nposition\n......\nend", "line 3: found 1 row"),
        ("game: smol-batl\nposition\n\n# c\nround: 0\nend", "line 5: rounds count from 1"),
        ("game: smol-batl\nred_dice: 0\ngreen_dice: 0", "cannot both be 0"),
        (
            "game: smol-batl\n" + "p1_special: a s s s s s s\n" * 3,
            "line 4: p1_special: a player has up to 2",
        ),
        ("game: smalte\n" + "nonsense\n" * 1000, "line 22: there are more problems"),
        (
            "game: smalte\n" + "roll 1\n" * 200_001,
            "line 200002: a record holds up to 200,000 actions",
        ),
        ("#" * (8 * 2**20 + 1), "larger than the limit of 8 MiB"),
    ],
    ids=lambda value: value[:40],
)
def test_unreadable_text_gives_line_and_cause(text, fault):
    with pytest.raises(ValidationError, match=re.escape(fault)):
        Record.loads(text)


@pytest.mark.parametrize(
    ("data", "fault"),
    [
        (b"game: smalte\nnote: caf\xe9", ":2: this is not UTF-8"),
        ("game: smalte".encode("utf-16")[:-1], ":1: this is not UTF-16"),
        (b" " * (8 * 2**20 + 1), "8 MiB"),
    ],
    ids=["latin-1", "cut utf-16", "too large"],
)
def test_unreadable_bytes_give_file_and_cause(data, fault, tmp_path):
    (tmp_path / "a.game").write_bytes(data)
    with pytest.raises(ValidationError, match=fault):
        Transcript.load(tmp_path / "a.game")


@pytest.mark.parametrize("name", ["smalte.game", "smol-batl.game"])
def test_the_samples_are_won_by_p1(name):
    assert Record.load(EXAMPLES / name).state.outcome.winner == P1


def test_comments_within_a_position_are_kept():
    lines = Transcript.loads("game: smol-batl\nposition # a\nround: 2 # b\nend # c").lines
    assert [(line.number, line.comment) for line in lines] == [(2, "a"), (3, "b"), (4, "c")]
