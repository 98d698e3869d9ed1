"""Fairness, seats, kept games, and scores with the luck taken out."""

from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from random import Random
from statistics import fmean, stdev

import pytest

from boardrules import Player, Record, ValidationError, analysis, bots, game_of, smalte, smolbatl
from boardrules.analysis._measuring.simulate import Run, Settings
from boardrules.bots import _evaluation as evaluation
from boardrules.bots._trained import shipped
from tests.analysis.exact import LOPSIDED, SHORT_FIGHT, first_move, true_score

SMALL = smalte.Rules(rows=2, columns=3)
FIRST = {"p1": first_move, "p2": first_move}
CAREFUL = {"p1": "careful", "p2": "careful"}
TINY_GRID = smalte.new_game(smalte.Rules(rows=2, columns=2, colors=4))


def luck_of(state, *rest):
    return evaluation.luck_of(shipped(game_of(state).NAME)._network, state, *rest)


def test_a_score_counts_a_draw_as_half():
    found = analysis.simulate(SMALL, **CAREFUL, games=200).figures
    assert found["draws"].value > 0
    assert found["p1_score"].value == pytest.approx(
        found["p1_wins"].value + found["draws"].value / 2
    )
    assert found["starter_score"] == found["p1_score"]
    assert not {"first_bot_score", "p1_score_adjusted"} & set(found)


def test_the_starter_is_not_always_p1():
    result = analysis.simulate(smolbatl.Rules(life=3), **CAREFUL, games=60, keep=60)
    scores = [
        0.5 if r.state.outcome.is_draw else r.state.outcome.winner is r.actions[0].leader
        for r in result.records
    ]
    assert result.figures["starter_score"].value == pytest.approx(fmean(scores))
    assert result.figures["starter_score"] != result.figures["p1_score"]


def test_swapped_seats_follow_the_first_bot():
    rules = smalte.Rules(rows=3, columns=3)
    result = analysis.simulate(
        rules, p1="careful", p2="random", games=100, swap_seats=True, keep=100
    )
    assert [r.notes["p1"] for r in result.records[:3]] == ["careful", "random", "careful"]
    scores = [
        0.5 if r.state.outcome.is_draw else r.notes[str(r.state.outcome.winner)] == "careful"
        for r in result.records
    ]
    assert result.figures["first_bot_score"].value == pytest.approx(fmean(scores))
    assert result.figures["first_bot_score"].low > 0.6 > result.figures["p1_score"].value


def test_adjusted_scores_follow_the_starter_and_the_first_bot():
    strong = {"p1": "expert", "p2": "random", "swap_seats": True}
    found = analysis.simulate(smolbatl.Rules(life=5), **strong, games=60, precision=0.001).figures
    assert found["first_bot_score_adjusted"].low > 0.6
    start = smolbatl.parse_position("leader: p2\np1 life: 2\np2 life: 5")
    found = analysis.simulate(start, **CAREFUL, games=40, precision=0.001).figures
    assert found["starter_score_adjusted"].value == pytest.approx(
        1 - found["p1_score_adjusted"].value
    )


@pytest.mark.parametrize("rows", [3, 6])
def test_a_smalte_rolls_luck_averages_nothing(rows):
    text = "\n".join(["1 2 . .", "3 . . .", *[". . . ."] * (rows - 2)])
    state = smalte.parse_position(text, smalte.Rules(rows=rows, columns=4))
    rolls = [smalte.Roll(color) for color in range(1, 7)]
    lucks = [luck_of(state, roll, smalte.apply(state, roll), Random(0)) for roll in rolls]
    assert sum(lucks) == pytest.approx(0, abs=1e-9)
    assert state.roller is Player.P2
    assert lucks[3] < -0.1 < 0.1 < lucks[0]  # A 4 completes the square for p2.


def test_a_smol_batl_rolls_luck_averages_nothing():
    state = smolbatl.parse_position(
        "step: reroll\np1 life: 3\np2 life: 3\np1 sword: red:x red:x green:a"
    )
    state, rng = smolbatl.apply(state, smolbatl.parse_action("reroll sword arrow")), Random(0)
    lucks = [
        (chance, fmean(luck_of(state, roll, smolbatl.apply(state, roll), rng) for _ in range(40)))
        for roll, chance in smolbatl.chance_outcomes(state)
    ]
    assert sum(chance * luck for chance, luck in lucks) == pytest.approx(0, abs=0.001)
    assert max(abs(luck) for _, luck in lucks) > 0.01


@pytest.mark.slow
@pytest.mark.parametrize("start", [TINY_GRID, SHORT_FIGHT], ids=["smalte", "cut short"])
def test_the_estimate_is_unbiased_and_covers_in_spite_of_stopping(start):
    truth = true_score(start)
    runs = [analysis.simulate(start, **FIRST, precision=0.1, seed=seed) for seed in range(60)]
    found = [run.figures["p1_score_adjusted"] for run in runs]
    values = [estimate.value for estimate in found]
    assert {run.stopped_by for run in runs} == {"precision"}
    assert abs(fmean(values) - truth) < 3 * stdev(values) / len(values) ** 0.5
    assert fmean(estimate.low <= truth <= estimate.high for estimate in found) >= 0.9


