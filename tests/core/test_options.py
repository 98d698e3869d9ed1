"""The options of ``Rules``: how they are declared, checked and shown."""

import re
from enum import Enum
from typing import get_args

import attrs
import pytest

from boardrules import ValidationError, smalte, smolbatl
from boardrules.smolbatl import SpecialDie
from tests.spec.examples.scenes import HERO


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


def test_a_string_enum_counts_as_its_value():
    words = Enum("Words", {"TIE": "first_wins", "NAME": "red"}, type=str)
    assert repr(smalte.Rules(tie=words.TIE)) == "smalte.Rules(tie='first_wins')"
    assert str(smolbatl.Place(words.NAME, "sword")) == "place red sword"


def test_rules_from_a_script_have_a_repr():
    mine = type("Mine", (smalte.Rules,), {"__module__": "__main__"})
    assert repr(mine(rows=3)) == "Mine(rows=3)"
