"""The engine gets a ruling's answer nowhere else: change the answer, and the game follows."""

import pytest

from boardrules import Transcript, analysis, smalte, smolbatl
from boardrules.analysis._readings.combinations import Combinations
from boardrules.smolbatl import Die
from tests.helpers import P1, P2, legal, play


def ruled(game, ruling, answer, position, **options):
    rules = type("Changed", (game.Rules,), {ruling: answer})(**options)
    return game.parse_position(position, rules)


def test_smalte_asks_for_neighbors_and_points():
    position, small = "1 .\n. .\nrolled: 1", {"rows": 2, "columns": 2}
    corner = ruled(smalte, "neighbors", lambda _, cell: (smalte.Cell(0, 0),), position, **small)
    assert play(corner, "paint b2").points == (1, 0)
    dear = ruled(smalte, "points_given", lambda _, touching: 5 + touching, position, **small)
    assert play(dear, "paint b2").points == (5, 0)


def test_smalte_asks_what_a_square_is_and_who_wins_a_full_grid():
    position, small = "1 2\n1 .\nrolled: 3", {"rows": 2, "columns": 2}
    state = ruled(smalte, "is_square", lambda _, colors: colors == (1, 2, 1, 3), position, **small)
    assert smalte.winning_cells(state, 3) == (smalte.Cell(1, 1),)
    won = play(state, "paint b2")
    assert won.outcome.reason == "square"
    assert smalte.parse_position(smalte.format_position(won), won.rules) == won
    assert "data-square" in smalte.draw_svg(won)
    state = ruled(smalte, "full_grid_winner", lambda _, points: P2, position, **small)
    assert play(state, "paint b2").outcome.winner == P2


def test_smol_batl_asks_which_dice_train_and_how_they_arrive():
    position = "step: train\np1 training: red:s"
    state = ruled(smolbatl, "may_trade", lambda _, die: True, position)
    assert "trade red:s sword" in legal(state)
    assert play(state, "trade red:s sword").tokens(P1, "sword") == ("red",)
    assert ruled(smolbatl, "may_promote", lambda _, die: False, position).step == "reroll"
    state = ruled(smolbatl, "promoted", lambda _, die: Die("red", "ss"), position)
    assert play(state, "promote red:s sword").dice(P1, "sword") == (Die("red", "ss"),)


@pytest.mark.parametrize(
    ("ruling", "answer", "life"),
    [
        ("tokens_that_count", lambda _, dice, tokens: 3 * tokens, (20, 16)),
        ("damage", lambda _, dice, tokens, defense: 2, (16, 16)),
        ("attack", lambda _, field, attacking, defending: len(defending.dice), (19, 20)),
        ("life_after_battle", lambda _, life, damage, dice: life - damage - 1, (19, 17)),
    ],
)
def test_smol_batl_asks_what_a_battle_does(ruling, answer, life):
    assert ruled(smolbatl, ruling, answer, "step: battle\np1 sword: red:s +red").life == life


def test_smol_batl_asks_who_wins_a_double_knockout():
    position = "step: over\np1 life: 0\np2 life: -3"
    state = ruled(smolbatl, "double_knockout_winner", lambda _, life, leader: P2, position)
    assert state.outcome.winner == P2


def test_check_sees_the_readings_behind_rulings_and_kept_answers():
    text = "game: smol-batl\np1_special: hero s s s s s s\nposition\nstep: train\n"
    transcript = Transcript.loads(f"{text}p1 training: hero:s\nend\npromote hero:s sword")
    transcript.replay(special_training="promote")  # Warms every cache.
    required = {verdict.option: verdict.required for verdict in analysis.check(transcript).verdicts}
    assert required["special_training"] == "promote"


def test_the_watcher_sees_a_reading_behind_a_property():
    class Asking(smalte.Rules):
        is_dear = property(lambda self: self.cluster_points == "per_neighbor")

    space = Combinations({"cluster_points": ("per_placement", "per_neighbor")})
    found = space.run(Asking(), space.everything, lambda rules: rules.is_dear)
    assert list(found) == [(1, False), (2, True)]
