"""The commands for a designer: what they print, and the files that they leave."""

import csv
import io
import json
from pathlib import Path

import pytest

from boardrules import Record, analysis, smalte
from boardrules._cli import running, sweep
from boardrules.analysis._measuring import simulate

GRID = ["sweep", "smalte", "rows=2", "--p1", "careful", "--p2", "careful", "--games", "20"]
TABLE = "game: smol-batl\nposition\nstep: reroll\np2 life: 2\np1 sword: red:x\nend\n"
STOPPING = """
from boardrules import bots

def bot(state, rng):
    if state.rules.columns == 4:
        raise {error}
    return bots.random(state, rng)
"""


def read(text):
    return list(csv.DictReader(io.StringIO(text)))


@pytest.mark.parametrize(
    "words",
    [
        "simulate smol-batl life=3 --precision 0.2 --swap-seats",
        "simulate smol-batl life=3 --all",
        "compare smol-batl second_phase_start=immediately --base life=3",
        "compare smol-batl attack_tokens=unblockable --base life=3 --all --precision 0.2",
        "sweep smol-batl life=2,3 traded_die=supply,removed slots=5,6 --swap-seats --p2 random",
    ],
)
def test_results_fit_80_columns_and_lead_with_the_scores(cli, words):
    run = cli(*words.split(), "--games", 4)
    assert run.status == 0
    assert max(map(len, run.out.splitlines())) <= 80
    assert "p1 score" in " ".join(run.out.splitlines()[:4])


def test_a_sentence_says_whether_a_score_differs_from_half(cli):
    unfair = cli("simulate", "smalte", "rows=2", "columns=2", "tie=second_wins", "--games", 200)
    assert unfair.out.splitlines()[0].endswith("which is below 50%.")
    few = cli("simulate", "smalte", "rows=3", "columns=3", "--games", 4).out.splitlines()
    assert few[0].endswith("which cannot be told from 50%.")
    short = cli("simulate", "smol-batl", "round_limit=1", "--games", 2).out.splitlines()
    assert short[2].startswith("100.0% (34.2 to 100.0) of the games were cut short")


@pytest.mark.parametrize(
    "words", ["simulate smalte rows=2", "compare smalte columns=3 --base rows=2"]
)
def test_what_never_happened_goes_behind_all(cli, words):
    assert "ended by concession" not in cli(*words.split(), "--games", 20).out
    assert "ended by concession" in cli(*words.split(), "--games", 20, "--all").out


def test_precision_needs_no_guess_of_the_games(cli):
    words = ["simulate", "smalte", "rows=2", "columns=2", "--precision", 0.002]
    assert "The games ran out before ±0.2 percentage points" in " ".join(
        cli(*words, "--games", 9).out.split()
    )
    result = json.loads(cli(*words[:-1], 0.05, "--json").out)
    assert (result["stopped_by"], result["games"] > 30) == ("precision", True)


@pytest.mark.parametrize(
    ("values", "columns"),
    [("2,3", [2, 3]), ("2..4", [2, 3, 4]), ("2-6:2", [2, 4, 6]), ("5, 2..3,", [5, 2, 3])],
)
def test_values_are_listed_or_given_as_ranges(cli, values, columns):
    result = json.loads(cli(*GRID[:-1], 1, f"columns={values}", "--json").out)
    assert result["settings"] == [{"columns": n} for n in columns]
    assert all("rows=2" in simulation["options"] for simulation in result["simulations"])


def test_a_record_is_replayed_under_each_setting(cli):
    grid = ["life=2,3", "p2_special=none,hero x x s s a a", "--games", 1, "--save-games", "."]
    assert cli("sweep", "--from", "-", *grid, stdin="game: smol-batl\nstart p2").status == 0
    start = Record.load("setting-4-game-1.game").start
    assert (str(start.leader), start.life, "hero" in start.supply(start.leader)) == (
        "p2",
        (3, 3),
        True,
    )
    run = cli("sweep", "--from", "-", "colors=6,3", stdin="game: smalte\nroll 5")
    assert "the setting colors=3: <stdin>:2: 'roll 5' is illegal" in run.err


