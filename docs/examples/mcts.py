"""OpenSpiel's MCTS bot plays both games against random. Usage: mcts.py [SIMULATIONS]"""

import sys

import numpy as np
import pyspiel
from open_spiel.python.algorithms import evaluate_bots, mcts
from open_spiel.python.bots import uniform_random

import boardrules.adapters.openspiel  # noqa: F401 - registers the games.

simulations = int(sys.argv[1]) if sys.argv[1:] else 100
for name in ("boardrules_smalte", "boardrules_smol_batl(life=5,round_limit=30)"):
    game, rng = pyspiel.load_game(name), np.random.RandomState(1)
    rollouts = mcts.RandomRolloutEvaluator(random_state=rng)
    searcher = mcts.MCTSBot(
        game, uct_c=2, max_simulations=simulations, evaluator=rollouts, random_state=rng
    )
    state = game.new_initial_state()
    evaluate_bots.evaluate_bots(state, [searcher, uniform_random.UniformRandomBot(1, rng)], rng)
    print(f"{name}, MCTS as p1: {state.position.outcome}")
