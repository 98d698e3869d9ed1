"""A clause follows the house rule that overrides its ruling, and the events credit that rule."""

from random import Random

import numpy
import pytest

from boardrules import HouseRuleError, IllegalActionError, bots, combine, smalte, smolbatl
from boardrules.smolbatl import Die
from tests.helpers import P1, P2, clause, events, legal, play, refusal, told
from tests.house_rules import variants
from tests.house_rules.examples import (
    HEALERS,
    SNIPERS,
    Diagonals,
    HardPromotion,
    SameSmalte,
    ThreeOfAColor,
    house,
)
from tests.spec.examples.scenes import HEROES

BEFORE_BATTLE = "step: reroll\nturn: p2\n"
FIGHT = "reroll arrow training"


def grid(cls, text):
    return smalte.parse_position(text, cls(rows=2, columns=3))


@clause("SM-5")
def test_diagonals():
    state = grid(Diagonals, "1..\n...\nrolled: 1")
    assert told(state, "paint b2")[1] == (
        "SM-5 it touches a1, so p1 receives 1 point, by the house rule Diagonals.neighbors"
    )
    assert told(state, "paint b1")[1] == "SM-5 it touches a1, so p1 receives 1 point"


@clause("SM-5")
def test_points_are_owed_to_the_ruling_that_changed_them():
    class House(SameSmalte):
        def points_given(self, touching):
            return touching

    every_side = events(grid(House, ".1.\n1..\nrolled: 1"), "paint a1")[1]
    one_side = events(grid(House, ".1.\n2..\nrolled: 1"), "paint a1")[1]
    assert (every_side.house_rule, one_side.house_rule) == ("House.points_given", None)


@clause("SM-6")
def test_three_of_a_color():
    state = grid(ThreeOfAColor, "11.\n2..\nrolled: 1")
    assert smalte.winning_cells(state, 1) == (smalte.Cell(1, 1),)
    assert str(bots.careful(state, Random(0))) == "paint b2"
    assert told(state, "paint b2")[2].endswith("by the house rule ThreeOfAColor.is_square")
    assert grid(ThreeOfAColor, "11.\n21.").outcome.reason == "square"


@clause("SM-5", "SM-8")
def test_points_for_no_contact_and_another_winner_are_told():
    cls = house(smalte, points_given=lambda *_: 2, full_grid_winner=lambda *_: P2)
    assert told(grid(cls, "121\n21.\nrolled: 3"), "paint c2")[1:] == [
        "SM-5 p1 receives 2 points, by the house rule House.points_given",
        "SM-8 p2 wins by points, by the house rule House.full_grid_winner",
    ]


@clause("SB-10")
def test_a_promotion_that_needs_a_double():
    position = "step: train\np1 training: red:s red:x green:aa"
    state = smolbatl.parse_position(position, HardPromotion(tokens=0))
    assert legal(state) == ["promote green:aa sword", "promote green:aa arrow", "done"]
    assert refusal(state, "promote red:s sword") == (
        "house_rule: the house rule HardPromotion.may_promote does not let red:s be promoted "
        "(SB-10)"
    )
    assert refusal(state, "promote red:x sword").startswith("cross_promoted: a die that shows")


@clause("SB-11")
def test_a_refusal_keeps_its_code_but_not_a_message_that_has_become_false():
    cls = house(smolbatl, may_trade=lambda _, die: die.is_cross)
    state = smolbatl.parse_position("step: train\np1 training: red:s red:x red:ss", cls())
    message = "the house rule House.may_trade does not let red:{} be traded (SB-11)"
    assert refusal(state, "trade red:s sword") == f"not_a_double: {message.format('s')}"
    assert refusal(state, "trade red:ss sword") == f"house_rule: {message.format('ss')}"
    assert "by the house rule House.may_trade" in told(state, "trade red:x sword")[0]


@clause("SB-8")
def test_a_promoted_face_is_told_as_a_house_rule():
    cls = house(smolbatl, promoted=lambda _, die: Die(die.name, "ss"))
    state = smolbatl.parse_position("step: train\np1 training: red:s", cls())
    assert told(state, "promote red:s sword")[0].endswith("ss, by the house rule House.promoted")


