"""The generated games that the properties share."""

from hypothesis import strategies as st

from boardrules import smalte, smolbatl, testing
from boardrules.testing._strategies import states_of

SMALTE_GAMES = testing.games(smalte.Rules)
SMOLBATL_GAMES = testing.games(smolbatl.Rules)
GAMES = {"smalte": SMALTE_GAMES, "smol-batl": SMOLBATL_GAMES}


def readings_of(game):
    return {o.name: st.sampled_from(o.values) for o in game.OPTIONS if o.is_reading}


def states(record):
    return list(states_of(record))
