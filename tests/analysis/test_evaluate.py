from fractions import Fraction
from functools import cache
from itertools import count
from random import Random

import pytest

from boardrules import ValidationError, analysis, bots, game_of, smalte, smolbatl
from boardrules._registry import game_of_rules
from boardrules.analysis._weighing import evaluate as evaluating
from boardrules.analysis._weighing import wording
from boardrules.analysis._weighing.evaluate import Measure
from boardrules.bots._search import ExactSearch, OutOfReach
from boardrules.bots._trained import shipped
from tests.helpers import P1, P2, play
from tests.house_rules.examples import SameSmolBatl, ThreeOfAColor
from tests.spec.examples.scenes import table


@cache
def brute_force(state):
    game = game_of(state)
    if state.outcome:
        return {P1: Fraction(1), P2: Fraction(0), None: Fraction(1, 2)}[state.outcome.winner]
    if state.is_chance:
        return sum(p * brute_force(game.apply(state, a)) for a, p in game.chance_outcomes(state))
    scores = [brute_force(game.apply(state, action)) for action in game.legal_actions(state)]
    return max(scores) if state.to_move is P1 else min(scores)


def nearly_full(rules, empty, seed):
    """Paint at random, but never a square."""
    rng, state = Random(seed), smalte.new_game(rules)
    while sum(row.count(None) for row in state.grid) > empty:
        rolled = smalte.apply(state, smalte.sample_chance(state, rng))
        after = smalte.apply(rolled, bots.random(rolled, rng))
        state = state if after.outcome else after
    return state


def assert_exact(state):
    result, game = analysis.evaluate(state), game_of(state)
    assert (result.method, result.error, type(result.score)) == ("exact", 0, Fraction)
    assert result.score == brute_force(state)
    scores = {
        action: brute_force(game.apply(state, action)) for action in game.legal_actions(state)
    }
    assert {choice.action: choice.score for choice in result.choices} == scores
    in_order = sorted(scores.values(), reverse=state.to_move is P1)
    assert [choice.score for choice in result.choices] == in_order


@pytest.mark.parametrize(
    "rules",
    [
        smalte.Rules(),
        smalte.Rules(rows=3, columns=3, full_board="fewer_received", tie="second_wins"),
        smalte.Rules(rows=2, columns=4, colors=3, cluster_points="per_neighbor"),
        ThreeOfAColor(rows=3, columns=3, colors=4),
    ],
    ids=repr,
)
@pytest.mark.parametrize("empty", [1, 2, 3, 4])
def test_a_nearly_full_grid_is_exact(rules, empty):
    state = nearly_full(rules, empty, seed=empty)
    assert_exact(state)
    assert_exact(play(state, "roll 1"))


class OnesMakeSquares(smalte.Rules):
    def is_square(self, colors):
        return colors.count(1) >= 3


class TopPair(smalte.Rules):
    def is_square(self, colors):
        return colors[0] == colors[1] != colors[2]


class LooksLeft(smalte.Rules):
    def neighbors(self, cell):
        return [(cell.row, cell.column - 1), (0, 0)]


class LeftBlock(smalte.Rules):
    def blocks(self):
        return list(super().blocks())[:1]


class OddTotal(smalte.Rules):
    def full_grid_winner(self, points):
        return P1 if points[0] % 2 else P2


class SquaresScore(smalte.Rules):
    def square_winner(self, painter):
        return None

    def square_points(self, squares):
        return 2 * squares


class OnesGoFirst(smalte.Rules):
    def allows(self, state, action):
        cells = [color for row in state.grid for color in row]
        return state.rolled != 1 or cells.index(None) == 3 * action.cell.row + action.cell.column


HOUSE_RULES = OnesMakeSquares, TopPair, LooksLeft, LeftBlock, OddTotal, SquaresScore, OnesGoFirst


@pytest.mark.parametrize("kind", [smalte.Rules, ThreeOfAColor, *HOUSE_RULES])
def test_a_symmetry_is_used_only_where_the_rulings_have_it(kind):
    assert_exact(play(smalte.new_game(kind(rows=2, columns=3, colors=3)), "roll 2"))
    assert_exact(nearly_full(kind(rows=3, columns=3, colors=4), 4, seed=1))


@pytest.mark.slow
@pytest.mark.parametrize("options", [{"rows": 2, "colors": 4}, {"rows": 3, "colors": 2}])
def test_a_whole_small_grid_agrees_with_brute_force(options):
    assert_exact(smalte.new_game(smalte.Rules(columns=3, **options)))


