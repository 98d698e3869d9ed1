"""A wrong "never" is the worst fault, so every invariant and every proof is held to the engine."""

from contextlib import suppress
from functools import partial
from itertools import islice
from random import Random

import pytest
import z3

from boardrules import Interrupted, analysis, smalte, smolbatl
from boardrules._core.work import run
from boardrules._registry import start_of
from boardrules.analysis._questions import SECONDS, FindJob
from boardrules.analysis._questions.condition import quantities_of
from boardrules.analysis._questions.invariants import Invariants
from boardrules.analysis._questions.search import model_of
from docs.examples import gallery, house_rules
from tests.helpers import random_record
from tests.spec.test_constraints import (
    ONE_DIE,
    READINGS,
    TWO_DICE,
    assert_allowed,
    by_the_engine,
    moments,
)

pytestmark = pytest.mark.slow


class Idlers(smolbatl.Rules):
    """Nothing is placed in an even round, so steps are skipped."""

    def allows(self, state, action):
        return state.round % 2 == 1 or not isinstance(action, smolbatl.Place)


class Drain(smolbatl.Rules):
    def life_after_battle(self, life, damage, dice):
        return life - damage - 7

    def double_knockout_winner(self, life, leader):
        return leader if min(life) < -5 else None


HOUSE_RULES = [
    *(kind(rows=4, columns=4) for kind in (gallery.SquareLoses, gallery.SquaresScore)),
    *(kind(rows=4, columns=4) for kind in (gallery.FourInALine, gallery.EdgesFirst)),
    house_rules.Diagonals(rows=4, columns=4),
    house_rules.ThreeOfAColor(rows=3, columns=3, colors=4),
    gallery.LoserLeads(life=71),
    gallery.MostLifeWins(round_limit=12),
    gallery.Capped(cap=1),
    gallery.PooledDefense(),
    house_rules.HardPromotion(),
    house_rules.Snipers(special_dice=((house_rules.SNIPER,), ())),
    house_rules.Healers(special_dice=((), (house_rules.HEALER,))),
    Idlers(),
    Drain(**ONE_DIE | {"life": 6}),
]
LONG = {"life": 300, "red_dice": 2, "green_dice": 2, "slots": 3}
STARTS = [
    *(smolbatl.Rules(**LONG, **reading) for reading in [{}, *READINGS]),
    *(random_record(smolbatl, 1, steps, **LONG).state for steps in (2, 3, 4, 6, 33)),
    smolbatl.parse_position("step: start\np1 life: 9\np2 arrow: +red +red\np1 removed: red"),
    *(smalte.Rules(cluster_points=v, colors=2) for v in ("per_placement", "per_neighbor")),
    random_record(smalte, 1, 7).state,
    *HOUSE_RULES,
]


def check(constraints):
    solver = z3.Solver()
    solver.add(constraints)
    return (True, solver.model()) if solver.check() == z3.sat else (False, None)


def assert_invariants_hold(start, plant=lambda laws: None):
    model = model_of(start := start_of(start), z3.main_ctx())
    laws = Invariants(model, model.step(model.start, 0), check)
    plant(laws)
    assert len(laws.facts) > 4
    for seed in range(3):
        for played, step in enumerate(islice(moments(start, Random(seed)), 60), 1):
            if not step.after.outcome and (played < 4 or played % 4 == seed):
                position = model_of(step.after, z3.main_ctx()).start
                assert z3.is_true(z3.simplify(laws.of(position, played))), step.after


@pytest.mark.parametrize("start", STARTS, ids=lambda start: repr(start)[:90])
def test_each_invariant_holds_in_long_games_of_the_engine(start):
    assert_invariants_hold(start)


@pytest.mark.parametrize("rules", HOUSE_RULES, ids=repr)
def test_a_free_ruling_allows_every_game_of_the_engine(rules):
    assert_allowed(rules, 1, 16 if isinstance(rules, smalte.Rules) else 4)


