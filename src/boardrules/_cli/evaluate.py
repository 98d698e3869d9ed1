"""Give each player's chances at the end of a record, and rank the legal actions."""

import argparse

from boardrules._cli import flags, inputs, output
from boardrules._core.player import PLAYERS
from boardrules.analysis import _data as data
from boardrules.analysis import _wording as wording
from boardrules.analysis import evaluate
from boardrules.analysis._evaluate import EVALUATE_BUDGET


def add_arguments(parser: argparse.ArgumentParser) -> None:
    flags.add_judging(parser, EVALUATE_BUDGET)


def run(args: argparse.Namespace) -> None:
    record, model = inputs.record_and_model(args)
    game, state = record.game, record.state
    result = evaluate(state, seed=args.seed, budget=args.budget, model=model)
    if args.json:
        head = {"ok": True, "game": game.NAME, "to_move": state.to_move}
        output.print_json(head | data.of_evaluation(result) | {"caveat": game.caveat(state.rules)})
        return
    output.print_title(game, state.rules)
    output.print_board(state)
    print(f"Chances: {', '.join(f'{p} {result.chances[p]}' for p in PLAYERS)}.")
    output.print_wrapped(f"A draw counts half. {wording.describe_evaluation(result)}")
    if mover := state.to_move:
        print()
        rows = ([str(c.rank), str(c.action), c.chances[mover]] for c in result.choices)
        output.print_table([["rank", "move", f"{mover}'s chances"], *rows])
        if ties := wording.describe_ties(result):
            print(f"\n{ties}")
