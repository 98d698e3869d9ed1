"""Frozen values, and what the states of both games have in common."""

from collections.abc import Callable
from importlib import import_module
from types import ModuleType
from typing import Any

from boardrules._errors import BoardRulesError, ValidationError
from boardrules._language import quote


class Immutable:
    """Makes copying free, for values that nothing can change."""

    __slots__ = ()

    def __copy__(self) -> object:
        return self

    def __deepcopy__(self, memo: object) -> object:
        return self


def thawed(cls: type) -> Callable[[], Any]:
    """Return a maker of blank, writable instances of a frozen class, for its own package.

    Fill every slot, then assign ``__class__ = cls`` to freeze it. That takes less than half the
    time of a frozen ``__init__``, which goes through ``object.__setattr__`` for each field.
    The result is Any, because no type can say "writable until then".
    """
    writable = {name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")}
    return type(cls.__name__, (cls,), {"__slots__": (), **writable})


class BaseState(Immutable):
    """Only the engine builds a state, so that none is invalid.

    Showing a state is the one way from the top of a game's package back up to its text and
    pictures, so it is looked up here and imported nowhere.
    """

    __slots__ = ()
    rules: object

    def __init__(self, *fields: object, **changes: object) -> None:
        raise BoardRulesError(
            "a state cannot be constructed or evolved, since its parts depend on each other; get "
            "one from new_game, apply or parse_position, or change its rules with with_rules"
        )

    @classmethod
    def _game(cls) -> ModuleType:
        return import_module(cls.__module__.rpartition(".")[0])

    @classmethod
    def _require(cls, state: object) -> None:
        """Refuse anything else. Hot paths call this only once an attribute is missing."""
        if not isinstance(state, cls):
            found = (
                f"one of {state._game().TITLE}" if isinstance(state, BaseState) else quote(state)
            )
            raise ValidationError(f"expected a state of {cls._game().TITLE}, not {found}") from None

    def __repr__(self) -> str:
        game = self._game()
        name = game.__name__.rpartition(".")[2]
        try:
            return f"{name}.parse_position({game.format_position(self)!r}, {self.rules!r})"
        except ValidationError as error:
            return f"<{name}.State: {error}>"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """Keep Hypothesis from printing the storage. Any: the printer is its own, or IPython's."""
        printer.text(repr(self))

    def _repr_svg_(self) -> str:
        """Show the state as a picture in a notebook."""
        return str(self._game().draw_svg(self))