@clause("SB-16")
def test_snipers_show_no_false_arithmetic():
    position = f"{BEFORE_BATTLE}p1 arrow: sniper:aa green:a\np2 sword: green:aa"
    state = smolbatl.parse_position(position, SNIPERS)
    assert "SB-16 p1's arrow field: 2 damage, by the house rule Snipers.attack" in told(
        state, FIGHT
    )
    assert "SB-16 p1's sword field: 0 swords = 0 damage" in told(state, FIGHT)
    assert (smolbatl.battle(state)[1].damage, play(state, FIGHT).life) == (2, (20, 18))
    assert "3\N{MINUS SIGN}2" not in smolbatl.draw_svg(state)


@clause("SB-15")
def test_tokens_that_count_otherwise_are_told_as_a_house_rule():
    cls = house(smolbatl, tokens_that_count=lambda _, dice, tokens: 2 * tokens)
    state = smolbatl.parse_position("p1 sword: +red", cls())
    assert smolbatl.battle(state)[0].house_rule == "House.tokens_that_count"


@pytest.mark.parametrize(("before", "blow", "after"), [(5, "x", 7), (19, "x", 20), (1, "ss", 1)])
@clause("SB-16")
def test_healers_never_pass_the_starting_life(before, blow, after):
    position = f"{BEFORE_BATTLE}p1 life: {before}\np1 training: healer:sa\np2 sword: red:{blow}"
    state = smolbatl.parse_position(position, HEALERS)
    assert play(state, FIGHT).life == (after, 20)
    change = f"SB-16 p1's life goes from {before} to {after}"
    assert f"{change}, by the house rule Healers.life_after_battle" in told(state, FIGHT)


@clause("SB-16")
def test_only_the_events_that_a_house_rule_changed_name_it():
    def ruled(position, rules):
        found = events(smolbatl.parse_position(BEFORE_BATTLE + position, rules), FIGHT)
        return [(type(event), event.house_rule) for event in found if event.house_rule]

    assert ruled("p1 arrow: sniper:aa\np2 sword: green:aa", SNIPERS) == [
        (smolbatl.Attacked, "Snipers.attack")
    ]
    armor = house(smolbatl, life_after_battle=lambda _, life, damage, dice: life - min(damage, 1))
    assert ruled("p1 sword: red:s", armor()) == []
    assert ruled("p1 sword: red:ss", armor()) == [(smolbatl.LifeLost, "House.life_after_battle")]


@clause("SB-10")
def test_a_promotion_that_only_a_house_rule_allows_is_told_so():
    cls = house(smolbatl, may_promote=lambda _, die: die.is_cross and not die.is_special)
    position = "step: train\np1 training: red:x hero:s"
    state = smolbatl.parse_position(position, cls(**HEROES))
    assert told(state, "promote red:x sword")[0].endswith("by the house rule House.may_promote")
    assert refusal(state, "promote hero:s sword") == (
        "special_promoted: the house rule House.may_promote does not let hero:s be promoted (SB-10)"
    )


@clause("SB-10")
def test_a_refusal_does_not_bar_all_special_dice_if_a_house_rule_promotes_some():
    cls = house(smolbatl, may_promote=lambda _, die: not die.is_cross and die.face != "s")
    state = smolbatl.parse_position("step: train\np1 training: red:ss hero:s", cls(**HEROES))
    assert refusal(state, "promote hero:s sword") == (
        "special_promoted: the house rule House.may_promote does not let hero:s be promoted (SB-10)"
    )


@clause("SB-16", "SB-22")
def test_damage_and_a_double_knockout_by_house_rule_are_told_so():
    cls = house(smolbatl, damage=lambda *_: 10, double_knockout_winner=lambda *_: P2)
    lines = told(smolbatl.parse_position(BEFORE_BATTLE, cls()), FIGHT)
    assert lines[2] == "SB-16 p1's sword field: 10 damage, by the house rule House.damage"
    assert lines[-1].endswith("double knockout, by the house rule House.double_knockout_winner")


