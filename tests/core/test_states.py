"""No public route gives an invalid state, and front ends can ask a state what they need."""

import copy
from typing import get_args

import attrs
import pytest

from boardrules import BoardRulesError, ValidationError, smalte, smolbatl
from tests.helpers import P1, P2, legal, play, random_record
from tests.spec.examples.scenes import table
from tests.spec.games import states

both_games = pytest.mark.parametrize("game", [smalte, smolbatl])


@both_games
def test_a_state_cannot_be_evolved_or_constructed(game):
    state = game.new_game()
    for build in (lambda: attrs.evolve(state, rules=game.Rules()), game.State):
        with pytest.raises(BoardRulesError, match="with_rules"):
            build()


@both_games
def test_every_state_is_itself_under_its_own_rules(game):
    for step in random_record(game, 5).steps():
        assert game.with_rules(step.after, step.after.rules) == step.after


def test_other_rules_bring_their_own_legal_actions():
    state = table("p1 sword: red:x")
    assert "place red sword" in legal(state)
    assert "place red sword" not in legal(smolbatl.with_rules(state, smolbatl.Rules(slots=1)))


def test_other_rules_keep_the_life_and_judge_an_ending_afresh():
    assert smolbatl.with_rules(table(), smolbatl.Rules(life=30)).life == (20, 20)
    drawn = smalte.parse_position("1 2\n2 1", smalte.Rules(rows=2, columns=2))
    decided = smalte.with_rules(drawn, attrs.evolve(drawn.rules, tie="second_wins"))
    assert (drawn.outcome.winner, decided.outcome.winner) == (None, P2)


@pytest.mark.parametrize(
    ("game", "state", "rules", "clause"),
    [
        (smalte, smalte.new_game(), smalte.Rules(rows=3), "SM-1"),
        (smalte, smalte.new_game(), smolbatl.Rules(), None),
        (smolbatl, table("p1 sword: red:x red:x"), smolbatl.Rules(slots=1), "SB-4"),
        (smolbatl, table("step: assign"), smolbatl.Rules(assignment="same_field"), None),
        (smolbatl, table(), None, None),
    ],
)
def test_rules_that_do_not_allow_the_position_are_refused(game, state, rules, clause):
    with pytest.raises(ValidationError) as caught:
        game.with_rules(state, rules)
    assert caught.value.problems[0].clause == clause


def test_a_front_end_can_ask_for_the_status_the_score_and_the_caveat():
    state = play(smalte.new_game(), "roll 1", "paint a1", "roll 1", "paint a2", "roll 4")
    assert (smalte.status(state), smalte.score(state)) == ("p1 to paint with 4", (1, 0))
    assert smalte.caveat(state.rules) is None
    state = table("p2 life: 7")
    assert (smolbatl.status(state), smolbatl.score(state)) == ("p1 must place a die", (20, 7))


def test_an_outcome_names_its_clause_and_compares_without_it():
    outcome = play(smalte.new_game(), "concede p2").outcome
    assert outcome.clause == "SM-10"
    assert outcome == type(outcome)(P1, smalte.Reason.CONCESSION)


@pytest.mark.parametrize("game", [smalte, smolbatl])
def test_a_state_is_frozen_and_free_to_copy(game):
    state = game.new_game()
    with pytest.raises(AttributeError):
        state.outcome = None
    assert copy.copy(state) is copy.deepcopy(state) is state


@pytest.mark.parametrize("game", [smalte, smolbatl])
def test_all_that_play_builds_is_of_its_frozen_class(game):
    for step in random_record(game, 1).steps():
        assert type(step.after) is game.State
        assert type(step.action) in get_args(game.Action)


@pytest.mark.parametrize(("game", "games"), [(smalte, 500), (smolbatl, 80)])
def test_position_hashes_fill_a_table_as_random_numbers_would(game, games):
    seen = {game.position_key(s): s for n in range(games) for s in states(random_record(game, n))}
    hashes = [game.position_hash(state) for state in seen.values()]
    assert len(set(hashes)) == len(seen) > 10_000
    assert max(hashes).bit_length() == 64
    for shift in (0, 22, 44):
        assert len({value >> shift & 0xFFFFF for value in hashes}) > 0.98 * len(seen)


def test_position_hashes_never_change():
    assert [game.position_hash(game.new_game()) for game in (smalte, smolbatl)] == [
        359317988716509374,
        2768781164151437791,
    ]
