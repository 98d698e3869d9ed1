"""The two players."""

import pytest

from boardrules import Player, ValidationError, smolbatl
from tests.helpers import P1, P2


def test_players_are_truthy_indices_that_print_by_name():
    assert (P1, P2) == (0, 1)
    assert all(Player)
    assert f"{P1} {P2:>3} {P2:d} {P1!r}" == "p1  p2 1 Player.P1"
    assert (P1.opponent, P2.opponent) == (P2, P1)


@pytest.mark.parametrize("player", [-1, 2, None, "p1"])
def test_what_is_no_player_is_refused(player):
    state = smolbatl.new_game()
    for ask in (state.supply, state.removed, state.spare_tokens, lambda p: state.slots(p, "sword")):
        with pytest.raises(ValidationError, match=r"expected Player\.P1"):
            ask(player)


def test_a_player_is_made_from_its_text():
    assert [Player(str(player)) for player in Player] == [*Player]
    with pytest.raises(ValueError, match="p3"):
        Player("p3")
