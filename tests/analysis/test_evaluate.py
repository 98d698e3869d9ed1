from fractions import Fraction
from functools import cache
from itertools import count
from random import Random

import attrs
import pytest

from boardrules import Record, ValidationError, analysis, bots, game_of, smalte, smolbatl
from boardrules.analysis import _evaluate as chances
from boardrules.analysis import _wording as wording
from boardrules.bots._search import ExactSearch, OutOfReach
from boardrules.bots._trained import shipped
from tests.helpers import EXAMPLES, P1, P2, play
from tests.house_rules.examples import SameSmalte, SameSmolBatl, ThreeOfAColor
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


def test_chances_have_no_more_digits_than_their_source_supports():
    assert chances.estimated(0.543, 0.01) == ("about 54%", "about 46%")
    assert chances.estimated(0.543, 0.08) == ("about 50%", "about 50%")
    assert chances.estimated(0.998, 0.01) == ("over 99%", "under 1%")
    assert chances.sampled(10 / 14, 14) == ("45% to 89%", "11% to 55%")
    assert chances.sampled(1, 1) == ("20% to 100%", "0% to 80%")


def test_no_games_give_no_figure_and_no_best_move():
    result = analysis.evaluate(play(smalte.new_game(SameSmalte()), "roll 1"), budget=1)
    assert {(c.rank, c.chances) for c in result.choices} == {(1, ("unknown", "unknown"))}
    assert "no estimate" in wording.describe_evaluation(result)


def test_moves_within_a_models_error_share_a_rank_and_cost_nothing():
    start = smalte.parse_position("1 2 . . . .\n" + "......\n" * 5)
    record = Record(start).play(smalte.Roll(3))
    sharp, blunt = (attrs.evolve(shipped("smalte"), error=error) for error in (1e-6, 0.5))
    worst = analysis.evaluate(record.state, model=sharp).choices[-1]
    assert worst.rank > 1
    assert worst.chances != analysis.evaluate(record.state, model=sharp).chances
    assert {c.rank for c in analysis.evaluate(record.state, model=blunt).choices} == {1}
    assert len(analysis.review(record.play(worst.action), model=sharp).costliest()) == 1
    assert analysis.review(record.play(worst.action), model=blunt).cost == (0, 0)


@pytest.mark.parametrize("player", [P1, P2])
def test_a_concession_is_no_mistake(player):
    result = analysis.review(Record.loads(f"game: smalte\nroll 3\nconcede {player}"))
    assert (result.costliest(), str(result.steps[-1].best)) == ((), f"concede {player}")
    assert wording.findings(result)[-1].startswith(f"{player} conceded when their chances were")


def test_four_empty_cells_are_exact_with_the_most_colors_and_no_square_in_sight():
    rules = smalte.Rules(rows=2, columns=12, colors=9, cluster_points="per_neighbor")
    state = smalte.parse_position("1.23.45.67.8\n111222333444", rules)
    assert analysis.evaluate(state).method == "exact"


def test_smol_batl_is_exact_where_every_line_ends():
    assert_exact(table("step: reroll", "p1 sword: red:x", "p2 arrow: red:x", life=1, round_limit=1))
    assert_exact(table(life=1, red_dice=1, green_dice=0, slots=1, round_limit=2))
    assert_exact(table("conceded: p1"))


def test_the_model_judges_the_rules_that_it_learned_and_playouts_the_others():
    lines = "step: reroll", "p1 life: 2", "p2 sword: red:ss red:ss red:ss"
    by_model = analysis.evaluate(table(*lines))
    by_play = analysis.evaluate(smolbatl.with_rules(table(*lines), SameSmolBatl()), budget=100_000)
    assert (by_model.method, by_play.method) == ("model", "playouts")
    assert max(by_model.score, by_play.score) < 0.05
    assert 0 < by_model.error < 0.05
    assert len(by_model.choices) == len(by_play.choices) == 3


