"""The flags and arguments that several commands take."""

import argparse

from boardrules._core.language import listed
from boardrules._core.notation import parse_number
from boardrules.analysis._chart import SUFFIXES
from boardrules.analysis._measuring import AUTO, USUAL_PRECISION, Settings
from boardrules.analysis._weighing import BUDGET

_KEPT = 10
FEW_GAMES = 20
BOTS = "careful, expert, random, a trained bot's file or module:function"
CHOICES = f"auto (the default, which finds the best built-in bot for the rules), {BOTS}"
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


def add_plot(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--plot", metavar="FILE", help=f"save a chart, as {listed(SUFFIXES)}")


def add_all(parser: argparse.ArgumentParser, purpose: str) -> None:
    parser.add_argument("--all", action="store_true", help=purpose)


def add_jobs(parser: argparse.ArgumentParser) -> None:
    add_count(parser, "--jobs", "how many processes play (default: one a core)", most=MOST_JOBS)


def add_games(parser: argparse.ArgumentParser, purpose: str, least: int = 1) -> None:
    """Add the flags that ``settings_of`` reads, and those of every command that plays games."""
    add_count(parser, "--games", f"{purpose}; with --precision, the most to play", least=least)
    parser.add_argument(
        "--precision",
        type=float,
        metavar="SHARE",
        help="stop once the scores are known this well; 0.01 "
        f"is one percentage point (default without --games: {USUAL_PRECISION})",
    )
    parser.add_argument("--save-games", metavar="FOLDER", help="save some games as records")
    add_count(parser, "--keep", f"how many games to save (default: {_KEPT})")
    parser.add_argument(
        "--keep-only",
        metavar="FIGURE",
        help="save only games that count toward this figure, such as draws, or meet a condition",
    )
    parser.add_argument(
        "--count",
        action="append",
        default=[],
        metavar="CONDITION",
        help="say in how many games it holds, as of 'p1.tokens >= 3'; may be repeated",
    )
    add_seed(parser)
    add_jobs(parser)
    add_plot(parser)
    add_json(parser)


def settings_of(args: argparse.Namespace) -> Settings:
    if args.save_games is None and (args.keep or args.keep_only):
        args.usage_error("--keep and --keep-only need --save-games FOLDER")
    return Settings(
        games=args.games or None,
        precision=args.precision,
        seed=args.seed,
        swap_seats=getattr(args, "swap_seats", False),
        keep=(args.keep or _KEPT) if args.save_games else 0,
        keep_only=args.keep_only,
        count=args.count,
    )


def add_simulation(parser: argparse.ArgumentParser, options: str) -> None:
    parser.add_argument("game", nargs="?", metavar="GAME", help="smalte or smol-batl")
    add_options(parser, options)
    for flag in ("--p1", "--p2"):
        parser.add_argument(flag, default=AUTO, metavar="BOT", help=f"who plays: {CHOICES}")
    parser.add_argument(
        "--swap-seats", action="store_true", help="let the bots change seats in every other game"
    )
    parser.add_argument(
        "--from", dest="start", metavar="FILE", help="start each game where this record ends"
    )
    add_games(parser, "how many games to play")
    add_house_rules(parser, "play with the house rules in this subclass of Rules")


def add_judging(parser: argparse.ArgumentParser) -> None:
    add_record(parser)
    add_count(
        parser, "--budget", f"the most states to look at for one position (default: {BUDGET})"
    )
    parser.add_argument("--bot", default=AUTO, help=f"who plays positions out: {CHOICES}")
    add_house_rules(parser, "apply the house rules in this subclass of Rules")
    add_seed(parser)
    add_json(parser)
