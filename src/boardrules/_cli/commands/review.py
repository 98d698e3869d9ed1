"""Find the worst decisions in a recorded game, and measure each player's luck."""

import argparse

from boardrules._cli import files, flags, inputs
from boardrules._cli.output import conclude, print_table, print_title, print_wrapped
from boardrules._cli.system.terminal import progress_bar
from boardrules.analysis import Review, review
from boardrules.analysis._support import REVIEW_BUDGET, data, wording


def add_arguments(parser: argparse.ArgumentParser) -> None:
    flags.add_judging(parser, REVIEW_BUDGET)
    flags.add_plot(parser)


def run(args: argparse.Namespace) -> int:
    record, model = inputs.record_and_model(args)
    files.require_chart(args.plot)
    with progress_bar(len(record.actions), "actions") as progress:
        result = review(record, seed=args.seed, budget=args.budget, model=model, progress=progress)
    if not args.json:
        print_title(record.game, record.start.rules)
        _print(result)
    unsaved = files.save_chart(args.plot, result)
    return conclude(unsaved, data.of_review(result) if args.json else None)


def _print(result: Review) -> None:
    print_wrapped(wording.describe_review(result))
    if costliest := result.costliest():
        print("\nThe decisions that cost most, in points of their player's chances\n")
        rows = (
            [
                str(step.number),
                str(step.player),
                str(step.action),
                "play on" if step.best == step.action else str(step.best),
                f"{100 * step.cost:.1f}",
            ]
            for step in costliest
        )
        print_table([["action", "by", "played", "better", "cost"], *rows])
    else:
        print("\nNo decision was seen to cost anything.")
    changes = {
        "the rolls": result.luck,
        "p1's decisions": -result.cost[0],
        "p2's decisions": result.cost[1],
        "evaluation error": result.unexplained,
    }
    print(f"\np1's chances went from {result.start:.1%} to {result.end:.1%}\n")
    print_table([["owing to", "points"], *([k, f"{100 * v:+z.1f}"] for k, v in changes.items())])
