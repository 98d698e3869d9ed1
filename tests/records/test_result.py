"""A saved game carries its result, so an edit to its house rule cannot change the winner unseen."""

import json

import pytest

from boardrules import Record, ReplayError, Transcript, ValidationError, from_json, smalte, to_json
from boardrules._cli import main
from tests.helpers import P1, P2

PLAY = "game: smalte\nrows: 2\ncolumns: 2\nroll 1, a1, roll 1, a2, roll 1, b1, roll 1, b2"
Mine, Edited = (
    type("Mine", (smalte.Rules,), {"square_winner": winner})
    for winner in (lambda self, painter: painter, lambda self, painter: painter.opponent)
)
SAVED = Transcript.loads(PLAY).replay(house_rules=Mine)
BOTH = "says 'p2 wins by square', but its play now gives: p1 wins by square"


def test_loading_gives_both_results():
    text = SAVED.dumps()
    assert Record.loads(text, house_rules=[Mine]) == SAVED
    with pytest.raises(ReplayError, match=f"line {len(text.splitlines())}: the file {BOTH}"):
        Record.loads(text, house_rules=[Edited])
    with pytest.raises(ReplayError, match=BOTH):
        list(Transcript.loads(text, house_rules=[Edited]).narrate())
    for value in SAVED, SAVED.state:
        assert from_json(to_json(value), house_rules=[Mine]) == value
        with pytest.raises(ValidationError, match=rf"\$\.result: the file {BOTH}"):
            from_json(to_json(value), house_rules=[Edited])


def test_other_rules_on_purpose_give_their_own_result(tmp_path, capsys):
    transcript = Transcript.loads(SAVED.dumps(), house_rules=[Edited])
    assert transcript.replay(tie="first_wins").state.outcome.winner is P1
    assert transcript.replay(house_rules=None).state.outcome.winner is P2
    Record.loads(PLAY).save(path := tmp_path / "a.game")
    assert main(["replay", str(path), "--house-rules", "docs.examples.gallery:SquareLoses"]) == 0
    assert "p1 wins by square" in capsys.readouterr().out


def test_a_result_may_be_retyped_and_must_be_reached():
    assert Record.loads(f"{PLAY}\nResult: P2 wins by Square.").state.outcome
    with pytest.raises(ReplayError, match="the game is not over"):
        Record.loads("game: smalte\nroll 1\nresult: p2 wins by square")


def test_an_outcome_has_a_json_form():
    assert json.loads(to_json(SAVED.state.outcome))["text"] == "p2 wins by square"


@pytest.mark.parametrize(
    ("tie", "true", "false"),
    [
        ("first_wins", "p1 wins", "p2 wins"),
        ("first_wins", "Mia wins", "Bo wins"),
        ("first_wins", "Mia won by points.", "Mia wins by square"),
        ("first_wins", "1-0", "0-1"),
        ("second_wins", "0 : 1", "draw"),
        ("draw", "\xbd\u2013\xbd", "1-0"),
        ("draw", "Draw", "Mia"),
    ],
)
def test_a_result_may_be_short(tie, true, false):
    level = PLAY.replace("roll 1, a2, roll 1, b1", "roll 2, a2, roll 2, b1")
    text = f"tie: {tie}\np1: Mia\np2: Bo\n{level}\nresult: "
    assert Record.loads(text + true).state.outcome
    with pytest.raises(ReplayError, match="but its play now gives"):
        Record.loads(text + false)
