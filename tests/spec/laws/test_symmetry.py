"""A game that is turned, recolored or renamed comes out the same."""

import re

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardrules import smalte, smolbatl
from boardrules.smalte import Paint, Roll
from boardrules.smolbatl import SpecialDie
from tests.helpers import clause, play
from tests.spec.games import SMALTE_GAMES, SMOLBATL_GAMES


@given(SMALTE_GAMES, st.booleans(), st.booleans(), st.booleans(), st.data())
def test_rotating_mirroring_or_recoloring_a_game_keeps_its_result(
    record, flip, mirror, transpose, data
):
    rules = record.start.rules
    colors = data.draw(st.permutations(range(1, rules.colors + 1)))
    state = smalte.new_game(
        attrs.evolve(rules, rows=rules.columns, columns=rules.rows) if transpose else rules
    )
    for action in record.actions:
        if isinstance(action, Roll):
            action = Roll(colors[action.color - 1])
        elif isinstance(action, Paint):
            row, column = action.cell
            row = rules.rows - 1 - row if flip else row
            column = rules.columns - 1 - column if mirror else column
            action = Paint((column, row) if transpose else (row, column))
        state = smalte.apply(state, action)
    assert (state.outcome, state.points) == (record.state.outcome, record.state.points)


def assert_mirrored(record, rules, rename):
    """Play the renamed actions under ``rules``, and meet the renamed states."""
    mirror = smolbatl.new_game(rules)
    for step in record.steps():
        mirror = play(mirror, rename(str(step.action)))
        assert mirror == smolbatl.parse_position(
            rename(smolbatl.format_position(step.after)), rules
        )
    return mirror


@pytest.mark.slow
@given(SMOLBATL_GAMES)
def test_swapping_the_players_mirrors_the_game(record):
    def swap(text):
        return re.sub(r"\bp[12]\b", lambda name: "p2" if name[0] == "p1" else "p1", text)

    rules, outcome = record.start.rules, record.state.outcome
    mirror = assert_mirrored(
        record, attrs.evolve(rules, special_dice=rules.special_dice[::-1]), swap
    )
    assert str(mirror.outcome) == swap(str(outcome))


@pytest.mark.slow
@clause("SB-2", "SB-14", "SB-15")
@given(SMOLBATL_GAMES)
def test_swapping_swords_with_arrows_mirrors_the_game(record):
    words = {"sword": "arrow", "arrow": "sword", "red": "green", "green": "red"}

    def swap_word(match):
        word = match[0]
        if re.fullmatch("[sa]+", word):
            return "s" * word.count("a") + "a" * word.count("s")
        return words.get(word, word)

    def swap(text):
        return re.sub("[a-z]+", swap_word, text)

    rules = record.start.rules
    swapped = attrs.evolve(
        rules,
        red_dice=rules.green_dice,
        green_dice=rules.red_dice,
        red_faces=swap(rules.green_faces),
        green_faces=swap(rules.red_faces),
        special_dice=[
            [SpecialDie(swap(die.name), swap(die.faces)) for die in dice]
            for dice in rules.special_dice
        ],
    )
    assert assert_mirrored(record, swapped, swap).outcome == record.state.outcome
