"""What the commands that take long share: their flags, a progress bar and a chart."""

import argparse
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from boardrules._cli.output import complain
from boardrules._cli.system.workers import MOST_JOBS
from boardrules._core import extra, parse_number
from boardrules._errors import ValidationError
from boardrules._files import require_writable
from boardrules._language import listed
from boardrules.analysis._support import SUFFIXES

BOTS = "careful, expert, random, a trained bot's file or module:function"


def at_least(lowest: int, highest: int | None = None) -> Callable[[str], int]:
    def count(text: str) -> int:
        if parse_number(text) < lowest:
            raise argparse.ArgumentTypeError(f"expected {lowest} or more")
        if highest and int(text) > highest:
            raise argparse.ArgumentTypeError(f"expected up to {highest}")
        return int(text)

    return count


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


def require_place_for(path: str | None) -> None:
    """Refuse now what would otherwise fail after all the work."""
    if path:
        if not Path(path).parent.is_dir() or Path(path).is_dir():
            raise ValidationError(f"{path}: expected a file in a folder that exists")
        require_writable(path)


def require_chart(path: str | None, games: int = 1) -> None:
    if path:
        require_place_for(path)
        if not games or Path(path).suffix.lower() not in SUFFIXES:
            raise ValidationError(f"--plot needs games to chart, and a {listed(SUFFIXES)} file")
        with extra("analysis"):
            import matplotlib  # noqa: F401


@contextmanager
def progress_bar(total: int, unit: str = "games") -> Iterator[Callable[[int], object] | None]:
    if not (sys.stderr and sys.stderr.isatty()):
        yield None
        return
    try:
        with extra("analysis"):
            from tqdm import tqdm
    except ImportError as error:
        complain(f"working without a progress bar: {error}")
        yield None
        return
    with tqdm(total=total, unit=f" {unit}", leave=False) as bar:
        yield bar.update
