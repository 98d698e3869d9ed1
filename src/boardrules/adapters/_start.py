"""The position from which an adapter's game starts."""

from boardrules._core import StateOfGame
from boardrules._errors import ValidationError
from boardrules._language import quote
from boardrules._registry import AnyRules, game_of, game_of_rules, is_state


def read_start(position: object, rules: AnyRules) -> StateOfGame:
    """Judge a position text or a state under ``rules``, which replace the state's own."""
    game = game_of_rules(rules)
    if isinstance(position, str):
        return game.parse_position(position, rules)
    if is_state(position) and game_of(position) is game:
        return game.with_rules(position, rules)
    raise ValidationError(
        f"expected a position text or a state of {game.TITLE}, not {quote(position)}"
    )
