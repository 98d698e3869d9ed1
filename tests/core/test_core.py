"""Players, options, errors and the registry."""

import copy
import pickle
import re
import subprocess
import sys
from enum import Enum
from typing import get_args

import attrs
import pytest

import boardrules
from boardrules import (
    BoardRulesError,
    Player,
    Record,
    ValidationError,
    game_of,
    get_game,
    parse_options,
    smalte,
    smolbatl,
)
from boardrules.smolbatl import SpecialDie
from tests.helpers import P1, P2, ROOT, random_record
from tests.spec.examples.scenes import HERO


def test_players_are_truthy_indices_that_print_by_name():
    assert (P1, P2) == (0, 1)
    assert all(Player)
    assert f"{P1} {P2:>3} {P2:d} {P1!r}" == "p1  p2 1 Player.P1"
    assert (P1.opponent, P2.opponent) == (P2, P1)


@pytest.mark.parametrize("game", [smalte, smolbatl])
def test_each_reading_is_declared_with_the_values_that_mypy_sees(game):
    for option, field in zip(game.OPTIONS, attrs.fields(game.Rules), strict=True):
        assert option.name == field.name
        if option.is_reading:
            assert option.values == get_args(get_args(field.type)[0])
            assert option.default == option.values[0]


@pytest.mark.parametrize(
    ("game", "options", "cause"),
    [
        (
            smalte,
            {"tie": "first_win"},
            "tie: unknown value 'first_win' (expected draw, first_wins or second_wins); "
            "did you mean 'first_wins'?",
        ),
        (smalte, {"tie": ["draw"]}, "unknown value ['draw']"),
        (smalte, {"rows": 13}, "rows: expected a whole number from 2 to 12, not 13"),
        (smalte, {"rows": 10**5000}, "rows: expected a whole number from 2 to 12"),
        (smalte, {"colors": 6.0}, "not 6.0"),
        (smolbatl, {"life": True}, "not True"),
        (smolbatl, {"round_limit": 0}, "from 1 up, or none, not 0"),
        (smolbatl, {"red_dice": 0, "green_dice": 0}, "cannot both be 0"),
        (smolbatl, {"red_faces": "x s"}, "expected six faces"),
        (smolbatl, {"red_faces": None}, "expected six faces"),
        (smolbatl, {"red_faces": "x x x x x x"}, "a face that is not a cross"),
        (smolbatl, {"red_faces": "x x x x x sssssss"}, "up to 6 symbols"),
        (smolbatl, {"special_dice": (HERO, HERO)}, "a tuple of SpecialDie for each player"),
        (smolbatl, {"special_dice": ((HERO,) * 3, ())}, "up to 2 special dice"),
        (
            smolbatl,
            {"special_dice": ((HERO,), (SpecialDie("hero", "s s s s s s"),))},
            "two dice named hero",
        ),
    ],
)
def test_a_wrong_option_names_the_right_values(game, options, cause):
    with pytest.raises(ValidationError, match=re.escape(cause)):
        game.Rules(**options)


def test_wrong_options_are_reported_together_and_a_wrong_keyword_is_a_type_error():
    with pytest.raises(ValidationError) as caught:
        smalte.Rules(tie="", rows=1)
    assert [problem.path for problem in caught.value.problems] == ["tie", "rows"]
    with pytest.raises(TypeError):
        smalte.Rules(life=3)
    with pytest.raises(ValidationError, match="this game's Rules"):
        smalte.new_game(smolbatl.Rules())


@pytest.mark.parametrize("name", ["red", "Hero", "a b", ""])
def test_a_special_die_needs_a_plain_name_of_its_own(name):
    with pytest.raises(ValidationError, match="name"):
        SpecialDie(name, HERO.faces)


def test_typed_options_override_only_the_player_that_they_name():
    base = {"special_dice": ((HERO,), (HERO,)), "life": 3}
    typed = ["P1-special=Wall a a a a a aa", "p1 special=hero s s a ss aa sa", "round_limit=None"]
    wall = SpecialDie("wall", "a a a a a aa")
    assert parse_options(smolbatl, typed, base) == {
        "special_dice": ((wall, HERO), (HERO,)),
        "life": 3,
        "round_limit": None,
    }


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


@pytest.mark.parametrize("game", [smalte, smolbatl])
def test_a_state_is_frozen_and_free_to_copy(game):
    state = game.new_game()
    with pytest.raises(AttributeError):
        state.outcome = None
    assert copy.copy(state) is copy.deepcopy(state) is state


def test_a_game_is_found_by_name_or_by_state():
    assert get_game("Smol Batl") is get_game("smolbatl") is game_of(smolbatl.new_game()) is smolbatl
    with pytest.raises(ValidationError, match="did you mean 'smalte'"):
        get_game("smalt")
    with pytest.raises(ValidationError, match="expected a game's state"):
        game_of(smalte)


def test_the_root_offers_its_listed_names_and_no_others():
    assert all(hasattr(boardrules, name) and name in dir(boardrules) for name in boardrules.__all__)
    assert not hasattr(boardrules, "Recrod")


@pytest.mark.parametrize("game", [smalte, smolbatl])
def test_all_that_play_builds_is_of_its_frozen_class(game):
    for step in random_record(game, 1).steps():
        assert type(step.after) is game.State
        assert type(step.action) in get_args(game.Action)


def test_every_cache_is_bounded():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "src").rglob("*.py"))
    sizes = re.findall(r"(?:@|= )(?:lru_)?cache\b(?:\(maxsize=(\d+|[A-Z_]+)\))?", source)
    assert sizes
    assert all(sizes)


def test_importing_one_game_loads_nothing_else_that_is_large():
    code = "import sys, boardrules.smalte; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True
    ).stdout.split()
    assert "boardrules.smalte" in loaded
    assert not {"boardrules.smolbatl", "boardrules._records", "cattrs", "json"} & set(loaded)


def test_a_string_enum_counts_as_its_value():
    words = Enum("Words", {"TIE": "first_wins", "NAME": "red"}, type=str)
    assert repr(smalte.Rules(tie=words.TIE)) == "smalte.Rules(tie='first_wins')"
    assert str(smolbatl.Place(words.NAME, "sword")) == "place red sword"


@pytest.mark.parametrize("player", [-1, 2, None, "p1"])
def test_what_is_no_player_is_refused(player):
    state = smolbatl.new_game()
    for ask in (state.supply, state.removed, state.spare_tokens, lambda p: state.slots(p, "sword")):
        with pytest.raises(ValidationError, match=r"expected Player\.P1"):
            ask(player)


def test_a_games_name_is_understood_where_its_module_is_asked_for():
    assert parse_options("smalte", "tie=draw") == {"tie": "draw"}
    assert Record.loads("game: smalte", game="smalte").game is smalte
