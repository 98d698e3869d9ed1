"""Stacked house rules: the class that joins them, and files that name several."""

import pickle
import subprocess
import sys

import attrs
import pytest

from boardrules import HouseRuleError, Record, ValidationError, combine, from_json, smalte, to_json
from tests.helpers import ROOT, play
from tests.house_rules.with_options import PLAY, Capped, Free, Misere, Toll

BOTH = combine(Toll, Misere)
RECORD = Record.loads(
    f"game: smalte\nhouse_rules: Misere+Toll\ntoll: 3\n{PLAY}", house_rules=[BOTH]
)


def forbidding(name, cell):
    return type(name, (smalte.Rules,), {"allows": lambda _, __, action: cell not in str(action)})


def test_every_part_rules():
    state = play(RECORD.state, "roll 1", "paint a2", "roll 1", "paint b2")
    assert RECORD.state.points == (0, 3)
    assert (str(state.outcome.winner), state.outcome.house_rule) == ("p2", "Misere.square_winner")
    assert repr(state.rules) == "combine(Misere, Toll)(toll=3)"


def test_the_same_parts_give_the_same_class():
    assert BOTH is combine(Misere, Toll) is combine(BOTH, Toll, smalte.Rules)
    assert combine(Toll) is combine(Toll, Toll, smalte.Rules) is Toll


def test_options_of_several_parts_are_joined():
    @attrs.frozen(kw_only=True)
    class Prize(smalte.Rules):
        prize: int = 1

    rules = combine(Prize, Toll)(prize=4, toll=5)
    assert (rules.prize, rules.toll) == (4, 5)


def test_what_two_parts_inherit_from_one_class_is_no_clash():
    first, second = (type(name, (Toll,), {}) for name in "AB")
    assert combine(first, second)(toll=4).points_given(1) == 4


def test_all_parts_must_allow_and_the_one_that_forbids_is_named():
    cls = combine(forbidding("NoA", "a1"), forbidding("NoB", "b1"), Misere)
    state = play(smalte.new_game(cls(rows=2, columns=2)), "roll 1")
    assert {*map(str, smalte.legal_actions(state))} == {"paint a2", "paint b2"}
    for cell, name in (("a1", "NoA"), ("b1", "NoB")):
        refusal = smalte.why_illegal(state, smalte.parse_action(f"paint {cell}"))
        assert f"{name}.allows" in refusal.message


def test_a_clash_names_both_rules_and_a_subclass_settles_it():
    with pytest.raises(HouseRuleError, match="Free and Toll both override points_given; write a"):
        combine(Toll, Free)

    class Settled(Toll, Free):
        pass

    assert combine(Settled, Free, Misere)().points_given(1) == 2


def test_one_option_or_one_name_twice_is_a_clash():
    @attrs.frozen(kw_only=True)
    class Other(smalte.Rules):
        toll: int = 1

    with pytest.raises(HouseRuleError, match="Other and Toll both declare toll"):
        combine(Toll, Other)
    with pytest.raises(HouseRuleError, match="two house rules are named Misere"):
        combine(Misere, forbidding("Misere", "a1"))


@pytest.mark.parametrize("classes", [(), (Toll, Capped), (Toll, Free()), (int,), ([Toll],)])
def test_only_classes_of_one_game_combine(classes):
    with pytest.raises(ValidationError, match=r"^combine takes"):
        combine(*classes)


@pytest.mark.parametrize("offered", [[Toll, Misere], [Misere, Free, Toll], [BOTH], [BOTH, Toll]])
def test_the_parts_or_the_whole_load_a_saved_game(offered):
    assert "\nhouse_rules: Misere+Toll\n" in RECORD.dumps()
    assert Record.loads(RECORD.dumps(), house_rules=offered) == RECORD
    assert from_json(to_json(RECORD), house_rules=offered) == RECORD


@pytest.mark.parametrize("typed", ["Toll+Misere", "Misere + Toll", "Toll, Misere  # both"])
def test_the_names_may_be_typed_in_any_order(typed):
    assert Record.loads(RECORD.dumps().replace("Misere+Toll", typed), house_rules=[BOTH]) == RECORD


def test_a_missing_part_is_named_and_its_options_are_not_blamed():
    for load, text in ((Record.loads, RECORD.dumps()), (from_json, to_json(RECORD))):
        with pytest.raises(ValidationError, match=r"rules 'Toll' of .*only Misere") as caught:
            load(text, house_rules=[Misere])
        assert len(caught.value.problems) == 1


def test_a_file_that_names_a_clash_is_refused_at_its_line():
    with pytest.raises(ValidationError, match="Free and Toll both override") as caught:
        Record.loads("game: smalte\nhouse_rules: Toll+Free", house_rules=[Toll, Free])
    assert caught.value.problems[0].line == 2


def test_it_pickles_into_a_process_that_never_combined_them():
    assert pickle.loads(pickle.dumps(RECORD)) == RECORD
    program = "import pickle, sys; print(pickle.load(sys.stdin.buffer).dumps(), end='')"
    command, data = [sys.executable, "-c", program], pickle.dumps(RECORD)
    run = subprocess.run(command, input=data, capture_output=True, cwd=ROOT, check=True)
    assert run.stdout.decode().splitlines() == RECORD.dumps().splitlines()
