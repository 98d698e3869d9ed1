"""Several ``--house-rules``, and their own options, in every command."""

import json
from pathlib import Path

import pytest

from tests.house_rules.with_options import PLAY


def flags(*names):
    module = "tests.house_rules.with_options"
    return [word for name in names for word in ("--house-rules", f"{module}:{name}")]


BOTH, SMALL = flags("Toll", "Misere"), ["smalte", "rows=2", "columns=3"]
TEXT = f"game: smalte\ntoll: 3\n{PLAY}"


def test_a_game_is_saved_and_resumed_only_with_every_part(cli):
    run = cli("play", "smalte", "toll=3", *BOTH, "--save", "a.game", stdin="rule toll\na1")
    assert "An option of the house rule Toll." in run.out
    assert run.out.endswith(f"{' '.join(BOTH)}\n")
    saved = Path("a.game").read_text()
    run = cli("play", "--resume", "a.game", *flags("Toll"))
    assert (run.status, "'Misere' of Smalte were not supplied" in run.err) == (2, True)
    assert Path("a.game").read_text() == saved
    run = cli("play", "--resume", "a.game", *flags("Misere", "Toll"))
    assert (run.status, "house_rules=Misere+Toll, toll=3\n" in run.out) == (0, True)


def test_replay_and_check_take_the_options(cli):
    def result(*words, stdin=TEXT):
        return json.loads(cli(*words, *BOTH, "--json", stdin=stdin).out)

    assert result("replay", "-")["points"] == [0, 3]
    assert result("replay", "-", "toll=4")["points"] == [0, 4]
    branches = result("replay", "-", "--across", "charged")["branches"]
    assert [branch["score"] for branch in branches] == [[0, 3], [0, 6]]
    verdicts = result("check", "-", stdin=f"{TEXT}expect points 0 6")["verdicts"]
    assert (verdicts[-1]["option"], verdicts[-1]["required"]) == ("charged", "each_cell")


def test_rules_lists_the_options(cli):
    out = cli("rules", "smalte", *BOTH).out
    assert "    - once (default)\n    - each_cell\n" in out
    assert "Default: false." in out
    assert "the house rule Misere.square_winner overrides SM-6" in out
    (option,) = json.loads(cli("rules", "smalte", "toll", *BOTH, "--json").out)["options"]
    assert (option["name"], option["default"]) == ("toll", 2)


def test_workers_give_the_same_figures(cli):
    words = "simulate", *SMALL, "toll=3", *BOTH, "--games", 40, "--json"
    alone = json.loads(cli(*words).out)
    assert alone["options"] == ["house_rules=Misere+Toll", "rows=2", "columns=3", "toll=3"]
    assert json.loads(cli(*words, "--jobs", 2).out) == alone


def test_compare_shares_the_house_rules_if_the_base_sets_their_option(cli):
    words = "compare", "smalte", "toll=3", *BOTH, "--games", 0, "--base", *SMALL[1:]
    assert "house_rules=none against house_rules=Misere+Toll" in cli(*words).out
    assert "toll=1 against toll=3" in cli(*words, "toll=1", "--witness", "w.game").out
    assert [cli("replay", "w.game", *more, *BOTH).status for more in ([], ["toll=1"])] == [0, 1]
    assert json.loads(cli(*words, "toll=1", "--json").out)["base_house_rules"] == "Misere+Toll"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (flags("Toll", "Free"), "Free and Toll both override points_given"),
        (flags("Toll", "Capped"), "are not rules of one game"),
        (["toll=3"], "unknown option 'toll'"),
        (["toll=x", *BOTH], "toll: expected a whole number"),
    ],
)
def test_mistakes_are_named(cli, words, cause):
    run = cli("simulate", "smalte", *words)
    assert (run.status, cause in run.err) == (2, True)


def test_serve_offers_rules_that_cannot_all_be_combined(cli):
    params = {"game": "smalte", "options": {"house_rules": "Free+Misere"}}
    request = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "new_game", "params": params})
    answer = json.loads(cli("serve", *BOTH, *flags("Free", "Capped"), stdin=request).out)
    assert answer["result"]["state"]["house_rules"] == "Free+Misere"
