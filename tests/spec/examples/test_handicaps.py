"""Games of Smol Batl that start from a position before the draw."""

import pytest

from boardrules import Record, ValidationError, smolbatl
from tests.helpers import P1, P2, clause, play


@clause("SB-3")
def test_a_handicap_is_a_position_before_the_draw():
    start = smolbatl.parse_position("step: start\np1 life: 12\np2 sword: red:ss +red")
    assert (start.leader, start.roller) == (None, P1)
    state = play(start, "start p2")
    assert (state.life, state.to_move, state.tokens(P2, "sword")) == ((12, 20), P2, ("red",))
    for record in (Record(start).play(smolbatl.Start(P2)), Record(play(start, "concede p1"))):
        assert Record.loads(record.dumps()) == record


@clause("SB-1", "SB-3")
def test_a_new_game_is_the_position_before_the_draw_with_no_handicap():
    start = smolbatl.parse_position("step: start\np1 life: 20\np2 life: 20")
    assert smolbatl.new_game() == start
    assert smolbatl.position_key(smolbatl.new_game()) == smolbatl.position_key(start)


@pytest.mark.parametrize("end", ["never", "on_resupply"])
def test_a_handicap_with_an_empty_supply_starts_in_the_second_phase(end):
    rules = smolbatl.Rules(red_dice=1, green_dice=0, second_phase_end=end)
    state = play(smolbatl.parse_position("step: start\np1 sword: red:x", rules), "start p1")
    assert state.second_phase
    assert smolbatl.with_rules(state, rules) == state


@pytest.mark.parametrize(
    ("text", "cause"),
    [("step: start\nleader: p1", "line 2: until the draw"), ("leader: none", "after the draw")],
)
def test_a_leader_comes_with_the_draw(text, cause):
    with pytest.raises(ValidationError, match=cause):
        smolbatl.parse_position(text)
