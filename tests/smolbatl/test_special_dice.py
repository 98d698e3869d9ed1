"""Special dice as options."""

import pytest

from boardrules import ValidationError, parse_options, smolbatl
from boardrules.smolbatl import SpecialDie
from tests.spec.examples.scenes import HERO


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
