"""A player that learned its rules by self-play, and its file."""

import json
from collections.abc import Mapping
from functools import lru_cache
from importlib.resources import files
from random import Random
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import attrs
from attrs.validators import ge, max_len, min_len

from boardrules._core.errors import Problem, ValidationError
from boardrules._core.game import A, AnyGame, GameState, RulesOfGame, StateOf
from boardrules._core.language import quote
from boardrules._core.notation import check_text
from boardrules._core.options import values_of
from boardrules._core.rules import JOINER, house_name
from boardrules._registry import AnyRules, game_of, game_of_rules
from boardrules.bots._evaluation import best_action
from boardrules.bots._network import FORMAT, LARGEST_WEIGHT, Network
from boardrules.records._documents import read_head, read_options, structure
from boardrules.records._files import StrPath, read_file, source_name, write_file
from boardrules.records._header import HOUSE_KEY
from boardrules.records._json import expect_keys, inside, parse_json, to_data

if TYPE_CHECKING:  # With a default, `TrainedBot` alone is a whole annotation.
    import typing_extensions

    R = typing_extensions.TypeVar("R", bound=AnyRules, default=RulesOfGame)
else:
    R = TypeVar("R")

# These say only who gets a level ending, so what was learned still holds.
_MINOR_OPTIONS = ("tie", "double_knockout")
_DISTANT_LIMIT = 50


@attrs.frozen(repr=False)
class TrainedBot(Generic[R]):
    """A bot that learned one set of rules. Call it as you would any bot.

    Get one from :func:`train`, :meth:`load` or :meth:`loads`. Under other rules of its game it
    still asks those rules what each action leads to.

    :ivar rules: The options that it learned, as an instance of the game's standard ``Rules``.
    :ivar house_rules: The name of the house rule that it learned, or ``None``.
    :ivar games: How many games it learned from.
    :ivar house_options: The values of that house rule's own options, by name.
    :param network: The learned weights, which only the library can supply.
    :param drawn: Whether it learned every built-in option, as ``boardrules train --drawn-rules``
        teaches them. Its ``rules`` are then the defaults.

    >>> from boardrules import bots, smalte
    >>> bot = bots.train(smalte.Rules(rows=2, columns=2), games=2)
    >>> bot.rules, bot.games
    (smalte.Rules(rows=2, columns=2), 2)
    """

    rules: R
    house_rules: str | None
    games: int
    _network: Network
    house_options: Mapping[str, object] = attrs.field(factory=dict, hash=False)
    _drawn: bool = False

    def __call__(self, state: StateOf[GameState, A], rng: Random) -> A:
        """Choose the decision that this bot scores best.

        :param state: A state of this bot's game, in which a player must decide.
        :param rng: The source of any random choice.
        :returns: A legal decision.
        :raises BoardRulesError: For a state of the other game, or if no decision is due.
        """
        require_game(self, game_of(state))
        action: A = best_action(self._network, state, rng)
        return action

    def __repr__(self) -> str:
        name, _, standard = repr(self.rules).removesuffix(")").partition("(")
        if house := self.house_rules:
            name = f"combine({house.replace(JOINER, ', ')})" if JOINER in house else house
        # All of a house rule's own options, since only its class knows their defaults.
        own = (f"{key}={value!r}" for key, value in self.house_options.items())
        options, drawn = ", ".join(filter(None, [standard, *own])), " and drawn rules" * self._drawn
        return f"<TrainedBot for {name}({options}){drawn}, {self.games:,} games>"

    def knows(self, rules: RulesOfGame) -> bool:
        """Say whether what the bot learned holds under some rules.

        :param rules: The rules that it would play under.
        :returns: Whether they are the rules that it learned. The readings ``tie`` and
            ``double_knockout`` may differ, and a round limit of 50 or more counts as none. A bot
            that was trained on drawn rules knows any rules of its game but house rules.
        """
        if self._drawn:
            return game_of_rules(rules) is game_of_rules(self.rules) and not house_name(rules)
        learned = {**_what_matters(self.rules, self.house_rules), **self.house_options}
        return learned == _what_matters(rules, house_name(rules))

    def dumps(self) -> str:
        """Write the bot as text. To write a file, use :meth:`save`.

        :returns: A JSON document with the bot's rules, its weights and a format number.
        """
        network = self._network
        head = {"game": game_of_rules(self.rules).NAME, "kind": "bot", "format": network.format}
        head |= {"rules": values_of(self.rules), "games": self.games}
        unless_empty = {
            "house_rules": self.house_rules,
            "house_options": self.house_options,
            "drawn_rules": self._drawn,
        }
        head |= {key: value for key, value in unless_empty.items() if value}
        weights = {"features": network.features, "hidden": network.hidden, "output": network.output}
        return check_text(json.dumps(to_data(head | weights), separators=(",", ":")) + "\n")

    def save(self, path: StrPath) -> None:
        """Write the bot to a JSON file, which :meth:`load` and the command line read.

        :param path: The file to create or replace. A failure leaves any old file whole.
        :raises OSError: If the file cannot be written, or is read-only.
        """
        write_file(path, self.dumps().encode())

    @classmethod
    def loads(cls, text: str) -> "TrainedBot":
        """Read a bot from text. This needs no extra.

        :param text: The JSON that :meth:`dumps` wrote.
        :returns: The bot.
        :raises ValidationError: If the text is no bot, with the path and cause of what is wrong.
        """
        data = parse_json(text)
        with inside("$"):
            game, _ = read_head(data, ["bot"], FORMAT)
            file: _File = structure(data, _File)
            with inside("rules"):
                rules = game.Rules(**read_options(game.Rules, file.rules))
            house, own = file.house_rules or None, file.house_options
            if house and not all(map(str.isidentifier, house.split(JOINER))):
                cause = f"expected the name of a class, not {quote(house)}"
                raise ValidationError(Problem(cause, HOUSE_KEY))
            for name in own:
                if not (house and name.isidentifier()) or name in (HOUSE_KEY, *values_of(rules)):
                    cause = f"{quote(name)} is no option of a house rule"
                    raise ValidationError(Problem(cause, "house_options"))
            return cls(rules, house, file.games, file.network(), own, file.drawn_rules)

    @classmethod
    def load(cls, path: StrPath) -> "TrainedBot":
        """Read a bot from a file. This needs no extra.

        :param path: The file that :meth:`save` wrote.
        :returns: The bot.
        :raises ValidationError: If the file is no bot, with the path and cause of what is wrong.
        :raises OSError: If the file cannot be opened.
        """
        try:
            return cls.loads(read_file(path))
        except ValidationError as error:
            placed = (attrs.evolve(problem, source=source_name(path)) for problem in error.problems)
            raise ValidationError(*placed) from None


