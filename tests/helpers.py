"""Short ways to set a scene."""

from pathlib import Path
from random import Random

import pytest

from boardrules import IllegalActionError, Player, Record, game_of

P1, P2 = Player
ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "docs" / "examples"

clause = pytest.mark.clause


def readings(option, **expected):
    """Run a test under each given value: ``reading`` holds the keyword for ``Rules``."""
    return pytest.mark.parametrize(
        ("reading", "expected"),
        [
            pytest.param({option: value}, want, id=value, marks=pytest.mark.reading(option, value))
            for value, want in expected.items()
        ],
    )


def play(state, *texts):
    game = game_of(state)
    for text in texts:
        state = game.apply(state, game.parse_action(text))
    return state


def legal(state):
    return [str(action) for action in game_of(state).legal_actions(state)]


def events(state, text):
    game = game_of(state)
    return game.transition(state, game.parse_action(text))[1]


def told(state, text):
    return [f"{event.clause} {event}" for event in events(state, text)]


def refusal(state, text):
    """Return ``code: message``, once ``apply``, ``transition`` and ``why_illegal`` agree."""
    game = game_of(state)
    action = game.parse_action(text) if isinstance(text, str) else text
    with pytest.raises(IllegalActionError) as caught:
        game.apply(state, action)
    found = caught.value.refusal
    with pytest.raises(IllegalActionError) as again:
        game.transition(state, action)
    assert found == again.value.refusal == game.why_illegal(state, action)
    assert str(caught.value) == found.message
    assert found.message.endswith(f"({found.clause})")
    return f"{found.code}: {found.message}"


def random_record(game, seed, limit=10_000, **options):
    rng, record = Random(seed), Record(game.new_game(game.Rules(**options)))
    for _ in range(limit):
        state = record.state
        if state.outcome:
            break
        chance = state.is_chance
        record = record.play(
            game.sample_chance(state, rng) if chance else rng.choice(game.legal_actions(state))
        )
    return record


class Draws:
    """A generator that offers only ``random()``, with the given results."""

    def __init__(self, *values):
        self.random = iter(values).__next__
