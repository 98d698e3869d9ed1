import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.helpers import EXAMPLES

FLAG = "--house-rules", "docs.examples.house_rules:Diagonals"
TEXT = "game: smalte\nroll 1, paint a1, roll 1, paint b2\nexpect points 1 0\n"
NOISY = """
from boardrules import bots, smalte

print("importing")

class Noisy(smalte.Rules):
    def points_given(self, touching):
        print("ruling")
        return 1

def bot(state, rng):
    print("choosing")
    return bots.random(state, rng)
"""


def test_replay_and_check_judge_under_the_class(cli):
    assert [cli(c, "-", stdin=TEXT).status for c in ("replay", "check")] == [1, 1]
    assert [cli(c, "-", *FLAG, stdin=TEXT).status for c in ("replay", "check")] == [0, 0]
    assert cli("replay", "-", "--across", "tie", *FLAG, stdin=TEXT).status == 0
    assert (
        json.loads(cli("replay", "-", "--json", *FLAG, stdin=TEXT).out)["house_rules"]
        == "Diagonals"
    )


def test_a_saved_game_needs_its_class_or_to_be_told_another(cli):
    run = cli("play", "smalte", *FLAG, "--save", "a.game", stdin="rule SM-5\na1")
    assert "the house rule Diagonals.neighbors overrides SM-5" in run.out
    assert run.out.endswith(f"{' '.join(FLAG)}\n")
    run = cli("play", "--resume", "a.game")
    assert (run.status, "--house-rules MODULE:CLASS" in run.err) == (2, True)
    assert cli("play", "--resume", "a.game", *FLAG).status == 0
    assert "house_rules: Diagonals" in Path("a.game").read_text()
    assert "default rules" in cli("replay", "a.game", FLAG[0], "boardrules.smalte:Rules").out


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("Diagonals", "takes MODULE:CLASS"),
        ("nowhere:Diagonals", "cannot load the house rules"),
        ("./mine.py:Rule", "and not its file"),
        ("mine.py:Rule", "and not its file"),
        (r"C:\rules\mine.py:Rule", "and not its file"),
        ("json:loads", "not a subclass"),
        ("docs.examples.house_rules:Snipers", "expected Smalte's Rules"),
    ],
)
def test_a_wrong_class_is_explained(cli, name, cause):
    run = cli("replay", "-", FLAG[0], name, stdin=TEXT)
    assert (run.status, cause in run.err) == (2, True)


def test_serve_offers_the_class(cli):
    request = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "describe"})
    games = json.loads(cli("serve", *FLAG, stdin=request).out)["result"]["games"]
    assert games[0]["house_rules"] == ["Diagonals"]


@pytest.mark.slow
def test_compares_workers_find_a_class_in_this_folder(tmp_path):
    shutil.copy(EXAMPLES / "house_rules.py", tmp_path / "mine.py")
    command = [sys.executable, "-P", "-m", "boardrules", "compare", "smalte", "--json"]
    command += ["--house-rules", "mine:ThreeOfAColor", "--games", "40", "--bot", "random", "--jobs"]
    one, two = (subprocess.check_output([*command, jobs], cwd=tmp_path) for jobs in "12")
    assert one == two
    assert json.loads(one)["comparison"]["changed"] == "house_rules=ThreeOfAColor"


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("replay - --json", "ruling"),
        ("check - --json", "ruling"),
        ("serve", "ruling"),
        ("simulate smalte --games 2 --json --p1 noisy:bot", "choosing"),
    ],
)
def test_what_a_users_code_prints_stays_out_of_the_json(cli, monkeypatch, tmp_path, words, said):
    Path("noisy.py").write_text(NOISY)
    monkeypatch.syspath_prepend(tmp_path)
    text = "game: smalte\nhouse_rules: Noisy\nroll 1, paint a1, roll 1, paint a2"
    request = {"jsonrpc": "2.0", "id": 1, "method": "read_record", "params": {"text": text}}
    stdin = json.dumps(request) if words == "serve" else text
    run = cli(*words.split(), "--house-rules", "noisy:Noisy", stdin=stdin)
    del sys.modules["noisy"]
    assert (run.status, "error" in json.loads(run.out)) == (0, False)
    assert {"importing", said} <= set(run.err.split())
