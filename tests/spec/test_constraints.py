"""The constraints of ``find`` say what the engine does, no more and no less."""

import importlib.util
from functools import cache
from pathlib import Path
from random import Random

import pytest
import z3
from hypothesis import given, settings
from hypothesis import strategies as st

from boardrules import Record, RecordStep, analysis, bots, smalte, smolbatl, testing
from boardrules._registry import game_of_rules
from boardrules.analysis._questions import constraints
from boardrules.analysis._questions.condition import quantities_of
from docs.examples import gallery, house_rules
from tests.analysis.test_evaluate import LooksLeft, OddTotal, TopPair


def is_moment(step):
    if isinstance(step.after, smalte.State):
        return isinstance(step.action, smalte.Paint)
    return bool(step.after.outcome) or step.after.round != step.before.round


def unrolled(rules, count, module=constraints):
    """Yield each step, with a solver that holds the steps up to it."""
    model, solver = module.constraints_of(rules), z3.SimpleSolver()
    solver.add(model.constraints)
    position = model.start
    for number in range(1, count + 1):
        step = model.step(position, number)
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


def assert_allowed(rules, seed, count, module=constraints):
    game, rng = game_of_rules(rules), Random(seed)
    record = Record(game.new_game(rules))
    for solver, step in unrolled(rules, count, module):
        while True:
            state = record.state
            roll = state.is_chance and game.sample_chance(state, rng)
            record = record.play(action := roll or bots.random(state, rng))
            if is_moment(played := RecordStep(state, action, record.state, record.last_events)):
                break
        solver.add(*pinned(step, played))
        assert solver.check() == z3.sat, record.dumps()
        if record.state.outcome:
            return