@clause("SM-4")
def test_a_forbidden_paint_is_neither_listed_nor_accepted_nor_winning():
    state = grid(variants.FirstTwo, ".11\n.1.\nrolled: 1")
    assert legal(state) == ["paint a1", "paint a2"]
    assert refusal(state, "paint c2") == (
        "house_rule: the house rule FirstTwo.allows does not allow 'paint c2' (SM-4)"
    )
    assert refusal(state, "paint b1").startswith("cell_painted")
    assert smalte.winning_cells(state, 1) == ()
    assert smalte.winning_cells(grid(variants.FirstTwo, ".11\n21."), 1) == ((1, 2),)


@clause("SM-4")
def test_a_player_cannot_be_left_without_a_paint():
    cls = house(smalte, allows=lambda *_: False)
    with pytest.raises(HouseRuleError, match=r"House\.allows forbids every paint"):
        play(smalte.new_game(cls()), "roll 1")
    assert smalte.winning_cells(grid(cls, "111\n11."), 1) == ((1, 2),)  # Nobody is asked now.


@clause("SM-6")
def test_other_blocks_make_the_squares():
    state = smalte.parse_position("123.\n11..\nrolled: 4", variants.Lines(rows=2, columns=4))
    assert told(state, "paint d1")[1:] == [
        "SM-6 p2 completes the square a1 b1 c1 d1, by the house rule Lines.blocks",
        "SM-6 p2 wins by square",
    ]
    assert grid(variants.Lines, "11.\n11.").outcome is None


@clause("SM-6")
def test_a_standard_block_in_another_order_is_not_credited():
    cls = house(smalte, blocks=lambda _: [[(1, 1), (1, 0), (0, 1), (0, 0)]])
    square = events(grid(cls, "12.\n3..\nrolled: 4"), "paint b2")[1]
    assert (square.cells[0], square.house_rule) == ((1, 1), None)


@clause("SM-6")
def test_a_square_may_lose():
    state = grid(variants.Misere, "12.\n3..\nrolled: 4")
    assert told(state, "paint b2")[1:] == [
        "SM-6 p2 completes the square a1 b1 a2 b2",
        "SM-6 p1 wins by square, by the house rule Misere.square_winner",
    ]
    assert smalte.winning_cells(state, 4) == ()
    assert play(state, "concede p1").outcome.house_rule is None


@clause("SM-6")
def test_a_square_ends_the_game_for_both_painters_or_neither():
    with pytest.raises(HouseRuleError, match=r"House\.square_winner must end the game for both"):
        house(smalte, square_winner=lambda _, painter: P1 if painter is P1 else None)()


@clause("SM-5", "SM-6")
def test_squares_may_score_while_play_goes_on():
    position = "111.\n1.1.\npoints: 0 0\nrolled: 1"
    state = smalte.parse_position(position, combine(variants.Scoring, Diagonals)(rows=2, columns=4))
    assert told(state, "paint b2")[1:] == [
        "SM-5 it touches a1, b1, c1, a2 and c2, so p1 receives 1 point, by the house rule "
        "Diagonals.neighbors",
        "SM-6 p2 completes the square a1 b1 a2 b2",
        "SM-6 p2 completes the square b1 c1 b2 c2",
        "SM-6 p2 receives 6 points, by the house rule Scoring.square_points",
    ]
    after = play(state, "paint b2")
    assert (after.points, after.outcome) == ((1, 6), None)
    assert play(after, "roll 2", "paint d1").points == (1, 6)  # A square scores once.


@clause("SM-6")
def test_a_squares_points_add_to_those_that_the_painter_has():
    rules = variants.Scoring(rows=2, columns=4)
    state = smalte.parse_position("12.1\n3...\npoints: 2 0\nrolled: 4", rules)
    earned = events(state, "paint b2")[-1]
    assert (earned.player, earned.points, earned.neighbors) == (P1, 3, ())
    assert play(state, "paint b2").points == (5, 0)


@clause("SM-4")
def test_of_two_house_rules_the_one_that_forbids_a_paint_is_named():
    class NoOnes(smalte.Rules):
        def allows(self, state, action):
            return super().allows(state, action) and (state.rolled, action.cell) != (1, (0, 0))

    state = grid(combine(variants.FirstTwo, NoOnes), "...\n...\nrolled: 1")
    assert "NoOnes.allows" in refusal(state, "paint a1")
    assert "FirstTwo.allows" in refusal(state, "paint c2")


