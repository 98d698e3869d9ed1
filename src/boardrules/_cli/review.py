"""Find the worst decisions in a recorded game, and measure each player's luck."""

import argparse

from boardrules._cli import files, flags, inputs
from boardrules._cli.output import conclude, print_table, print_title, print_wrapped
from boardrules._cli.terminal import progress_bar
from boardrules.analysis import Review, review
from boardrules.analysis import _data as data
from boardrules.analysis import _wording as wording
from boardrules.analysis._review import REVIEW_BUDGET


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
    print()
    for finding in wording.findings(result):
        print_wrapped(finding)
    if costliest := result.costliest():
        print("\nThe mistakes that cost most, with their player's chances after each move\n")
        rows = (
            [str(s.number), str(s.player), str(s.action), s.chances[1], str(s.best), s.chances[0]]
            for s in costliest
        )
        print_table([["action", "by", "played", "chances", "better", "chances"], *rows])
