"""A record's header: the house rules that it may name, and its options."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from inspect import get_annotations
from typing import TypeAlias

from boardrules._core.errors import (
    HouseRuleError,
    NotationError,
    Problems,
    ValidationError,
    invalid,
    unreadable,
)
from boardrules._core.game import AnyGame, RulesOfGame
from boardrules._core.language import all_of, as_name, message, phrase, quote, unknown
from boardrules._core.options import domains_of, options_of, values_of
from boardrules._core.rules import JOINER, combine, house_name, own_options, parts_of
from boardrules._registry import GAMES, AnyRules, as_game

HOUSE_KEY, RESULT_KEY = "house_rules", "result"
HouseRules: TypeAlias = Iterable[type[AnyRules]]


def rules_class(game: AnyGame, given: object) -> type[RulesOfGame]:
    if not (isinstance(given, type) and issubclass(given, game.Rules)):
        raise ValidationError(f"expected {game.TITLE}'s Rules or a subclass, not {quote(given)}")
    return given


def _part_names(name: str) -> list[str]:
    """Split ``A+B``, or ``A, B`` as people type it."""
    return [*dict.fromkeys(re.findall(rf"[^{JOINER},\s]+", name))] or [name]


def _require_supplied(game: AnyGame, wanted: list[str], supplied: list[str]) -> None:
    missing = [name for name in wanted if name not in supplied]
    if missing:
        raise invalid(
            "house_rules_missing",
            "the house rules {found} of {game} were not supplied{others}; pass the "
            "class as house_rules=[CLASS], or to a command as --house-rules "
            "MODULE:CLASS",
            found=JOINER.join(missing),
            game=game.TITLE,
            others=message(" (only {names})", names=all_of(supplied)) if supplied else "",
        )


class KnownRules:
    """Classes by name. It may be passed as the ``house_rules`` of ``load`` and ``loads``.

    A combined class stands for its parts, and a text may name any of them together.
    """

    def __init__(self, classes: HouseRules = ()) -> None:
        if not isinstance(classes, Iterable) or isinstance(classes, str):
            raise ValidationError(f"{HOUSE_KEY} takes a list of classes, not {quote(classes)}")
        self._by_name: dict[str, type[RulesOfGame]] = {}
        seen = set[type]()
        for cls in classes:
            if not (
                isinstance(cls, type) and issubclass(cls, tuple(g.Rules for g in GAMES.values()))
            ):
                raise ValidationError(
                    f"{HOUSE_KEY} takes subclasses of a game's Rules, not {quote(cls)}"
                )
            for part in parts_of(cls):
                if self._by_name.setdefault(part.__name__, part) is not part or cls in seen:
                    raise ValidationError(f"{HOUSE_KEY} has the name {part.__name__} twice")
            seen.add(cls)

    @staticmethod
    def of(classes: HouseRules) -> "KnownRules":
        return classes if isinstance(classes, KnownRules) else KnownRules(classes)

    def __iter__(self) -> Iterator[type[AnyRules]]:
        return iter(self._by_name.values())

    def names(self, game: AnyGame) -> list[str]:
        return [name for name, cls in self._by_name.items() if issubclass(cls, game.Rules)]

    def default(self, game: AnyGame) -> type[RulesOfGame]:
        return game.Rules

    def find(self, game: AnyGame, name: str) -> type[RulesOfGame]:
        wanted = _part_names(name)
        _require_supplied(game, wanted, self.names(game))
        try:
            return combine(*(self._by_name[part] for part in wanted))
        except HouseRuleError as error:  # The text is at fault, since it asks for both.
            raise ValidationError(str(error)) from None


class ForcedRules(KnownRules):
    """One class, whatever the text names, unless it is only some of the parts named there."""

    def __init__(self, cls: object) -> None:
        super().__init__()
        self._cls = cls

    def default(self, game: AnyGame) -> type[RulesOfGame]:
        return rules_class(game, self._cls)

    def find(self, game: AnyGame, name: str) -> type[RulesOfGame]:
        cls, wanted = self.default(game), _part_names(name)
        supplied = _part_names(cls.__name__)
        if {*supplied} < {*wanted}:  # A flag was forgotten.
            _require_supplied(game, wanted, supplied)
        return cls


class OptionReader:
    """Gathers ``name: value`` pairs into keywords for a class of rules."""

    def __init__(self, cls: type, base: Mapping[str, object]) -> None:
        self._cls, self._domains = cls, domains_of(cls)
        self._defaults = {option.name: option.default for option in options_of(cls)}
        self._repeats = Counter[str]()
        self.names = {key: name for name, d in self._domains.items() for key in d.keys(name)}
        self.options = dict(base)

    def read(self, key: str, text: str) -> None:
        if key not in self.names and key in get_annotations(self._cls):
            raise unreadable(
                "unknown_option",
                "{found} is no option yet; put @attrs.frozen(kw_only=True) above the class {name}",
                found=key,
                name=self._cls.__name__,
            )
        if key not in self.names:
            raise NotationError(unknown(key, "option", self.names))
        name = self.names[key]
        before = self.options.get(name, self._defaults[name])
        self.options[name] = self._domains[name].read(key, text, before, self._repeats[key])
        self._repeats[key] += 1


def parse_options(
    game: AnyGame,
    settings: Iterable[str],
    base: Mapping[str, object] | None = None,
    *,
    house_rules: type[AnyRules] | None = None,
) -> dict[str, object]:
    """Turn texts such as ``tie=first-wins`` into keywords for a game's ``Rules``.

    Use it to take options from a command line or a form.

    :param game: The game's module.
    :param settings: Texts of the form ``option=value``, spelled as in a record's header.
    :param base: Keywords to start from, which the settings override. ``None`` means no keywords.
    :param house_rules: The subclass of ``Rules`` that the keywords are for, so that the settings
        may name its own options too. ``None`` means the standard rules.
    :returns: The keywords of ``base`` and of the settings together.
    :raises ValidationError: If an option is unknown, given twice, or has a bad value.

    >>> from boardrules import parse_options, smalte
    >>> parse_options(smalte, ["tie=first-wins", "rows=4"])
    {'tie': 'first_wins', 'rows': 4}
    """
    game = as_game(game)
    cls = game.Rules if house_rules is None else rules_class(game, house_rules)
    reader, problems = OptionReader(cls, base or {}), Problems()
    for setting in [settings] if isinstance(settings, str) else settings:
        name, equals, text = phrase(setting).partition("=")
        key = as_name(name)
        with problems.at(key if key in reader.names else None):
            if not equals:
                raise unreadable(
                    "not_a_setting",
                    "expected option=value, not {found}; quote any spaces",
                    found=setting,
                )
            reader.read(key, text)
    problems.raise_any()
    return reader.options


def option_texts(rules: object) -> list[tuple[str, str]]:
    """Spell the name of any house rules, and every option, as a header's key and value."""
    domains, house = domains_of(rules.__class__), house_name(rules)
    return ([(HOUSE_KEY, house)] if house else []) + [
        pair
        for name, value in values_of(rules).items()
        for pair in domains[name].write(name, value)
    ]


def changed_options(game: AnyGame, rules: RulesOfGame) -> list[str]:
    """Spell the options that differ from the defaults, as ``parse_options`` reads them."""
    domains, defaults = domains_of(rules.__class__), option_texts(game.Rules())
    for option in own_options(rules.__class__):
        defaults += domains[option.name].write(option.name, option.default)
    return [f"{key}={text}" for key, text in option_texts(rules) if (key, text) not in defaults]


# What a saved header has always stated. An option that came later must not be added here.
FIRST_OPTIONS = {
    "smalte": "cluster_points full_board tie rows columns colors",
    "smol-batl": "assignment blocked_assignment follower_reroll promoted_face training_window "
    "special_training traded_die attack_tokens second_phase_start second_phase_end double_knockout "
    "life slots red_dice green_dice tokens red_faces green_faces p1_special p2_special round_limit",
}


def is_same_house(cls: type[RulesOfGame], game: AnyGame, named: str | None) -> bool:
    """Whether a class is the one that a header names, or the standard one if it names none."""
    return {*_part_names(cls.__name__)} == {*_part_names(named)} if named else cls is game.Rules
