"""What both games promise."""

import os
import pickle
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boardrules import Player, Record, smalte, smolbatl, testing
from boardrules.testing._laws import some
from tests.helpers import Draws, clause, random_record
from tests.spec.examples.scenes import HEROES
from tests.spec.games import GAMES, states


def for_any_game(test):
    """Call ``test(game, record, rng)`` with generated games of both kinds."""

    @pytest.mark.parametrize("name", GAMES)
    @given(data=st.data(), seed=st.integers(0, 2**32))
    def run(name, data, seed):
        record = data.draw(GAMES[name])
        test(record.game, record, Random(seed))

    run.__name__ = test.__name__
    return run


def dice_rolled(state):
    if isinstance(state, smalte.State):
        return [state.rules.colors]
    if state.step == "start":
        return [2]
    return [6 for field in state.picked for _ in state.dice(state.roller, field)]


@for_any_game
def test_transitions_are_deterministic_and_leave_their_input_unchanged(game, record, rng):
    for step in some(list(record.steps())):
        before = pickle.loads(pickle.dumps(step.before))
        assert game.transition(step.before, step.action) == (step.after, step.events)
        assert game.apply(step.before, step.action) == game.apply(before, step.action) == step.after
        assert step.before == before


@pytest.mark.parametrize("game", [smalte, smolbatl])
def test_the_laws_hold_under_any_options(game):
    testing.check_laws(game.Rules, examples=settings().max_examples)


@clause("SM-3", "SB-3", "SB-9")
@for_any_game
def test_odds_sum_to_one_and_sampling_follows_them(game, record, rng):
    small = [s for s in states(record) if s.is_chance and len(dice_rolled(s)) <= 3]
    for state in some(small, 3):
        odds = list(game.chance_outcomes(state))
        assert sum(chance for _, chance in odds) == 1
        assert all(game.why_illegal(state, action) is None for action, _ in odds)
        # Not statistics: feed the sampler every equally likely sequence of draws once.
        sides = dice_rolled(state)
        draws = product(*([(side + 0.5) / count for side in range(count)] for count in sides))
        counts = Counter(game.sample_chance(state, Draws(*draw)) for draw in draws)
        assert len(odds) == len(counts)
        assert dict(odds) == {action: Fraction(n, prod(sides)) for action, n in counts.items()}


@for_any_game
def test_a_drawing_ends_with_the_outcome_and_a_step_pickles(game, record, rng):
    for step in some(list(record.steps())):
        assert str(step.after.outcome or "") in game.draw_text(step.after).splitlines()[-1]
        again = pickle.loads(pickle.dumps(step))
        assert (again, hash(again)) == (step, hash(step))


@given(
    st.dictionaries(
        st.sampled_from(["p1", "p2", "event", "date", "note"]), st.text() | st.text('"\\n\n #:')
    )
)
def test_any_notes_round_trip(notes):
    record = Record(smalte.new_game(), notes)
    assert Record.loads(record.dumps()) == record


@clause("SM-4", "SB-4")
@for_any_game
def test_position_keys_are_equal_exactly_when_positions_are(game, record, rng):
    nearby = [
        game.apply(s, a)
        for s in some(states(record), 5)
        for a in (*game.legal_actions(s)[:9], *map(game.Concede, Player))
        if not s.outcome
    ]
    pairs = set()
    for state in states(record)[-60:] + nearby:
        lines = game.format_position(state).splitlines()
        if game is smolbatl and state.rules.round_limit is None:
            del lines[0]
        pairs.add((game.position_key(state), tuple(lines)))
    assert len(pairs) == len({key for key, _ in pairs}) == len({text for _, text in pairs})


IN_ANOTHER_PROCESS = """
import pickle, sys
from boardrules import Record
for text, loaded, keys in pickle.load(sys.stdin.buffer):
    record = Record.loads(text)
    fresh = [step.after for step in record.steps()]
    assert loaded == fresh and list(map(hash, loaded)) == list(map(hash, fresh))
    assert keys == [(key, hash(key)) for key in map(record.game.position_key, fresh)]
    print(len(fresh))
"""


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_pickles_hashes_and_keys_hold_in_a_process_with_another_hash_seed(hash_seed):
    cases = []
    for record in (random_record(smalte, 3), random_record(smolbatl, 3, **HEROES)):
        visited = states(record)[1:]
        assert len(set(visited)) == len(visited)  # Also fills any cached hashes.
        keys = [(key, hash(key)) for key in map(record.game.position_key, visited)]
        cases.append((record.dumps(), visited, keys))
    run = subprocess.run(
        [sys.executable, "-c", IN_ANOTHER_PROCESS],
        input=pickle.dumps(cases),
        env=os.environ | {"PYTHONHASHSEED": hash_seed},
        capture_output=True,
    )
    assert (run.stderr, list(map(int, run.stdout.split()))) == (
        b"",
        [len(case[1]) for case in cases],
    )
