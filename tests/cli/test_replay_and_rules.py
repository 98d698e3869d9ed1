import json
import subprocess
import sys

import pytest

from boardrules import Transcript, smalte, smolbatl
from tests.helpers import EXAMPLES

SAMPLE = EXAMPLES / "smol-batl.game"


def test_replay_narrates_and_judges(cli):
    status, out, err = cli("replay", SAMPLE)
    assert (status, err) == (0, "")
    for part in (
        "are assumed",
        "done (inferred)",
        "SB-16  p1's sword field: 2 swords + 1 token - 1 blocked in p2's arrow field = 2 damage",
        "p2  life -1",
    ):
        assert part in out
    assert out.endswith("Result: p1 wins by double knockout (SB-22).\n")


def test_options_override_the_header_on_either_side_of_a_flag(cli):
    status, out, err = cli("replay", SAMPLE, "life=9", "--json", "tokens=0")
    result = json.loads(out)
    assert (status, result["ok"], result["options"]["life"]) == (1, False, 9)
    assert (result["fault"]["line"], result["fault"]["refusal"]["code"]) == (19, "no_spare_token")
    assert (
        f"{SAMPLE}:19: 'trade red:ss sword' is illegal: p1 has no unused red token (SB-11)" in err
    )


def test_a_fault_comes_after_the_story_so_far(cli):
    status, out, err = cli("replay", "-", stdin="game: smalte\nroll 2\nroll 2")
    assert (status, "p1 to paint with 2" in out) == (1, True)
    assert err.startswith("boardrules: <stdin>:3: ")


def test_a_files_text_cannot_drive_the_terminal(cli):
    status, out, _ = cli("replay", "-", stdin="game: smalte\nnote: \x1b[2J\nroll 2 # \x1b]0;x\x07")
    assert (status, out.replace("\n", "").isprintable()) == (0, True)


def test_wide_spaces_and_joined_emoji_in_a_comment_are_shown_as_text(cli):
    out = cli("replay", "-", stdin="game: smalte # a\u00a0b \U0001f469\u200d\U0001f527").out
    assert "# a b \U0001f469\u200d\U0001f527" in out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["replay", "none.game"], "none.game: No such file"),
        (["replay", SAMPLE, "lfie=3"], "did you mean 'life'?"),
        (["replay", SAMPLE, "life"], "expected option=value"),
        (["replay", SAMPLE, "--colour"], "unrecognized arguments"),
        (["rules", "smalte", "sm11"], "its clauses are SM-1 to SM-10"),
        (["rules", "go"], "unknown game"),
        ([], "COMMAND"),
    ],
)
def test_unusable_input_exits_with_2(cli, words, cause):
    status, _, err = cli(*words)
    assert (status, cause in err) == (2, True)


def test_unreadable_input_is_json_too_when_asked(cli):
    status, out, _ = cli("replay", "-", "--json", stdin="game: smalte\nrol 1")
    assert (status, json.loads(out)["problems"][0]["line"]) == (2, 2)


@pytest.mark.parametrize("game", [smalte, smolbatl])
def test_rules_lists_every_clause_and_option(cli, game):
    out = cli("rules", game.NAME).out
    assert all(
        f"\n{name} " in out
        for name in [c.id for c in game.CLAUSES] + [o.name for o in game.OPTIONS]
    )


def test_rules_shows_one_topic_with_its_evidence(cli):
    assert cli("rules", "smalte", "sm9").out == cli("rules", "smalte", "Tie").out
    result = json.loads(cli("rules", "smalte", "tie", "--json").out)
    assert [(o["name"], o["evidence"]) for o in result["options"]] == [
        ("tie", "The source is silent.")
    ]


def test_the_package_runs_as_a_module():
    run = subprocess.run(
        [sys.executable, "-m", "boardrules", "replay", SAMPLE], capture_output=True, text=True
    )
    assert (run.returncode, run.stderr, "Result: p1 wins" in run.stdout) == (0, "", True)


def test_a_reading_cannot_be_both_set_and_tried(cli):
    run = cli("replay", "-", "--across", "tie", "tie=draw", stdin="game: smalte")
    assert (run.status, run.out) == (2, "")
    assert "--across tries every value of tie" in run.err


def test_a_narration_is_printed_as_it_is_made(cli, monkeypatch):
    narrate, printed, output = Transcript.narrate, [], sys.stdout

    def watched(*arguments, **options):
        for moment in narrate(*arguments, **options):
            printed.append(output.getvalue().count('"kind"'))
            yield moment

    monkeypatch.setattr(Transcript, "narrate", watched)
    cli("replay", "-", "--json", stdin="game: smalte\nroll 1, paint a1, roll 2")
    assert printed == [0, 1, 2, 3]


@pytest.mark.parametrize(("topic", "count"), [([], 1), (["SB-15"], 1), (["SB-14"], 0)])
def test_rules_explains_asterisks_once_where_it_prints_them(topic, count, cli):
    status, out, _ = cli("rules", "smol-batl", *topic)
    assert (status, out.count("Words between *asterisks*")) == (0, count)


@pytest.mark.parametrize(
    ("word", "clause"), [("initiative", "SB-3"), ("supply", "SB-1"), ("Tie", "SB-22")]
)
def test_rules_finds_the_clauses_that_use_a_word(cli, word, clause):
    out = cli("rules", "smol-batl", word).out
    assert (f"\n{clause} " in out, "SB-13 " in out) == (True, False)


def test_rules_marks_the_words_that_are_ours(cli):
    assert "*back to their supply*" in " ".join(cli("rules", "smol-batl", "SB-11").out.split())


def test_replay_says_that_it_read_no_action_and_which_names_it_read(cli):
    out = cli("replay", "-", stdin="game: smalte\np1: Anna\n#1 roll 3, c3").out
    assert ("no action was read" in out, "p1: Anna" in out) == (True, True)


def test_odds_rolls_the_fields_that_were_just_picked(cli):
    text = "game: smol-batl\nposition\nstep: reroll\np1 sword: red:x red:x\np2 life: 2\nend\n"
    out = " ".join(cli("odds", "-", stdin=f"{text}reroll sword arrow").out.split())
    assert ("chance of 55.6%" in out, "if p1 rolls sword and arrow" in out) == (True, True)
