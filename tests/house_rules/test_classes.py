"""A plain subclass is a set of rules, and a faulty one is named."""

import pickle
import re
from functools import cached_property, lru_cache
from itertools import count, repeat
from random import Random

import attrs
import numpy as np
import pytest

from boardrules import HouseRuleError, Record, Transcript, analysis, bots, smalte, smolbatl
from boardrules.smolbatl import Die
from tests.helpers import play, random_record
from tests.house_rules.examples import Diagonals, SameSmalte, SameSmolBatl, house

LAST_CELL = "12\n2.\nrolled: 1"
TRAINING = "step: train\np1 training: red:ss"
KNOCKOUT = "step: battle\np1 life: 1\np2 life: 1\np1 sword: red:s\np2 sword: red:s"


def test_it_is_a_value_with_the_same_options():
    rules = Diagonals(rows=3)
    assert pickle.loads(pickle.dumps(rules)) == attrs.evolve(Diagonals(), rows=3) == rules
    assert len({rules, Diagonals(rows=3), smalte.Rules(rows=3), house(smalte)(rows=3)}) == 3
    for name in ("rows", "other"):
        with pytest.raises(attrs.exceptions.FrozenInstanceError):
            setattr(rules, name, 4)
    assert eval(repr(state := smalte.new_game(rules))) == state


@pytest.mark.parametrize(("game", "cls"), [(smalte, SameSmalte), (smolbatl, SameSmolBatl)])
@pytest.mark.parametrize("seed", range(5))
def test_repeating_the_standard_answers_changes_nothing_that_is_seen(game, cls, seed):
    state = game.new_game(cls())
    for step in random_record(game, seed).steps():
        if state.to_move:
            assert bots.careful(state, Random(1)) == bots.careful(step.before, Random(1))
        state, events = game.transition(state, step.action)
        assert (events, game.legal_actions(state)) == (step.events, game.legal_actions(step.after))
    assert game.draw_svg(state) == game.draw_svg(step.after)


def test_no_cache_carries_an_answer_between_classes_of_one_name():
    strict, lax = (house(smolbatl, may_trade=lambda _, die, a=a: a) for a in (False, True))
    for cls, actions in ((strict, 3), (lax, 6), (smolbatl.Rules, 6), (strict, 3)):
        assert len(smolbatl.legal_actions(smolbatl.parse_position(TRAINING, cls()))) == actions


@pytest.mark.parametrize(
    ("game", "ruling", "answer", "cause"),
    [
        (smalte, "neighbors", None, "expected cells"),
        (smalte, "neighbors", ["a1"], "expected cells"),
        (smalte, "neighbors", ((n, n) for n in count()), "fewer than 10,000 cells"),
        (smalte, "points_given", -1, "from 0 up"),
        (smalte, "points_given", True, "from 0 up"),
        (smalte, "is_square", None, "True or False"),
        (smalte, "full_grid_winner", "p1", "expected Player.P1"),
        (smalte, "allows", None, "True or False"),
        (smalte, "blocks", None, "expected cells"),
        (smalte, "blocks", [[(0, 0), (0, 1), (1, 0)]], "four different cells"),
        (smalte, "blocks", [[(0, 0), (0, 1), (1, 0), (0, 0)]], "four different cells"),
        (smalte, "blocks", repeat([(0, 0), (0, 1), (1, 0), (1, 1)]), "up to 10,000 blocks"),
        (smalte, "square_winner", "p1", "expected Player.P1"),
        (smalte, "square_points", -1, "from 0 up"),
        (smolbatl, "allows", "no", "True or False"),
        (smolbatl, "damage_taken", -1, "from 0 up"),
        (smolbatl, "next_leader", None, "expected Player.P1"),
        (smolbatl, "round_limit_winner", "p1", "expected Player.P1"),
        (smolbatl, "may_promote", "yes", "True or False"),
        (smolbatl, "may_trade", 2, "True or False"),
        (smolbatl, "promoted", Die("green", "x"), "must keep its name, red"),
        (smolbatl, "promoted", Die("red", "sss"), "a face that the die has"),
        (smolbatl, "promoted", None, "expected a die"),
        (smolbatl, "attack", 1.5, "from 0 up"),
        (smolbatl, "damage", -1, "from 0 up"),
        (smolbatl, "tokens_that_count", None, "from 0 up"),
        (smolbatl, "life_after_battle", 21, "starting life of 20"),
        (smolbatl, "double_knockout_winner", 2, "expected Player.P1"),
    ],
)
def test_nonsense_and_errors_name_the_class_and_the_method(game, ruling, answer, cause):
    def ask_everything(cls):
        if game is smalte:
            play(smalte.parse_position(LAST_CELL, cls(rows=2, columns=2)), "paint b2")
            play(smalte.parse_position("11\n1.\nrolled: 1", cls(rows=2, columns=2)), "paint b2")
        else:
            play(smolbatl.parse_position(TRAINING, cls()), "promote red:ss sword")
            smolbatl.parse_position(KNOCKOUT, cls())
            smolbatl.parse_position("step: battle", cls())
            smolbatl.parse_position("step: battle", cls(round_limit=1))

    with pytest.raises(HouseRuleError, match=rf"House\.{ruling}\(.* gave .*{re.escape(cause)}"):
        ask_everything(house(game, **{ruling: lambda *_: answer}))
    with pytest.raises(HouseRuleError, match=rf"House\.{ruling}\(.* raised ZeroDiv") as caught:
        ask_everything(house(game, **{ruling: lambda *_: 1 / 0}))
    assert isinstance(caught.value.__cause__, ZeroDivisionError)