def test_small_grids_are_solved_at_the_default_budget():
    result = analysis.evaluate(smalte.new_game(smalte.Rules(rows=2, columns=3)))
    assert result.score == Fraction(6517, 15552)
    assert result.chances == ("41.9% (6517/15552)", "58.1% (9035/15552)")
    for rows, columns in (3, 2), (3, 3):
        rules = smalte.Rules(rows=rows, columns=columns, colors=9, cluster_points="per_neighbor")
        assert analysis.evaluate(smalte.new_game(rules)).method == "exact"


def test_a_nearly_full_grid_knows_the_tiebreak():
    grid = ".12.21\n121212\n21.12.\n.21212\n212121\n12.212"
    second, draw, first = (
        analysis.evaluate(smalte.parse_position(grid, smalte.Rules(tie=tie))).score
        for tie in ("second_wins", "draw", "first_wins")
    )
    assert (second, first) == (Fraction(3307, 15552), Fraction(167, 192))
    assert second < draw < first


def test_four_empty_cells_are_exact_with_the_most_colors_and_no_square_in_sight():
    rules = smalte.Rules(rows=2, columns=12, colors=9, cluster_points="per_neighbor")
    state = smalte.parse_position("1.23.45.67.8\n111222333444", rules)
    assert analysis.evaluate(state).method == "exact"


def test_smol_batl_is_exact_where_every_line_ends():
    assert_exact(table("step: reroll", "p1 sword: red:x", "p2 arrow: red:x", life=1, round_limit=1))
    assert_exact(table(life=1, red_dice=1, green_dice=0, slots=1, round_limit=2))
    assert_exact(table("conceded: p1"))


def test_a_roll_of_16_dice_is_not_listed_in_full(monkeypatch):
    faces = {"red_faces": "x s s ss a sa", "green_faces": "x a a aa s sa"}
    dice = "red:x green:x " * 4
    state = smolbatl.parse_position(
        f"step: roll\npicked: sword arrow\np1 sword: {dice}\np1 arrow: {dice}",
        smolbatl.Rules(slots=8, red_dice=8, green_dice=8, **faces),
    )
    listed, results = count(), smolbatl.chance_outcomes(state)
    monkeypatch.setattr(
        smolbatl, "chance_outcomes", lambda _: (r for r, _ in zip(results, listed, strict=False))
    )
    with pytest.raises(OutOfReach):
        ExactSearch(state, 400_000).score(state)
    assert next(listed) == 20_001


@pytest.mark.parametrize(
    ("measure", "words"),
    [
        (Measure(0.523, 0.045), ("52% (47 to 57)", "48% (43 to 53)")),
        (Measure(0.523, 0.0045), ("52.3% (51.8 to 52.8)", "47.7% (47.2 to 48.2)")),
        (Measure(1.0, 0.035), ("over 96%", "under 4%")),
        (Measure(0.99995, 0.00004), ("over 99.9%", "under 0.1%")),
        (Measure(0.5, 0.7), ("unknown", "unknown")),
        (Measure(Fraction(1), 0), ("100%", "0%")),
        (Measure(Fraction(1, 6561), 0), ("under 0.1% (1/6561)", "over 99.9% (6560/6561)")),
    ],
)
def test_chances_have_no_more_digits_or_certainty_than_their_source(measure, words):
    assert measure.chances() == words


def test_a_knockout_that_can_still_fail_is_over_99_9_percent():
    dice = "p1 sword: " + "red:x " * 4, "p1 arrow: " + "green:x " * 4
    result = analysis.evaluate(table("step: reroll", *dice, "p2 life: 1"))
    assert result.chances == result.choices[0].chances == ("over 99.9%", "under 0.1%")
    assert result.score - result.error == pytest.approx(1 - Fraction(1, 3) ** 8)


def test_a_spent_budget_gives_no_figure_and_no_best_move():
    result = analysis.evaluate(play(smalte.new_game(), "roll 1"), budget=1)
    assert (result.chances, result.error) == (("unknown", "unknown"), 0.5)
    assert {(c.score, c.rank, c.chances) for c in result.choices} == {(None, None, None)}
    assert "budget ran out" in wording.describe_evaluation(result)


