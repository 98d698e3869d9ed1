"""Finding a game by its name or by a state."""

import pytest

from boardrules import Record, ValidationError, game_of, get_game, parse_options, smalte, smolbatl


def test_a_game_is_found_by_name_or_by_state():
    assert get_game("Smol Batl") is get_game("smolbatl") is game_of(smolbatl.new_game()) is smolbatl
    with pytest.raises(ValidationError, match="did you mean 'smalte'"):
        get_game("smalt")
    with pytest.raises(ValidationError, match="expected a game's state"):
        game_of(smalte)


def test_a_games_name_is_understood_where_its_module_is_asked_for():
    assert parse_options("smalte", "tie=draw") == {"tie": "draw"}
    assert Record.loads("game: smalte", game="smalte").game is smalte
