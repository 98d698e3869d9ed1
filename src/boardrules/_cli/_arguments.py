"""Arguments that several commands take."""

import argparse
import sys

from boardrules.bots._lookup import Bot, load_bot
from boardrules.records._files import read_stream
from boardrules.records._transcript import Transcript


def add_file(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a record file, or - for standard input")


def add_options(parser: argparse.ArgumentParser, purpose: str) -> None:
    parser.add_argument(
        "options",
        nargs="*",
        default=[],
        metavar="option=value",
        help=f"{purpose}; 'boardrules rules GAME' lists them",
    )


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def find_bot(name: str) -> Bot:
    if ":" in name and "" not in sys.path:
        sys.path.insert(0, "")  # As `python -m` does, so that a bot in this folder is found.
    return load_bot(name)


def load_transcript(file: str) -> Transcript:
    if file == "-":
        return Transcript.loads(read_stream(sys.stdin.buffer, "<stdin>"), source="<stdin>")
    return Transcript.load(file)
