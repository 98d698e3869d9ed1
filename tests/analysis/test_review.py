from concurrent.futures import ThreadPoolExecutor

import pytest

from boardrules import Interrupted, Record, analysis, smalte
from boardrules.analysis._weighing import review as reviewing
from boardrules.analysis._weighing import wording
from tests.analysis.test_evaluate import brute_force
from tests.helpers import P1, P2, play

SMALL = "game: smalte\nrows: 4\ncolumns: 4\n"
MISSED_WIN = Record.loads(f"{SMALL}position\n12..\n3...\n....\n....\nend\nroll 4, paint d4")
QUICK = {"budget": 60_000}


def test_an_exact_review_puts_every_change_down_to_a_roll_or_a_decision():
    record = Record.loads(
        "game: smalte\nrows: 2\ncolumns: 3\nposition\n12.\n3..\nend\n"
        "roll 4, paint c1, roll 1, paint c2, roll 5, paint b2"
    )
    result = analysis.review(record)
    (worst,) = result.costliest(1)
    assert (worst.number, worst.player, str(worst.best)) == (2, P2, "paint b2")
    assert worst.cost == float(brute_force(play(record.start, "roll 4", "paint c1")))
    assert (result.start, result.end) == (float(brute_force(record.start)), 0)
    assert (result.unexplained, result.error, result.bots) == (pytest.approx(0), 0, None)
    assert (result.steps[0].luck, result.examined) == (-result.start, 3)
    assert worst.chances[0] == "100%"
    assert "p2 made 1 mistake in 2 moves." in wording.findings(result)


def test_play_confirms_a_missed_win_with_its_cost_on_any_executor():
    told = []
    result = analysis.review(MISSED_WIN, **QUICK, progress=told.append)
    (missed,) = result.costliest()
    assert (missed.method, str(missed.best), sum(told)) == ("playouts", "paint b2", 2)
    assert 0.3 < missed.cost - missed.error < missed.cost
    assert result.points[2].low < result.end < result.points[2].high
    assert "looked closely at 1 decision" in wording.describe_review(result)
    with ThreadPoolExecutor(2) as pool:
        assert analysis.review(MISSED_WIN, **QUICK, executor=pool) == result


def test_a_suspect_that_play_does_not_confirm_is_no_mistake(monkeypatch):
    monkeypatch.setattr(reviewing, "_SUSPICIOUS", -1)
    result = analysis.review(Record.loads(f"{SMALL}roll 1, paint a1"), **QUICK)
    assert (result.examined, result.costliest(), result.cost) == (1, (), (0, 0))
    assert "The review confirmed no mistake in p1's 1 move." in wording.findings(result)


def test_a_step_that_was_not_measured_has_no_figure():
    first = analysis.review(Record.loads(f"{SMALL}roll 1, paint a1"), **QUICK).steps[0]
    assert first == analysis.ReviewStep(1, P1, smalte.Roll(1))


@pytest.mark.parametrize("player", [P1, P2])
def test_a_concession_has_a_cost_and_is_no_mistake(player):
    result = analysis.review(Record.loads(f"{SMALL}roll 3\nconcede {player}"), **QUICK)
    assert (result.costliest(), str(result.steps[-1].best)) == ((), f"concede {player}")
    assert result.cost[player] == pytest.approx(0.5, abs=0.1)
    assert wording.findings(result)[-1].startswith(f"{player} conceded when their chances were")


def test_an_interrupt_keeps_what_is_confirmed():
    def interrupt(count):
        raise KeyboardInterrupt

    with pytest.raises(Interrupted) as caught:
        analysis.review(
            MISSED_WIN, budget=60_000, progress=lambda count: count and interrupt(count)
        )
    assert len(caught.value.result.costliest()) == 1
    assert wording.describe_review(caught.value.result).endswith("it is partial.")


def test_a_win_at_hand_is_exact_on_any_grid():
    record = MISSED_WIN.play(smalte.Roll(4)).play(smalte.parse_action("paint b2"))
    result = analysis.review(record, **QUICK)
    assert [result.steps[n].chances[1] for n in (0, 2, 3)] == ["100%"] * 3
    assert result.steps[3].method == "exact"


def test_a_spent_budget_gives_no_points():
    assert analysis.review(Record.loads(f"{SMALL}roll 1, paint a1"), budget=1).points == {}
