"""What the states of both games have in common."""

from importlib import import_module
from types import ModuleType

from boardrules._core._errors import BoardRulesError
from boardrules._core._immutable import Immutable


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

    def __repr__(self) -> str:
        game = self._game()
        name = game.__name__.rpartition(".")[2]
        return f"{name}.parse_position({game.format_position(self)!r}, {self.rules!r})"

    def _repr_svg_(self) -> str:
        """Show the state as a picture in a notebook."""
        return str(self._game().draw_svg(self))
