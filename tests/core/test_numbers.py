"""Any integer is taken for a number, NumPy's included, and nothing else is."""

from random import Random

import numpy as np
import pytest

from boardrules import BoardRulesError, ValidationError, analysis, smalte, smolbatl, to_json
from boardrules._core.numbers import pick

TAKING_A_NUMBER = {
    "color": lambda n: smalte.Roll(n).color,
    "cell": lambda n: smalte.Paint((n, n)).cell.row,
    "option": lambda n: smolbatl.Rules(life=n).life,
    "limit": lambda n: smolbatl.Rules(round_limit=n).round_limit,
    "player": lambda n: smolbatl.Start(n).leader.value,
    "games": lambda n: analysis.compare(smalte.Rules(), smalte.Rules(), games=n).games,
}


@pytest.mark.parametrize("use", TAKING_A_NUMBER.values(), ids=TAKING_A_NUMBER)
def test_any_integer_is_taken_and_kept_as_an_int(use):
    for number in (np.int64(1), np.uint8(1), np.array(1)):
        assert (use(number), type(use(number))) == (1, int)
    for other in (True, np.True_, 1.0, np.float32(1), np.array([1, 1]), "1"):
        with pytest.raises(BoardRulesError):
            use(other)


def test_numpys_integers_reach_no_document():
    state = smalte.apply(smalte.new_game(smalte.Rules(rows=np.int8(2))), smalte.Roll(np.int64(3)))
    assert '"rolled": 3' in to_json(state)
    assert smalte.winning_cells(state, np.int64(3)) == ()
    assert smolbatl.new_game().supply(np.int64(1))
    sides = smalte.Rules(), smalte.Rules(rows=2)
    result = analysis.compare(*sides, games=2, seed=np.int64(5))
    assert (result, type(result.seed)) == (analysis.compare(*sides, games=2, seed=5), int)


def test_a_truth_value_with_an_index_is_no_number():
    class OldNumPyBool:
        dtype = np.dtype(bool)

        def __index__(self):
            return 1

    with pytest.raises(ValidationError, match="expected a whole number"):
        smolbatl.Rules(life=OldNumPyBool())


def test_pick_can_give_every_choice_and_refuses_to_choose_from_none():
    rng = Random(0)
    assert {pick("abc", rng) for _ in range(30)} == set("abc")
    with pytest.raises(BoardRulesError, match="nothing to decide"):
        pick([], rng)
