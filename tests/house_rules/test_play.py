"""The bots and the encoding follow house rules."""

from random import Random

from boardrules import bots, smolbatl
from boardrules.adapters import Encoding
from tests.house_rules.examples import (
    HEALERS,
    SNIPERS,
    HardPromotion,
    house,
)


def test_careful_uses_the_abilities():
    def choices(position, rules):
        state = smolbatl.parse_position(position, rules)
        return {str(bots.careful(state, Random(seed))) for seed in range(20)}

    blocked = "step: respond\nassigned: arrow\np1 sword: +green +green +green"
    assert choices(blocked, SNIPERS) == {"place sniper arrow"}
    hurt = "step: reroll\np1 life: 5\np1 training: healer:{}"
    assert choices(hurt.format("sa"), HEALERS) == {"reroll sword arrow"}
    assert "reroll sword arrow" not in choices(hurt.format("x"), HEALERS)


def test_new_decisions_are_numbered_after_the_standard_ones():
    lax = house(smolbatl, may_promote=lambda *_: True)()
    standard, decisions = Encoding(smolbatl.Rules()).decisions, Encoding(lax).decisions
    assert decisions[: len(standard)] == standard == Encoding(HardPromotion()).decisions
    assert "promote red:x sword" in map(str, decisions[len(standard) :])
