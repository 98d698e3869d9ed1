import json
import sys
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
        ("Squares", 4),
        ("p2 == winner", 4),
        ("winner == 'p1'", 5),
        ("over and winner != p2", 5),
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
        ("not round", "leaves out 0", "not round"),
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
    ],
)
def test_a_question_past_its_limits_is_refused(question, cause):
    with pytest.raises(ValidationError, match=cause):
        analysis.find(smolbatl.Rules(), **question)


def test_a_house_rule_is_followed_or_named():
    assert analysis.find(house_rules.ThreeOfAColor(), "over").record.state.rules != smalte.Rules()
    assert analysis.find(gallery.SquareLoses(), "winner == p1").value == 4
    with pytest.raises(ValidationError, match=r"PooledDefense\.damage_taken"):
        analysis.find(gallery.PooledDefense(), "over")
    with pytest.raises(ValidationError, match=r"LoserLeads\.next_leader"):
        analysis.find(gallery.LoserLeads(life=500), "over")


def test_a_spent_budget_is_unknown_and_never_impossible():
    found = analysis.find(smolbatl.Rules(), "p1.damage >= 28", within=22, budget=0.3)
    assert (found.answer, found.is_best) == ("unknown", False)


@pytest.fixture
def interrupted(monkeypatch):
    def keep(*arguments):
        real(*arguments)
        raise KeyboardInterrupt

    real = finding.FindJob._keep
    monkeypatch.setattr(finding.FindJob, "_keep", keep)


@pytest.mark.usefixtures("interrupted")
def test_ctrl_c_keeps_the_best_game_so_far(tmp_path):
    with pytest.raises(Interrupted) as caught:
        analysis.find(SMALL, most="p1.points")
    assert (caught.value.result.answer, caught.value.result.is_best) == ("found", False)
    assert main(["find", "smalte", "--most", "p1.points", "--save", str(tmp_path / "a")]) == 130
    assert Record.load(tmp_path / "a").actions


def test_without_z3_the_error_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "z3", None)
    monkeypatch.delitem(sys.modules, "boardrules.analysis._questions.constraints", raising=False)
    with pytest.raises(ImportError, match=r"pip install \"\.\[find\]\""):
        analysis.find(SMALL, "over")


def test_the_command_takes_options_on_either_side_of_the_condition(tmp_path, capsys):
    path = str(tmp_path / "a.game")
    assert main(["find", "smalte", "rows=2", "turn==4", "--json", "colors=2", "--save", path]) == 0
    data = json.loads(capsys.readouterr().out)
    assert (data["answer"], data["record"]) == ("found", Path(path).read_text())
    assert Record.load(path).state.rules == smalte.Rules(rows=2, colors=2)
