"""How often does a condition hold in play?"""

import pytest

from boardrules import ValidationError, analysis, smalte, smolbatl
from boardrules._cli import main
from tests.helpers import P1

RANDOM = {"p1": "random", "p2": "random", "games": 40}
TOKENS = "p1.tokens + p2.tokens >= 1"


def test_a_figure_is_the_share_of_games_in_which_it_held_at_some_moment():
    both = ["p1.sword.dice == 1", "winner == p1"]
    result = analysis.simulate(smolbatl.Rules(life=8), count=both, keep=40, **RANDOM)

    def held(record):
        battles = (s for s in record.steps() if s.after.round > s.before.round or s.after.outcome)
        return any(len(step.after.dice(P1, smolbatl.Field.SWORD)) == 1 for step in battles)

    share = sum(map(held, result.records)) / 40
    assert 0 < share < 1
    assert result.figures[both[0]].value == share
    assert result.figures[both[1]] == result.figures["p1_wins"]


def test_counting_changes_no_other_figure():
    plain = analysis.simulate(smalte.Rules(), **RANDOM)
    counted = analysis.simulate(smalte.Rules(), count=["turn > 20"], **RANDOM)
    assert counted.figures == {**plain.figures, "turn > 20": counted.figures["turn > 20"]}


def test_keep_only_takes_a_condition():
    kept = analysis.simulate(smalte.Rules(), keep=40, keep_only="turn > 20", **RANDOM)
    assert 0 < len(kept.records) == 40 * kept.figures["turn > 20"].value < 40
    assert all(len(record.actions) > 40 for record in kept.records)


def test_compare_and_sweep_count_too():
    base, changed = smolbatl.Rules(), smolbatl.Rules(tokens=0)
    figures = analysis.compare(base, changed, bot="random", games=40, count=[TOKENS]).figures
    (figure,) = (figure for figure in figures if figure.name == TOKENS)
    assert (figure.changed.value, figure.verdict) == (0, "differs")
    swept = analysis.sweep(base, {"tokens": [0, 6]}, count=[TOKENS], **RANDOM)
    assert [one.figures[TOKENS].value > 0 for one in swept.simulations] == [False, True]


def test_a_bad_condition_is_refused_as_find_refuses_it():
    with pytest.raises(ValidationError, match="count: a number is not true or false"):
        analysis.simulate(smolbatl.Rules(), count=["p1.damage == 9 or 10"])


def test_the_command_repeats_the_condition_even_if_it_never_held(capsys):
    assert main(["simulate", "smalte", "--games", "2", "--count", "p1.points > 30"]) == 0
    assert "'p1.points > 30' held after some paint in 0.0%" in capsys.readouterr().out
