"""The flags and arguments that several commands take."""

import argparse
from collections.abc import Callable

from boardrules._core import parse_number
from boardrules._language import listed
from boardrules.analysis._support import SUFFIXES

BOTS = "careful, expert, random, a trained bot's file or module:function"
MOST_JOBS = 4096


def at_least(lowest: int, highest: int | None = None) -> Callable[[str], int]:
    def count(text: str) -> int:
        if parse_number(text) < lowest:
            raise argparse.ArgumentTypeError(f"expected {lowest} or more")
        if highest and int(text) > highest:
            raise argparse.ArgumentTypeError(f"expected up to {highest}")
        return int(text)

    return count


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
    add_options(parser, "override the header's options")


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def add_house_rules(parser: argparse.ArgumentParser, purpose: str, action: str = "store") -> None:
    parser.add_argument("--house-rules", action=action, metavar="MODULE:CLASS", help=purpose)


def add_seed(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--seed", type=int, default=0, metavar="N", help="decides every result (default: 0)"
    )


def add_jobs(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--jobs",
        type=at_least(1, MOST_JOBS),
        default=1,
        metavar="N",
        help="worker processes (default: 1)",
    )


def add_plot(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--plot", metavar="FILE", help=f"save a chart, as {listed(SUFFIXES)}")


def add_judging(parser: argparse.ArgumentParser, budget: int) -> None:
    add_record(parser)
    parser.add_argument(
        "--budget",
        type=at_least(1),
        default=budget,
        metavar="N",
        help=f"the positions to look at for one evaluation (default: {budget})",
    )
    parser.add_argument(
        "--bot", metavar="FILE", help="judge by a player that learned these rules (default: expert)"
    )
    add_house_rules(parser, "judge under this subclass of Rules")
    add_seed(parser)
    add_json(parser)
