"""Smalte's endings are explained by the rules in force."""

import pytest

from boardrules import smalte
from tests.helpers import P2, play
from tests.house_rules.examples import house


@pytest.mark.parametrize(
    ("points", "options", "ending"),
    [
        (
            "0 0",
            {"tie": "second_wins"},
            "Equal points go to p2. The written rules leave this open, so it rests on a reading.",
        ),
        ("2 1", {}, "p1 gave away 1 and p2 gave away 2. p1 gave away fewer, and wins. The"),
        ("2 1", {"full_board": "fewer_received"}, "p2 received fewer, and wins."),
    ],
)
def test_a_full_grid_is_explained_with_its_reading(points, options, ending):
    state = smalte.parse_position(
        f"12\n21\npoints: {points}", smalte.Rules(rows=2, columns=2, **options)
    )
    assert ending in smalte.explain(state).text
    assert smalte.explain(state).readings == (next(iter(options), "full_board"),)


@pytest.mark.parametrize(
    ("rows", "kind"), [("11\n1.", "one color"), ("23\n4.", "four different colors")]
)
def test_a_square_is_explained_by_its_kind(rows, kind):
    state = smalte.parse_position(f"{rows}\npoints: 0 0", smalte.Rules(rows=2, columns=2))
    explanation = smalte.explain(play(state, "roll 1", "paint b2"))
    assert f"p2 wins by completing a1 b1 a2 b2, a square of {kind}." in explanation.text


@pytest.mark.parametrize(
    ("ruling", "answer", "ending"),
    [
        ("is_square", True, "a1 b1 a2 b2, a square by the house rule House.is_square."),
        ("full_grid_winner", P2, "The house rule House.full_grid_winner gives the win to p2."),
        ("full_grid_winner", None, "The house rule House.full_grid_winner makes that a draw."),
    ],
)
def test_a_grid_that_a_house_rule_decided_says_so(ruling, answer, ending):
    rules = house(smalte, **{ruling: lambda *given: answer})(rows=2, columns=2)
    assert ending in smalte.explain(smalte.parse_position("12\n21\npoints: 2 1", rules)).text


def test_equal_points_are_a_draw_on_points():
    state = smalte.parse_position("12\n21", smalte.Rules(rows=2, columns=2))
    assert str(state.outcome) == "draw on points"
