"""Smalte's notation, positions and text drawing."""

import re

import pytest

from boardrules import NotationError, Outcome, ValidationError, smalte
from tests.helpers import P1, P2, play

SMALL = smalte.Rules(rows=2, columns=3, colors=4)


def test_notation_forgives_case_and_spacing():
    assert smalte.parse_action(" Paint\tC12\u00a0") == smalte.Paint(smalte.Cell(11, 2))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "expected an action: roll, paint, concede or forfeit"),
        ("piant c3", "did you mean 'paint'"),
        ("paint", "write it like 'paint c3'"),
        ("paint 3c", "a column's letter and a row"),
        ("roll four", "expected a whole number"),
        ("roll \u0664", "expected a whole number"),
        ("roll -1", "expected a color's number"),
        ("roll " + "9" * 3000, "more than 30 digits"),
        ("concede p3", "unknown player 'p3'"),
        (None, "expected text"),
    ],
)
def test_bad_notation_names_its_cause(text, cause):
    with pytest.raises(NotationError, match=cause):
        smalte.parse_action(text)


@pytest.mark.parametrize(
    ("kind", "value"),
    [
        (smalte.Roll, "4"),
        (smalte.Roll, True),
        (smalte.Paint, "c3"),
        (smalte.Paint, (0, 26)),
        (smalte.Concede, 2),
    ],
)
def test_an_action_cannot_hold_nonsense(kind, value):
    with pytest.raises(ValidationError, match="expected"):
        kind(value)


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        ("12.\n34.", Outcome(P2, smalte.Reason.SQUARE)),
        ("111\n.11", Outcome(P1, smalte.Reason.SQUARE)),
        ("121\n212", Outcome(None, smalte.Reason.POINTS)),
        ("...\n...\nconceded: p1", Outcome(P2, smalte.Reason.CONCESSION)),
    ],
)
def test_a_position_may_be_a_finished_game(text, outcome):
    state = smalte.parse_position(text, SMALL)
    assert state.outcome == outcome
    assert smalte.parse_position(smalte.format_position(state), SMALL) == state


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("...", "grid: found 1 row, but the option rows is 2 (SM-1)"),
        ("...\n....", "line 2: found 4 cells, but the option columns is 3 (SM-1)"),
        ("...\n.5.", "line 2: the die shows 1 to 4, never 5 (SM-1)"),
        ("...\n...\nrolled: 0", "line 3: the die shows 1 to 4, never 0 (SM-1)"),
        ("...\n.x.", "line 2: expected a row of digits and dots"),
        ("...\n...\npoints: 0 -1", "line 3: points are never negative (SM-5)"),
        ("...\n...\npoints: 1", "line 3: expected a number for p1 and one for p2"),
        ("...\n...\npionts: 1 0", "did you mean 'points'"),
        ("...\n...\nrolled: 1\nrolled: 1", "line 4: rolled is given twice"),
        ("11.\n11.\nrolled: 1", "line 3: the game is over"),
        ("...\n...\nrolled: 1\nconceded: p2", "line 3: the game is over"),
        ("11.\n11.\nconceded: p1", "line 3: the grid has ended the game already"),
    ],
)
def test_a_bad_position_names_its_line_and_cause(text, fault):
    with pytest.raises(ValidationError, match=re.escape(fault)):
        smalte.parse_position(text, SMALL)


def test_the_drawing_says_the_same_without_color():
    state = play(smalte.new_game(SMALL), "roll 2", "paint b1", "roll 4")
    plain, colored = smalte.draw_text(state), smalte.draw_text(state, color=True)
    assert (
        plain
        == "    a  b  c\n 1  .  2  .\n 2  .  .  .\npoints received: p1 0, p2 0\np2 to paint with 4"
    )
    assert colored != plain
    assert re.sub(r"\x1b\[.*?m", "", colored) == plain
