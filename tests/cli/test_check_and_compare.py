import json
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.analysis.test_check import EITHER_OR, LONE_TOKEN

QUICK = ("--games", 20, "--bot", "random")


def test_check_says_when_readings_fit_only_together(cli):
    status, out, _ = cli("check", "-", stdin=EITHER_OR)
    assert (status, "promoted_face and attack_tokens fit only together" in out) == (0, True)
    assert json.loads(cli("check", "-", "--json", stdin=EITHER_OR).out)["fitting"] == 4608


def test_check_shows_the_furthest_line_when_nothing_fits(cli):
    text = LONE_TOKEN + "expect life 20 19\nassign sword"
    status, out, _ = cli("check", "-", stdin=text)
    assert status == 1
    for part in ("furthest line reached is 10", "(SB-5)", "attack_tokens=unblockable"):
        assert part in " ".join(out.split())
    assert cli("check", "-", "--json", stdin=text).status == 1


def test_across_all_shows_only_the_readings_that_matter(cli):
    _, out, _ = cli("replay", "-", "--across", "all", "--json", stdin=LONE_TOKEN)
    labels = [branch["label"] for branch in json.loads(out)["branches"]]
    assert labels == [f"attack_tokens={v}" for v in ("passive", "with_dice", "unblockable")]
    run = cli("replay", "-", "attack_tokens=passive", "--across", "all", stdin=LONE_TOKEN)
    assert (run.status, run.out) == (0, "No reading changes anything here by itself.\n")


def test_across_all_shows_a_fault_that_no_reading_mends(cli):
    run = cli("replay", "-", "--across", "all", stdin="game: smalte\nroll 1\npaint a1\npaint a2")
    assert (run.status, "line 4" in run.out) == (1, True)


def test_check_asks_for_a_result_if_the_file_tests_nothing(cli):
    assert "'expect' line" in cli("check", "-", stdin=LONE_TOKEN).out
    assert "'expect' line" not in cli("check", "-", stdin=LONE_TOKEN + "expect life 20 19").out


def test_a_special_die_without_a_name_is_told_so(cli):
    assert "put a name before" in cli("simulate", "smol-batl", "p1_special=x x s a ss aa").err


def test_across_holds_if_any_value_does(cli):
    status, out, _ = cli("replay", "-", "--across", "attack_tokens", "--json", stdin=LONE_TOKEN)
    assert (status, [branch["score"][1] for branch in json.loads(out)["branches"]]) == (
        0,
        [20, 20, 19],
    )
    assert (
        cli("replay", "-", "--across", "attack_tokens", stdin=LONE_TOKEN + "expect life 1 1").status
        == 1
    )


def test_a_saved_witness_replays_only_under_the_changed_rules(cli):
    words = ("special_training=promote", "--base", "p1_special=hero x s a ss aa sa", "--games", 0)
    status, out, _ = cli("compare", "smol-batl", *words, "--witness", "w.game")
    assert (status, "legal only here" in out, "Whether it matters" in out) == (0, True, False)
    assert [
        cli("replay", "w.game").status,
        cli("replay", "w.game", "special_training=none").status,
    ] == [0, 1]


def test_compare_does_not_call_rules_the_same_when_it_finds_no_difference(cli, monkeypatch):
    monkeypatch.setattr("boardrules.analysis._readings.witness._POSITIONS", 500)
    out = " ".join(
        cli(
            "compare", "smol-batl", "special_training=promote", *QUICK, "--witness", "w.game"
        ).out.split()
    )
    for part in (
        "There may still be one",
        "No witness was saved",
        "random in both seats",
        "are assumed",
        "never came into play",
    ):
        assert part in out
    assert not Path("w.game").exists()


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_json_figures_do_not_depend_on_the_jobs(cli):
    one, two = (
        cli("compare", "smalte", "rows=3", "--games", 45, "--jobs", n, "--json").out for n in (1, 2)
    )
    assert one == two
    assert json.loads(one)["comparison"]["figures"][0]["changed"]["value"] == 1


def test_the_chart_names_both_sides_and_a_terminal_gets_a_progress_bar(cli, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    status, _, err = cli("compare", "smalte", "rows=3", *QUICK, "--plot", "a.svg")
    assert (status, "0/20" in err) == (0, True)
    assert ElementTree.parse("a.svg").getroot().tag.endswith("svg")
    assert all(
        label in Path("a.svg").read_text() for label in ("rows=3", "rows=6", "random in both")
    )


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--base", "rows=3"], "nothing to compare; give an option=value"),
        (["tie=draw"], "the same rules"),
        (["rows=3", "--games", "-1"], "expected 0 or more"),
        (["rows=3", "--bot", "carefull"], "did you mean 'careful'"),
        (["rows=3", "--witness", "no/w.game"], "a folder that exists"),
        (["rows=3", "--plot", "a.doc"], "--plot needs"),
        (["rows=3", "--plot", "a.png"], 'pip install ".[analysis]"'),
    ],
)
def test_compare_refuses_wrong_usage_before_any_work(cli, monkeypatch, words, cause):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    status, out, err = cli("compare", "smalte", *words)
    assert (status, out, cause in err) == (2, "", True)


def test_a_witness_keeps_a_copy_of_the_file_that_it_replaces(cli):
    Path("w.game").write_text("mine")
    cli("compare", "smalte", "colors=5", "--games", 0, "--witness", "w.game")
    assert Path("w.game.1.bak").read_text() == "mine"


def test_too_many_jobs_are_a_usage_error(cli):
    run = cli("compare", "smalte", "rows=2", "--jobs", "99999999999")
    assert (run.status, "--jobs: expected up to" in run.err) == (2, True)
