"""The careful bots: each priority by example, legality under any rules, and strength."""

import os
import pickle
import subprocess
import sys
from collections import Counter
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boardrules import BoardRulesError, analysis, bots, game_of, smalte, smolbatl, testing
from boardrules.bots._battle import mean_battle
from boardrules.bots._players import load_bot
from boardrules.smolbatl import Field
from tests.helpers import P1, P2, ROOT, Draws, play
from tests.spec.examples.scenes import HEROES, table

STARTS = {
    smalte: smalte.new_game(),
    smolbatl: smolbatl.new_game(smolbatl.Rules(round_limit=200)),
}
each_game = pytest.mark.parametrize("game", STARTS, ids=lambda game: game.NAME)


def wins_against_random(start, games):
    result = analysis.simulate(start, p1="careful", p2="random", games=games, swap_seats=True)
    return games * result.figures["first_bot_score"].value


def expected_damage(state, attacker, *rolled, **when):
    return mean_battle(state.rules).losses(state._table, attacker, *rolled, **when)[1]


def choices(state):
    """Return every action that some tie-break leads to."""
    return {str(bots.careful(state, Random(seed))) for seed in range(30)}


def grid(rows, rolled, points="0 0", **options):
    rows = rows.split()
    rules = smalte.Rules(rows=len(rows), columns=len(rows[0]), **options)
    lines = [*rows, f"points: {points}", f"rolled: {rolled}"]
    return smalte.parse_position("\n".join(lines), rules)


def decisions(state, seed, limit):
    """Yield the states of a random game in which a decision is due."""
    game, rng = game_of(state), Random(seed)
    for _ in range(limit):
        if state.outcome:
            return
        if state.is_chance:
            state = game.apply(state, game.sample_chance(state, rng))
        else:
            yield state
            state = game.apply(state, bots.random(state, rng))


def test_careful_is_built_in_and_can_be_sent_to_another_process():
    assert load_bot("careful") is bots.careful is pickle.loads(pickle.dumps(bots.careful))


@each_game
def test_it_refuses_when_no_decision_is_due(game):
    for state in (STARTS[game], play(STARTS[game], "concede p1")):
        with pytest.raises(BoardRulesError, match="nothing to decide"):
            bots.careful(state, Random(0))


def test_it_refuses_what_is_no_state():
    with pytest.raises(BoardRulesError, match="expected a game's state"):
        bots.careful("c3", Random(0))


def test_a_seed_gives_the_same_choices_in_every_process():
    program = (
        "from random import Random\n"
        "from boardrules import analysis, bots, smalte, smolbatl\n"
        "for game in smalte, smolbatl:\n"
        "    state, rng = game.new_game(), Random(0)\n"
        "    while not state.outcome:\n"
        "        action = (game.sample_chance if state.is_chance else bots.careful)(state, rng)\n"
        "        state = game.apply(state, action)\n"
        "        print(action)\n"
    )
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", program], cwd=ROOT, env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    )
    assert first == second


@settings(max_examples=40)
@given(
    testing.rules(smalte.Rules).map(smalte.new_game)
    | testing.rules(smolbatl.Rules).map(smolbatl.new_game),
    st.integers(),
)
def test_it_is_legal_under_any_rules_and_draws_only_random(start, seed):
    rng = Draws(*[0.0, 0.999] * 5000)
    for state in decisions(start, seed, limit=60):
        assert bots.careful(state, rng) in game_of(state).legal_actions(state)


def test_smalte_takes_a_square_even_if_it_gives_a_point():
    assert choices(grid("11.. 1...", 1)) == {"paint b2"}


def test_smalte_gives_a_point_rather_than_leave_a_winning_color():
    assert choices(grid("12.. 3...", 2)) == {"paint b2"}


def test_smalte_blocks_the_cell_where_more_colors_win():
    assert choices(grid("12.44 3...4", 1)) == {"paint b2"}


def test_smalte_gives_points_only_where_that_wins_a_full_grid():
    assert choices(grid("1.. ...", 1)) == {"paint c1", "paint b2", "paint c2"}
    assert choices(grid("1.. ...", 1, full_board="fewer_received")) == {"paint b1", "paint a2"}


def test_smalte_counts_neighbors_if_each_costs_a_point():
    position = ("1.1 222 1.3 222 1.3", 1)
    assert choices(grid(*position)) == {"paint b1", "paint b3", "paint b5"}
    assert choices(grid(*position, cluster_points="per_neighbor")) == {"paint b3", "paint b5"}


def test_smalte_plays_for_a_last_point_unless_a_tie_wins():
    # After c1, two colors make p2 give a point with the last cell. After b2, one does.
    position = ("25. 2.5", 3, "1 1")
    assert choices(grid(*position)) == {"paint c1"}
    assert choices(grid(*position, tie="first_wins")) == {"paint b2", "paint c1"}


@pytest.mark.parametrize("seed", range(6))
def test_smalte_pruning_agrees_with_trying_every_cell(seed):
    def rank(state, paint):
        after = smalte.apply(state, paint)
        if after.outcome:
            return (-1, 0)
        winning = [color for color in range(1, 7) if smalte.winning_cells(after, color)]
        return len(winning), after.points[state.to_move.opponent]

    for state in decisions(smalte.new_game(), seed, limit=60):
        best = min(rank(state, paint) for paint in smalte.legal_actions(state))
        assert rank(state, bots.careful(state, Random(seed))) == best


