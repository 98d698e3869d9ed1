"""Each clause of Smalte, by example."""

from fractions import Fraction

import pytest

from boardrules import BoardRulesError, GameEnded, Outcome, ValidationError, smalte, smolbatl
from boardrules.smalte import Cell, Reason
from tests.helpers import P1, P2, Draws, clause, events, legal, play, readings, refusal, told


def grid(rows, *lines, **options):
    """Set up rows written as ``"12. / ..."``, on a grid of just that size."""
    rows = rows.split(" / ")
    rules = smalte.Rules(rows=len(rows), columns=len(rows[0]), **options)
    return smalte.parse_position("\n".join([*rows, *lines]), rules)


@clause("SM-1")
def test_a_game_starts_on_an_empty_grid_of_six_by_six():
    state = smalte.new_game()
    assert state.grid == ((None,) * 6,) * 6
    assert (state.points, state.rolled, state.outcome) == ((0, 0), None, None)


@clause("SM-1")
def test_only_the_cells_and_colors_of_the_components_exist():
    state = grid("... / ...", colors=4)
    assert refusal(state, "roll 5") == "no_such_color: the die shows 1 to 4, never 5 (SM-1)"
    assert refusal(state, "roll 0").startswith("no_such_color")
    for cell in ("d1", "a3", "a0"):
        assert refusal(play(state, "roll 4"), f"paint {cell}") == (
            f"off_grid: {cell} is off the grid, which runs from a1 to c2 (SM-1)"
        )


@clause("SM-2")
def test_p1_starts_and_turns_alternate():
    state, turns = grid("... / ... / ..."), []
    for text in ("roll 1", "paint a1", "roll 2", "paint c3", "roll 3"):
        turns.append((state.roller, state.to_move))
        state = play(state, text)
    assert turns == [(P1, None), (None, P1), (P2, None), (None, P2), (P1, None)]


@clause("SM-3")
def test_every_color_is_equally_likely():
    state = smalte.new_game(smalte.Rules(colors=9))
    assert list(smalte.chance_outcomes(state)) == [
        (smalte.Roll(n), Fraction(1, 9)) for n in range(1, 10)
    ]
    rolls = [smalte.sample_chance(state, Draws(x)).color for x in (0.0, 0.11, 0.12, 0.999)]
    assert rolls == [1, 1, 2, 9]


@clause("SM-3")
def test_a_turn_opens_with_a_roll_that_must_be_used():
    state = smalte.new_game()
    assert legal(state) == []
    assert refusal(state, "paint a1") == (
        "roll_due: p1 must roll first: enter the result, as in 'roll 1' (SM-3)"
    )
    assert told(state, "roll 4") == ["SM-3 p1 rolls 4"]
    state = play(state, "roll 4")
    assert refusal(state, "roll 2") == "no_roll_due: p1 has rolled 4 and must paint with it (SM-3)"
    assert list(smalte.chance_outcomes(state)) == []
    with pytest.raises(
        BoardRulesError, match=r"^no roll is due; check state.is_chance first \(SM-3\)$"
    ):
        smalte.sample_chance(state, Draws())


@clause("SM-4")
def test_any_empty_cell_may_be_painted_and_no_other():
    state = grid("1.. / ...", "rolled: 2")
    assert legal(state) == ["paint b1", "paint c1", "paint a2", "paint b2", "paint c2"]
    assert play(state, "paint c2").grid == ((1, None, None), (None, None, 2))
    assert told(state, "paint c2") == ["SM-4 p2 paints c2 with 2"]
    assert (
        refusal(state, "paint a1")
        == "cell_painted: a1 is already painted; choose an empty cell (SM-4)"
    )


@clause("SM-4")
@pytest.mark.parametrize("thing", [None, 4, [], smolbatl.Done(), smolbatl.Roll()])
def test_what_is_no_action_of_this_game_is_refused(thing):
    assert refusal(smalte.new_game(), thing).startswith(f"not_an_action: {repr(thing)[:4]}")


@clause("SM-5")
@readings("cluster_points", per_placement=1, per_neighbor=4)
def test_touching_the_same_color_gives_the_opponent_points(reading, expected):
    state = grid(".2. / 2.2 / .2.", "points: 1 2", "rolled: 2", **reading)
    assert play(state, "paint b2").points == (1, 2 + expected)
    touched = (Cell(0, 1), Cell(1, 0), Cell(1, 2), Cell(2, 1))
    assert events(state, "paint b2")[1] == smalte.PointsReceived("SM-5", P2, expected, touched)


@clause("SM-5")
def test_diagonals_other_colors_and_the_far_edge_give_nothing():
    assert play(grid("2.2 / 3.. / 2.2", "rolled: 2"), "paint b2").points == (0, 0)
    assert play(grid("..2 / ... / ...", "rolled: 2"), "paint a2").points == (0, 0)


@clause("SM-6")
@pytest.mark.parametrize(
    ("rows", "color", "wins"),
    [
        ("11. / 1..", 1, True),
        ("12. / 3..", 4, True),
        ("12. / 3..", 3, False),
        ("11. / 2..", 2, False),
        ("11. / 1..", 2, False),
        ("12. / ..3", 4, False),
    ],
)
def test_a_block_wins_when_all_alike_or_all_different(rows, color, wins):
    state = grid(rows, "points: 9 0", f"rolled: {color}")
    assert play(state, "paint b2").outcome == (Outcome(P2, Reason.SQUARE) if wins else None)
    assert smalte.winning_cells(state, color) == ((Cell(1, 1),) if wins else ())


