"""Random play on each engine. A workload plays one game a call, and returns its steps."""

import pyspiel


def ours(game, advance=None, rules=None):
    def play(rng):
        state, steps = game.new_game(rules), 0
        while state.outcome is None:
            if state.is_chance:
                action = game.sample_chance(state, rng)
            else:
                action = rng.choice(game.legal_actions(state))
            state = advance(state, action) if advance else game.apply(state, action)
            steps += 1
        return steps

    return play


def open_spiel_game(game):
    game = pyspiel.load_game(game) if isinstance(game, str) else game

    def play(rng):
        state, steps = game.new_initial_state(), 0
        while not state.is_terminal():
            state = state.child(rng.choice(state.legal_actions()))
            steps += 1
        return steps

    return play
