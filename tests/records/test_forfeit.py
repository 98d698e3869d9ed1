import json

import jsonschema
import pytest

from boardrules import (
    BoardRulesError,
    NotationError,
    Record,
    ValidationError,
    analysis,
    from_json,
    interpret,
    json_schema,
    smalte,
    smolbatl,
    to_json,
)
from boardrules.records._documents import read_action
from tests.helpers import P1, P2

FORFEIT = smalte.Concede(P1, is_forfeit=True)
pytestmark = pytest.mark.parametrize("game", [smalte, smolbatl], ids=lambda game: game.NAME)


def test_it_is_told_from_a_concession_wherever_one_is_kept(game):
    record = Record(game.new_game()).play(game.parse_action("Forfeit P1"))
    state = record.state
    assert (record.actions, repr(FORFEIT)) == (
        (FORFEIT,),
        "Concede(player=Player.P1, is_forfeit=True)",
    )
    assert state != game.apply(record.start, game.Concede(P1))
    assert (state.outcome.winner, str(state.outcome)) == (P2, "p2 wins by forfeit")
    assert game.explain(state).text == "The referee ended the game against p1, so p2 wins."
    assert "forfeited: p1\n" in game.format_position(state)
    assert game.parse_position(game.format_position(state)) == state
    assert Record.loads(record.dumps()) == Record.loads(f"game: {game.NAME}\np1 forfeits") == record
    for name, value in ("record", record), ("state", state), ("action", FORFEIT):
        jsonschema.validate(data := json.loads(to_json(value)), json_schema(name))
        assert (read_action(game, data) if name == "action" else from_json(to_json(value))) == value


def test_a_position_cannot_have_both_and_a_document_not_the_flag_alone(game):
    state = game.apply(game.new_game(), FORFEIT)
    with pytest.raises(ValidationError, match="given twice"):
        game.parse_position(game.format_position(state) + "conceded: p2")
    data = json.loads(to_json(game.new_game()))
    data["state"]["is_forfeit"] = True
    with pytest.raises(ValidationError, match="is_forfeit: no state has this"):
        from_json(json.dumps(data))


def test_neither_a_player_nor_a_bot_declares_one(game):
    with pytest.raises(NotationError, match="only a referee"):
        interpret(game.new_game(), "forfeit p1")
    with pytest.raises(BoardRulesError, match="cannot declare a forfeit"):
        analysis.simulate(game.Rules(), p1=lambda state, rng: FORFEIT, games=1)
