import sys
from pathlib import Path

import pytest

from boardrules import Match, Record, smalte

BOTS = ("--p1", "random", "--p2", "random")
HUMANS = ("--p1", "human", "--p2", "human")


def saved(name="a.game"):
    return [str(action) for action in Record.load(name).actions]


@pytest.mark.parametrize("game", ["smalte", "smol-batl"])
def test_bots_finish_the_same_game_for_the_same_seed(cli, game):
    first = cli("play", game, *BOTS, "--seed", 4, "--save", "a.game")
    cli("play", game, *BOTS, "--seed", 4, "--save", "b.game")
    assert (first.status, saved()) == (0, saved("b.game"))
    assert str(Record.load("a.game").state.outcome) in first.out


def test_a_game_between_bots_gets_a_round_limit(cli):
    cli("play", "smol-batl", *BOTS, "life=1000", "tokens=0", "slots=1", "--save", "a.game")
    state = Record.load("a.game").state
    assert (state.round, state.outcome.is_cut_short) == (200, True)


def test_a_human_gets_help_legal_actions_and_reasons(cli):
    typed = "3\nhelp\nlegal\nboard\nrule sm-5\nz9\npiant b2\n2\n\nb1\nconcede\n"
    status, out, _ = cli("play", "smalte", *HUMANS, "--real-dice", "--save", "a.game", stdin=typed)
    assert status == 0
    for part in (
        "take back",
        "36. paint f6",
        "Clusters",
        "z9 is off the grid",
        "did you mean 'paint'",
        "b1 is already painted",
    ):
        assert part in " ".join(out.split())
    assert (saved()[:2], saved()[-1]) == (["roll 3", "paint b1"], "concede p2")


def test_a_human_cannot_concede_for_the_bot(cli):
    out = cli("play", "smalte", "--save", "a.game", stdin="concede p2\nconcede").out
    assert ("only p2 can concede" in out, saved()[-1]) == (True, "concede p1")


def test_undo_earns_no_fresh_dice(cli):
    cli("play", "smalte", *HUMANS, "--seed", 1, "--save", "a.game", stdin="a1\nb1\nc1\n")
    typed = "undo\na1\nf6\nf5\nundo\nundo\nb1\nc1\n"
    out = cli("play", "smalte", *HUMANS, "--seed", 1, "--save", "b.game", stdin=typed).out
    assert ("nothing to undo" in out, saved("b.game")) == (True, saved())


def test_end_of_input_saves_a_game_that_can_be_resumed(cli):
    out = cli("play", "smalte", "tie=first_wins", "--save", "a.game", stdin=b"\xff\na1\n").out
    before = saved()
    assert "boardrules play --resume a.game" in out
    assert cli("play", "--resume", "a.game", *BOTS).status == 0
    state = Record.load("a.game", game=smalte).state
    assert (saved()[: len(before)], state.rules.tie, bool(state.outcome)) == (
        before,
        "first_wins",
        True,
    )
    assert list(Path().glob("*.bak")) == []


def test_ctrl_c_loses_no_game(cli, monkeypatch):
    answers = ["a1"]

    def typing(prompt):
        if not answers:
            raise KeyboardInterrupt
        return answers.pop()

    monkeypatch.setattr("builtins.input", typing)
    assert cli("play", "smalte", *HUMANS, "--save", "a.game").status == 130
    assert saved()[1] == "paint a1"


def test_saving_over_another_game_keeps_a_copy(cli):
    Path("a.game").write_text("game: smalte # mine")
    cli("play", "smalte", *BOTS, "--save", "a.game")
    assert Path("a.game.1.bak").read_text() == "game: smalte # mine"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["smalte", "--save", "no/a.game"], "no/a.game: expected a file in a folder that exists"),
        ([], "name a game"),
        (["smol-batl", "--resume", "a.game"], "holds a game of smalte"),
    ],
)
def test_a_game_that_cannot_work_does_not_start(cli, words, cause):
    Path("a.game").write_text("game: smalte")
    status, out, err = cli("play", *words)
    assert (status, out, cause in err) == (2, "", True)


@pytest.mark.parametrize(
    ("terminal", "no_color", "colored"), [(True, "", True), (True, "1", False), (False, "", False)]
)
def test_color_is_for_terminals_that_want_it(cli, monkeypatch, terminal, no_color, colored):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: terminal)
    monkeypatch.setenv("NO_COLOR", no_color)
    monkeypatch.setenv("TERM", "xterm")
    assert ("\x1b[" in cli("play", "smalte", *BOTS).out) == colored


