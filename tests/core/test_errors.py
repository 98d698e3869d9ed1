"""What an error or a refusal carries, and whom it blames."""

import inspect
import pickle
from random import Random

import pytest

from boardrules import BoardRulesError, Player, Record, smalte, smolbatl
from tests.helpers import random_record


@pytest.mark.parametrize(
    "fail",
    [
        lambda: smalte.Rules(rows=0, tie=0),
        lambda: smalte.parse_action("x"),
        lambda: smalte.apply(smalte.new_game(), None),
        lambda: Record.loads("game: smalte\npaint a1"),
    ],
)
def test_errors_survive_pickling(fail):
    with pytest.raises(BoardRulesError) as caught:
        fail()
    error, again = caught.value, pickle.loads(pickle.dumps(caught.value))
    assert (type(again), str(again), vars(again)) == (type(error), str(error), vars(error))


both_games = pytest.mark.parametrize("game", [smalte, smolbatl])


@both_games
def test_a_refusal_code_is_a_member_of_the_games_type_and_equals_its_string(game):
    code = game.why_illegal(game.new_game(), None).code
    assert code is game.RefusalCode.NOT_AN_ACTION is game.RefusalCode("not_an_action")
    assert (code, f"{code}", repr(code)) == ("not_an_action", "not_an_action", "'not_an_action'")
    assert all(code == code.name.lower() for code in game.RefusalCode)


@pytest.mark.parametrize(("game", "other"), [(smalte, smolbatl), (smolbatl, smalte)])
def test_the_other_games_state_is_refused_by_every_function(game, other):
    given = {
        "rng": Random(1),
        "rules": game.Rules(),
        "color": 1,
        "player": Player.P1,
        "field": "sword",
        "action": random_record(game, 1).actions[0],
    }
    tried = 0
    for function in filter(inspect.isfunction, (getattr(game, name) for name in game.__all__)):
        first, *rest = inspect.signature(function).parameters.values()
        takes_state = first.name == "state"
        rest = [given[p.name] for p in rest if takes_state and p.default is p.empty]
        for state in (other.new_game(), None) if takes_state else ():
            with pytest.raises(BoardRulesError, match=f"expected a state of {game.TITLE}, not"):
                next(function(state, *rest))
            tried += 1
    assert tried > 25


@pytest.mark.parametrize(("game", "text"), [(smalte, "paint a1"), (smolbatl, "done")])
def test_a_traceback_says_how_to_draw_the_roll_that_is_due(game, text):
    with pytest.raises(BoardRulesError, match="sample_chance draws") as caught:
        game.apply(game.new_game(), game.parse_action(text))
    assert "sample_chance" not in str(caught.value)


@pytest.mark.parametrize("game", [smalte, smolbatl])
def test_a_bug_is_not_blamed_on_the_type_of_the_state(game):
    hollow, action = object.__new__(game.State), random_record(game, 1).actions[0]
    with pytest.raises(AttributeError):
        game.legal_actions(hollow)
    with pytest.raises(AttributeError):
        game.apply(hollow, action)
    with pytest.raises(AttributeError, match="random"):
        game.sample_chance(game.new_game(), None)


@pytest.mark.parametrize(
    ("fail", "code"),
    [
        (lambda: Record(smalte.new_game()).undo(), "invalid"),
        (lambda: Record.loads("game: smalte\nexpect points 1 0"), "other_score"),
        (lambda: smolbatl.Roll(sword=[smolbatl.Die("red", "x")] * 1000), "too_many_dice"),
        (lambda: smolbatl.parse_action("roll sword" + " red:x" * 600), "too_many_dice"),
    ],
)
def test_every_error_has_a_code(fail, code):
    with pytest.raises(BoardRulesError) as caught:
        fail()
    assert caught.value.code == code