@clause("SM-6")
def test_the_last_cell_can_complete_overlapping_blocks():
    state = grid("121 / 3.3", "points: 9 0", "rolled: 4")
    assert told(state, "paint b2") == [
        "SM-4 p2 paints b2 with 4",
        "SM-6 p2 completes the square a1 b1 a2 b2",
        "SM-6 p2 completes the square b1 c1 b2 c2",
        "SM-6 p2 wins by square",
    ]
    assert (
        refusal(play(state, "paint b2"), "roll 1")
        == "game_over: the game is over: p2 wins by square (SM-6)"
    )


@clause("SM-6")
def test_winning_cells_are_empty_and_of_a_color_on_the_die():
    assert smalte.winning_cells(grid("12. / 33."), 4) == ()
    assert smalte.winning_cells(grid("12 / 3."), 6) == (Cell(1, 1),)
    for color in (0, 7):
        with pytest.raises(ValidationError, match=f"the die shows 1 to 6, never {color}"):
            smalte.winning_cells(smalte.new_game(), color)


@clause("SM-7")
def test_a_winning_move_still_gives_its_points():
    state = grid("11. / 1..", "rolled: 1")
    assert play(state, "paint b2").points == (1, 0)
    assert told(state, "paint b2")[1] == "SM-7 it touches b1 and a2, so p1 receives 1 point"


@clause("SM-8")
@readings("full_board", fewer_given=P1, fewer_received=P2)
def test_a_full_grid_is_decided_by_points(reading, expected):
    for points, winner in (("2 1", expected), ("1 2", expected.opponent)):
        state = grid("12 / 2.", f"points: {points}", "rolled: 1", **reading)
        assert events(state, "paint b2")[-1] == GameEnded("SM-8", Outcome(winner, Reason.POINTS))


@clause("SM-9")
@readings("tie", draw=None, first_wins=P1, second_wins=P2)
def test_equal_points_count_the_last_cell(reading, expected):
    state = grid("12 / 1.", "points: 0 1", "rolled: 2", **reading)
    assert events(state, "paint b2")[-1] == GameEnded("SM-9", Outcome(expected, Reason.POINTS))
    assert play(state, "paint b2").outcome.is_draw == (expected is None)


@clause("SM-10")
@pytest.mark.parametrize("before", [(), ("roll 3",)])
@pytest.mark.parametrize("player", [P1, P2])
def test_either_player_may_concede_at_any_moment_before_the_end(before, player):
    state = play(grid("1. / ..", "points: 1 0"), *before)
    assert told(state, f"concede {player}") == [f"SM-10 {player.opponent} wins by concession"]
    over = play(state, f"concede {player}")
    assert (over.rolled, over.to_move, over.roller, over.is_chance) == (None, None, None, False)
    assert (over.grid, over.points, over.rules) == (state.grid, state.points, state.rules)
    assert refusal(over, "concede p1").endswith("by concession (SM-10)")


@clause("SM-2", "SM-10")
@pytest.mark.parametrize(("rows", "next_painter"), [(".. / ..", P1), ("1. / ..", P2)])
def test_a_concession_is_no_turn(rows, next_painter):
    over = play(grid(rows), "concede p1")
    assert smalte.gesture(over, smalte.parse_action("paint b2")).player is next_painter


@clause("SM-10")
def test_a_forfeit_has_a_reason_of_its_own():
    assert told(smalte.new_game(), "forfeit p1") == ["SM-10 p2 wins by forfeit"]


@clause("SM-8")
def test_automated_play_needs_no_limit():
    assert smalte.with_limits(smalte.Rules(rows=3)) == smalte.Rules(rows=3)


@clause("SM-6")
def test_a_position_with_a_square_is_over():
    assert smalte.status(grid("11. / 11.")) == "p2 wins by square"


@clause("SM-6", "SM-8")
def test_a_full_grid_is_explained_as_having_no_square_since_one_would_have_won():
    state = grid("12 / 21", "points: 0 0")
    assert "The grid is full with no square." in str(smalte.explain(state))


@clause("SM-2", "SM-3")
def test_the_status_says_who_rolls_and_then_who_paints():
    state = grid("1.. / ...")
    assert smalte.status(state) == "p2 to roll"
    assert smalte.status(play(state, "roll 4")) == "p2 to paint with 4"


@clause("SM-2")
def test_a_position_takes_rows_with_or_without_spaces_and_a_frame():
    state = smalte.parse_position(
        "position\n1 . 2 # top\n\n..3\nPoints : 1 0\nrolled: 4\nend",
        smalte.Rules(rows=2, columns=3, colors=4),
    )
    assert smalte.format_position(state) == "1 . 2\n. . 3\npoints: 1 0\nrolled: 4\n"
    assert state.to_move == P2
    assert eval(repr(state)) == state


@clause("SM-6")
def test_a_finished_grid_names_the_square_that_won():
    over = smalte.parse_position(".12\n.34", smalte.Rules(rows=2, columns=3))
    assert "completing b1 c1 b2 c2" in smalte.explain(over).text


@clause("SM-6")
def test_the_blocks_are_those_that_lie_on_the_grid():
    blocks = smalte.Rules(rows=2, columns=3).blocks()
    assert [" ".join(map(str, block)) for block in blocks] == ["a1 b1 a2 b2", "b1 c1 b2 c2"]