def test_the_default_is_a_human_against_the_careful_bot(cli):
    assert "p1 is human, p2 is careful" in cli("play", "smalte").out


@pytest.mark.parametrize(
    ("body", "status", "said"),
    [
        ("smalte.legal_actions(state)[0]", 0, "p1 paints a1"),
        ("None", 1, "None is not a Smalte action"),
        ("1 / 0", 2, "the bot playing p1 failed: ZeroDivisionError"),
        ("smalte.Concede(1)", 2, "cannot concede for its opponent"),
        ("(", 2, "cannot load the bot 'mine:bot': SyntaxError"),
    ],
)
def test_a_users_bot_is_loaded_from_this_folder(cli, monkeypatch, body, status, said):
    monkeypatch.setattr(sys, "path", [path for path in sys.path if path])
    Path("mine.py").write_text(f"from boardrules import smalte\nbot = lambda state, rng: {body}")
    run = cli("play", "smalte", "--p1", "mine:bot")
    sys.modules.pop("mine", None)
    assert (run.status, said in run.out + run.err) == (status, True)


def test_undo_earns_no_other_reply_from_the_bot(cli):
    cli("play", "smalte", "--seed", 7, "--save", "a.game", stdin="c3\n")
    cli("play", "smalte", "--seed", 7, "--save", "b.game", stdin="c3\nundo\nc3\n")
    assert saved("b.game") == saved()


def test_real_dice_are_asked_for_with_an_example(cli):
    out = cli("play", "smol-batl", *HUMANS, "--real-dice", stdin="p1\n1\n1\n1\n1\n").out
    assert "as in 'roll sword green:a'" in out


def test_resuming_a_finished_game_leaves_its_file_alone(cli):
    Path("a.game").write_text("game: smalte # mine\nconcede p1")
    assert "p2 wins by concession" in cli("play", "--resume", "a.game").out
    assert [path.read_text() for path in Path().iterdir()] == ["game: smalte # mine\nconcede p1"]


@pytest.mark.parametrize("seats", [("human", "human"), ("random", "human"), ("human", "expert")])
def test_a_resumed_game_has_the_seats_that_it_had(cli, seats):
    cli("play", "smalte", "--p1", seats[0], "--p2", seats[1], "--save", "a.game", stdin="a1\n")
    before = Path("a.game").read_text()
    assert "p1 is {}, p2 is {},".format(*seats) in cli("play", "--resume", "a.game").out
    assert [path.read_text() for path in Path().iterdir()] == [before]


def test_a_flag_changes_a_seat_for_good(cli):
    cli("play", "smalte", *HUMANS, "--save", "a.game")
    cli("play", "--resume", "a.game", "--p2", "random")
    assert "p1 is human, p2 is random" in cli("play", "--resume", "a.game").out
    assert Path("a.game").read_text().count("# play") == 1


def test_no_bot_moves_in_a_file_that_does_not_say_who_plays(cli):
    Path("a.game").write_text("game: smalte\nroll 1, a1, roll 2")
    assert "p1 is human, p2 is human" in cli("play", "--resume", "a.game").out
    assert saved() == ["roll 1", "paint a1", "roll 2"]


def test_a_file_causes_no_import(cli):
    Path("theirs.py").write_text("open('imported', 'w').close()")
    Path("a.game").write_text(text := "# play --p1 theirs:bot --p2 careful\ngame: smalte")
    status, _, err = cli("play", "--resume", "a.game")
    assert (status, "say who plays with --p1" in err) == (2, True)
    assert (Path("a.game").read_text(), Path("imported").exists()) == (text, False)
    assert "p1 is human, p2 is careful" in cli("play", "--resume", "a.game", "--p1", "human").out


@pytest.mark.parametrize("seed", [[], ["--seed", 1]])
def test_a_hosts_record_goes_on_with_any_seed_and_is_kept(cli, seed):
    Match(smalte.Rules()).record.save("a.game")
    before = Path("a.game").read_text()
    assert cli("play", "--resume", "a.game", *seed, stdin="c3 please\nI resign").status == 0
    assert (saved()[1::2], Path("a.game.1.bak").read_text()) == (["paint c3", "concede p2"], before)