@clause("SB-20")
def test_a_forbidden_decision_names_the_part_that_forbids_it():
    rules = combine(variants.NoTrades, variants.NoArrows)()
    state = smolbatl.parse_position("step: train\np1 training: red:ss", rules)
    assert legal(state) == ["promote red:ss sword", "done"]
    for action, part in ("trade red:ss sword", "NoTrades"), ("promote red:ss arrow", "NoArrows"):
        assert refusal(state, action).startswith(f"house_rule: the house rule {part}.allows does")
        with pytest.raises(IllegalActionError, match=part):
            smolbatl.transition(state, smolbatl.parse_action(action))
    assert play(state, "concede p1").outcome.winner is P2


@clause("SB-20")
def test_a_step_in_which_all_is_forbidden_is_skipped():
    state = smolbatl.parse_position("step: assign", variants.NoArrows())
    skipped = events(state, "assign arrow")[1]
    assert (skipped.step, skipped.house_rule) == ("respond", "NoArrows.allows")
    assert play(state, "assign arrow").step == "reroll"


@clause("SB-20")
def test_of_two_house_rules_the_one_that_skips_a_step_is_named():
    class OnlyTheLeaderPlaces(smolbatl.Rules):
        def allows(self, state, action):
            is_barred = isinstance(action, smolbatl.Place) and state.to_move is not state.leader
            return super().allows(state, action) and not is_barred

    rules = combine(variants.NoTrades, OnlyTheLeaderPlaces)(red_dice=1, green_dice=0)
    skipped = events(smolbatl.parse_position("step: assign", rules), "assign arrow")[1]
    assert (skipped.step, skipped.house_rule) == ("respond", "OnlyTheLeaderPlaces.allows")


@clause("SB-9", "SB-20")
def test_a_reroll_cannot_be_forbidden_altogether():
    with pytest.raises(HouseRuleError, match=r"House\.allows forbids every reroll"):
        smolbatl.parse_position("", house(smolbatl, allows=lambda *_: False)())


@pytest.mark.parametrize(("total", "shares"), [(0, [0, 0]), (2, [1, 1]), (3, [2, 1]), (5, [4, 1])])
@clause("SB-14", "SB-16")
def test_the_attacks_add_up_to_a_ruling_on_the_whole_battle(total, shares):
    cls = house(smolbatl, damage_taken=lambda _, player, boards, leader: total * (player is P2))
    position = f"{BEFORE_BATTLE}p1 sword: red:ss\np1 arrow: green:a"
    state = smolbatl.parse_position(position, cls())
    assert play(state, FIGHT).life == (20, 20 - total)
    assert [(attack.damage, attack.house_rule) for attack in smolbatl.battle(state)[:2]] == [
        (share, None if share == usual else "House.damage_taken")
        for share, usual in zip(shares, (2, 1), strict=True)
    ]


@clause("SB-14", "SB-16")
def test_a_ruling_on_the_whole_battle_sees_both_boards_and_the_leader():
    def damage_taken(_, player, boards, leader):
        return len(boards) * (player is leader)

    position = f"{BEFORE_BATTLE}p2 sword: red:s"
    state = smolbatl.parse_position(position, house(smolbatl, damage_taken=damage_taken)())
    assert [attack.damage for attack in smolbatl.battle(state)] == [0, 0, 2, 0]
    assert play(state, FIGHT).life == (18, 20)


@pytest.mark.parametrize(
    ("life", "line"),
    [(5, "p1 leads, by the house rule WeakerLeads.next_leader"), (20, "p2 leads")],
)
@clause("SB-17")
def test_a_leader_may_lead_again(life, line):
    state = smolbatl.parse_position(f"{BEFORE_BATTLE}p1 life: {life}", variants.WeakerLeads())
    assert told(state, FIGHT)[-1] == f"SB-17 round 2 begins, and {line}"
    assert str(play(state, FIGHT).to_move) == line[:2]


@pytest.mark.parametrize(
    ("life", "end"), [(5, (P2, False, "MostLife.round_limit_winner")), (20, (None, True, None))]
)
@clause("SB-25")
def test_the_round_limit_may_have_a_winner(life, end):
    rules = variants.MostLife(round_limit=1)
    over = play(smolbatl.parse_position(f"{BEFORE_BATTLE}p1 life: {life}", rules), FIGHT)
    assert (over.outcome.winner, over.outcome.is_cut_short, over.outcome.house_rule) == end
    assert smolbatl.parse_position(smolbatl.format_position(over), rules).outcome == over.outcome


