import sys
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from multiprocessing import get_context
from random import Random

import pytest

from boardrules import Transcript, ValidationError, analysis, bots, smalte, smolbatl
from boardrules.analysis._measuring import intervals
from boardrules.analysis._measuring.intervals import PairedSums, Sums

SIDES = smolbatl.Rules(life=4), smolbatl.Rules(life=4, promoted_face="kept")
TINY = smalte.Rules(rows=2, columns=2)


def figures(base, changed, **keywords):
    return {
        f.name: f for f in analysis.compare(base, changed, **{"bot": "random"} | keywords).figures
    }


def holds(estimate, value):
    return estimate.low <= value <= estimate.high


@pytest.mark.slow
def test_random_smol_batl_matches_the_reference_figures():
    found = figures(smolbatl.Rules(), smolbatl.Rules(double_knockout="leader_wins"), games=700)
    assert holds(found["length"].base, 17.9)
    assert holds(found["ended_by_double_knockout"].base, 0.065)
    assert holds(found["draws"].base, 0.020)
    assert found["came_into_play"].base == found["draws"].base
    assert (found["draws"].changed.value, found["draws"].is_within_noise) == (0, False)
    assert (found["length"].difference.value, found["length"].is_within_noise) == (0, True)


def test_random_smalte_fills_the_grid_as_often_as_the_exact_counts_say():
    found = figures(TINY, smalte.Rules(rows=3, columns=3, colors=4), games=2000)
    assert holds(found["ended_by_points"].base, 930 / 6**4)
    assert holds(found["ended_by_points"].changed, 165_516 / 4**9)
    # No number of games rules out a rare concession, so the lower end is not 4.
    assert found["length"].base == analysis.Estimate(4, pytest.approx(3.992, abs=0.001), 4)


def test_the_starter_is_whoever_leads_first():
    def gives_up(state, rng):
        return smolbatl.Concede(state.to_move)

    found = figures(*SIDES, games=30, bot=gives_up)
    assert (found["starter_wins"].base.value, found["ended_by_concession"].base.value) == (0, 1)


def test_games_cut_short_are_counted_apart():
    found = figures(smolbatl.Rules(), smolbatl.Rules(round_limit=1), games=10)
    assert (found["cut_short"].base.value, found["cut_short"].changed.value) == (0, 1)
    assert found["draws"].changed is found["length"].changed is found["draws"].difference is None


def test_other_odds_come_into_play_and_assumed_faces_are_named():
    result = analysis.compare(
        smolbatl.Rules(), smolbatl.Rules(red_faces="x s s s ss ss"), bot="careful", games=5
    )
    assert (result.figures[0].changed.value, result.bot, result.shared) == (
        1,
        "careful",
        ("round_limit=200",),
    )
    assert "red and green dice are assumed" in result.caveat


@pytest.mark.slow
def test_the_figures_depend_on_the_seed_and_not_on_the_workers():
    alone, done = analysis.compare(*SIDES, bot="careful", games=50, seed=1), []
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        assert (
            analysis.compare(
                *SIDES, games=50, seed=1, bot=bots.careful, executor=pool, progress=done.append
            )
            == alone
        )
    assert sum(done) == 50
    assert analysis.compare(*SIDES, bot="careful", games=50, seed=2).figures != alone.figures


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore")
def test_a_dask_cluster_gives_the_same_figures():
    from distributed import Client, LocalCluster

    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster,
        Client(cluster) as client,
    ):
        shared = analysis.compare(*SIDES, games=50, executor=client.get_executor())
    assert shared == analysis.compare(*SIDES, games=50)


def test_a_billion_games_are_not_queued_at_once_and_stop_when_interrupted():
    class Idle(Executor):
        def submit(self, *_):
            futures.append(future := Future())
            if len(futures) == 1:
                future.set_exception(KeyboardInterrupt())
            return future

    futures = []
    with pytest.raises(KeyboardInterrupt):
        analysis.compare(TINY, TINY, bot="random", games=10**9, executor=Idle())
    assert len(futures) == 10
    assert all(future.cancelled() for future in futures[1:])


