"""Random play on each engine. A workload plays one game a call, and returns its steps."""

import chess
import open_spiel.python.games.tic_tac_toe  # noqa: F401 - registers the Python game.
import pyspiel
from pettingzoo.classic.connect_four import connect_four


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


def open_spiel_game(name):
    game = pyspiel.load_game(name)

    def play(rng):
        state, steps = game.new_initial_state(), 0
        while not state.is_terminal():
            state = state.child(rng.choice(state.legal_actions()))
            steps += 1
        return steps

    return play


def python_chess(rng):
    board = chess.Board()
    while not board.is_game_over():
        board.push(rng.choice(list(board.legal_moves)))
    return board.ply()


def pettingzoo_connect_four():
    env = connect_four.env()

    def play(rng):
        env.reset()
        steps = 0
        while not (last := env.last())[2]:
            env.step(rng.choice(last[0]["action_mask"].nonzero()[0].tolist()))
            steps += 1
        return steps

    return play
