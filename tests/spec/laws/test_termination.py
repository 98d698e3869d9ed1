"""Termination: play is never stuck, it ends within its bounds, and then it stays ended.

Smol Batl with no round limit has no bound, since both players may roll crosses forever.
``test_small_games.py`` shows that an ending can be reached from every position of some such games.
"""

from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardrules import IllegalActionError, Player, smalte, smolbatl, testing
from boardrules._registry import support_of
from boardrules.testing._laws import every_decision
from tests.helpers import clause
from tests.spec.games import GAMES, SMALTE_GAMES, states

# Eight of the longest rounds fit in the 300 actions that a generated game may have.
LIMITED_GAMES = testing.games(testing.rules(smolbatl.Rules, round_limit=st.integers(1, 8)))


@clause("SM-4", "SM-6", "SM-8")
@given(SMALTE_GAMES)
def test_smalte_ends_within_rows_times_columns_paints(record):
    paints = [action for action in record.actions if isinstance(action, smalte.Paint)]
    assert record.state.outcome is not None
    assert len(paints) <= record.start.rules.rows * record.start.rules.columns


@clause("SB-25")
@given(LIMITED_GAMES)
def test_smol_batl_ends_within_its_round_limit(record):
    assert record.state.outcome is not None
    assert record.state.round <= record.start.rules.round_limit


@given(SMALTE_GAMES | LIMITED_GAMES)
def test_a_whole_game_keeps_to_the_bound_that_the_adapters_declare(record):
    choices = [step.action for step in record.steps() if not step.before.is_chance]
    decisions = [action for action in choices if not isinstance(action, record.game.Concede)]
    assert record.state.outcome is not None
    assert len(decisions) <= support_of(record.game).bounds(record.start.rules).decisions


@pytest.mark.parametrize("name", GAMES)
@given(data=st.data())
def test_until_the_end_there_is_a_decision_or_a_roll(name, data):
    record = data.draw(GAMES[name])
    for state in states(record):
        can_go_on = record.game.legal_actions(state) or any(record.game.chance_outcomes(state))
        assert bool(can_go_on) == (state.outcome is None)


@pytest.mark.parametrize("name", GAMES)
@given(data=st.data())
def test_a_finished_game_refuses_everything(name, data):
    record = data.draw(GAMES[name])
    game = record.game
    end = record.state if record.state.outcome else record.play(game.Concede(Player.P1)).state
    tries = [*record.actions[:20], *islice(every_decision(end), 20), *map(game.Concede, Player)]
    for action in tries:
        with pytest.raises(IllegalActionError) as caught:
            game.transition(end, action)
        assert caught.value.refusal.code == "game_over"