def test_the_csv_holds_the_rows_on_any_number_of_jobs(cli):
    result = analysis.sweep(
        smalte.Rules(rows=2), {"columns": [2, 3]}, p1="careful", p2="careful", games=20
    )
    rows = [{key: str(value) for key, value in row.items()} for row in result.rows()]
    assert read(cli(*GRID, "columns=2,3", "--csv").out) == rows
    assert cli(*GRID, "columns=2,3", "--csv", "a.csv", "--jobs", 2, "--plot", "a.png").status == 0
    assert read(Path("a.csv").read_text("utf-8-sig")) == rows
    assert Path("a.png").read_bytes().startswith(b"\x89PNG")


def test_text_stays_text_in_a_spreadsheet():
    one = analysis.simulate(smalte.Rules(rows=2, columns=2), games=1)
    result = analysis.Sweep(({"die": "=1+1", "bonus": -1},), (one,))
    assert [*read(sweep._as_csv(result))[0].values()][:2] == ["'=1+1", "-1"]


@pytest.mark.parametrize(("error", "status"), [("KeyboardInterrupt", 130), ("ValueError", 2)])
def test_the_settings_that_are_done_are_kept(cli, monkeypatch, error, status):
    Path(f"stops_{status}.py").write_text(STOPPING.format(error=error))
    monkeypatch.syspath_prepend(".")
    run = cli(*GRID, "columns=2..5", "--p1", f"stops_{status}:bot", "--csv", "a.csv", "--json")
    assert (run.status, json.loads(run.out)["is_complete"]) == (status, False)
    assert "Stopped after 2 of 4 settings." in run.err
    assert {row["columns"] for row in read(Path("a.csv").read_text("utf-8-sig"))} == {"2", "3"}


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("", "nothing to vary"),
        ("columns=2,13", "the setting columns=13"),
        ("columns=5..2", "a range goes upward"),
        ("columns=2..5:0", "a range goes upward"),
        ("columns=1..999999999", "up to 1,000 settings"),
        ("columns=2,3 columns=4", "columns: given twice"),
        ("columns=2,3 columns=4,5", "columns: given twice"),
        ("columns=2,3 --csv no/a.csv", "a folder that exists"),
        ("columns=2,3 --csv colors=4,5", "give the options before it"),
        ("columns=2,3 --csv --json", "needs a FILE"),
        ("columns=2,3 --keep 3", "need --save-games"),
        ("columns=2,3 --precision 5", "0.01 for one percentage point"),
    ],
)
def test_a_wrong_sweep_is_refused_before_any_game(cli, monkeypatch, words, cause):
    monkeypatch.setattr(running, "workers", lambda _: pytest.fail("the work began"))
    run = cli(*GRID, *words.split())
    assert (run.status, cause in run.err) == (2, True)


@pytest.mark.parametrize(
    ("words", "names"),
    [
        ("simulate smalte rows=2 columns=2", ["game-1"]),
        ("sweep smalte rows=2 columns=2,3", ["setting-1-game-1", "setting-2-game-1"]),
        ("compare smalte rows=2 --base columns=2", ["game-1-base", "game-1-changed"]),
    ],
)
def test_saved_games_replay(cli, words, names):
    keep = ["--save-games", "odd/games", "--keep", 1, "--keep-only", "draws"]
    saved = json.loads(cli(*words.split(), "--games", 60, *keep, "--json").out)["saved_games"]
    assert saved == [str(Path("odd/games", f"{name}.game")) for name in names]
    assert Record.load(saved[-1]).state.outcome.is_draw
    assert {cli("replay", path).status for path in saved} == {0}


