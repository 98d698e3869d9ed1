import gc
import json
import subprocess
import sys
import time
from pathlib import Path

import pytest

from boardrules import Interrupted, Record, ValidationError, analysis, smalte, smolbatl
from boardrules._cli import main
from boardrules.analysis._questions import find as finding
from docs.examples import gallery, house_rules
from tests.helpers import P1

SMALL = smalte.Rules(rows=3, columns=3)


def test_a_found_game_is_the_shortest_and_an_ordinary_record():
    found = analysis.find(smolbatl.Rules(life=5), "winner == p1 and reason == knockout")
    assert (found.answer, found.value, found.is_best) == ("found", 2, True)
    assert Record.loads(found.record.dumps()).state.outcome.winner is P1


def test_impossible_states_its_bound():
    soon = analysis.find(smolbatl.Rules(), "p1.tokens >= 3", within=2)
    assert (soon.answer, soon.record, soon.is_whole) == ("impossible", None, False)
    assert "by round 2" in soon.summary
    never = analysis.find(smalte.Rules(rows=2, columns=2), "p1.points > 2", within=9)
    assert (never.answer, never.within, never.is_whole) == ("impossible", 4, True)
    assert "in any game" in never.summary
    assert analysis.find(smolbatl.Rules(round_limit=2), "drawn").is_whole


def test_an_extreme_is_among_the_moments_that_meet_the_condition():
    rules = smolbatl.Rules()
    most = analysis.find(rules, most="p1.damage", within=3)
    least = analysis.find(rules, "p2.damage >= 2 and round < 3", least="p1.life - p2.life")
    assert [(f.value, f.is_best) for f in (most, least)] == [(6, True), (-6, True)]


@pytest.mark.parametrize(
    ("condition", "turn"),
    [
        ("Squares > 0", 4),
        ("p2 == winner", 4),
        ("winner == 'p1'", 5),
        ("winner != p2", 5),
        ("reason != square", 9),
        ("not (turn < 3 or over)", 3),
        ("1 < turn - p1.points - p2.points <= -(-2) and +turn != 2", 3),
    ],
)
def test_a_condition_means_what_it_means_in_python(condition, turn):
    assert analysis.find(SMALL, condition).value == turn


@pytest.mark.parametrize(
    ("condition", "cause", "marked"),
    [
        ("round > 1 and p1.token >= 5", "did you mean 'p1.tokens'", "p1.token"),
        ("life < 3", "did you mean 'p1.life'", "life"),
        ("reason == knokout", "did you mean 'reason == knockout'", "reason == knokout"),
        ("round = 3", "write == to compare", "="),
        ("round >", "no complete expression", ""),
        ("", "no complete expression", ""),
        ("p1.life * 2 > 3", "expected only quantities", "p1.life * 2"),
        (
            "__import__('os').system('x')",
            "expected only quantities",
            "__import__('os').system('x')",
        ),
        ("p1.life > 2.5", "expected only quantities", "2.5"),
        ("over + 1 > 1", "true or false", "over"),
        ("reason == concession", "leaves out concessions", "reason == concession"),
        ("over and reason != forfeit", "leaves out concessions", "reason != forfeit"),
        ("p1.life == 20 and round < 1", "leaves out 0", "round < 1"),
        ("not round > 0", "leaves out 0", "not round > 0"),
        ("p1.damage == 9 or 10", "as in 'p1.damage == 9 or p1.damage == 10'", "10"),
        ("p1.life or p2.life <= 10", "as in 'p1.life > 0'", "p1.life"),
        ("not p1.tokens", "a number is not true or false", "p1.tokens"),
        ("p1.tokens", "a number is not true or false", "p1.tokens"),
    ],
)
def test_a_bad_condition_is_marked(condition, cause, marked):
    with pytest.raises(ValidationError, match=cause) as caught:
        analysis.find(smolbatl.Rules(), condition)
    _, text, mark = str(caught.value).split("\n")
    assert text[mark.index("^") : len(mark)] == marked


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        ({"condition": "over or " * 200}, "up to 1,000 characters"),
        ({"condition": "not " * 200 + "over"}, "nested deeper"),
        ({"condition": "(" * 400 + "over" + ")" * 400}, "no complete expression"),
        ({}, "give a condition"),
        ({"most": "round", "least": "round"}, "one of most and least"),
        ({"most": "over"}, "expected a number"),
        ({"most": "round", "within": 0}, "within"),
        ({"most": "round", "within": 201}, "up to 200"),
        ({"most": "round", "budget": 0}, "budget"),
        ({"most": "round", "budget": 1e308}, "up to 1,000,000"),
    ],
)
def test_a_question_past_its_limits_is_refused(question, cause):
    with pytest.raises(ValidationError, match=cause):
        analysis.find(smolbatl.Rules(), **question)


def test_a_house_rule_is_followed():
    assert analysis.find(
        house_rules.ThreeOfAColor(rows=2, columns=2, colors=2), "squares > 0"
    ).record
    assert analysis.find(gallery.SquareLoses(), "winner == p1").value == 4


def test_a_game_that_only_play_found_is_not_called_the_shortest():
    found = analysis.find(gallery.EdgesFirst(rows=4, columns=4), "reason == square")
    assert (found.answer, found.is_best, found.value > 12) == ("found", False, True)
    assert "not settled whether it can happen sooner" in found.summary


def test_never_holds_for_games_of_any_length():
    for within in None, 3:
        found = analysis.find(smolbatl.Rules(), "p1.dice == 0 and p1.tokens == 0", within=within)
        assert (found.answer, found.is_whole, found.within) == ("impossible", True, within)
        assert "cannot happen after any battle in any game" in found.summary


