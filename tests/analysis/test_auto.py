"""The default bot, and the answers that it gives under changed rules."""

from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

from boardrules import analysis, smalte, smolbatl
from boardrules.analysis._measuring import trial as running
from tests.benchmarks.abilities import TWINS
from tests.house_rules.examples import DUD, POISONED

pytestmark = pytest.mark.trial


@pytest.mark.parametrize("rules", [smalte.Rules(tie="first_wins"), smolbatl.Rules(life=50)])
def test_under_the_default_components_it_is_the_expert_with_no_trial(rules, monkeypatch):
    monkeypatch.setattr(running, "play_alike", lambda *_: pytest.fail("a trial was played"))
    result = analysis.simulate(rules, games=1)
    assert (result.p1, result.p2) == ("expert", "expert")


@pytest.mark.usefixtures("expert_fails_as_p2")
def test_only_a_seat_where_another_bot_clearly_does_better_goes_to_it():
    rules, done = smalte.Rules(rows=4, columns=4), []
    result = analysis.simulate(rules, games=4, progress=done.append)
    assert (result.p1, result.p2, sum(done)) == ("expert", "careful", 4)
    named = analysis.simulate(rules, p1="expert", p2="careful", games=4)
    assert named.figures.items() < result.figures.items()
    swapped = analysis.simulate(rules, p2="careful", games=2, swap_seats=True)
    assert (swapped.p1, swapped.p2) == ("expert (careful as p2)", "careful")


@pytest.mark.parametrize("cap", ["games", "work"])
def test_the_trial_stops_at_its_cap(cap, monkeypatch):
    looks, real = [], running.play_alike
    monkeypatch.setattr(running, "_MOST_TRIAL_GAMES", 10 if cap == "games" else 240)
    monkeypatch.setattr(running, "work_of", lambda *_: 10**6 if cap == "work" else 1)
    monkeypatch.setattr(running, "play_alike", lambda *given: looks.append(1) or real(*given))
    analysis.simulate(smalte.Rules(rows=2, columns=2), games=1)
    assert len(looks) == 1


@pytest.mark.parametrize(("gain", "chosen"), [(0.06, "careful"), (0.04, "expert")])
def test_the_last_look_gives_a_seat_away_at_95_percent(gain, chosen, monkeypatch):
    """At the cap the standard error is 0.032, so 0.06 is clear on one side only."""

    def scripted(sides, seeds, executor):
        scores = {"expert": [0.5, 0.5], "careful": [gain, 1 + gain], "random": [0, 0]}
        return [scores[seating[0]] * (len(seeds) // 2) for _, seating in sides], 0

    monkeypatch.setattr(running, "play_alike", scripted)
    start = smalte.new_game(smalte.Rules(rows=2))
    assert running.choose_bots(start, ("auto", "careful"), 0, None) == (chosen, "careful")


@pytest.mark.slow
@pytest.mark.parametrize("pool", [ThreadPoolExecutor, ProcessPoolExecutor])
def test_the_choice_and_the_figures_depend_on_the_seed_alone(pool):
    rules = smolbatl.Rules(life=5, slots=2)
    with pool(2) as executor:
        shared = analysis.simulate(rules, games=30, executor=executor)
    assert shared == analysis.simulate(rules, games=30)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "bot", "truth"), [(DUD, "auto", 0.5), (DUD, "careful", 0.5), (POISONED, "auto", 0.91)]
)
def test_an_optional_die_is_judged_within_five_points(rules, bot, truth):
    figures = analysis.simulate(rules, p1=bot, p2=bot, precision=0.025, games=200).figures
    assert abs(figures["p1_score_adjusted"].value - truth) < 0.05


@pytest.mark.slow
def test_an_ability_that_takes_two_steps_gets_its_plan():
    result = analysis.simulate(TWINS, games=20)
    assert (result.p1, result.p2) == ("expert, placing twin in training first", "expert")
    assert result.figures["p1_score"].value > 0.85
    state = smolbatl.apply(smolbatl.new_game(TWINS), smolbatl.Start(0))
    evaluation = analysis.evaluate(state)
    assert (result.p1 in evaluation.basis, evaluation.score > 0.85) == (True, True)
