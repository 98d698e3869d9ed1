"""A proof can fail: on a wrong ruling, and whenever the solver leaves anything open."""

import pytest

from boardrules import smalte, smolbatl
from tests.helpers import P2
from tests.spec.proofs import test_smalte, test_smolbatl
from tests.spec.proofs.prover import NotProved, assume, holding_only, prove

DEFAULTS = {option.name: option.default for option in (*smalte.OPTIONS, *smolbatl.OPTIONS)}


class DeepKnockouts(smolbatl.Rules):
    def double_knockout_winner(self, life, leader):
        winner = super().double_knockout_winner(life, leader)
        return winner.opponent if winner and life[0] <= -2 and life[1] <= -2 else winner


class OneWrongBlow(smolbatl.Rules):
    def damage(self, dice, tokens, defense):
        return 0 if (dice, defense) == (1_000_003, 17) else super().damage(dice, tokens, defense)


class Healing(smolbatl.Rules):
    def damage(self, dice, tokens, defense):
        return dice + tokens - defense


class FavorsP2(smalte.Rules):
    def full_grid_winner(self, points):
        return P2 if points[0] == points[1] > 40 else super().full_grid_winner(points)


class WrapsAround(smalte.Rules):
    def neighbors(self, cell):
        return super().neighbors(cell) + (smalte.Cell(cell.row + 1, 0),) * (cell.column == 11)


@pytest.mark.parametrize(
    ("proof", "wrong"),
    [
        (test_smolbatl.test_double_knockout_winner, DeepKnockouts),
        (test_smolbatl.test_damage, OneWrongBlow),
        (test_smolbatl.test_the_laws_of_damage, Healing),
        (test_smolbatl.test_attack, Healing),
        (test_smalte.test_equal_points, FavorsP2),
        (test_smalte.test_swapping_the_players, FavorsP2),
        (test_smalte.test_neighbors, WrapsAround),
    ],
)
def test_a_wrong_ruling_fails_its_proof(proof, wrong):
    # Calling the class would put the checks on house rules between the solver and the fault.
    rules = holding_only(wrong, **DEFAULTS)
    with pytest.raises(NotProved, match=r"AssertionError.* when calling"):
        proof(rules)


def test_a_ruling_that_reads_another_option_fails_its_proof():
    with pytest.raises(NotProved, match=r"AttributeError.*attack_tokens"):
        test_smolbatl.test_damage(holding_only(smolbatl.Rules))


def test_a_true_claim_with_endless_paths_is_not_proved():
    def counts_down(rules, number: int):
        while number > 0:
            number -= 1

    with pytest.raises(NotProved, match="CANNOT_CONFIRM"):
        prove(counts_down, None, seconds=1)


def test_a_claim_about_no_input_is_not_proved():
    def vacuous(rules, number: int):
        assume(number > 0 and number < 0)

    with pytest.raises(NotProved):
        prove(vacuous, None)
