"""No public route gives an invalid state, and front ends can ask a state what they need."""

import pickle

import attrs
import pytest

from boardrules import (
    BoardRulesError,
    Record,
    Transcript,
    ValidationError,
    smalte,
    smolbatl,
)
from tests.helpers import P1, P2, legal, play, random_record
from tests.spec.examples.scenes import table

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


@both_games
def test_a_refusal_code_is_a_member_of_the_games_type_and_equals_its_string(game):
    code = game.why_illegal(game.new_game(), None).code
    assert code is game.RefusalCode.NOT_AN_ACTION is game.RefusalCode("not_an_action")
    assert (code, f"{code}", repr(code)) == ("not_an_action", "not_an_action", "'not_an_action'")
    assert all(code == code.name.lower() for code in game.RefusalCode)


def test_a_record_keeps_the_events_of_its_positions_opening_steps():
    text = "game: smol-batl\nposition\nstep: battle\np1 sword: red:ss\nend\nplace red sword"
    record = Record.loads(text)
    assert smolbatl.LifeLost("SB-16", P2, 20, 18) in record.opening_events
    for again in (
        Transcript.loads(text).replay(),
        record.undo().with_notes(p1="Ada"),
        pickle.loads(pickle.dumps(record)),
    ):
        assert again.opening_events == record.opening_events
    assert Record(record.start).opening_events == ()
    assert Record.loads(record.dumps()) == record


def test_an_outcome_names_its_clause_and_compares_without_it():
    outcome = play(smalte.new_game(), "concede p2").outcome
    assert outcome.clause == "SM-10"
    assert outcome == type(outcome)(P1, smalte.Reason.CONCESSION)
