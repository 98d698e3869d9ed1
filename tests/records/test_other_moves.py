"""After the follower's roll, a ``move`` may end their training or open the next round (SB-12)."""

import re

import pytest

from boardrules import Record, ReplayError, Transcript, analysis, smolbatl
from tests.helpers import random_record

SHORT = {"life": 6, "red_dice": 2, "green_dice": 1}
ROLLED = """game: smol-batl
{}
position
second_phase: {}
step: reroll
turn: {}
p1 sword: green:a
p2 sword: green:a
p2 training: red:x
end
reroll sword training
roll sword green:aa{}
"""
FOLLOWER = ROLLED.format("{}", "{}", "p2", " training red:{}")
LEADER = ROLLED.format("", "no", "p1", "")
MOVE = "move green:aa sword arrow"


@pytest.mark.parametrize("seed", range(12))
def test_a_game_saved_under_the_reading_reloads_exactly(seed):
    record = random_record(smolbatl, seed, 150, other_moves="one", **SHORT)
    for _ in range(12):
        assert Record.loads(record.dumps()) == record
        record = record.undo()


@pytest.mark.parametrize("seed", range(12))
def test_a_finished_game_of_the_default_has_the_same_end_under_it(seed):
    record = random_record(smolbatl, seed, **SHORT)
    typed = re.sub(r"(?m)^(done|result:.*|other_moves:.*)\n", "", record.dumps())
    for text in record.dumps(), typed + f"result: {record.state.outcome}":
        end = Transcript.loads(text).replay(other_moves="one").state
        assert (end.outcome, end.life) == (record.state.outcome, record.state.life)
    if seed < 2:
        fit = analysis.check(Transcript.loads(record.dumps()), "other_moves")
        assert {v.option: v.possible for v in fit.verdicts}["other_moves"] == ("none", "one")


def test_the_defaults_reading_wins_unless_the_file_states_the_other():
    def step(header, phase):
        text = FOLLOWER.format(header, phase, "x") + MOVE
        return Transcript.loads(text).replay(other_moves="one").state.step

    assert step("", "yes") == "assign"
    assert step("", "no") == step("other_moves: one", "yes") == "place"


def test_a_step_that_the_default_skips_is_passed_before_an_expectation():
    text = FOLLOWER.format("", "no", "x") + "expect legal place red sword"
    assert Transcript.loads(text).replay(other_moves="one").state.round == 2


@pytest.mark.parametrize(
    ("text", "clause", "cause"),
    [
        (LEADER + MOVE, "SB-12", "other_moves=one"),
        (LEADER + f"p1: {MOVE}", "SB-12", "other_moves=one"),
        (FOLLOWER.format("", "no", "x") + MOVE, "SB-12", "other_moves=one"),
        (FOLLOWER.format("", "no", "s") + MOVE, "SB-12", "other_moves=one"),
        (FOLLOWER.format("", "no", "s") + f"done\n{MOVE}", "SB-19", "second phase"),
        (FOLLOWER.format("", "no", "x") + "promote red:x sword", "SB-10", "a cross"),
        (FOLLOWER.format("", "no", "x") + "trade red:x sword", "SB-11", "two symbols"),
        (
            FOLLOWER.format("other_moves: one", "no", "x") + "move red:x training sword",
            "SB-12",
            "sword or arrow field",
        ),
        (
            "game: smol-batl\ngreen_dice: 0\nstart p1\nplace red sword\nassign sword\n" + MOVE,
            "SB-19",
            "second phase",
        ),
    ],
)
def test_a_refusal_cites_the_clause_that_the_player_broke(text, clause, cause):
    with pytest.raises(ReplayError, match=cause) as caught:
        Record.loads(text)
    assert (caught.value.clause, "inferred" in str(caught.value)) == (clause, False)
