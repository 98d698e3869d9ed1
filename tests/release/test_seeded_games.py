"""Seeded games must look to a caller as they did in the release.

``digests.txt`` came from commit ff46467, with that commit's ``src`` first on ``PYTHONPATH``, by
``python -m tests.release.aspects > tests/release/digests.txt``. Never make it from later code.

To see what changed, run ``python -m tests.release.aspects GAME SEED ASPECT`` on that commit's
``src`` and on today's, and compare the two. If ``actions`` differs, start there: the game itself
went another way.
"""

from pathlib import Path

import pytest

from tests.release.aspects import EVENT_FIELDS, digests
from tests.release.games import GAMES, READINGS, SEEDS, play

HEADER, *ROWS = map(str.split, Path(__file__).with_name("digests.txt").read_text().splitlines())
FROZEN = {(name, int(seed)): dict(zip(HEADER[2:], row, strict=True)) for name, seed, *row in ROWS}
SEEDED_GAMES = [(name, seed) for name, seeds in SEEDS.items() for seed in seeds]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "seed"), SEEDED_GAMES)
def test_a_seeded_game_looks_as_it_did_in_the_release(name, seed):
    now = digests(name, seed)
    changed = [aspect for aspect, digest in FROZEN[name, seed].items() if now[aspect] != digest]
    assert not changed, f"changed since the release: {', '.join(changed)}"


def test_every_frozen_game_is_played():
    assert list(FROZEN) == SEEDED_GAMES


@pytest.mark.parametrize(
    ("name", "reasons", "score", "tiebreak"),
    [
        ("smalte", "points square concession", "points", "tie"),
        (
            "smol-batl",
            "double_knockout knockout concession stalemate round_limit",
            "life",
            "double_knockout",
        ),
    ],
)
def test_the_games_reach_every_reading_ending_and_tiebreak(name, reasons, score, tiebreak):
    ends = [play(name, seed).states[-1] for seed in SEEDS[name]]
    for option, values in READINGS[name].items():
        assert {getattr(end.rules, option) for end in ends} == set(values)
    assert {end.outcome.reason for end in ends} == set(reasons.split())
    scored = [end for end in ends if end.outcome.reason in ("points", "double_knockout")]
    tied = [end for end in scored if len(set(getattr(end, score))) == 1]
    assert {getattr(end.rules, tiebreak) for end in tied} == set(READINGS[name][tiebreak])


def test_the_games_reach_every_kind_of_event():
    kinds = set()
    for name, seed in SEEDED_GAMES:
        played = play(name, seed)
        for state, action in zip(played.states, played.actions, strict=False):
            kinds.update(map(type, GAMES[name].transition(state, action)[1]))
    assert kinds >= EVENT_FIELDS.keys()
