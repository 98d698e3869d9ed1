"""A drawing faces either player, and marks the spots that it is given."""

from xml.etree import ElementTree

import pytest

from boardrules import smalte, smolbatl
from tests.helpers import P1, P2, play


@pytest.mark.parametrize("game", [smalte, smolbatl])
def test_a_drawing_turns_and_marks(game):
    state = play(game.new_game(), "roll 1" if game is smalte else "start p1")
    places = game.gesture(state, game.legal_actions(state)[0]).places
    nodes = list(
        ElementTree.fromstring(game.draw_svg(state, mark=places, facing=P2, bare=True)).iter()
    )
    assert [n.get("data-spot") for n in nodes if n.find("*[@data-mark]") is not None] == [*places]
    assert game.status(state) not in [node.text for node in nodes]
    for draw in (game.draw_svg, game.draw_text):
        assert (
            len(
                {
                    draw(state, facing=P1),
                    draw(state, facing=P2),
                    draw(state, facing=P2, mark=places),
                }
            )
            == 3
        )
