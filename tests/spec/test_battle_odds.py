"""``battle_odds`` against playing every roll through ``apply``."""

from collections import Counter
from fractions import Fraction
from itertools import count
from random import Random

import pytest

from boardrules import Player, ValidationError, smolbatl
from boardrules.smolbatl import Done, Field, Reroll, Rules, SpecialDie, Step, _odds, battle_odds
from docs.examples.gallery import PooledDefense

pytestmark = pytest.mark.clause("SB-14", "SB-16")

BOTH = SpecialDie("both", "x s a sa ss aa")


class DoublesPierce(Rules):
    def attack(self, field, attacking, defending):
        doubles = sum(die.is_double for die in attacking.dice)
        return super().attack(field, attacking, defending) + doubles


class TrainingShields(Rules):
    def damage_taken(self, player, boards, leader):
        shields = boards[player][Field.TRAINING].swords + (player is leader)
        return max(0, super().damage_taken(player, boards, leader) - shields)


class CrossesHurt(Rules):
    def life_after_battle(self, life, damage, dice):
        return life - damage - sum(die.is_cross for field in dice for die in field)


def through_apply(state, picks, round):
    if state.outcome or state.round > round:
        return {state.life: 1}
    decision = Reroll(picks[state.to_move]) if state.step is Step.REROLL else Done()
    found = Counter()
    for action, chance in list(smolbatl.chance_outcomes(state)) or [(decision, 1)]:
        for life, share in through_apply(smolbatl.apply(state, action), picks, round).items():
            found[life] += chance * share
    return found


def at_a_reroll(rules, rng, round):
    state = smolbatl.new_game(rules)
    while not (state.round == round and state.step is Step.REROLL):
        if state.is_chance:
            state = smolbatl.apply(state, smolbatl.sample_chance(state, rng))
        else:
            state = smolbatl.apply(state, rng.choice(smolbatl.legal_actions(state)))
    return state


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(
    "rules",
    [
        Rules(),
        Rules(attack_tokens="unblockable", red_faces="x s a sa ss ss"),
        Rules(red_dice=1, green_dice=1, special_dice=((BOTH,), (BOTH,))),
        DoublesPierce(),
        TrainingShields(),
        CrossesHurt(),
    ],
    ids=["standard", "faces", "special", "attack", "damage_taken", "life_after_battle"],
)
def test_the_odds_are_those_of_playing_every_roll(rules, seed):
    rng = Random(seed)
    state = at_a_reroll(rules, rng, 3)
    picks = [tuple(rng.sample(list(Field), 2)) for _ in Player]
    odds = battle_odds(state, *picks)
    assert odds == through_apply(state, picks, state.round)
    assert list(odds) == sorted(odds)


def test_the_tokens_of_a_rolled_field_count():
    state = smolbatl.parse_position("p1 sword: red:x +red +red")
    odds = {(20, 16): Fraction(1, 6), (20, 17): Fraction(1, 2), (20, 18): Fraction(1, 3)}
    assert battle_odds(state, p1=["sword"]) == odds


def test_with_no_roll_the_battle_is_certain():
    state = smolbatl.parse_position("p1 sword: red:ss +red\np2 life: 2\np2 arrow: green:a")
    assert battle_odds(state) == {(19, -1): 1}


@pytest.mark.parametrize("fields", ["sword", Field.SWORD, ["sword"], {Field.SWORD}])
def test_a_field_is_given_by_name_or_alone(fields):
    state = smolbatl.parse_position("p2 sword: red:x")
    odds = battle_odds(state, p2=fields)
    assert odds == battle_odds(state, p2=iter([Field.SWORD]))
    assert odds == {(18, 20): Fraction(1, 6), (19, 20): Fraction(1, 2), (20, 20): Fraction(1, 3)}


@pytest.mark.parametrize(
    ("fields", "cause"),
    [(["swrod"], "did you mean 'sword'"), (["arrow"] * 2, "given twice"), (3, "unknown field")],
)
def test_wrong_fields_are_refused(fields, cause):
    with pytest.raises(ValidationError, match=cause):
        battle_odds(smolbatl.new_game(), fields)