_MOST_UNITS = 256
_MOST_FEATURES = 20_000


@attrs.frozen(kw_only=True)
class _File:
    """A bot's JSON document. It loads without its house rule's class, which it only names."""

    game: str
    kind: str
    format: int
    house_rules: str = ""
    house_options: dict[str, int | str] = attrs.Factory(dict)
    drawn_rules: bool = False
    rules: dict[str, Any]  # Any: `Rules` checks them.
    games: int = attrs.field(validator=ge(0))
    error: float = 0  # Formats 1 and 2 have it.
    features: dict[str, list[int]] = attrs.field(validator=max_len(_MOST_FEATURES))
    hidden: list[list[int]] = attrs.field(validator=[min_len(2), max_len(_MOST_UNITS + 1)])
    output: list[int] = attrs.field(validator=[min_len(2), max_len(_MOST_UNITS + 1)])

    def network(self) -> Network:
        with inside("features"):
            expect_keys(self.features, ["bias"], self.features)
        layers = {
            "features": (self.features.values(), len(self.hidden) - 1),
            "hidden": (self.hidden, len(self.output) - 1),
            "output": ([self.output], len(self.output)),
        }
        for key, (rows, length) in layers.items():
            if any(len(row) != length or max(map(abs, row)) > LARGEST_WEIGHT for row in rows):
                cause = f"expected rows of {length} whole numbers within {LARGEST_WEIGHT} of 0"
                raise ValidationError(Problem(cause, key))
        features = {name: tuple(row) for name, row in self.features.items()}
        return Network(features, tuple(map(tuple, self.hidden)), tuple(self.output), self.format)


@lru_cache(maxsize=64)
def _what_matters(rules: AnyRules, house_rules: str | None) -> dict[str, object]:
    values = {k: v for k, v in values_of(rules).items() if k not in _MINOR_OPTIONS}
    limit = values.get("round_limit")
    if isinstance(limit, int) and limit >= _DISTANT_LIMIT:
        values["round_limit"] = None
    return {"house_rules": house_rules, **values}


def require_game(bot: TrainedBot, game: AnyGame) -> None:
    own = game_of_rules(bot.rules)
    if own is not game:
        raise ValidationError(f"this bot plays {own.TITLE}, not {game.TITLE}")


@lru_cache(maxsize=2)
def shipped(game_name: str) -> TrainedBot:
    """Return the player that comes with the library, for all of the game's built-in options."""
    return TrainedBot.loads(
        (files("boardrules.bots") / "trained" / f"{game_name}.json").read_text("ascii")
    )