def test_odds_gives_the_lives_after_a_roll(cli):
    result = json.loads(cli("odds", "-", "--p1", "Sword,arrow", "--json", stdin=TABLE).out)
    assert result["outcomes"][0] == {"life": [20, 0], "probability": 1 / 6, "exact": "1/6"}
    assert (result["mean_loss"], result["knockout"]) == ([0, 5 / 6], [0, 1 / 6])
    printed = cli("odds", "-", "--p1", "sword", stdin=TABLE).out
    assert "p2 loses 0.83 life on average, and is knocked out with a chance of 16.7%." in printed
    assert "only Smol Batl" in cli("odds", "-", stdin="game: smalte").err
    assert "no battle is to come" in cli("odds", "-", stdin=f"{TABLE}concede p1").err


def test_a_player_sees_the_odds_of_each_reroll(cli):
    Path("a.game").write_text(TABLE)
    for run in cli("play", "--resume", "a.game", stdin="quit\n"), cli("odds", "a.game"):
        rows = [line.split() for line in run.out.splitlines() if line.startswith("reroll")]
        assert rows[0] == ["reroll", "sword", "arrow", "0.83", "0.00", "16.7%", "0.0%"]
        assert rows[2] == ["reroll", "arrow", "training", "0.00", "0.00", "0.0%", "0.0%"]


def test_excel_opens_the_csv_with_any_name(cli):
    die = "p2_special=none,žába x x s s a a"
    cli("sweep", "smol-batl", "life=1", die, *GRID[3:-1], 1, "--csv", "a.csv")
    assert Path("a.csv").read_bytes().startswith(b"\xef\xbb\xbfp2_special,")
    assert "die_p2_žába" in {row["figure"] for row in read(Path("a.csv").read_text("utf-8-sig"))}


@pytest.mark.parametrize(
    "words",
    [
        "simulate smalte rows=2 --p2 random --p1",
        "compare smalte columns=3 --base rows=2 --bot",
        "sweep smalte rows=2,3 --p2 random --p1",
    ],
)
def test_an_interrupt_keeps_the_games_that_are_done(cli, monkeypatch, words):
    real, calls = simulate.Run._is_precise, []

    def interrupted(run):
        calls.append(run)
        if len(calls) == 2:
            raise KeyboardInterrupt
        return real(run)

    monkeypatch.setattr(simulate.Run, "_is_precise", interrupted)
    run = cli(*words.split(), "random", "--games", 100, "--jobs", 1)
    said = " ".join(run.out.split())
    assert (run.status, "40 games" in said, "results are partial" in said) == (130, True, True)


def test_an_interrupt_while_compare_trains_keeps_the_witness(cli, monkeypatch):
    def interrupted(job, executor):
        raise KeyboardInterrupt

    monkeypatch.setattr("boardrules.bots._training.TrainJob.work", interrupted)
    run = cli("compare", "smol-batl", "assignment=same_field", "--train", 5)
    assert (run.status, "results are partial" in run.err) == (130, True)
    assert "assign" in run.out.partition("Where they part")[2]


@pytest.mark.trial
@pytest.mark.usefixtures("expert_fails_as_p2")
def test_compare_and_sweep_say_where_the_bots_differ(cli):
    said = " ".join(cli("compare", "smalte", "rows=3", "--games", 2, "--jobs", 1).out.split())
    assert "rows=6 had expert in both seats, and rows=3 had expert as p1 and careful as p2" in said
    table = cli("sweep", "smalte", "rows=3,6", "--games", 2, "--jobs", 1).out
    assert "played by" in table
    assert "expert / careful" in table


def test_a_score_that_is_p1s_again_is_given_once(cli):
    assert "starter" not in cli("simulate", "smalte", "--games", 4).out
    assert "The starter scores" in cli("simulate", "smol-batl", "--games", 8).out


def test_a_note_that_holds_at_some_settings_names_them(cli):
    dice = "p1_special=none,dud x x x x x s"
    out = cli("sweep", "smol-batl", dice, "life=2", "--p1", "careful", "--games", 4).out
    assert "At p1_special=dud x x x x x s: p1's die dud" in " ".join(out.split())
