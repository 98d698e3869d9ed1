"""The flags and arguments that several commands take."""

import argparse

from boardrules._core import parse_number
from boardrules._language import listed
from boardrules.analysis._support import SUFFIXES

BOTS = "careful, expert, random, a trained bot's file or module:function"
MOST_JOBS = 4096


def add_count(
    parser: argparse.ArgumentParser,
    flag: str,
    purpose: str,
    default: int | None = None,
    least: int = 1,
    most: int | None = None,
) -> None:
    def count(text: str) -> int:
        if parse_number(text) < least:
            raise argparse.ArgumentTypeError(f"expected {least} or more")
        if most and int(text) > most:
            raise argparse.ArgumentTypeError(f"expected up to {most}")
        return int(text)

    purpose += f" (default: {default})" if default else ""
    parser.add_argument(flag, type=count, default=default, metavar="N", help=purpose)


def add_options(parser: argparse.ArgumentParser, purpose: str) -> None:
    parser.add_argument(
        "options",
        nargs="*",
        default=[],
        metavar="option=value",
        help=f"{purpose}; 'boardrules rules GAME' lists them",
    )


def add_record(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a record file, or - for standard input")
    add_options(parser, "options that replace those in the file")


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def add_house_rules(parser: argparse.ArgumentParser, purpose: str) -> None:
    parser.add_argument(
        "--house-rules",
        action="append",
        metavar="MODULE:CLASS",
        help=f"{purpose}; repeat it to use several",
    )


def add_seed(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--seed",
        type=int,
        default=0,
        metavar="N",
        help="the same seed repeats a result (default: 0)",
    )


def add_jobs(parser: argparse.ArgumentParser) -> None:
    add_count(parser, "--jobs", "how many processes play the games", 1, most=MOST_JOBS)


def add_plot(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--plot", metavar="FILE", help=f"save a chart, as {listed(SUFFIXES)}")


def add_judging(parser: argparse.ArgumentParser, budget: int) -> None:
    add_record(parser)
    add_count(parser, "--budget", "the most states to search for one evaluation", budget)
    parser.add_argument(
        "--bot", metavar="FILE", help="evaluate with a bot saved by 'train' (default: expert)"
    )
    add_house_rules(parser, "apply the house rules in this subclass of Rules")
    add_seed(parser)
    add_json(parser)
