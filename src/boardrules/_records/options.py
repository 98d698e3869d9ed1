"""Options as text: in a record's header, and on the command line."""

from collections import Counter
from collections.abc import Iterable, Mapping
from inspect import get_annotations

from boardrules._core import (
    AnyGame,
    RulesOfGame,
    domains_of,
    house_name,
    options_of,
    own_options,
    values_of,
)
from boardrules._errors import NotationError, Problems, unreadable
from boardrules._language import as_name, phrase, unknown
from boardrules._records.house_rules import HOUSE_KEY, rules_class
from boardrules._registry import AnyRules, as_game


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
