"""Arguments that several commands take."""

import argparse
import itertools
import shutil
import sys
from pathlib import Path

from boardrules._cli.output import warn
from boardrules._cli.system.terminal import standard_input
from boardrules._core import AnyGame, BaseRules, RulesOfGame, import_named
from boardrules._errors import ValidationError
from boardrules._files import read_file, read_stream, require_writable, source_name
from boardrules._language import listed, quote
from boardrules._records import Imposed, Offered, Transcript, parse, parse_options, rules_class
from boardrules._registry import get_game
from boardrules.bots import Bot
from boardrules.bots._support import load_bot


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


def add_house_rules(parser: argparse.ArgumentParser, purpose: str, action: str = "store") -> None:
    parser.add_argument("--house-rules", action=action, metavar="MODULE:CLASS", help=purpose)


def _look_in_this_folder() -> None:
    if "" not in sys.path:
        sys.path.insert(0, "")  # As `python -m` does.


def find_bot(name: str) -> Bot:
    if ":" in name:
        _look_in_this_folder()
    return load_bot(name)


def find_house_rules(name: str) -> type[RulesOfGame]:
    if ":" not in name:
        raise ValidationError(
            f"--house-rules takes MODULE:CLASS, such as mine:Diagonals, not {quote(name)}"
        )
    _look_in_this_folder()
    cls = import_named(name, "the house rules")
    if not (isinstance(cls, type) and issubclass(cls, BaseRules)):
        raise ValidationError(f"{quote(name)} is no subclass of a game's Rules")
    if cls is not cls._standard() and not cls()._overridden:
        warn(f"boardrules: {cls.__name__} overrides none of {listed(cls._rulings, 'and')}")
    return cls


def class_of_rules(game: AnyGame, house_rules: str | None) -> type[RulesOfGame]:
    return rules_class(game, find_house_rules(house_rules)) if house_rules else game.Rules


def imposed(house_rules: str | None) -> Offered:
    """Let ``--house-rules`` override a file's header, as an option does."""
    return Imposed(find_house_rules(house_rules)) if house_rules else Offered()


def load_transcript(file: str, offered: Offered) -> Transcript:
    if file == "-":
        return Transcript(
            parse(read_stream(standard_input().buffer, "<stdin>"), "<stdin>", offered)
        )
    return Transcript(parse(read_file(file), source_name(file), offered))


def opening(
    args: argparse.Namespace, file: str | None, flag: str
) -> tuple[Transcript, dict[str, object]]:
    """Read ``[GAME] [option=value ...]`` and any record to go on from, as a file and options."""
    name, settings, offered = args.game, args.options, imposed(args.house_rules)
    if name and "=" in name:
        name, settings = None, [name, *settings]
    if file:
        transcript = load_transcript(file, offered)
    elif name:
        transcript = Transcript(parse(f"game: {get_game(name).NAME}", None, offered))
    else:
        raise ValidationError(f"name a game (smalte or smol-batl), or give {flag} FILE")
    game = transcript.game
    if name and get_game(name) is not game:
        raise ValidationError(f"{transcript.source} holds a game of {game.NAME}, not {name}")
    return transcript, parse_options(game, settings, transcript.options)


def keep_old_file(name: str, new_text: str) -> None:
    """Copy aside a file that saving would lose: another game, or this one as it was typed."""
    require_writable(path := Path(name))
    if path.is_file() and path.read_bytes() not in (b"", new_text.encode()):
        copies = (path.with_name(f"{path.name}.{n}.bak") for n in itertools.count(1))
        copy = shutil.copy2(path, next(copy for copy in copies if not copy.exists()))
        warn(f"The earlier {path} is kept as {copy}.")
