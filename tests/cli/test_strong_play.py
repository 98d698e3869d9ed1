import json
from pathlib import Path

import pytest

from boardrules import bots, smalte, smolbatl
from tests.helpers import EXAMPLES, ROOT

ENDGAME = "game: smalte\nrows: 2\ncolumns: 3\nposition\n12.\n3..\nend\nroll 1\n"


def test_simulate_from_a_record_as_text_json_and_a_chart(cli):
    words = "simulate", "smalte", "--from", "-", "--p2", "careful", "--games", "20"
    out = " ".join(cli(*words, "--plot", "a.svg", stdin=ENDGAME).out.split())
    assert "20 games from a given position" in out
    assert "with expert as p1 and careful as p2" in out
    assert "SM-6 Squares" in Path("a.svg").read_text()
    result = json.loads(cli(*words, "--json", stdin=ENDGAME).out)
    assert result["figures"]["p1_wins"].keys() == {"value", "low", "high"}


def test_a_trained_file_serves_wherever_a_bot_is_named(cli):
    run = cli("train", "smol-batl", "life=3", "--games", "3", "--out", "b.json", "--json")
    assert json.loads(run.out)["games"] == 3
    Path("a.game").write_text("game: smol-batl\nlife: 3\nstart p1")
    for words in (
        "play smol-batl life=3 --p1 b.json",
        "simulate smol-batl life=3 --p1 b.json --games 2 --jobs 2",
        "compare smol-batl life=3 --bot b.json --games 2",
        "review a.game --bot b.json --jobs 1",
    ):
        assert cli(*words.split()).status == 0
    assert "played on by trained" in " ".join(
        cli("evaluate", "a.game", "--bot", "b.json").out.split()
    )
    assert "does not play Smalte" in cli("simulate", "smalte", "--p1", "b.json").err
    request = {"jsonrpc": "2.0", "id": 1, "method": "new_game", "params": ["smol-batl", {}, ""]}
    state = json.loads(cli("serve", stdin=json.dumps(request)).out)["result"]["state"]
    request |= {"method": "bot", "params": [state, "b.json"]}
    assert "unknown bot" in cli("serve", stdin=json.dumps(request)).out


def test_ctrl_c_keeps_what_was_learned(cli, monkeypatch):
    def interrupted(count=0):
        if count:
            raise KeyboardInterrupt

    monkeypatch.setattr("boardrules.bots._training.report", interrupted)
    assert cli("train", "smol-batl", "life=2", "--out", "b.json").status == 130
    assert bots.TrainedBot.load("b.json").games == 25


def test_a_checkpoint_is_on_disk_while_training_goes_on(cli, monkeypatch):
    def watched(count=0):
        if count:
            saved.append(Path("b.json").exists() and bots.TrainedBot.load("b.json").games)

    saved = []
    monkeypatch.setattr("boardrules.bots._training.report", watched)
    monkeypatch.setattr("boardrules.bots._training._GAMES_A_CHECKPOINT", 50)
    cli("train", "smalte", "rows=2", "columns=2", "--games", "75", "--out", "b.json")
    assert saved == [False, False, 50]


def test_checkpoints_keep_the_earlier_file_and_none_of_their_own(cli, monkeypatch):
    monkeypatch.setattr("boardrules.bots._training._GAMES_A_CHECKPOINT", 25)
    Path("b.json").write_text("an earlier bot")
    cli("train", "smalte", "rows=2", "columns=2", "--games", "60", "--out", "b.json")
    assert [path.read_text() for path in Path().glob("*.bak")] == ["an earlier bot"]
    assert bots.TrainedBot.load("b.json").games == 60


@pytest.mark.parametrize("game", [smalte, smolbatl], ids=lambda game: game.NAME)
def test_drawn_rules_teach_every_option_and_depend_on_the_seed_and_the_start(cli, game):
    def trained(*words):
        cli("train", game.NAME, "--drawn-rules", "--games", "4", "--out", "b.json", *words)
        return bots.TrainedBot.load("b.json")

    bot = trained()
    assert bot.knows(game.Rules(colors=3) if game is smalte else game.Rules(life=3))
    assert trained("--seed", "1") != bot == trained() != trained("--start", "b.json")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["life=3", "--drawn-rules"], "cannot be combined with options"),
        (["--start", ROOT / "tests/release/samples/format-1-smalte-bot.json"], "plays Smalte"),
    ],
)
def test_train_refuses_what_does_not_go_together(cli, words, cause):
    run = cli("train", "smol-batl", *words, "--games", "1", "--out", "b.json")
    assert (run.status, cause in run.err, Path("b.json").exists()) == (2, True, False)


@pytest.mark.slow
def test_compare_trains_a_player_for_each_side_and_seats_a_panel(cli):
    words = "compare", "smol-batl", "life=2", "--base", "life=3", "--games", "4", "--train", "2"
    comparison = json.loads(cli(*words, "--json").out)["comparison"]
    assert comparison["bot"] == "trained"
    result = json.loads(cli(*words, "--panel", "random", "--json", "--plot", "a.png").out)
    assert [one["bot"] for one in result["panel"]["comparisons"]] == ["random", "trained"]
    assert "disagreement between the bots" in cli(*words, "--panel", "random").out


def test_evaluate_gives_fractions(cli):
    best = json.loads(cli("evaluate", "-", "--json", stdin=ENDGAME).out)["choices"][0]
    assert f"({best['exact']})" in cli("evaluate", "-", stdin=ENDGAME).out.partition("Chances")[2]


@pytest.mark.parametrize("name", ["smalte.game", "smol-batl.game"])
def test_review_adds_up_and_plots(cli, name):
    words = "review", EXAMPLES / name, "--budget", 40_000, "--jobs", 1
    result = json.loads(cli(*words, "--json", "--plot", "a.svg").out)
    explained = result["luck"] - result["cost"][0] + result["cost"][1] + result["unexplained"]
    assert result["start"] + explained == pytest.approx(result["end"])
    best = result["steps"][result["costliest"][0] - 1]["best"]
    printed = cli(*words).out
    assert " ".join(best.split()[:2]) in printed  # A longer move may be wrapped.
    assert max(map(len, printed.splitlines())) <= 80
    assert "the chances over the game" in Path("a.svg").read_text()


@pytest.mark.parametrize("command", ["evaluate", "review"])
def test_an_unknown_bot_is_refused(cli, command):
    run = cli(command, "-", "--bot", "carful", stdin=ENDGAME)
    assert (run.status, "did you mean 'careful'" in run.err) == (2, True)


def test_ctrl_c_prints_what_a_review_has_confirmed(cli, monkeypatch):
    def interrupted(self, unsolved, executor):
        raise KeyboardInterrupt

    monkeypatch.setattr("boardrules.analysis._weighing.review.ReviewJob._play_out", interrupted)
    run = cli("review", EXAMPLES / "smalte.game", "--jobs", 1)
    assert (run.status, "it is partial" in " ".join(run.out.split())) == (130, True)
