"""Give each player's chances at the end of a record, and rank the legal actions."""

import argparse

from boardrules._cli import flags, inputs, output
from boardrules._core.language import counted, printable
from boardrules._core.player import PLAYERS, Player
from boardrules.analysis import Evaluation, evaluate
from boardrules.analysis._weighing import wording


def add_arguments(parser: argparse.ArgumentParser) -> None:
    flags.add_judging(parser)
    parser.add_argument(
        "--precision",
        type=float,
        metavar="SHARE",
        help="play on until the chances are known this well; 0.01 is one percentage point",
    )


def run(args: argparse.Namespace) -> None:
    record, bot = inputs.record_of(args), inputs.bot_name(args.bot)
    game, state = record.game, record.state
    result = evaluate(
        state, seed=args.seed, budget=args.budget, model=bot, precision=args.precision
    )
    if args.json:
        head = {"ok": True, "game": game.NAME, "to_move": state.to_move}
        output.print_json(
            head | wording.evaluation_data(result) | {"caveat": game.caveat(state.rules)}
        )
        return
    output.print_title(game, state.rules)
    output.print_board(state)
    print(f"Chances: {', '.join(f'{p} {result.chances[p]}' for p in PLAYERS)}.")
    said = f"{wording.CHANCES_MEANING} {wording.describe_evaluation(result)}"
    output.print_wrapped(printable(said))
    if state.to_move:
        _print_choices(result, state.to_move)


def _print_choices(result: Evaluation, mover: Player) -> None:
    rows = [
        [str(c.rank), str(c.action), c.chances[mover], wording.in_points(c.cost) if c.cost else ""]
        for c in result.choices
        if c.chances
    ]
    if rows:
        print()
        output.print_table([["rank", "move", f"{mover}'s chances", "behind the first"], *rows])
    others = len(result.choices) - len(rows)
    unplayed = f"Not played out: {counted(others, 'move')}." if others else None
    if said := " ".join(filter(None, [wording.describe_ties(result), unplayed])):
        print(f"\n{said}")
