"""The constraints of ``find`` say what the engine does, no more and no less."""

import importlib.util
from functools import cache
from pathlib import Path
from random import Random

import pytest
import z3
from hypothesis import given, settings
from hypothesis import strategies as st

from boardrules import RecordStep, analysis, bots, game_of, smalte, smolbatl, testing
from boardrules._registry import start_of
from boardrules.analysis._questions import constraints_smalte, constraints_smolbatl
from boardrules.analysis._questions.condition import is_moment, quantities_in, quantities_of
from boardrules.analysis._questions.search import model_of
from docs.examples import gallery, house_rules
from tests.analysis.test_evaluate import LooksLeft, OddTotal, TopPair


def moments(state, rng):
    """Yield the step at each moment of a random game."""
    game = game_of(state)
    while not state.outcome:
        action = game.sample_chance(state, rng) if state.is_chance else bots.random(state, rng)
        step = RecordStep(state, action, *game.transition(state, action))
        if is_moment(state, action, state := step.after):
            yield step


def unrolled(start, count, model_of=model_of):
    """Yield each step, with a solver that holds the steps up to it."""
    model, solver = model_of(start_of(start), z3.main_ctx()), z3.SimpleSolver()
    solver.add(model.constraints)
    position = model.start
    for played in range(count):
        step = model.step(position, played)
        solver.add(step.constraints)
        yield solver, step
        solver.add(z3.Not(step.quantities["over"]))
        position = step.after


def pinned(step, played):
    """Tie the quantities and every piece to those of the engine."""
    after, real = played.after, quantities_of(played)
    assert real.keys() == step.quantities.keys()
    yield from (term == real[name] for name, term in step.quantities.items())
    if isinstance(after, smalte.State):
        cells = [color is not None for row in after.grid for color in row]
        yield from (term == cell for term, cell in zip(step.after.painted, cells, strict=True))
    elif not after.outcome:
        yield step.after.p1_leads == (after.leader == 0)
        yield step.after.second_phase == after.second_phase
        for side, player in zip(step.after, (after.leader, after.leader.opponent), strict=False):
            yield from (n == after.supply(player).count(name) for name, n in side.supply.items())
            yield from (n == after.dice(player, f).count(d) for (f, d), n in side.dice.items())
            yield from (n == after.tokens(player, f).count(c) for (f, c), n in side.tokens.items())


def assert_allowed(start, seed, count, model_of=model_of):
    played = moments(start_of(start), Random(seed))
    for real, (solver, step) in zip(played, unrolled(start, count, model_of), strict=False):
        solver.add(*pinned(step, real))
        assert solver.check() == z3.sat, real


