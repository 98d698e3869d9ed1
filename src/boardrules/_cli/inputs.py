"""Loading what the arguments name: records, bots and house rules."""

import argparse
import sys
from collections.abc import Iterable

from boardrules._cli.terminal import standard_input, warn
from boardrules._core.errors import ValidationError
from boardrules._core.game import AnyGame, RulesOfGame
from boardrules._core.importing import import_named
from boardrules._core.language import listed, quote
from boardrules._core.rules import BaseRules, combine, house_name, rulings_of, standard_of
from boardrules._registry import game_of_rules, get_game
from boardrules.records._files import read_stream
from boardrules.records._header import ForcedRules, KnownRules, parse_options
from boardrules.records._record import AnyRecord
from boardrules.records._transcript import Transcript


def _look_in_this_folder() -> None:
    if "" not in sys.path:
        sys.path.insert(0, "")  # As `python -m` does.


def bot_name(name: str) -> str:
    """Return the name, once ``module:function`` can be found in this folder."""
    if ":" in name:
        _look_in_this_folder()
    return name


def find_house_rules(name: str) -> type[RulesOfGame]:
    if ":" not in name:
        raise ValidationError(
            f"--house-rules takes MODULE:CLASS, such as mine:Diagonals, not {quote(name)}"
        )
    _look_in_this_folder()
    cls = import_named(name, "the house rules")
    if not (isinstance(cls, type) and issubclass(cls, BaseRules)):
        raise ValidationError(f"{quote(name)} is not a subclass of a game's Rules")
    rules = cls()
    if cls is not game_of_rules(rules).Rules and not house_name(rules):
        warn(f"boardrules: {cls.__name__} overrides none of {listed(rulings_of(cls), 'and')}")
    return cls


def rules_for(game: AnyGame, args: argparse.Namespace) -> RulesOfGame:
    """Build the rules that ``option=value`` and ``--house-rules`` ask for."""
    cls = imposed(args.house_rules).default(game)
    return cls(**parse_options(game, args.options, house_rules=cls))


def options_for(transcript: Transcript, settings: Iterable[str]) -> dict[str, object]:
    """Return a file's options, with those that ``option=value`` replaces."""
    game, cls = transcript.game, transcript.house_rules
    return parse_options(game, settings, transcript.options, house_rules=cls)


def imposed(names: list[str] | None) -> KnownRules:
    """Let ``--house-rules`` override a file's header, as an option does."""
    if not names:
        return KnownRules()
    classes = [find_house_rules(name) for name in dict.fromkeys(names)]
    if len({standard_of(cls) for cls in classes}) > 1:
        raise ValidationError(f"{listed(map(quote, names), 'and')} are not rules of one game")
    return ForcedRules(combine(*classes))


def load_transcript(file: str, known: KnownRules) -> Transcript:
    if file == "-":
        text = read_stream(standard_input().buffer, "<stdin>")
        return Transcript.loads(text, source="<stdin>", house_rules=known)
    return Transcript.load(file, house_rules=known)


def game_to_go_on(
    args: argparse.Namespace, file: str | None, flag: str
) -> tuple[Transcript, dict[str, object]]:
    """Read ``[GAME] [option=value ...]`` and any record to go on from, as a file and options."""
    name, settings, known = args.game, args.options, imposed(args.house_rules)
    if name and "=" in name:
        name, settings = None, [name, *settings]
    if file:
        transcript = load_transcript(file, known)
    elif name:
        transcript = Transcript.loads(f"game: {get_game(name).NAME}", house_rules=known)
    else:
        raise ValidationError(f"name a game (smalte or smol-batl), or give {flag} FILE")
    game = transcript.game
    if name and get_game(name) is not game:
        raise ValidationError(f"{transcript.source} holds a game of {game.NAME}, not {name}")
    return transcript, options_for(transcript, settings)


def record_of(args: argparse.Namespace) -> AnyRecord:
    transcript = load_transcript(args.file, imposed(args.house_rules))
    return transcript.replay(**options_for(transcript, args.options))
