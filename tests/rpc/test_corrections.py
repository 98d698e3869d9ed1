"""``correct_rolls`` keeps all play that still holds once each die's new face is carried along."""

import json
from collections import defaultdict
from random import Random

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardrules import IllegalActionError, Record, smalte, smolbatl, testing, to_json
from boardrules.records._correction import correct
from boardrules.smolbatl import Done, Field, Move, Promote, Step, Trade
from tests.rpc.test_openrpc import ask

OPENING = """game: smol-batl
start p1; place red training; assign sword; place red sword
reroll sword training; roll training red:{0}; promote red:{0} sword
reroll sword arrow; roll sword red:s
"""
TWO = """game: smol-batl
position
step: roll
picked: sword training
p1 training: red:x red:x
end
roll training {}
"""


def corrected(text, rolls):
    record = Record.loads(text)
    start, actions = json.loads(to_json(record.start)), [*map(str, record.actions)]
    answer = ask("correct_rolls", start=start, actions=actions, rolls=rolls)
    return answer.get("result") or answer["error"]["message"]


def test_the_new_face_follows_the_die():
    assert corrected(OPENING.format("s"), {"1": "roll training red:ss"}) == {
        "actions": [*map(str, Record.loads(OPENING.format("ss")).actions)],
        "dropped": [],
        "refusal": None,
    }


def test_a_face_that_forbids_the_move_stops_the_game_there():
    found = corrected(OPENING.format("s"), {"1": "roll training red:x"})
    assert found["actions"][-1] == "roll training red:x"
    assert (found["dropped"][0], len(found["dropped"])) == ("promote red:s sword", 3)


def test_of_two_like_dice_the_one_that_keeps_the_game_is_changed():
    text = TWO.format("red:ss red:ss; promote red:ss sword; trade red:ss sword")
    found = corrected(text, {"0": "roll training red:s red:ss"})
    assert found["actions"][1:] == ["promote red:s sword", "trade red:ss sword"]


def test_a_die_that_was_not_corrected_takes_no_others_place():
    text = TWO.format("red:s red:ss; promote red:s sword")
    found = corrected(text, {"0": "roll training red:x red:ss"})
    assert (found["dropped"], found["refusal"]["clause"]) == (["promote red:s sword"], "SB-10")


def test_a_game_that_ends_sooner_names_what_is_dropped():
    found = corrected(
        "game: smalte\n" + "roll 1 a1 roll 2 a2 roll 3 b1 roll 3 b2 roll 1", {"3": "roll 4"}
    )
    assert (found["dropped"], found["refusal"]["code"]) == (["roll 1"], "game_over")


@pytest.mark.parametrize(
    ("rolls", "cause"),
    [({"9": "roll 1"}, "from 0 to 0"), ({"x": "roll 1"}, "from 0"), ({"0": "paint a1"}, "a roll")],
)
def test_only_a_roll_of_the_game_is_corrected(rolls, cause):
    assert cause in corrected("game: smalte\nroll 2", rolls)


def by_slots(record, index, field, slot, face):
    """Replay with one physical die showing another face. Return its roll, and any whole game."""
    new, faces, roll = Record(record.start), defaultdict(list), None
    for n, step in enumerate(record.steps()):
        action, player = step.action, step.before.to_move or step.before.roller
        if new.state.step is Step.TRAIN and step.before.step is not Step.TRAIN:
            new = new.play(Done())
        if n == index:
            dice = [*getattr(action, field)]
            faces[player, field] = [(dice[slot], face)]
            dice[slot] = face
            action = roll = attrs.evolve(action, **{field: dice})
        elif isinstance(action, smolbatl.Roll):
            for rolled in step.before.picked:
                faces.pop((player, rolled), None)
        elif isinstance(action, Move | Promote | Trade):
            place = player, getattr(action, "source", Field.TRAINING)
            if faces[place] and faces[place][0][0] == action.die:
                action = attrs.evolve(action, die=faces[place].pop()[1])
                if isinstance(action, Promote) and record.start.rules.promoted_face == "kept":
                    faces[player, action.target] = [(step.action.die, action.die)]
        if action != Done() or new.state.step is Step.TRAIN:
            try:
                new = new.play(action)
            except IllegalActionError:
                return roll, None
    return roll, new


def decisions(record):
    """What the players chose, without the faces."""
    kept = (a for a in record.actions if not isinstance(a, Done | smolbatl.Roll))
    return [[word.partition(":")[0] for word in str(action).split()] for action in kept]


@given(testing.games(testing.rules(smolbatl.Rules, life=60, round_limit=12)), st.integers(0, 999))
def test_what_still_holds_is_kept_and_correcting_back_gives_the_game(record, seed):
    rng, number = Random(seed), -1
    for index, step in enumerate(record.steps()):
        number += isinstance(step.action, smolbatl.Roll | smolbatl.Start)
        if not isinstance(step.action, smolbatl.Roll) or not step.action.training:
            continue
        dice = step.action.training
        slot = rng.randrange(len(dice))
        face = smolbatl.sample_chance(step.before, rng).training[slot]
        roll, whole = by_slots(record, index, Field.TRAINING, slot, face)
        found = correct(record, {number: roll})
        assert found.record.actions[: index + 1] == (*record.actions[:index], roll)
        assert correct(record, {number: step.action}).record.actions == record.actions
        if whole:
            assert (decisions(found.record), found.dropped) == (decisions(record), ())
        # Once two dice show one face, only the old game can tell them apart.
        if whole and face not in dice and record.state.outcome and index + 2 < len(whole.actions):
            back = correct(found.record, {number: step.action})
            assert (decisions(back.record), back.dropped) == (decisions(record), ())
            if record.start.rules.promoted_face != "kept":
                assert back.record.state == record.state


@given(testing.games(smalte.Rules()), st.integers(0, 35), st.integers(1, 6))
def test_smalte_keeps_every_paint_until_the_game_ends(record, number, color):
    found = correct(record, {number: smalte.Roll(color)})
    assert len(found.record.actions) + len(found.dropped) == len(record.actions)
    assert found.record.state.outcome or not found.dropped
