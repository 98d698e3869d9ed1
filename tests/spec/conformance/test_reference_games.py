"""550 reference games, one JSON object a line.

They were played by an independent implementation of the same rulebooks, which shares no code with
this engine. They are frozen, and are never regenerated from this engine.

Each point of a game gives what the state shows, the legal decisions, the odds (except for large
rolls), some actions that must be refused, and the action then played.
"""

import gzip
import json
from fractions import Fraction
from pathlib import Path

import pytest

from boardrules import get_game, smolbatl

LINES = [
    line
    for name in ("games.jsonl.gz", "other-moves.jsonl.gz")
    for line in gzip.decompress(Path(__file__).with_name(name).read_bytes()).splitlines()
]


def shown(state, name):
    value = getattr(state, name)
    if name == "outcome" and value:
        return [value.winner, value.reason]
    return list(value) if isinstance(value, tuple) else value


def test_no_reference_game_is_missing():
    assert len(LINES) == 550


@pytest.mark.parametrize("number", range(len(LINES)))
def test_the_engine_agrees_with_the_reference_game(number):
    reference = json.loads(LINES[number])
    game, options = get_game(reference["game"]), reference["rules"]
    if "special_dice" in options:
        options["special_dice"] = [
            [smolbatl.SpecialDie(*die) for die in dice] for dice in options["special_dice"]
        ]
    state = game.new_game(game.Rules(**options))
    for point in reference["points"]:
        assert {name: shown(state, name) for name in point["view"]} == point["view"]
        assert sorted(map(str, game.legal_actions(state))) == sorted(point["legal"])
        if "odds" in point:
            odds = {str(action): chance for action, chance in game.chance_outcomes(state)}
            assert odds == {text: Fraction(chance) for text, chance in point["odds"].items()}
        for text in point.get("illegal", ()):
            assert game.why_illegal(state, game.parse_action(text))
        if "play" in point:
            state = game.apply(state, game.parse_action(point["play"]))
