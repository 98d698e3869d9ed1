"""Give each player's chances where a record ends, and rank the moves."""

import argparse

from boardrules._cli import flags, inputs
from boardrules._cli.output import (
    chance,
    print_board,
    print_json,
    print_table,
    print_title,
    print_wrapped,
)
from boardrules._core import PLAYERS
from boardrules.analysis import evaluate
from boardrules.analysis._support import EVALUATE_BUDGET, describe_evaluation, evaluation_data


def add_arguments(parser: argparse.ArgumentParser) -> None:
    flags.add_judging(parser, EVALUATE_BUDGET)


def run(args: argparse.Namespace) -> None:
    record, model = inputs.record_and_model(args)
    game, state = record.game, record.state
    result = evaluate(state, seed=args.seed, budget=args.budget, model=model)
    if args.json:
        head = {"ok": True, "game": game.NAME, "to_move": state.to_move}
        print_json(head | evaluation_data(result) | {"caveat": game.caveat(state.rules)})
        return
    print_title(game, state.rules)
    print_board(state)
    print(f"Chances: {', '.join(f'{p} {chance(result.score, p)}' for p in PLAYERS)}.")
    print_wrapped(f"A draw counts half. {describe_evaluation(result)}")
    if mover := state.to_move:
        print()
        rows = ([str(choice.action), chance(choice.score, mover)] for choice in result.choices)
        print_table([["move", f"{mover}'s chances"], *rows])
