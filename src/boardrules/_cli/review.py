"""Find the mistakes in a recorded game, and measure its luck."""

import argparse

from boardrules._cli import files, flags, inputs
from boardrules._cli.output import conclude, print_table, print_title, print_wrapped
from boardrules._cli.processes import finish_after, workers
from boardrules._cli.terminal import progress_bar
from boardrules._core.language import printable
from boardrules.analysis import Review
from boardrules.analysis import _data as data
from boardrules.analysis import _wording as wording
from boardrules.analysis._evaluate import BUDGET
from boardrules.analysis._review import Reviewing


def add_arguments(parser: argparse.ArgumentParser) -> None:
    flags.add_judging(parser)
    flags.add_jobs(parser)
    flags.add_plot(parser)


def run(args: argparse.Namespace) -> int:
    record = inputs.record_of(args)
    reviewing = Reviewing(record, args.seed, args.budget or BUDGET, inputs.bot_name(args.bot))
    files.require_chart(args.plot)

    def work() -> None:
        with workers(args.jobs) as executor, progress_bar(len(record.actions), "actions") as bar:
            reviewing.work(executor, bar)

    def finish() -> int:
        result = reviewing.result()
        if not args.json:
            print_title(record.game, record.start.rules)
            _print(result)
        unsaved = files.save_chart(args.plot, result)
        return conclude(unsaved, data.of_review(result) if args.json else None)

    return finish_after(work, finish)


def _print(result: Review) -> None:
    print_wrapped(printable(wording.describe_review(result)))
    print()
    for finding in wording.findings(result):
        print_wrapped(finding)
    if mistakes := result.costliest(8):
        print("\nThe mistakes that cost most, in percentage points of their player's chances\n")
        rows = (
            [str(s.number), str(s.player), str(s.action), str(s.best), wording.cost_of(s)]
            for s in mistakes
        )
        print_table([["action", "by", "played", "better", "cost"], *rows])
        print()
        print_wrapped(wording.CHANCES_MEANING)