def assert_agrees_with_a_full_search(rules, names, count):
    """Every game is over after ``count`` moments, so that search sees all there is."""
    every = [dict(moment) for found in by_the_engine(rules, count) for moment in found]
    clock = "turn" if isinstance(rules, smalte.Rules) else "round"
    for name in names:
        most = max(moment[name] for moment in every)
        found = analysis.find(rules, most=name)
        assert (found.value, found.bound, found.is_best) == (most, most, True)
        never = analysis.find(rules, f"{name} > {most}")
        assert (never.answer, never.is_whole) == ("impossible", True)
        soonest = min(moment[clock] for moment in every if moment[name] == most)
        found = analysis.find(rules, f"{name} == {most}")
        assert (found.value, found.is_best) == (soonest, True)


SMALL = smolbatl.Rules(
    **ONE_DIE | {"red_faces": "ss " * 6, "life": 9, "tokens": 3, "round_limit": 3}
)


@pytest.mark.parametrize(
    ("rules", "names", "count"),
    [
        (SMALL, ["p1.tokens", "p2.damage", "p1.sword.dice"], 3),
        (smolbatl.Rules(**TWO_DICE, traded_die="removed", round_limit=2), ["p1.damage"], 2),
        (smalte.Rules(rows=2, columns=3, colors=2), ["p1.points", "p2.points", "squares"], 6),
        (gallery.SquaresScore(rows=2, columns=3, colors=2), ["p2.points"], 6),
    ],
    ids=repr,
)
def test_never_and_best_agree_with_a_full_search(rules, names, count):
    assert_agrees_with_a_full_search(rules, names, count)


def plant(laws, late):
    """It is true until a late round, and is taken as proved."""
    laws.facts.append(z3.Or(laws.played < late, laws._position.leader.life < 0))


def test_an_invariant_that_is_false_only_late_is_caught(monkeypatch):
    with pytest.raises(AssertionError):
        assert_invariants_hold(STARTS[0], partial(plant, late=40))
    real = Invariants.__init__
    monkeypatch.setattr(Invariants, "__init__", lambda *a: (real(*a), plant(a[0], 2))[0])
    with pytest.raises(AssertionError):
        assert_agrees_with_a_full_search(SMALL, ["p1.tokens"], 3)


def test_a_guess_that_is_false_only_late_is_not_proved(monkeypatch):
    model = model_of(start_of(STARTS[0]), z3.main_ctx())
    real = model.guesses
    monkeypatch.setattr(model, "guesses", lambda at, played: [*real(at, played), played < 500])
    laws = Invariants(model, model.step(model.start, 0), check)
    assert check([*laws.assumed(), laws.played == 500])[0]


@pytest.mark.parametrize("reading", [{}, *READINGS], ids=str)
def test_proof_that_each_players_dice_are_conserved(reading):
    """Under ``traded_die=removed``, each token stands for one die that has left."""
    gone = " + {0}.tokens" * (reading == {"traded_die": "removed"})
    law = " or ".join(f"{{0}}.dice + {{0}}.supply{gone} != 8".format(p) for p in ("p1", "p2"))
    assert analysis.find(smolbatl.Rules(**reading), law).answer == "impossible"


def test_that_proof_fails_for_a_false_claim():
    rules = smolbatl.Rules(traded_die="removed")
    assert analysis.find(rules, "p1.dice + p1.supply != 8").value == 1


@pytest.mark.parametrize(
    ("rules", "question"),
    [
        (smalte.Rules(), "turn >= 36 and not over"),
        (smolbatl.Rules(round_limit=500), "round >= 500 and not over"),
    ],
)
def test_proof_that_the_game_ends(rules, question):
    found = analysis.find(rules, question)
    assert (found.answer, found.is_whole) == ("impossible", True)


@pytest.mark.parametrize("rules", HOUSE_RULES, ids=repr)
def test_any_house_rule_gets_a_game_and_keeps_the_laws_about_pieces(rules):
    *_, last = moments(start_of(rules), Random(5))
    ending = [name for name, value in quantities_of(last).items() if "==" in name and value]
    job = FindJob(rules, " and ".join(ending), None, None, None, SECONDS)

    def stop_at_the_first_game(seconds):
        if job.result().record:
            raise KeyboardInterrupt

    with suppress(Interrupted):
        run(job, None, stop_at_the_first_game)
    assert job.result().record.state.outcome
    law = "turn > 16" if isinstance(rules, smalte.Rules) else "p1.sword.dice > 6 or p1.tokens > 12"
    assert analysis.find(rules, law).answer == "impossible"
