"""The house rules that a text may name. A name is only ever looked up, and never imported."""

import re
from collections.abc import Iterable, Iterator
from typing import TypeAlias

from boardrules._core import JOINER, AnyGame, RulesOfGame, combine, parts_of
from boardrules._errors import HouseRuleError, ValidationError, invalid
from boardrules._language import all_of, message, quote
from boardrules._registry import GAMES, AnyRules

HOUSE_KEY = "house_rules"
HouseRules: TypeAlias = Iterable[type[AnyRules]]


def rules_class(game: AnyGame, given: object) -> type[RulesOfGame]:
    if not (isinstance(given, type) and issubclass(given, game.Rules)):
        raise ValidationError(f"expected {game.TITLE}'s Rules or a subclass, not {quote(given)}")
    return given


def _part_names(name: str) -> list[str]:
    """Split ``A+B``, or ``A, B`` as people type it."""
    return [*dict.fromkeys(re.findall(rf"[^{JOINER},\s]+", name))] or [name]


def _require_supplied(game: AnyGame, wanted: list[str], supplied: list[str]) -> None:
    if missing := [name for name in wanted if name not in supplied]:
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
        _require_supplied(game, wanted := _part_names(name), self.names(game))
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
        if {*(supplied := _part_names(cls.__name__))} < {*wanted}:  # A flag was forgotten.
            _require_supplied(game, wanted, supplied)
        return cls