@pytest.mark.parametrize("attack_tokens", ["passive", "with_dice", "unblockable"])
def test_expected_damage_is_the_mean_of_the_engines_battles(attack_tokens):
    def scene(attack, defense):
        lines = f"p1 sword: +red {attack}", f"p2 arrow: +red {defense}", "p1 arrow: green:aa"
        return table(*lines, attack_tokens=attack_tokens, **HEROES)

    def results(player, field):
        odds = smolbatl.field_odds(state, player, field)
        return [(" ".join(map(str, dice)), chance) for dice, chance in odds]

    state = scene("red:x hero:x", "red:ss")
    mean = sum(
        p * q * sum(a.damage for a in smolbatl.battle(scene(attack, defense)) if a.attacker == P1)
        for (attack, p), (defense, q) in product(results(P1, Field.SWORD), results(P2, Field.ARROW))
    )
    assert expected_damage(state, P1, (Field.SWORD,), (Field.ARROW,)) == pytest.approx(mean)


def test_smol_batl_places_dice_where_they_attack():
    assert choices(table()) == {"place red sword", "place green arrow"}


def test_smol_batl_goes_by_the_faces_and_not_the_names():
    state = table(red_faces="a a a a aa aa")
    assert choices(state) == {"place red arrow"}


def test_smol_batl_keeps_the_opponents_die_off_the_front():
    assert choices(table("step: assign", "p1 sword: red:x")) == {"assign training"}


def test_smol_batl_keeps_good_faces_and_rerolls_crosses():
    state = table("step: reroll", "p1 sword: red:ss red:ss", "p1 arrow: green:x")
    assert choices(state) == {"reroll arrow training"}


def test_smol_batl_minds_that_its_pair_binds_the_follower():
    lines = "step: reroll", "p1 sword: red:x", "p2 arrow: green:x green:x"
    assert choices(table(*lines)) == {"reroll sword arrow", "reroll sword training"}
    assert choices(table(*lines, follower_reroll="same_fields")) == {"reroll sword training"}


def test_smol_batl_rolls_the_training_ground_only_for_dice_that_can_train():
    lines = "step: reroll", "p1 sword: red:x", "p1 arrow: red:x", "p1 training: hero:x"
    lines += ("p2 sword: red:x",)  # So the die in p1's arrow field has something to block.
    assert choices(table(*lines, **HEROES)) == {"reroll sword arrow"}
    promoting = table(*lines, special_training="promote", **HEROES)
    assert choices(promoting) == {"reroll sword training"}


def test_smol_batl_trades_a_double_and_promotes_the_rest():
    assert choices(table("step: train", "p1 training: red:ss")) == {"trade red:ss sword"}
    assert choices(table("step: train", "p1 training: green:a")) == {"promote green:a arrow"}


def test_smol_batl_passes_up_a_token_to_win_now():
    lines = "step: train", "turn: p2", "p2 training: red:ss"
    assert choices(table(*lines, promoted_face="kept")) == {"trade red:ss sword"}
    assert choices(table(*lines, "p1 life: 2", promoted_face="kept")) == {"promote red:ss sword"}


@pytest.mark.parametrize("bot", [bots.careful, bots.expert])
@pytest.mark.parametrize("turn", ["p1", "p2"])
@pytest.mark.parametrize(
    ("pieces", "expected"),
    [
        (["arrow: red:x"], "move red:x arrow sword"),
        (["sword: red:ss", "arrow: green:aa"], "done"),
        (["arrow: red:x", "training: green:aa"], "trade green:aa arrow"),
    ],
    ids=["an idle die", "good dice", "training first"],
)
def test_smol_batl_ends_a_training_with_a_move_only_for_gain(bot, turn, pieces, expected):
    lines = (f"{turn} {line}" for line in pieces)
    state = table("step: train", f"turn: {turn}", *lines, other_moves="one")
    assert str(bot(state, Random(0))) == expected


class Shields(smolbatl.Rules):
    def attack(self, field, attacking, defending):
        return 0 if defending.dice else super().attack(field, attacking, defending)


@pytest.mark.parametrize("bot", [bots.careful, bots.expert])
def test_smol_batl_gives_up_a_good_face_for_a_move_that_saves_the_game(bot):
    position = "step: train\nturn: p2\np2 life: 1\np1 sword: red:ss\np2 sword: red:ss"
    state = smolbatl.parse_position(position, Shields(other_moves="one"))
    assert str(bot(state, Random(0))) == "move red:ss sword arrow"


@each_game
def test_it_beats_random_in_95_games_of_100(game):
    assert wins_against_random(STARTS[game], 160) >= 0.95 * 160


@pytest.mark.parametrize(
    ("game", "option", "value"),
    [
        pytest.param(game, option.name, value, id=f"{option.name}={value}")
        for game in STARTS
        for option in game.OPTIONS
        if option.is_reading
        for value in option.values[1:]
    ],
)
def test_it_beats_random_under_every_other_reading(game, option, value):
    limit = {"round_limit": 200} if game is smolbatl else {}
    start = game.new_game(game.Rules(**{option: value}, **limit))
    assert wins_against_random(start, 6) >= 5


@each_game
def test_two_careful_bots_finish_their_games_and_share_the_wins(game):
    result = analysis.simulate(STARTS[game], p1="careful", p2="careful", games=20, keep=20)
    outcomes = [record.state.outcome for record in result.records]
    assert smolbatl.Reason.ROUND_LIMIT not in {outcome.reason for outcome in outcomes}
    wins = Counter(outcome.winner for outcome in outcomes)
    assert min(wins[P1], wins[P2]) >= 5