def test_the_fullest_boards_are_worked_out_unless_a_house_rule_needs_every_result():
    dice = "red:s red:s red:s green:a green:a green:a"
    text = "\n".join(f"{p} {field}: {dice}" for p in Player for field in ("sword", "arrow"))
    full = {"red_dice": 6, "green_dice": 6}
    state = smolbatl.parse_position(f"second_phase: yes\n{text}", Rules(**full))
    assert sum(battle_odds(state, Field, Field).values()) == 1
    with pytest.raises(ValidationError, match="100,000,000 results to try, and the limit is 2,0"):
        battle_odds(smolbatl.with_rules(state, CrossesHurt(**full)), Field, Field)


class BigHitsPierce(Rules):
    """It looks at the dice only in a few of the results."""

    def damage_taken(self, player, boards, leader):
        damage = super().damage_taken(player, boards, leader)
        dice = boards[player.opponent][Field.SWORD].dice if damage > 15 else ()
        return damage + sum(die.is_double for die in dice)


def rolling(cls, sword, arrow):
    """p1's sword field and arrow field, and those that face them, with so many dice of a color."""
    faces = "x s a ss aa sa"
    rules = cls(slots=12, red_dice=8, green_dice=8, red_faces=faces, green_faces=faces)
    counts = {"p1 sword": sword, "p2 arrow": sword, "p1 arrow": arrow, "p2 sword": arrow}
    lines = (f"{field}: {'red:x green:x ' * n}" for field, n in counts.items() if n)
    return smolbatl.parse_position("\n".join(["second_phase: yes", *lines]), rules)


@pytest.mark.parametrize(
    ("cls", "sword", "arrow"),
    [
        (CrossesHurt, 5, 0),
        (DoublesPierce, 5, 0),
        (DoublesPierce, 2, 5),  # The first pair of fields is within the limit.
        (BigHitsPierce, 4, 4),
    ],
)
def test_too_many_results_are_refused_before_they_are_listed_or_tried(
    monkeypatch, cls, sword, arrow
):
    def counted(function):
        def call(*arguments):
            assert next(work) < 20_000
            return function(*arguments)

        return call

    state, work = rolling(cls, sword, arrow), count()
    monkeypatch.setattr(_odds, "every_die", counted(_odds.every_die))
    monkeypatch.setattr(Rules, "damage", counted(Rules.damage))
    with pytest.raises(ValidationError, match="results to try, and the limit is 2,000,000"):
        battle_odds(state, Field, Field)


@pytest.mark.parametrize(("cls", "results"), [(Rules, 15 * 15), (DoublesPierce, 36 * 36)])
def test_a_battle_at_the_limit_is_answered(cls, results):
    state, rolled = rolling(cls, 1, 0), (Field, Field)
    assert _odds.odds_within(state, rolled, results) == battle_odds(state, *rolled)
    with pytest.raises(ValidationError, match=f"give {results:,} results"):
        _odds.odds_within(state, rolled, results - 1)


def test_fields_that_are_picked_are_rolled():
    state = smolbatl.parse_position("step: reroll\np1 sword: red:x red:x\np2 life: 2")
    picked = smolbatl.apply(state, smolbatl.parse_action("reroll sword arrow"))
    odds = smolbatl.battle_odds(picked)
    assert odds == smolbatl.battle_odds(state, ["sword"]) == smolbatl.battle_odds(picked, ["sword"])
    assert sum(chance for life, chance in odds.items() if life[1] <= 0) == Fraction(5, 9)


def test_a_house_rule_is_asked_once_for_all_results_that_look_alike_to_it():
    class Counted(PooledDefense):
        def damage_taken(self, *arguments):
            asked.append(arguments)
            return super().damage_taken(*arguments)

    asked, front = [], ("sword", "arrow")
    lines = (f"{p} {f}: red:x red:x green:x green:x" for p in ("p1", "p2") for f in front)
    odds = smolbatl.battle_odds(smolbatl.parse_position("\n".join(lines), Counted()), front, front)
    assert (sum(odds.values()), len(asked) < 2000) == (1, True)
    assert odds[20, 19] == odds[19, 20]


def test_a_house_rule_may_compare_and_hash_the_pieces():
    lone = smolbatl.Pieces((smolbatl.Die("red", "s"),))

    class Lone(smolbatl.Rules):
        def attack(self, field, attacking, defending):
            is_lone = isinstance(attacking, smolbatl.Pieces) and lone == attacking
            return is_lone + (attacking == lone) + (attacking in {lone})

    odds = smolbatl.battle_odds(smolbatl.parse_position("p1 sword: red:x", Lone()), ["sword"])
    assert odds == {(20, 17): Fraction(1, 2), (20, 20): Fraction(1, 2)}
