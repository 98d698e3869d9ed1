"""Players are taught a house rule in its own words, and nothing that it has made false."""

from functools import partial, wraps

import pytest

from boardrules import combine, smalte, smolbatl
from tests.core.test_teaching import taught
from tests.helpers import P2
from tests.house_rules import variants
from tests.house_rules.examples import Diagonals, ThreeOfAColor, house


def free(rules, touching):
    return 0


def documented(doc, base=smalte.Rules, name="Free", **rulings):
    return type(name, (base,), {"__doc__": doc, **(rulings or {"points_given": free})})


def test_the_method_speaks_before_its_class():
    class Free(smalte.Rules):
        """Of the class."""

        def points_given(self, touching):
            """Touching is
            free.

            A note for programmers.
            """
            return 0

    text = taught(smalte, Free())
    assert "House rule Free: Touching is free. If the grid" in text
    assert "Of the class" not in text


def test_a_docstring_teaches_only_the_override_that_it_was_written_for():
    parent = documented("Touching is free.")
    assert "Heir: Touching is free." in taught(smalte, type("Heir", (parent,), {})())
    dear = documented(None, parent, "Dear", points_given=lambda *_: 5)
    text = taught(smalte, dear())
    assert "The house rule Dear.points_given says how many" in text
    assert "is free" not in text


def test_a_mixin_speaks_for_its_own_method():
    mixin = documented("Touching is free.", object)
    cls = type("House", (mixin, smalte.Rules), {"__doc__": "Ours."})
    assert "House: Touching is free." in taught(smalte, cls())


@pytest.mark.parametrize(
    "method", [partial(free, None), wraps(smalte.Rules.points_given)(lambda *_: 0)]
)
def test_a_borrowed_docstring_is_not_taught(method):
    assert "Free: Ours. If" in taught(smalte, documented("Ours.", points_given=method)())


@pytest.mark.parametrize(
    ("doc", "words"),
    [
        ("{0} {winner} } <b>%s</b>.", "{0} {winner} } <b>%s</b>."),
        ("Red\x1b[31m\x07\tbell\r\nrings", "Red\\x1b[31m\\x07 bell rings."),
        ("\n  Free.\n  :param touching: A count.", "Free."),
        ("Free. Free. Truly!", "Free. Truly!"),
    ],
)
def test_a_docstring_stays_text(doc, words):
    assert f"House rule Free: {words} If the grid" in taught(smalte, documented(doc)())


def test_each_part_is_taught_once_with_its_options():
    text = taught(smalte, combine(variants.Scoring, variants.Lines, Diagonals)(worth=4))
    assert "House rule Scoring (worth=4): Each square earns its worth." in text
    for words in ("earns its worth", "four cells in a line", "Corners touch too"):
        assert text.count(words) == 1
    both = combine(variants.NoTrades, variants.NoArrows)()
    for text in taught(smolbatl, both), smolbatl.explain(smolbatl.parse_position("", both)).text:
        assert "NoArrows: Nothing goes into an arrow field. House rule NoTrades: Nobody" in text


def test_two_parts_with_the_same_words_are_both_named():
    first = documented("Ours.", name="A", is_square=lambda *_: False)
    text = taught(smalte, combine(first, documented("Ours.", name="B"))())
    assert (text.count("Ours."), "The house rule B applies too." in text) == (1, True)


@pytest.mark.parametrize(
    ("rules", "gone", "said"),
    [
        (variants.Misere(), "wins at once", "Completing a square loses at once."),
        (variants.Misere(colors=3), "four different", "A 2 by 2 block of one color is a square."),
        (variants.Scoring(), "wins at once", "Play goes on after a square."),
        (variants.Scoring(), "no square", "whoever has more points wins"),
        (variants.Scoring(full_board="fewer_received"), "no square", "has fewer points wins"),
        (variants.Lines(), "2 by 2", "A block of four cells of one color, or"),
        (variants.FirstTwo(), "any empty", "Paint one of the first two empty cells."),
        (Diagonals(), "edge to edge", "Painting a cell that touches the same color"),
        (ThreeOfAColor(), "says so", "of four different colors, is a square. House rule"),
        (house(smalte, is_square=lambda *_: False)(), "one color", "can be a square"),
        (house(smalte, square_winner=lambda *_: P2)(), "square wins", "square, p2 wins at once"),
        (variants.NoTrades(), "You may trade", "Unless a house rule forbids it, you may trade"),
        (variants.NoTrades(training_window="any_round"), "can train", "each of your rerolls"),
        (variants.LeaderHits(), "deals 1 damage", "Only the leader deals damage. Where no house"),
        (variants.LeaderHits(tokens=0), "token", "and likewise for arrows."),
        (variants.WeakerLeads(), "roles switch", "A battle follows. House rule WeakerLeads: Who"),
        (variants.MostLife(), "stops after", "at the limit. This game has no round limit."),
        (variants.MostLife(round_limit=9), "no round limit", "after round 9. House rule MostLife"),
    ],
)
def test_no_false_sentence_remains(rules, gone, said):
    text = taught(smalte if isinstance(rules, smalte.Rules) else smolbatl, rules)
    assert gone not in text
    assert said in text


@pytest.mark.parametrize(
    ("rules", "position", "said"),
    [
        (
            variants.Misere(rows=2, columns=2),
            "12\n34",
            "p2 completed a1 b1 a2 b2, a square of four different colors. The house rule "
            "Misere.square_winner gives the win to p1. House rule Misere: Whoever completes",
        ),
        (
            variants.Lines(rows=2, columns=4),
            "1111\n....",
            "a1 b1 c1 d1, a square by the house rule Lines.blocks. Points do not matter then. "
            "House rule Lines: A block is",
        ),
        (
            variants.Scoring(rows=2, columns=2),
            "12\n34\npoints: 0 3",
            "The grid is full. In points, p1 has 0 and p2 has 3. p2 has more, and wins.",
        ),
        (
            variants.FirstTwo(rows=2, columns=2),
            "..\n..\nrolled: 1",
            "paints an empty cell",
        ),
        (
            variants.MostLife(round_limit=1),
            "step: battle\np1 life: 3",
            "That round was the last allowed. The house rule MostLife.round_limit_winner gives the "
            "win to p2. House rule MostLife: Most life wins",
        ),
        (variants.MostLife(round_limit=1), "step: battle", "stops undecided"),
        (variants.NoTrades(), "step: train\np1 training: red:ss", "p1 may train, or be done."),
    ],
)
def test_a_moment_is_explained_by_the_rules_in_force(rules, position, said):
    game = smalte if isinstance(rules, smalte.Rules) else smolbatl
    assert said in game.explain(game.parse_position(position, rules)).text
