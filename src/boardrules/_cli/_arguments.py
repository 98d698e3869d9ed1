"""Arguments that several commands take."""

import argparse
import itertools
import shutil
import sys
from pathlib import Path

from boardrules._cli._output import warn
from boardrules._cli._terminal import standard_input
from boardrules.bots._lookup import Bot, load_bot
from boardrules.records._files import read_stream, require_writable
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
        return Transcript.loads(read_stream(standard_input().buffer, "<stdin>"), source="<stdin>")
    return Transcript.load(file)


def keep_old_file(name: str, new_text: str) -> None:
    """Copy aside a file that saving would lose: another game, or this one as it was typed."""
    require_writable(path := Path(name))
    if path.is_file() and path.read_bytes() not in (b"", new_text.encode()):
        copies = (path.with_name(f"{path.name}.{n}.bak") for n in itertools.count(1))
        copy = shutil.copy2(path, next(copy for copy in copies if not copy.exists()))
        warn(f"The earlier {path} is kept as {copy}.")