@clause("SB-24")
def test_it_is_no_stalemate_while_the_next_leader_could_still_do_damage():
    class OnlyTheLeaderHits(smolbatl.Rules):
        def damage_taken(self, player, boards, leader):
            return 0 if player == leader else super().damage_taken(player, boards, leader)

    rules = OnlyTheLeaderHits(red_dice=1, green_dice=0)
    no_dice = "step: battle\np1 removed: red\np2 removed: red\n"
    assert smolbatl.parse_position(no_dice, rules).outcome.reason == "stalemate"
    assert smolbatl.parse_position(f"{no_dice}p2 sword: +red", rules).outcome is None


@clause("SB-20")
def test_a_house_rule_cannot_forbid_done():
    class OnlyRerollsAndTrades(smolbatl.Rules):
        def allows(self, state, action):
            return isinstance(action, smolbatl.Reroll | smolbatl.Trade)

    state = smolbatl.parse_position("step: train\np1 training: red:ss", OnlyRerollsAndTrades())
    assert {text.split()[0] for text in legal(state)} == {"trade", "done"}


@clause("SB-22")
def test_a_house_rule_that_agrees_on_the_leader_gets_no_credit():
    class LeaderWins(smolbatl.Rules):
        def double_knockout_winner(self, life, leader):
            return leader

    text = "step: over\nleader: p2\np1 life: 0\np2 life: 0"
    outcomes = (
        smolbatl.parse_position(text, LeaderWins(double_knockout=reading)).outcome
        for reading in ("follower_wins", "leader_wins")
    )
    assert [(o.winner, bool(o.house_rule)) for o in outcomes] == [(P2, True), (P2, False)]


def answered(game, ruling, answer, *arguments):
    """Return a house rule's answer as the engine takes it, or why the engine refuses it."""
    small = {"rows": 2, "columns": 2} if game is smalte else {}
    try:
        return getattr(house(game, **{ruling: lambda *_: answer})(**small), ruling)(*arguments)
    except HouseRuleError as error:
        return str(error.__cause__)


@pytest.mark.parametrize(
    ("answer", "taken"),
    [
        (Die("red", "x"), Die("red", "x")),
        (Die("red", "ss"), Die("red", "ss")),
        (Die("red", "sa"), Die("red", "sa")),
        (Die("red", "sss"), "expected a cross, or a face that the die has"),
        (Die("green", "x"), "a promoted die must keep its name, red"),
    ],
)
@clause("SB-8")
def test_a_promoted_die_is_the_same_die(answer, taken):
    assert answered(smolbatl, "promoted", answer, Die("red", "sa")) == taken


@clause("SB-16")
def test_life_after_a_battle_is_whole_and_never_above_the_start():
    refused = "expected a whole number up to the starting life of 20"
    answers = (20, numpy.int8(-3), 21, 1.5)
    taken = [answered(smolbatl, "life_after_battle", life, 5, 0, ()) for life in answers]
    assert taken == [20, -3, refused, refused]


@clause("SM-5")
def test_neighbors_are_cells_up_to_a_limit():
    def taken(answer):
        return answered(smalte, "neighbors", answer, smalte.Cell(0, 0))

    assert taken([(0, 1)] * 9_999) == (smalte.Cell(0, 1),) * 9_999
    assert taken([(0, 1)] * 10_001) == "expected fewer than 10,000 cells"
    assert taken(None) == taken([(0, 0.5)]) == "expected cells, such as (Cell(0, 1), Cell(1, 0))"


@clause("SM-6")
def test_blocks_are_four_different_cells_up_to_a_limit():
    block = (0, 0), (0, 1), (1, 0), (1, 1)
    assert answered(smalte, "blocks", [block] * 10_000) == (block,) * 10_000
    assert answered(smalte, "blocks", [block] * 10_001) == "expected up to 10,000 blocks"
    for wrong in block[:3], (*block[:3], block[0]), (*block, block[0]):
        assert answered(smalte, "blocks", [wrong]) == "expected blocks of four different cells"
