"""Small games whose true score is known, to hold the estimates against."""

from functools import cache

from boardrules import Player, game_of, smolbatl

SHORT_FIGHT = smolbatl.parse_position(
    "p1 life: 2\np2 life: 1", smolbatl.Rules(red_dice=1, green_dice=1, round_limit=2)
)
"""Many of its games are cut short."""


def first_move(state, rng):
    return game_of(state).legal_actions(state)[0]


@cache
def true_score(state):
    """p1's score if both players always take their first legal move."""
    game = game_of(state)
    if outcome := state.outcome:
        return 0.5 if outcome.winner is None else float(outcome.winner is Player.P1)
    branches = list(game.chance_outcomes(state)) or [(first_move(state, None), 1)]
    return sum(chance * true_score(game.apply(state, action)) for action, chance in branches)


LOPSIDED = smolbatl.parse_position(
    "step: start\np1 life: 3\np2 life: 1",
    smolbatl.Rules(red_dice=1, green_dice=0, red_faces="x s s s ss ss", round_limit=2),
)
"""p1 is far ahead, the draw is yet to come, and the network misjudges bots that play like this."""
