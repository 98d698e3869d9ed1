from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boardrules import BoardRulesError, ReplayError, Transcript, ValidationError, analysis, get_game
from tests.helpers import EXAMPLES
from tests.spec.games import GAMES

LONE_TOKEN = (EXAMPLES / "lone-token.game").read_text()
# A kept face or an unblockable token gets one damage through, but not both and not neither.
EITHER_OR = """game: smol-batl
position
step: train
turn: p2
p1 arrow: +red
p2 sword: +red
p2 training: green:a
end
promote green:a arrow
expect life 19 20
"""


def verdicts(text, vary=()):
    return {v.option: v for v in analysis.check(Transcript.loads(text), vary).verdicts}


def readings_of(name):
    return {o.name: o.values for o in get_game(name).OPTIONS if o.is_reading}


def test_a_record_requires_some_values_and_cannot_tell_others_apart():
    found = verdicts(LONE_TOKEN + "expect life 20 19")
    assert found["attack_tokens"].required == "unblockable"
    assert found["attack_tokens"].ruled_out["passive"] == analysis.Fault(
        9, "SB-16", "expected life 20 19, but found 20 20 (SB-16)"
    )
    assert (found["traded_die"].possible, found["traded_die"].required) == (
        ("supply", "removed"),
        None,
    )


def test_a_stated_reading_is_fixed_unless_varied():
    text = "attack_tokens: passive\n" + LONE_TOKEN + "expect life 20 19"
    fit = analysis.check(Transcript.loads(text))
    assert (fit.tried, fit.fitting, fit.furthest.line) == (3072, 0, 10)
    assert not any(verdict.possible for verdict in fit.verdicts)
    for vary in ("ALL", "Attack tokens", ["attack_tokens"]):
        assert verdicts(text, vary)["attack_tokens"].required == "unblockable"


def test_values_that_fit_only_together_are_reported_so():
    fit = analysis.check(Transcript.loads(EITHER_OR))
    (mixes,) = fit.together
    assert sorted((mix["promoted_face"], mix["attack_tokens"]) for mix in mixes) == [
        ("cross", "unblockable"),
        ("kept", "passive"),
        ("kept", "with_dice"),
    ]
    assert fit.fitting == 9216 // 2


def test_a_key_that_the_position_leaves_out_rules_nothing_out():
    found = verdicts("game: smol-batl\nposition\nstep: assign\nend")["assignment"]
    assert (found.required, found.ruled_out, found.untested["same_field"].line) == (None, {}, 3)
    position = "position\nstep: train\npicked: sword arrow\nend"
    stated = verdicts(f"game: smol-batl\nother_moves: none\n{position}")
    assert stated["training_window"].ruled_out["just_rolled"].clause == "SB-10"


def test_an_invalid_position_and_an_unknown_reading_are_errors():
    with pytest.raises(ValidationError, match="line 3: rounds count from 1"):
        verdicts("game: smol-batl\nposition\nround: 0\nend")
    with pytest.raises(ValidationError, match="unknown reading 'life'"):
        verdicts(LONE_TOKEN, "life")


def test_the_draw_can_be_a_position_too():
    assert (
        analysis.check(Transcript.loads("game: smol-batl\nposition\nstep: start\nend")).fitting
        == 9216
    )


@pytest.mark.parametrize("name", GAMES)
@settings(max_examples=25)
@given(data=st.data())
def test_the_true_readings_of_a_game_always_fit(name, data):
    record = data.draw(GAMES[name])
    for option, verdict in verdicts(record.dumps(), "all").items():
        assert getattr(record.start.rules, option) in verdict.possible


@pytest.mark.parametrize("name", GAMES)
@settings(max_examples=25)
@given(data=st.data(), rng=st.randoms(use_true_random=True))
def test_check_agrees_with_brute_force(name, data, rng):
    record, readings = data.draw(GAMES[name]), readings_of(name)
    while len(record.actions) > 70:
        record = record.undo()
    score = "life" if name == "smol-batl" else "points"
    lines = [line for line in record.dumps().splitlines() if line != "done" or rng.random() < 0.5]
    lines.append("expect {} {} {}".format(score, *getattr(record.state, score)))
    lines.append(f"expect winner {getattr(record.state.outcome, 'winner', None) or 'none'}")
    transcript = Transcript.loads("\n".join(lines))
    varied = rng.sample(sorted(readings), min(5, len(readings)))

    reached = {}
    for values in product(*map(readings.get, varied)):
        try:
            transcript.replay(**dict(zip(varied, values, strict=True)))
            reached[values] = None
        except ReplayError as error:
            reached[values] = error.problem.line

    fit = analysis.check(transcript, varied)
    found = {verdict.option: verdict for verdict in fit.verdicts}
    assert (fit.tried, fit.fitting) == (len(reached), list(reached.values()).count(None))
    for index, option in enumerate(varied):
        for value in readings[option]:
            stops = [line for values, line in reached.items() if values[index] == value]
            assert (value in found[option].possible) == (None in stops)
            assert None in stops or found[option].ruled_out[value].line == max(stops)


def test_across_replays_under_each_value():
    branches = analysis.across(
        Transcript.loads(LONE_TOKEN + "expect life 5 4"), "attack_tokens", life=5
    )
    assert [(b.label, b.state.life, b.fault and b.fault.line) for b in branches] == [
        ("attack_tokens=passive", (5, 5), 9),
        ("attack_tokens=with_dice", (5, 5), 9),
        ("attack_tokens=unblockable", (5, 4), None),
    ]
    with pytest.raises(BoardRulesError, match="too many red tokens"):
        analysis.across(Transcript.loads(LONE_TOKEN), "attack_tokens", tokens=0)
