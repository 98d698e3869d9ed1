"""Find the mistakes in a recorded game, and measure its luck."""

import argparse

from boardrules._cli import files, flags, inputs
from boardrules._cli.output import conclude, print_table, print_title, print_wrapped
from boardrules._cli.running import carry_out
from boardrules._core.errors import Problem
from boardrules._core.language import printable
from boardrules.analysis import Review
from boardrules.analysis._weighing import BUDGET, ReviewJob, wording


def add_arguments(parser: argparse.ArgumentParser) -> None:
    flags.add_judging(parser)
    flags.add_jobs(parser)
    flags.add_plot(parser)


def run(args: argparse.Namespace) -> int:
    record = inputs.record_of(args)
    job = ReviewJob(record, args.seed, args.budget or BUDGET, inputs.bot_name(args.bot))
    files.require_chart(args.plot)

    def finish(result: Review, problems: list[Problem]) -> int:
        problems += files.save_chart(args.plot, result)
        if not args.json:
            print_title(record.game, record.start.rules)
            _print(result)
        return conclude(problems, wording.review_data(result) if args.json else None)

    return carry_out(job, finish, args.jobs)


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
