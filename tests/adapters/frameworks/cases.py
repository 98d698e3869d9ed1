from random import Random

from boardrules import smalte, smolbatl
from boardrules._registry import game_of_rules
from tests.spec.examples.scenes import HERO

WALL = smolbatl.SpecialDie("wall", "a a a a a aa")
OTHER_READINGS = {
    option.name: option.values[-1] for option in smolbatl.OPTIONS if option.is_reading
}

RULES = {
    "smalte": smalte.Rules(),
    "small smalte": smalte.Rules(rows=2, columns=3, colors=3, tie="second_wins"),
    "smol batl": smolbatl.Rules(),
    "odd smol batl": smolbatl.Rules(
        life=6,
        slots=2,
        round_limit=8,
        red_faces="s s s s sa sa",
        special_dice=((HERO, WALL), (WALL,)),
        **OTHER_READINGS,
    ),
}


def positions(rules):
    """Every state of one random game, the last included."""
    game, rng = game_of_rules(rules), Random(1)
    state = game.new_game(game.with_limits(rules))
    yield state
    while not state.outcome:
        if state.is_chance:
            state = game.apply(state, game.sample_chance(state, rng))
        else:
            state = game.apply(state, rng.choice(game.legal_actions(state)))
        yield state
