import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardrules import Player, ValidationError, smalte, smolbatl
from boardrules._registry import support_of
from boardrules.adapters import Encoding
from tests.helpers import P1, P2, play
from tests.spec.examples.scenes import HEROES, table
from tests.spec.games import GAMES, states


def test_the_numbering_and_the_layout_are_the_documented_ones():
    assert [str(Encoding(smalte.Rules()).action(n)) for n in (0, 1, 6, 35)] == [
        "paint a1",
        "paint b1",
        "paint a2",
        "paint f6",
    ]
    encoding = Encoding(smolbatl.Rules())
    assert {n: str(encoding.action(n)) for n in (0, 5, 6, 41, 42, 45, 48, 55, 56, 62)} == {
        0: "place green sword",
        5: "place red training",
        6: "move green:a sword arrow",
        41: "move red:x training arrow",
        42: "assign sword",
        45: "reroll sword arrow",
        48: "promote green:a sword",
        55: "promote red:ss arrow",
        56: "trade green:aa sword",
        62: "done",
    }
    side = {"life": 1, "supply": 2, "dice": 18, "tokens": 6}
    sides = [(f"{whose}_{part}", size) for whose in ("own", "other") for part, size in side.items()]
    assert list(encoding.layout.items()) == [
        ("seat", 3),
        ("round", 3),
        ("step", 8),
        ("named", 3),
        *sides,
    ]


@pytest.mark.parametrize("name", GAMES)
@given(data=st.data())
def test_every_legal_action_has_a_number_and_an_observation_decides_the_future(name, data):
    record = data.draw(GAMES[name])
    game, encoding, seen = record.game, Encoding(record.start.rules), {}
    for state in states(record)[-25:]:
        legal = game.legal_actions(state)
        numbers = encoding.legal_numbers(state)
        assert (numbers, set(map(encoding.action, numbers))) == (sorted(numbers), set(legal))
        for nearby in (state, *(game.apply(state, action) for action in legal[:8])):
            if player := nearby.to_move:
                observation = tuple(encoding.observe(nearby, player))
                assert len(observation) == sum(encoding.layout.values())
                assert 0 <= min(observation) <= max(observation) <= 1
                key = game.position_key(nearby)
                assert seen.setdefault(observation, key) == key


@pytest.mark.parametrize(
    "line",
    [
        "round: 2",
        "leader: p2\nturn: p1",
        "second_phase: yes",
        "second_phase: next_round",
        "p2 life: 3",
        "p2 removed: red",
        "p1 training: +red",
        "p2 arrow: red:x",
    ],
)
def test_each_part_of_a_position_shows_in_the_observation(line):
    plain, other = table("step: reroll", round_limit=9), table("step: reroll", line, round_limit=9)
    encoding = Encoding(plain.rules)
    assert encoding.observe(plain, P1) != encoding.observe(other, P1)


def test_other_moves_keep_the_numbers_and_show_whether_the_trainees_were_rolled():
    lines = "step: train", "p1 sword: red:s", "p1 training: red:ss"
    rolled = table(*lines, other_moves="one")
    unrolled = table(*lines, "picked: sword arrow", other_moves="one")
    encoding, default = Encoding(rolled.rules), Encoding(smolbatl.Rules())
    assert (encoding.decisions, encoding.layout) == (default.decisions, default.layout)
    assert encoding.observe(rolled, P1) != encoding.observe(unrolled, P1)


def test_the_longest_round_with_other_moves_meets_the_bound():
    state = table("p1 training: red:x", other_moves="one", slots=1, round_limit=1)
    texts = ["place green arrow", "assign training", "place red training"]
    for arrow in "arrow green:a", "":
        texts += ["reroll arrow training", f"roll {arrow} training red:s", "promote red:s sword"]
        texts += ["move red:x sword training"]
    assert play(state, *texts).outcome
    decisions = [text for text in texts if not text.startswith("roll")]
    assert len(decisions) == support_of(smolbatl).bounds(state.rules).decisions


def test_an_observation_is_from_the_players_own_side():
    encoding = Encoding(smolbatl.Rules())
    views = [
        encoding.observe(
            table(f"leader: {p}", f"{p} life: 3", f"{p.opponent} sword: red:s +red"), p
        )
        for p in Player
    ]
    assert (views[P1][0], views[P2][0], views[P1][1:]) == (1, 0, views[P2][1:])


@pytest.mark.parametrize(
    ("options", "most"),
    [
        ({}, 1296),
        (HEROES, 1296 * 5),
        ({"slots": 1}, 9),
        ({"red_dice": 1, "green_dice": 0, "red_faces": "s s s s s s"}, 2),
    ],
)
def test_the_most_results_of_a_roll_follow_from_the_rules(options, most):
    assert (
        support_of(smolbatl).bounds(smolbatl.Rules(round_limit=1, **options)).roll_results == most
    )


@pytest.mark.parametrize("name", GAMES)
@given(data=st.data())
def test_no_game_outgrows_its_bounds(name, data):
    record = data.draw(GAMES[name].filter(lambda r: getattr(r.start.rules, "round_limit", 1)))
    bounds = support_of(record.game).bounds(record.start.rules)
    assert sum(state.to_move is not None for state in states(record)) <= bounds.decisions


def test_wrong_numbers_states_and_rules_are_refused():
    encoding = Encoding(smalte.Rules())
    for number in (-1, 36, None, 1.0):
        with pytest.raises(ValidationError, match="from 0 to 35"):
            encoding.action(number)
    with pytest.raises(ValidationError, match="this encoding is for"):
        encoding.observe(smalte.new_game(smalte.Rules(rows=3)), P1)
    with pytest.raises(ValidationError, match="expected a game's Rules"):
        Encoding("smalte")


@pytest.mark.parametrize("extra", ["pettingzoo", "openspiel"])
def test_a_missing_extra_says_what_to_install(extra):
    code = f"import sys; sys.modules['numpy'] = None; import boardrules.adapters.{extra}"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert f'pip install ".[{extra}]"' in run.stderr.splitlines()[-1]


def test_a_lead_is_kept_when_both_have_more_points_than_the_standard_rules_give():
    rules = smalte.Rules(rows=3, columns=3)
    states = (
        smalte.parse_position(f"...\n...\n...\npoints: {p}", rules) for p in ("19 25", "25 19")
    )
    seen = [Encoding(rules).observe(state, P1)[2:4] for state in states]
    assert [*map(list, seen)] == [[12 / 18, 1], [1, 12 / 18]]