@pytest.mark.parametrize("keywords", [{"games": 0}, {"games": 1.5}, {"bot": "carefull"}])
def test_wrong_arguments_are_refused(keywords):
    with pytest.raises(ValidationError):
        analysis.compare(TINY, TINY, **keywords)


def test_the_intervals_match_the_textbook_formulas():
    rate = intervals.rate(Sums(100, 50, 50))
    assert (rate.low, rate.high) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    # 1 to 10: a standard error of 0.9574, and t(9) is 2.262.
    assert intervals.mean(Sums(10, 55, 385)).high == pytest.approx(5.5 + 2.262 * 0.9574, abs=0.01)
    assert intervals.mean(Sums(1, 5, 25)) is None


def test_the_interval_of_a_paired_difference_covers_the_truth_95_times_in_100():
    rng, covered = Random(0), 0
    for _ in range(2000):
        pairs = [(x < 0.40, 0.05 < x < 0.50) for x in (rng.random() for _ in range(200))]
        a, b = (sum(side) for side in zip(*pairs, strict=True))
        first, second = Sums(200, a, a), Sums(200, b, b)
        both = PairedSums(200, a, b, sum(map(all, pairs)))
        covered += holds(intervals.difference_of_rates(first, second, both), 0.05)
    assert 0.935 < covered / 2000 < 0.975


def test_a_missing_extra_says_what_to_install(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)
    with pytest.raises(ImportError, match=r'pip install "\.\[analysis\]"'):
        analysis.plot(analysis.compare(TINY, TINY, bot="random", games=1), tmp_path / "a.png")


def test_each_sides_assumed_faces_are_named_and_no_length_is_negative():
    real = "x s s ss ss ss"
    result = analysis.compare(
        smolbatl.Rules(red_faces=real), smolbatl.Rules(green_faces=real), games=2, bot="random"
    )
    assert ("the green dice" in result.caveat, "the red dice" in result.caveat) == (True, True)
    assert intervals.mean(Sums(2, 30, 500)).low == 0


def test_the_expert_plays_both_sides_alike_when_a_house_rule_changes_nothing():
    class Same(smolbatl.Rules):
        def may_trade(self, die):
            return die.is_double

    result = analysis.compare(smolbatl.Rules(), Same(), bot="expert", games=4)
    assert result.sides[0].figures == result.sides[1].figures


def test_other_winner_counts_the_games_that_the_same_actions_would_end_otherwise():
    base, changed = (
        smalte.Rules(rows=2, columns=3, cluster_points=v) for v in ("per_placement", "per_neighbor")
    )
    result = analysis.compare(base, changed, bot="random", games=300, keep=300)

    def share(side, other):
        again = (Transcript.loads(r.dumps()).replay(**other).state for r in side.records)
        pairs = zip(again, side.records, strict=True)
        return sum(state.outcome != record.state.outcome for state, record in pairs) / 300

    others = ({"cluster_points": rules.cluster_points} for rules in (changed, base))
    shares = [*map(share, result.sides, others)]
    came, *_, figure = result.figures
    assert (figure.name, [figure.base.value, figure.changed.value]) == ("other_winner", shares)
    assert 0 < figure.base.value < came.base.value


@pytest.mark.slow
def test_a_change_that_seldom_comes_into_play_shows_no_habits():
    dud = {"special_dice": ((smolbatl.SpecialDie("dud", "x x x x x s"),), ())}
    sides = smolbatl.Rules(**dud), smolbatl.Rules(**dud, special_training="promote")
    result = analysis.compare(*sides, games=200)
    assert "both sides play alike" in result.notes[-1]
    assert not [figure.name for figure in result.figures if figure.verdict == "differs"]


def test_a_change_that_often_comes_into_play_leaves_each_side_its_own_play():
    sides = smolbatl.Rules(), smolbatl.Rules(promoted_face="kept")
    assert not analysis.compare(*sides, games=10).notes