@pytest.mark.parametrize(
    "rules", [smalte.Rules(rows=12, columns=12, colors=3), smolbatl.Rules(life=1000)], ids=repr
)
def test_the_budget_holds_on_a_large_grid_and_in_a_long_game(rules, monkeypatch):
    steps, real = [], evaluating.play_out
    monkeypatch.setattr(evaluating, "play_out", lambda *a: steps.append(real(*a)) or steps[-1])
    result = analysis.evaluate(game_of_rules(rules).new_game(rules), budget=30_000, model="careful")
    assert 0 < sum(count for _, count in steps) <= 1001
    assert result.error > 0.05


def test_playouts_depend_on_the_seed_and_narrow_with_the_precision():
    state = smalte.new_game(smalte.Rules(rows=3, columns=4))
    few, again, other, many = (
        analysis.evaluate(state, seed=seed, precision=precision)
        for seed, precision in ((0, None), (0, None), (1, None), (0, 0.025))
    )
    assert few == again != other
    assert many.error <= 0.025 < few.error <= 0.05


def test_a_move_that_wins_at_once_is_exact_and_the_others_get_no_score():
    state = play(smalte.new_game(), "roll 1", "paint a1", "roll 2", "paint a2")
    result = analysis.evaluate(play(state, "roll 3", "paint b1", "roll 4"))
    best, second, *_ = result.choices
    assert (result.method, str(best.action), best.chances) == ("exact", "paint b2", ("0%", "100%"))
    assert (second.score, second.rank) == (None, None)


def test_moves_that_cannot_be_told_apart_are_shown_as_equal():
    result = analysis.evaluate(play(smalte.new_game(), "roll 1"))
    played = [choice for choice in result.choices if choice.score is not None]
    assert (len(played), len(result.choices)) == (4, 36)
    assert {choice.rank for choice in played} == {1}
    assert len({choice.chances for choice in played}) > 1
    assert played[0].chances == result.chances
    assert wording.describe_ties(result) == "The top 4 moves cannot be told apart."


@pytest.mark.slow
def test_the_difference_of_two_moves_is_sharper_than_their_figures():
    result = analysis.evaluate(play(smalte.new_game(), "roll 1", "paint a1", "roll 2"))
    reaches = [choice.cost.high - choice.cost.value for choice in result.choices if choice.cost]
    assert len(reaches) == 3
    assert max(reaches) < result.error


def test_a_lead_over_an_exact_score_is_as_unsure_as_the_figure():
    played = Measure.of([0.6, 0.7] * 10)
    lead = played.lead(Measure(Fraction(1, 2), 0.0), P1)
    assert (lead.value, lead.high - lead.value) == pytest.approx((0.15, played.error))


def test_a_clearly_worse_move_ranks_lower_with_its_cost():
    state = table("step: reroll", "p1 sword: red:ss red:ss", "p2 arrow: red:x", life=4)
    state = smolbatl.with_rules(state, SameSmolBatl(life=4))
    first, *_, last = analysis.evaluate(state).choices
    assert (str(first.action), first.cost) == ("reroll arrow training", None)
    assert last.rank > 1
    assert 0 < last.cost.low < last.cost.value == pytest.approx(first.score - last.score)


def test_the_named_bot_plays_the_position_out():
    def concedes(state, rng):
        return smalte.Concede(state.to_move)

    result = analysis.evaluate(play(smalte.new_game(), "roll 1"), model=concedes)
    assert result.chances[0].startswith("over")  # After p1's best move, p2 concedes.
    assert "concedes" in result.basis


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"model": "exprt"}, "did you mean 'expert'"),
        ({"model": shipped("smalte")}, "does not play Smol Batl"),
        ({"budget": 0}, "budget"),
        ({"precision": 5}, "precision"),
    ],
)
def test_a_wrong_argument_is_refused_even_where_the_search_would_do(wrong, cause):
    with pytest.raises(ValidationError, match=cause):
        analysis.evaluate(table("conceded: p1"), **wrong)


def test_a_near_limit_is_seen_to_cut_the_game_short():
    assert analysis.evaluate(table("p2 life: 15", round_limit=4)).chances[0].startswith("50%")


@pytest.mark.slow
@pytest.mark.trial
def test_the_interval_holds_what_the_network_misjudged():
    rules = smalte.Rules(rows=4, columns=4, colors=3, tie="second_wins")
    ahead = smolbatl.parse_position("p1 life: 40\np2 life: 30", smolbatl.Rules(life=40))
    for state, true in (
        (smalte.parse_position("3.1.\n2...\n.121\n2...", rules), 0.454),
        (ahead, 0.85),
    ):
        result = analysis.evaluate(state)
        assert abs(result.score - true) <= result.error < 0.06
