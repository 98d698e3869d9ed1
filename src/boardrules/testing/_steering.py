"""Playing a game toward what random play hardly ever reaches."""

from collections.abc import Callable
from random import Random

import boardrules.smalte as smalte
import boardrules.smolbatl as smolbatl
from boardrules._core import PLAYERS, ActionOfGame, StateOfGame
from boardrules._records import AnyRecord, Record
from boardrules._registry import AnyRules, game_of_rules

MOST_ACTIONS = 300

Style = Callable[[StateOfGame, ActionOfGame], tuple[int, ...]]
"""How much a player likes an action."""


def _indifferent(state: object, action: object) -> tuple[int, ...]:
    return ()


def _avoids_squares(state: smalte.State, action: smalte.Action) -> tuple[int, ...]:
    outcome = smalte.apply(state, action).outcome
    return (not outcome or outcome.reason != smalte.Reason.SQUARE,)


def _keeps_level(state: smalte.State, action: smalte.Action) -> tuple[int, ...]:
    first, second = smalte.apply(state, action).points
    return *_avoids_squares(state, action), -abs(first - second)


def _favoring(field: smolbatl.Field) -> Style:
    def liking(state: smolbatl.State, action: smolbatl.Action) -> tuple[int, ...]:
        match action:
            case smolbatl.Trade():
                return (2,)
            case smolbatl.Place() | smolbatl.Move() | smolbatl.Assign():
                return (action.target == field,)
            case smolbatl.Reroll():
                return (field in action.fields,)
            case smolbatl.Roll():
                return (
                    sum(die.is_double for die in action.sword + action.arrow + action.training),
                )
        return (0,)

    return liking


STYLES: dict[str, tuple[Style, ...]] = {
    smalte.NAME: (_indifferent, _avoids_squares, _keeps_level),
    smolbatl.NAME: (
        _indifferent,
        _favoring(smolbatl.Field.SWORD),
        _favoring(smolbatl.Field.TRAINING),
    ),
}


def steered_game(rules: AnyRules, style: int, seed: int, concedes: bool) -> AnyRecord:
    """Play the action that the style likes best, rolls included, and break ties at random."""
    game, rng = game_of_rules(rules), Random(seed)
    record: AnyRecord = Record(game.new_game(rules))
    for _ in range(rng.randrange(40) if concedes else MOST_ACTIONS):
        state = record.state
        if state.outcome:
            return record
        choices = game.legal_actions(state) or [game.sample_chance(state, rng) for _ in range(4)]
        choices = rng.sample(choices, min(len(choices), 12))
        record = record.play(max(choices, key=lambda a: STYLES[game.NAME][style](state, a)))
    if concedes and not record.state.outcome:
        return record.play(smalte.Concede(rng.choice(PLAYERS)))
    return record