FEW = settings(max_examples=max(3, settings().max_examples // 4))
SMALL_SMALTE = testing.rules(smalte.Rules).filter(lambda rules: rules.rows * rules.columns <= 30)
ANY_RULES = SMALL_SMALTE | testing.rules(smolbatl.Rules)


@pytest.mark.slow
@settings(max_examples=settings().max_examples // 2)
@given(ANY_RULES, st.integers(0, 99))
def test_a_game_of_the_engine_satisfies_them(rules, seed):
    assert_allowed(rules, seed, 30 if isinstance(rules, smalte.Rules) else 8)


@pytest.mark.slow
@given(testing.states(ANY_RULES).filter(lambda state: not state.outcome), st.integers(0, 99))
def test_a_game_from_any_step_of_a_round_satisfies_them(state, seed):
    assert_allowed(state, seed, 2)


@pytest.mark.slow
@FEW
@given(testing.states(ANY_RULES).filter(lambda state: not state.outcome), st.data())
def test_what_they_allow_replays(state, data):
    """``find`` raises if the engine refuses an action, or differs on any quantity."""
    names = [name for name, value in quantities_in(game_of(state)).items() if type(value) is int]
    first, second = (data.draw(st.sampled_from(names)) for _ in range(2))
    assert analysis.find(state, most=f"{first} - {second}", within=2).is_best


@cache
def by_the_engine(start, count):
    """Search in full for the quantities of each moment, leaving out those of p2's fields."""
    game, states, found = game_of(start_of(start)), {start_of(start)}, []
    for _ in range(count):
        later, seen, moments = set(), set(states), set()
        while states:
            state = states.pop()
            for action in game.legal_actions(state) or dict(game.chance_outcomes(state)):
                step = RecordStep(state, action, *game.transition(state, action))
                if is_moment(state, action, step.after):
                    pairs = quantities_of(step).items()
                    moments.add(
                        tuple(pair for pair in pairs if pair[0].count(".") < 2 or "p1" in pair[0])
                    )
                    later.add(step.after)
                elif step.after not in seen:
                    seen.add(step.after)
                    states.add(step.after)
        states = later
        found.append(moments)
    return found


def assert_same_moments(rules, count, model_of=model_of):
    expected = by_the_engine(rules, count)
    for (solver, step), moments in zip(unrolled(rules, count, model_of), expected, strict=True):
        flags = {pair: z3.FreshBool() for moment in moments for pair in moment}
        solver.add([flag == (step.quantities[n] == value) for (n, value), flag in flags.items()])
        cases = [z3.And([flags[pair] for pair in moment]) for moment in sorted(moments)]
        assert solver.check(z3.Not(z3.Or(cases))) == z3.unsat, "they allow too much"
        sample = Random(0).sample(cases, min(len(cases), 40))
        assert all(solver.check(case) == z3.sat for case in sample), "they allow too little"


ONE_DIE = {"red_dice": 1, "green_dice": 0, "red_faces": "x x x x x ss", "life": 3, "tokens": 1}
TWO_DICE = ONE_DIE | {"red_dice": 2, "slots": 1, "red_faces": "ss " * 6}
READINGS = [{o.name: value} for o in smolbatl.OPTIONS for value in o.values[1:]]
HERO = ((smolbatl.SpecialDie("hero", "a a a a a a"),), ())


class Blunt(smolbatl.Rules):
    def damage(self, dice, tokens, defense):
        return dice // 2 + tokens

    def double_knockout_winner(self, life, leader):
        return leader.opponent


class Idle(smolbatl.Rules):
    def tokens_that_count(self, dice, tokens):
        return 2 * tokens

    def may_trade(self, die):
        return True


SMALL_GAMES = [
    (smalte.Rules(rows=2, columns=2, colors=4, tie="second_wins"), 4),
    (smalte.Rules(rows=2, columns=3, colors=2, cluster_points="per_neighbor"), 6),
    (smalte.Rules(rows=2, columns=3, colors=2, full_board="fewer_received"), 6),
    *(
        (kind(rows=2, columns=3, colors=2), 6)
        for kind in (LooksLeft, OddTotal, TopPair, gallery.SquaresScore, house_rules.Diagonals)
    ),
    *((smolbatl.Rules(**ONE_DIE, **reading), 2) for reading in READINGS),
    (smolbatl.Rules(**TWO_DICE), 2),
    (smolbatl.Rules(**ONE_DIE | {"red_faces": "ss " * 6, "life": 9}), 3),
    (smolbatl.Rules(**ONE_DIE, special_dice=HERO, special_training="promote"), 1),
    (gallery.MostLifeWins(**ONE_DIE, round_limit=2), 2),
    (gallery.LoserLeads(**ONE_DIE, assignment="same_field"), 2),
    (Blunt(**ONE_DIE | {"life": 1}), 2),
    (Idle(**ONE_DIE), 2),
]


@pytest.mark.slow
@pytest.mark.parametrize(("rules", "count"), SMALL_GAMES, ids=repr)
def test_a_full_search_finds_the_same_moments(rules, count):
    assert_same_moments(rules, count)


def first_state_at_each_step(rules):
    """Of some random games, in their second round."""
    found = {}
    for seed in range(40):
        state, rng = smolbatl.new_game(rules), Random(seed)
        while not state.outcome and state.round < 3:
            if state.round == 2:
                found.setdefault((state.step, state._table.role), state)
            choose = smolbatl.sample_chance if state.is_chance else bots.random
            state = smolbatl.apply(state, choose(state, rng))
    return found.values()


@pytest.mark.slow
@pytest.mark.parametrize("reading", [{}, *READINGS], ids=str)
def test_a_full_search_from_each_step_of_a_round_finds_the_same_moments(reading):
    states = first_state_at_each_step(smolbatl.Rules(**TWO_DICE | {"life": 9}, **reading))
    assert len(states) >= 8
    for state in states:
        assert_same_moments(state, 1)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "rules"),
    [
        ("Not(And(now, was)), then", "True, then", SMALL_GAMES[0][0]),
        ("Or(And(*pairs), Not(Or(*pairs)))", "And(*pairs)", SMALL_GAMES[0][0]),
        ("total(picked.values()) == 2", "total(picked.values()) == 3", smolbatl.Rules(**TWO_DICE)),
        ("after.tokens_of(color) <= rules.tokens", "True", smolbatl.Rules(**ONE_DIE)),
        ("Or(Not(second_phase), went[field])", "went[field]", smolbatl.Rules(**TWO_DICE)),
        ("Or(second_phase, is_due)  #", "second_phase  #", smolbatl.Rules(**ONE_DIE)),
    ],
)
def test_a_fault_planted_in_a_constraint_is_caught(old, new, rules, tmp_path):
    is_smalte = isinstance(rules, smalte.Rules)
    module = constraints_smalte if is_smalte else constraints_smolbatl
    text = Path(module.__file__).read_text(encoding="utf-8")
    assert text.count(old) == 1
    (path := tmp_path / "faulty.py").write_text(text.replace(old, new), encoding="utf-8")
    spec = importlib.util.spec_from_file_location("faulty", path)
    spec.loader.exec_module(faulty := importlib.util.module_from_spec(spec))

    def check():
        model = faulty.Smalte if is_smalte else faulty.SmolBatl
        assert_same_moments(rules, 4 if is_smalte else 2, model)
        for seed in range(3):
            assert_allowed(rules, seed, 4, model)

    with pytest.raises(AssertionError):
        check()