def test_the_answer_repeats_the_question():
    found = analysis.find(smalte.Rules(rows=2, columns=3), "turn <= 2", most="p1.points")
    assert (found.value, found.bound, found.is_best) == (1, 1, True)
    assert found.summary.startswith(
        "What is the most that p1.points can be after a paint at which 'turn <= 2' holds, in any"
    )


def test_a_lost_position_cannot_be_won():
    text = "round: 9\nstep: {}\nturn: p2\np1 life: 1\np2 sword: +red +red +red"
    lost = smolbatl.parse_position(text.format("reroll"))
    assert analysis.find(lost, "winner == p1").answer == "impossible"
    found = analysis.find(lost, "winner == p2", within=1)
    assert (found.value, found.record.start, found.is_best) == (9, lost, True)
    assert "by round 9 from this position" in found.summary
    with pytest.raises(ValidationError, match="nothing to search: p2 wins"):
        analysis.find(found.record.state, "over")


def test_a_color_that_is_rolled_must_be_used():
    start = smalte.parse_position("1 2\n3 .", smalte.Rules(rows=2, columns=2))
    answers = (analysis.find(smalte.apply(start, smalte.Roll(n)), "squares > 0") for n in (3, 4))
    assert [found.answer for found in answers] == ["impossible", "found"]


def test_a_question_gets_the_same_game_each_time_and_leaves_no_term_behind():
    """The garbage collector would free such a term on any thread."""
    import z3

    gc.collect()
    gc.disable()
    try:
        games = {analysis.find(smolbatl.Rules(life=9), "drawn").record for _ in range(3)}
        contexts = [held for held in gc.get_objects() if type(held) is z3.Context]
        assert contexts in ([], [z3.z3._main_ctx])
    finally:
        gc.enable()
    assert len(games) == 1


def test_a_spent_budget_is_unknown_or_the_best_so_far():
    found = analysis.find(smolbatl.Rules(), "p1.damage >= 28", within=22, budget=0.01)
    assert (found.answer, found.is_best) == ("unknown", False)
    found = analysis.find(smolbatl.Rules(), most="p1.damage", within=200, budget=0.01)
    assert (found.answer, found.is_best) == ("found", False)


@pytest.fixture
def interrupted_once_bounded(monkeypatch):
    def look(seconds):
        if sys._getframe(1).f_locals["self"]._known.bound and not raised:
            raised.append(True)
            raise KeyboardInterrupt
        time.sleep(seconds)

    monkeypatch.setattr(finding, "sleep", look)
    return (raised := [])


def test_ctrl_c_keeps_the_best_game_so_far_and_the_bound(interrupted_once_bounded, tmp_path):
    with pytest.raises(Interrupted) as caught:
        analysis.find(smolbatl.Rules(), most="p1.damage")
    found = caught.value.result
    assert (found.answer, found.is_best, found.bound) == ("found", False, 28)
    interrupted_once_bounded.clear()
    assert main(["find", "smalte", "--most", "p1.points", "--save", str(tmp_path / "a")]) == 130
    assert Record.load(tmp_path / "a").actions


THREADS = """
from concurrent.futures import ThreadPoolExecutor

questions = ["p1.tokens >= 3", "p1.sword.dice >= 7", "reason == knockout", "second_phase"]
with ThreadPoolExecutor(2) as pool:
    found = pool.map(lambda question: analysis.find(smolbatl.Rules(), question), questions)
    assert [finding.value for finding in found] == [3, None, 4, 9]
"""
INTERRUPTS = """
import random, signal

def ctrl_c(*_):
    frame = sys._getframe()
    while frame and frame.f_code.co_name != "work":
        frame = frame.f_back
    if frame:
        raise KeyboardInterrupt

signal.signal(signal.SIGALRM, ctrl_c)
for n in range(16):
    signal.setitimer(signal.ITIMER_REAL, random.Random(n).uniform(0.001, 1.5), 0.003 * (n % 2))
    try:
        analysis.find(smolbatl.Rules(), most="p1.damage")
        raise AssertionError("the interrupt was lost")
    except Interrupted as stop:
        assert not stop.result.is_best
    signal.setitimer(signal.ITIMER_REAL, 0)
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="it uses a timer's signal")
@pytest.mark.parametrize("script", [THREADS, INTERRUPTS], ids=["threads", "interrupts"])
def test_z3_survives(script):
    opening = "import sys\nfrom boardrules import Interrupted, analysis, smolbatl\n"
    ending = "assert sys.modules['z3'].z3._main_ctx is None"
    command = [sys.executable, "-c", opening + script + ending]
    run = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert (run.returncode, run.stderr) == (0, "")


def test_without_z3_the_error_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "z3", None)
    monkeypatch.delitem(sys.modules, "boardrules.analysis._questions.search", raising=False)
    with pytest.raises(ImportError, match=r"pip install \"\.\[find\]\""):
        analysis.find(SMALL, "over")


def test_the_command_takes_options_on_either_side_of_the_condition(tmp_path, capsys):
    path = str(tmp_path / "a.game")
    assert main(["find", "smalte", "rows=2", "turn==4", "--json", "colors=2", "--save", path]) == 0
    data = json.loads(capsys.readouterr().out)
    assert (data["answer"], data["record"]) == ("found", Path(path).read_text())
    assert Record.load(path).state.rules == smalte.Rules(rows=2, colors=2)


def test_the_command_goes_on_from_a_file(tmp_path, capsys):
    (path := tmp_path / "a.game").write_text("game: smalte\nroll 1, a1, roll 1, a2, roll 1")
    assert main(["find", "winner == p2", "--from", str(path)]) == 0
    assert "That can happen in turn 4." in " ".join(capsys.readouterr().out.split())
