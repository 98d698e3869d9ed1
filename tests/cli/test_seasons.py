"""``check`` of several files gives the readings that fit them all."""

import json
from itertools import product
from pathlib import Path

import pytest

from boardrules import ReplayError, Transcript, ValidationError, analysis, smalte

DEAR = "game: smalte\nroll 1, paint a1, roll 1, paint c1, roll 1, paint b1\nexpect points 0 2"
TIED = "game: smalte\nrows: 2\ncolumns: 2\nposition\n12\n21\nend\nexpect winner p1"
EITHER = "game: smalte\nrows: 2\ncolumns: 3\nposition\n12.\n111\npoints: 1 0\nend\n" + (
    "roll 1, paint c1\nexpect winner p1"
)
CHEAP = DEAR.replace("0 2", "0 1")


def season(*texts):
    return [Transcript.loads(text, source=f"{n}.game") for n, text in enumerate(texts, 1)]


def holds(transcript, options):
    try:
        return bool(transcript.replay(**options))
    except ReplayError:
        return False


@pytest.mark.parametrize("texts", list(product([DEAR, TIED, EITHER, CHEAP], repeat=2)))
def test_it_agrees_with_replaying_each_file_under_each_combination(texts):
    readings = {option.name: option.values for option in smalte.OPTIONS if option.is_reading}
    every = [dict(zip(readings, values, strict=True)) for values in product(*readings.values())]
    fitting = [options for options in every if all(holds(t, options) for t in season(*texts))]
    fit = analysis.check(season(*texts))
    assert fit.fitting == len(fitting)
    for verdict in fit.verdicts:
        assert set(verdict.possible) == {options[verdict.option] for options in fitting}
    assert hash(fit) == hash(analysis.check(iter(season(*texts))))


def test_a_reading_that_one_file_states_holds_for_all_and_two_may_disagree():
    stating = DEAR.replace("\n", "\ntie: {}\n", 1)
    assert analysis.check(season(TIED, stating.format("first_wins"))).fitting == 2
    assert analysis.check(season(TIED, stating.format("draw"))).furthest.source == "1.game"
    disagreeing = season(stating.format("draw"), stating.format("first_wins"))
    fault = analysis.check(disagreeing).furthest
    assert (fault.source, fault.line, fault.message) == (
        "2.game",
        2,
        "this file states tie=first_wins",
    )
    assert analysis.check(disagreeing, "tie").fitting == 6


def test_the_files_are_of_one_game():
    with pytest.raises(ValidationError, match=r"2\.game: this is a game of smol-batl"):
        analysis.check(season(DEAR, "game: smol-batl"))
    with pytest.raises(ValidationError, match="got none"):
        analysis.check([])


def test_the_command_names_the_file_that_rules_a_value_out(cli):
    for name, text in (("a.game", DEAR), ("b.game", TIED)):
        Path(name).write_text(text)
    out = " ".join(cli("check", "a.game", "b.game").out.split())
    assert "fit all 2 games: 2 of 12" in out
    assert "rules out per_placement at line 3 of a.game" in out
    verdicts = json.loads(cli("check", "a.game", "--json", "b.game").out)["verdicts"]
    assert verdicts[2]["ruled_out"]["draw"]["source"] == "b.game"