def test_the_innermost_faulty_ruling_is_named_also_through_a_bot():
    class Broken(SameSmolBatl):
        def damage(self, dice, tokens, defense):
            return dice - defense

    with pytest.raises(HouseRuleError, match=r"^the house rule Broken\.damage\(0, 0, 1\) gave -1"):
        smolbatl.parse_position("step: battle\np1 arrow: red:s", Broken())
    with pytest.raises(HouseRuleError, match=r"Broken\.damage"):
        analysis.compare(smolbatl.Rules(), Broken(), games=5)


def test_answers_are_kept_in_their_normal_form():
    cls = house(smalte, points_given=lambda _, touching: np.int8(2), is_square=lambda *_: np.False_)
    state = play(smalte.parse_position(LAST_CELL, cls(rows=2, columns=2)), "paint b2")
    assert (state.points, type(state.points[0])) == ((2, 0), int)
    assert cls().points_given(touching=1) == SameSmolBatl().damage(3, 0, defense=1) == 2


def test_rulings_may_come_from_mixins_decorators_and_several_parents():
    class Dear:
        @staticmethod
        def points_given(touching):
            return -1

    @attrs.frozen(kw_only=True)
    class Decorated(Diagonals):
        def neighbors(self, cell):
            return super().neighbors(cell)

    class Mixed(Dear, Decorated):
        @lru_cache  # noqa: B019 - as a user might.
        def is_square(self, colors):
            return not super().is_square(colors)

    assert (Mixed().is_square((1, 1, 2, 2)), len(Mixed().neighbors(smalte.Cell(1, 1)))) == (True, 8)
    with pytest.raises(HouseRuleError, match=r"Mixed\.points_given"):
        Mixed().points_given(0)
    assert Dear.points_given(0) == -1


def test_it_cannot_change_the_options_or_have_a_name_that_no_file_can_hold():
    @attrs.frozen(kw_only=True)
    class Wider(smalte.Rules):
        columns: int = 8

    for cls, name in ((Wider, "columns"), (house(smolbatl, life=30), "life")):
        with pytest.raises(HouseRuleError, match=f"declares {name}, but"):
            cls()
    with pytest.raises(HouseRuleError, match="won't do"):
        type("a\nrows: 3", (Diagonals,), {})()


def test_check_sees_the_readings_that_a_house_rule_consults():
    class Dearer(SameSmalte):
        extra = cached_property(lambda self: self.tie == "first_wins")

        def points_given(self, touching):
            return super().points_given(touching) + self.extra

    record = Record(smalte.new_game(Dearer())).play(smalte.Roll(1)).play(smalte.Paint((0, 0)))
    transcript = Transcript.loads(f"{record.dumps()}expect points 0 1", house_rules=[Dearer])
    fit = analysis.check(transcript, "all")
    assert [verdict.required for verdict in fit.verdicts] == [None, None, "first_wins"]


def test_an_init_of_its_own_is_told_what_to_do():
    with pytest.raises(HouseRuleError, match=r"House has an __init__ of its own; remove it.*cap:"):
        house(smalte, __init__=lambda self, cap=3: None)


MadeByType = type("MadeByType", (smalte.Rules,), {"points_given": lambda self, touching: 0})


def test_a_class_made_by_calling_type_pickles():
    assert pickle.loads(pickle.dumps(MadeByType(rows=3))) == MadeByType(rows=3)


def test_an_allows_that_lists_actions_is_told_not_to():
    lists = house(smalte, allows=lambda _, state, action: action in smalte.legal_actions(state))
    with pytest.raises(HouseRuleError, match=r"House\.allows calls itself; it must not list"):
        smalte.apply(smalte.new_game(lists()), smalte.Roll(1))
