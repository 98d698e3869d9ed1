"""What programs hand over and keep: NumPy's integers, hashes, and the wrong game's states."""

import inspect
from random import Random

import numpy as np
import pytest

from boardrules import BoardRulesError, Player, Record, analysis, smalte, smolbatl, to_json
from tests.helpers import random_record
from tests.spec.games import states

TAKING_A_NUMBER = {
    "color": lambda n: smalte.Roll(n).color,
    "cell": lambda n: smalte.Paint((n, n)).cell.row,
    "option": lambda n: smolbatl.Rules(life=n).life,
    "limit": lambda n: smolbatl.Rules(round_limit=n).round_limit,
    "player": lambda n: smolbatl.Start(n).leader.value,
    "games": lambda n: analysis.compare(smalte.Rules(), smalte.Rules(), games=n).games,
}


@pytest.mark.parametrize("use", TAKING_A_NUMBER.values(), ids=TAKING_A_NUMBER)
def test_any_integer_is_taken_and_kept_as_an_int(use):
    for number in (np.int64(1), np.uint8(1), np.array(1)):
        assert (use(number), type(use(number))) == (1, int)
    for other in (True, np.True_, 1.0, np.float32(1), np.array([1, 1]), "1"):
        with pytest.raises(BoardRulesError):
            use(other)


def test_numpys_integers_reach_no_document():
    state = smalte.apply(smalte.new_game(smalte.Rules(rows=np.int8(2))), smalte.Roll(np.int64(3)))
    assert '"rolled": 3' in to_json(state)
    assert smalte.winning_cells(state, np.int64(3)) == ()
    assert smolbatl.new_game().supply(np.int64(1))
    sides = smalte.Rules(), smalte.Rules(rows=2)
    result = analysis.compare(*sides, games=2, seed=np.int64(5))
    assert (result, type(result.seed)) == (analysis.compare(*sides, games=2, seed=5), int)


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


def test_rules_from_a_script_have_a_repr():
    mine = type("Mine", (smalte.Rules,), {"__module__": "__main__"})
    assert repr(mine(rows=3)) == "Mine(rows=3)"


def test_a_record_counts_its_rolls():
    record = random_record(smolbatl, 1, limit=30)
    assert record.roll_count == sum(step.before.is_chance for step in record.steps()) > 1
    assert Record(smalte.new_game()).play(smalte.Concede(Player.P1)).roll_count == 0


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