@pytest.mark.slow
def test_a_lopsided_score_is_unbiased_and_its_interval_no_wider_than_it_must_be():
    truth = true_score(LOPSIDED)
    runs = [
        analysis.simulate(LOPSIDED, **FIRST, games=240, precision=1e-9, seed=n) for n in range(80)
    ]
    found = [run.figures["p1_score_adjusted"] for run in runs]
    values = [estimate.value for estimate in found]

    def coverage(share):
        return fmean(abs(e.value - truth) <= share * (e.value - e.low) for e in found)

    assert truth > 0.75
    assert abs(fmean(values) - truth) < 3 * stdev(values) / len(values) ** 0.5
    assert coverage(0.6) < 0.9 <= coverage(1)


def test_what_the_draw_decides_is_taken_out_of_the_starters_score():
    start = smolbatl.parse_position("step: start\np2 life: 1\np1 sword: +red +red +red")
    found = analysis.simulate(start, **FIRST, games=200, precision=1e-9).figures
    plain, adjusted = found["starter_score"], found["starter_score_adjusted"]
    assert adjusted.low < 0.5 < adjusted.high < adjusted.low + (plain.high - plain.low) / 4


def test_with_no_other_end_play_stops_at_the_usual_work(monkeypatch):
    monkeypatch.setattr("boardrules.analysis._measuring.simulate.USUAL_WORK", 300)
    result = analysis.simulate(SMALL, **FIRST)
    assert (result.stopped_by, result.games) == ("work", 40)
    assert analysis.simulate(SMALL, **FIRST, games=60).stopped_by == "games"


def test_play_stops_at_the_precision_or_the_games_and_says_which():
    experts, done = {"p1": "expert", "p2": "expert"}, []
    sure = analysis.simulate(SMALL, **experts, precision=0.01, progress=done.append)
    adjusted, plain = sure.figures["p1_score_adjusted"], sure.figures["p1_score"]
    assert (sure.stopped_by, sure.games) == ("precision", sum(done))
    assert adjusted.high - adjusted.low <= 0.02 < (plain.high - plain.low) / 2
    short = analysis.simulate(SMALL, **experts, precision=0.01, games=sure.games - 20)
    assert (short.stopped_by, short.games) == ("games", sure.games - 20)


def test_judging_luck_changes_no_game():
    rules = smolbatl.Rules(life=4)
    plain = analysis.simulate(rules, **CAREFUL, games=30).figures
    assert (
        plain.items()
        < analysis.simulate(rules, **CAREFUL, games=30, precision=0.001).figures.items()
    )


@pytest.mark.parametrize("pool", [ThreadPoolExecutor, ProcessPoolExecutor])
def test_the_result_depends_on_the_seed_alone(pool):
    how = {"precision": 0.06, "games": 10**6, "swap_seats": True, "keep": 25, "p2": "random"}
    with pool(2) as executor:
        assert analysis.simulate(SMALL, **how, executor=executor) == analysis.simulate(SMALL, **how)


def test_what_is_added_up_does_not_grow_with_the_games():
    def size(games):
        run = Run([TINY_GRID], [(bots.random,) * 2], Settings(games=games, precision=1e-4, keep=2))
        run.play(None)
        totals = run.totals
        return (
            len(totals.tally),
            [len(own.halves[0]) for own in totals.adjusted.values()],
            len(totals.kept),
        )

    assert size(100) == size(400)


def test_a_comparison_stops_on_the_difference():
    changed = smalte.Rules(rows=2, columns=3, tie="first_wins")
    result = analysis.compare(SMALL, changed, bot=first_move, precision=0.08, games=5000)
    figure = {figure.name: figure for figure in result.figures}["p1_score_adjusted"]
    truth = true_score(smalte.new_game(changed)) - true_score(smalte.new_game(SMALL))
    assert (result.stopped_by, figure.verdict) == ("precision", "differs")
    assert figure.difference.low < truth < figure.difference.high < figure.difference.low + 0.16
    assert figure.difference.value == pytest.approx(figure.changed.value - figure.base.value)


def test_a_game_that_is_cut_short_counts_half():
    found = analysis.simulate(smolbatl.Rules(round_limit=1), **CAREFUL, games=9).figures
    assert (found["p1_score"].value, found["cut_short"].value, "draws" in found) == (0.5, 1, False)


def test_the_games_behind_a_figure_are_kept():
    result = analysis.simulate(SMALL, **CAREFUL, games=100, keep=100, keep_only="draws")
    assert len(result.records) == round(100 * result.figures["draws"].value) > 3
    assert all(Record.loads(record.dumps()).state.outcome.is_draw for record in result.records)
    few = analysis.simulate(SMALL, **CAREFUL, games=100, keep=3, keep_only="draws")
    assert few.records == result.records[:3]


def test_a_comparison_keeps_pairs():
    changed = smalte.Rules(rows=2, columns=3, tie="first_wins")
    result = analysis.compare(SMALL, changed, bot="random", games=60, keep=2, keep_only="draws")
    winners = [[record.state.outcome.winner for record in pair] for pair in result.records]
    assert winners == [[None, Player.P1]] * 2


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        *(({"precision": p}, "0.01 for one percentage") for p in (0, 1, "1%", float("nan"), True)),
        ({"keep": -1}, "keep"),
        ({"keep": 10_001}, "up to 10,000"),
        ({"keep": 1, "keep_only": "draw"}, "did you mean 'draws'"),
        ({"keep_only": "draws"}, "needs keep"),
    ],
)
def test_wrong_arguments_are_refused(wrong, cause):
    with pytest.raises(ValidationError, match=cause):
        analysis.simulate(SMALL, **wrong)
