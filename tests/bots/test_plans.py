"""Simple plans: which ones are worth a trial, and following them."""

from random import Random

import pytest

from boardrules import bots, smolbatl
from boardrules.bots._plans import Goal, Planner, plans_for
from boardrules.smolbatl import Field, SpecialDie
from tests.benchmarks.abilities import TWINS
from tests.helpers import P1, P2


class Banner(smolbatl.Rules):
    """A flag in training deals 3 damage while a green token lies in its owner's sword field."""

    def damage_taken(self, player, boards, leader):
        board = boards[player.opponent]
        has_flag = any(die.name == "flag" for die in board[Field.TRAINING].dice)
        extra = 3 * (has_flag and board[Field.SWORD].green_tokens > 0)
        return super().damage_taken(player, boards, leader) + extra


BANNER = Banner(special_dice=((SpecialDie("flag", "x x x s s s"),), ()))
GOALS = Goal("flag", Field.TRAINING), Goal("green", Field.SWORD, is_token=True)


def test_a_pair_that_a_house_rule_rewards_is_a_plan():
    assert plans_for(BANNER, P1)[3:] == [GOALS]
    assert (plans_for(BANNER, P2), len(plans_for(TWINS, P1))) == ([], 3)
    said = "careful, placing flag in training and a green token in sword first"
    assert str(Planner(bots.careful, GOALS)) == said


@pytest.mark.parametrize(
    ("position", "wanted"),
    [
        ("", "place flag training"),
        ("p1 training: flag:x", "place green training"),
        ("step: train\np1 training: green:aa", "trade green:aa sword"),
        ("step: train\np1 training: green:a", "done"),
    ],
)
def test_a_planner_takes_the_next_step(position, wanted):
    state = smolbatl.parse_position(position, BANNER)
    assert str(Planner(bots.expert, GOALS)(state, Random(0))) == wanted


@pytest.mark.parametrize(
    ("position", "spoiling"),
    [
        ("leader: p2\nstep: respond\nassigned: sword", "place flag"),
        ("second_phase: yes\np1 training: flag:x\np1 sword: +green", "move flag"),
        ("step: reroll\np1 training: green:x\np1 sword: red:x\np1 arrow: green:x", "sword arrow"),
    ],
)
def test_a_planner_does_not_spoil_its_plan(position, spoiling):
    state = smolbatl.parse_position(position, BANNER)

    def spoiler(state, rng):
        return next(action for action in smolbatl.legal_actions(state) if spoiling in str(action))

    assert spoiling not in str(Planner(spoiler, GOALS)(state, Random(0)))
