"""The laws, the bots, the analysis, the masks and the drawings follow the rules in force."""

from random import Random
from xml.etree import ElementTree

import attrs
import pytest

from boardrules import HouseRuleError, Record, analysis, bots, combine, smalte, smolbatl, testing
from boardrules.adapters import Encoding
from boardrules.bots._evaluation import inputs_of
from boardrules.smolbatl import Field
from tests.bots.test_bots import expected_damage
from tests.helpers import P1, P2
from tests.house_rules import variants
from tests.house_rules.examples import house

SMALL = {"rows": 4, "columns": 4, "colors": 4}
RULES = [
    variants.Misere(**SMALL),
    combine(variants.Scoring, variants.Lines, variants.FirstTwo)(**SMALL),
    combine(variants.NoTrades, variants.NoArrows)(round_limit=4, assignment="same_field"),
    combine(variants.LeaderHits, variants.WeakerLeads, variants.MostLife)(round_limit=4),
]


def game_of(rules):
    return smalte if isinstance(rules, smalte.Rules) else smolbatl


def choices(bot, position, rules):
    state = game_of(rules).parse_position(position, rules)
    return {str(bot(state, Random(seed))) for seed in range(20)}


@pytest.mark.parametrize("rules", RULES, ids=repr)
def test_the_laws_hold(rules):
    testing.check_laws(rules, examples=4)


def test_a_misspelled_ruling_is_found_beside_an_option_and_in_a_part():
    @attrs.frozen(kw_only=True)
    class Typo(smalte.Rules):
        cost: int = 2

        def point_given(self, touching):
            return self.cost

    for cls in Typo, combine(Typo, variants.Misere):
        with pytest.raises(HouseRuleError, match=r"Typo overrides no ruling.*points_given"):
            testing.check_laws(cls(rows=2, columns=2), examples=1)


@pytest.mark.parametrize("rules", RULES, ids=repr)
def test_bots_masks_and_reviews_keep_to_the_legal_actions(rules):
    game, rng, encoding = game_of(rules), Random(0), Encoding(rules)
    players = bots.random, bots.careful, bots.expert, bots.train(rules, games=2)
    record = Record(game.new_game(rules))
    while not (state := record.state).outcome:
        legal = set(game.legal_actions(state))
        assert set(map(encoding.action, encoding.legal_numbers(state))) == legal
        assert all(0 <= number <= 1 for number in encoding.observe(state, P1))
        if state.is_chance:
            record = record.play(game.sample_chance(state, rng))
        else:
            picks = [bot(state, rng) for bot in players]
            ranked = {choice.action for choice in analysis.evaluate(state, budget=50).choices}
            assert set(picks) <= legal == ranked
            record = record.play(picks[1])
    assert analysis.review(record, budget=50)


def test_careful_avoids_a_losing_square_while_it_can():
    rules = variants.Misere(rows=2, columns=3)
    assert choices(bots.careful, "12.\n3.1\nrolled: 4", rules) == {"paint c1"}
    assert choices(bots.careful, ".1.\n111\nrolled: 1", rules) == {"paint a1"}


def test_careful_takes_a_squares_points_and_offers_none():
    rules = variants.Scoring(rows=2, columns=4)
    assert choices(bots.careful, "11..\n1...\nrolled: 1", rules) == {"paint b2"}
    assert not choices(bots.careful, "1...\n2...\nrolled: 3", rules) & {"paint b1", "paint b2"}
    rules = attrs.evolve(rules, full_board="fewer_received")
    assert "paint b2" not in choices(bots.careful, "12..\n3...\nrolled: 4", rules)


def test_two_allowed_cells_are_no_endgame():
    position, rules = "......\n" * 6 + "rolled: 1", variants.FirstTwo(rows=6, columns=6)
    assert choices(bots.careful, position, rules) == {"paint a1", "paint b1"}
    # The network tells a corner from an edge. A search to the end would run out of its budget.
    assert choices(bots.expert, position, rules) in ({"paint a1"}, {"paint b1"})


def test_a_network_takes_no_square_for_a_sure_win_that_is_none():
    sure = [
        inputs_of(smalte.parse_position(".11\n.1.", cls(rows=2, columns=3))).sure
        for cls in (smalte.Rules, variants.Misere, variants.Scoring, variants.FirstTwo)
    ]
    assert sure == [1 / 6, 0, 0, 0]


def test_careful_sees_a_ruling_on_the_whole_battle():
    state = smolbatl.parse_position("p1 sword: red:x\np2 sword: red:x", variants.LeaderHits())
    mean, rolled = 5 / 6, ((Field.SWORD,), (Field.SWORD,))
    assert [expected_damage(state, p, *rolled) for p in (P1, P2)] == pytest.approx([mean, 0])
    assert expected_damage(state, P2, *rolled, is_later=True) == pytest.approx(mean / 2)

    def from_training(rules, player, boards, leader):
        return 5 * boards[player.opponent][Field.TRAINING].swords

    rules = house(smolbatl, damage_taken=from_training)(tokens=0)
    position = "step: reroll\np1 training: red:ss\np1 sword: red:x"
    assert choices(bots.careful, position, rules) == {"reroll sword arrow"}
    assert "reroll sword arrow" not in choices(bots.careful, position, smolbatl.Rules(tokens=0))


@pytest.mark.parametrize(
    ("cls", "position", "frames"),
    [
        (variants.Lines, "....\n1234\n....\n....", {"a2": [(4, 1)]}),
        (variants.Lines, "...1\n..1.\n.1..\n1...", {"d1": [(1, 1)] * 4}),
        (variants.Scoring, "111.\n111.\n....\n....", {"a1": [(2, 2)], "b1": [(2, 2)]}),
    ],
)
def test_a_square_is_framed_in_its_own_shape(cls, position, frames):
    picture = ElementTree.fromstring(smalte.draw_svg(smalte.parse_position(position, cls(**SMALL))))
    pitch = 78
    assert {
        square.get("data-square"): [
            (int(frame.get("width")) // pitch, int(frame.get("height")) // pitch)
            for frame in square.findall("*[@stroke-width='5']")
        ]
        for square in picture.findall(".//*[@data-square]")
    } == frames