FEW = settings(max_examples=max(3, settings().max_examples // 4))
SMALL_SMALTE = testing.rules(smalte.Rules).filter(lambda rules: rules.rows * rules.columns <= 30)
ANY_RULES = SMALL_SMALTE | testing.rules(smolbatl.Rules)


@pytest.mark.slow
@settings(max_examples=settings().max_examples // 2)
@given(ANY_RULES, st.integers(0, 99))
def test_a_game_of_the_engine_satisfies_them(rules, seed):
    assert_allowed(rules, seed, 30 if isinstance(rules, smalte.Rules) else 8)


@pytest.mark.slow
@FEW
@given(ANY_RULES, st.data())
def test_what_they_allow_replays(rules, data):
    """``find`` raises if the engine refuses an action, or differs on any quantity."""
    start = game_of_rules(rules).new_game(rules)
    names = [
        n for n, v in quantities_of(RecordStep(start, None, start, ())).items() if type(v) is int
    ]
    first, second = (data.draw(st.sampled_from(names)) for _ in range(2))
    assert analysis.find(rules, most=f"{first} - {second}", within=4).is_best


@cache
def by_the_engine(rules, count):
    """Search in full for the quantities of each moment, leaving out those of p2's fields."""
    game = game_of_rules(rules)
    states, found = {game.new_game(rules)}, []
    for _ in range(count):
        later, seen, moments = set(), set(states), set()
        while states:
            state = states.pop()
            for action in game.legal_actions(state) or dict(game.chance_outcomes(state)):
                step = RecordStep(state, action, *game.transition(state, action))
                if is_moment(step):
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


def assert_same_moments(rules, count, module=constraints):
    expected = by_the_engine(rules, count)
    for (solver, step), moments in zip(unrolled(rules, count, module), expected, strict=True):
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


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "rules"),
    [
        ("Not(And(now, was)), then", "True, then", SMALL_GAMES[0][0]),
        ("Or(And(*pairs), Not(Or(*pairs)))", "And(*pairs)", SMALL_GAMES[0][0]),
        ("total(picked.values()) == 2", "total(picked.values()) == 3", smolbatl.Rules(**TWO_DICE)),
        ("<= rules.tokens)", "<= rules.tokens + 1)", smolbatl.Rules(**ONE_DIE)),
        ("Or(Not(second_phase), went[field])", "went[field]", smolbatl.Rules(**TWO_DICE)),
        ("Or(second_phase, is_due)  #", "second_phase  #", smolbatl.Rules(**ONE_DIE)),
    ],
)
def test_a_fault_planted_in_a_constraint_is_caught(old, new, rules, tmp_path):
    text = Path(constraints.__file__).read_text(encoding="utf-8")
    assert text.count(old) == 1
    (path := tmp_path / "faulty.py").write_text(text.replace(old, new), encoding="utf-8")
    spec = importlib.util.spec_from_file_location("faulty", path)
    spec.loader.exec_module(faulty := importlib.util.module_from_spec(spec))

    def check():
        assert_same_moments(rules, 4 if isinstance(rules, smalte.Rules) else 2, faulty)
        for seed in range(3):
            assert_allowed(rules, seed, 4, faulty)

    with pytest.raises(AssertionError):
        check()


# Proofs by induction: what holds at the start, and from any position after one more step.


def is_proved(assumptions, claim):
    solver = z3.Solver()
    solver.add(assumptions)
    assert solver.check() == z3.sat, "the assumptions contradict each other"
    return solver.check(z3.Not(claim)) == z3.unsat


def any_side(like):
    counts = [{key: z3.FreshInt() for key in part} for part in like[1:]]
    return constraints.Side(z3.FreshInt(), *counts), [n >= 0 for c in counts for n in c.values()]


def keeps_its_dice(side, rules, *, counts_removed=True):
    """Under ``traded_die=removed``, each token stands for one die that has left."""
    is_removed = counts_removed and rules.traded_die == "removed"
    return z3.And(
        [
            side.supply[name]
            + side.dice_in(*smolbatl.Field, name=name)
            + is_removed * sum(side.tokens[field, name] for field in smolbatl.Field)
            == 4
            for name in ("red", "green")
        ]
    )


def a_round_keeps_the_dice(rules, **how):
    model = constraints.SmolBatl(rules)
    (leader, one), (follower, other) = map(any_side, model.start[:2])
    step = model.step(constraints.Table(leader, follower, z3.FreshBool(), z3.FreshBool()), 2)
    at_first, before, after = (
        z3.And([keeps_its_dice(side, rules, **how) for side in sides[:2]])
        for sides in (model.start, (leader, follower), step.after)
    )
    return is_proved([], at_first) and is_proved([*one, *other, before, *step.constraints], after)


@pytest.mark.slow
@pytest.mark.parametrize("reading", [{}, *READINGS], ids=str)
def test_proof_that_a_round_conserves_each_players_dice(reading):
    assert a_round_keeps_the_dice(smolbatl.Rules(**reading))


def test_that_proof_fails_for_a_false_claim():
    assert not a_round_keeps_the_dice(smolbatl.Rules(traded_die="removed"), counts_removed=False)


@pytest.mark.slow
@pytest.mark.parametrize(
    "reading", [{}, *({o.name: v} for o in smalte.OPTIONS for v in o.values[1:])], ids=str
)
def test_proof_that_a_paint_fills_one_cell_and_so_smalte_ends(reading):
    model = constraints.Smalte(smalte.Rules(**reading))
    grid = constraints.Grid([z3.FreshBool() for _ in range(36)], (z3.FreshInt(), z3.FreshInt()))
    assert is_proved([], z3.Not(z3.Or(model.start.painted)))
    for turn in 1, 2, 36:  # A step depends only on whose turn it is, and on whether it is the last.
        step = model.step(grid, turn)
        pairs, given = [*zip(grid.painted, step.after.painted, strict=True)], step.constraints
        assert is_proved(given, z3.And([z3.Implies(was, now) for was, now in pairs]))
        assert is_proved(given, z3.PbEq([(was != now, 1) for was, now in pairs], 1))
    assert is_proved(given, step.quantities["over"])
