"""The house rules that a text may name. A name is only ever looked up, and never imported."""

from collections.abc import Iterable, Iterator
from typing import TypeAlias

from boardrules._core import AnyGame, RulesOfGame
from boardrules._errors import ValidationError, invalid
from boardrules._language import all_of, message, quote
from boardrules._registry import GAMES, AnyRules

HOUSE_KEY = "house_rules"
HouseRules: TypeAlias = Iterable[type[AnyRules]]


def rules_class(game: AnyGame, given: object) -> type[RulesOfGame]:
    if not (isinstance(given, type) and issubclass(given, game.Rules)):
        raise ValidationError(f"expected {game.TITLE}'s Rules or a subclass, not {quote(given)}")
    return given


class KnownRules:
    """Classes by name. It may be passed as the ``house_rules`` of ``load`` and ``loads``."""

    def __init__(self, classes: HouseRules = ()) -> None:
        if not isinstance(classes, Iterable) or isinstance(classes, str):
            raise ValidationError(f"{HOUSE_KEY} takes a list of classes, not {quote(classes)}")
        self._by_name: dict[str, type[AnyRules]] = {}
        for cls in classes:
            if not (
                isinstance(cls, type) and issubclass(cls, tuple(g.Rules for g in GAMES.values()))
            ):
                raise ValidationError(
                    f"{HOUSE_KEY} takes subclasses of a game's Rules, not {quote(cls)}"
                )
            if cls.__name__ in self._by_name:
                raise ValidationError(f"{HOUSE_KEY} has the name {cls.__name__} twice")
            self._by_name[cls.__name__] = cls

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
        if name not in (names := self.names(game)):
            others = message(" (only {names})", names=all_of(names)) if names else ""
            raise invalid(
                "house_rules_missing",
                "the house rules {found} of {game} were not supplied{others}; pass the "
                "class as house_rules=[CLASS], or to a command as --house-rules "
                "MODULE:CLASS",
                found=name,
                game=game.TITLE,
                others=others,
            )
        return self._by_name[name]


class ForcedRules(KnownRules):
    """One class, whatever the text names."""

    def __init__(self, cls: object) -> None:
        super().__init__()
        self._cls = cls

    def default(self, game: AnyGame) -> type[RulesOfGame]:
        return rules_class(game, self._cls)

    def find(self, game: AnyGame, name: str) -> type[RulesOfGame]:
        return self.default(game)