def test_playouts_depend_on_the_seed_and_narrow_with_the_budget():
    state = smalte.new_game(SameSmalte(rows=3, columns=3))
    few, again, other, many = (
        analysis.evaluate(state, seed=seed, budget=budget)
        for seed, budget in ((0, 16_000), (0, 16_000), (1, 16_000), (0, 80_000))
    )
    assert few == again != other
    assert many.error < few.error < analysis.evaluate(state, budget=1).error == 0.5


def test_a_move_that_wins_at_once_comes_first_under_any_method():
    for rules in smalte.Rules(), SameSmalte():
        state = play(smalte.new_game(rules), "roll 1", "paint a1", "roll 2", "paint a2")
        best = analysis.evaluate(play(state, "roll 3", "paint b1", "roll 4"), budget=500).choices
        assert (str(best[0].action), best[0].score) == ("paint b2", 0)
        assert (best[0].chances, best[1].rank) == (("0%", "100%"), 2)


def test_a_model_must_have_learned_the_rules():
    bot = bots.train(smolbatl.Rules(life=3), games=1)
    assert analysis.evaluate(table(life=3), model=bot).method == "model"
    for wrong in ({"model": bot}, {"model": "expert"}, {"budget": 0}):
        with pytest.raises(ValidationError):
            analysis.evaluate(table(), **wrong)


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
    assert (result.unexplained, result.error) == (pytest.approx(0), 0)
    assert result.steps[0].luck == -result.start
    assert worst.chances[0] == "100%"
    assert "p2 made 1 mistake in 2 moves." in wording.findings(result)


def test_a_review_weighs_a_concession_and_a_whole_game():
    conceded = Record(smolbatl.new_game()).play(smolbatl.Concede(P2))
    assert analysis.review(conceded).cost == (0, pytest.approx(0.5, abs=0.02))
    record = Record.load(EXAMPLES / "smol-batl.game")
    result = analysis.review(record)
    assert ([step.action for step in result.steps], result.end) == (list(record.actions), 1)


def test_playouts_do_not_mistake_noise_for_a_better_move():
    start = smalte.new_game(SameSmalte(rows=4, columns=4))
    result = analysis.evaluate(play(start, "roll 1"), budget=20_000)
    assert len(result.choices) == 16
    assert {choice.score for choice in result.choices} == {result.score}
    assert wording.describe_ties(result) == "All 16 moves cannot be told apart."
    record = Record(start).play(smalte.Roll(1)).play(smalte.parse_action("paint a1"))
    blind = analysis.review(record, budget=5000)
    assert blind.costliest() == ()
    assert "The review saw no mistake in p1's 1 move, but it can miss some." in wording.findings(
        blind
    )


def test_playouts_still_find_a_missed_win():
    start = smalte.parse_position("12..\n3...\n....\n....", SameSmalte(rows=4, columns=4))
    record = Record(start).play(smalte.Roll(4)).play(smalte.parse_action("paint d4"))
    (missed,) = analysis.review(record, budget=30_000).costliest()
    assert (missed.method, str(missed.best)) == ("playouts", "paint b2")
    assert missed.cost > 0.3


def test_the_model_knows_that_a_near_limit_will_cut_a_game_short():
    near = analysis.evaluate(table("p2 life: 15", round_limit=4), budget=10_000)
    assert (near.method, near.score) == ("model", pytest.approx(0.5, abs=0.05))
    assert analysis.evaluate(table("p2 life: 15", round_limit=200)).score > 0.6


def test_the_model_knows_that_a_handicap_of_tokens_is_hard_to_beat():
    assert (
        analysis.evaluate(smolbatl.parse_position("step: start\np2 sword: +red +red")).score < 0.12
    )


def test_a_wrong_model_is_refused_with_the_options_that_differ():
    bot = bots.train(smalte.Rules(rows=2, columns=2), games=1)
    with pytest.raises(ValidationError, match="differ in rows and columns"):
        analysis.evaluate(smalte.new_game(), model=bot)
    with pytest.raises(ValidationError, match="plays Smalte, not Smol Batl"):
        analysis.evaluate(table(), model=bot)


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
