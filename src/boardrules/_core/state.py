"""What the states of both games have in common."""

from importlib import import_module
from types import ModuleType
from typing import Any

from boardrules._core.immutable import Immutable
from boardrules._errors import BoardRulesError, ValidationError
from boardrules._language import quote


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
