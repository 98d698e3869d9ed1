"""A roll's results by number, which is their place in ``chance_outcomes``."""

from boardrules._core import ActionOfGame, GameState
from boardrules._registry import game_of, support_of

_MOST_KEPT = 200_000

Results = tuple[tuple[ActionOfGame, float], ...]

_known: dict[object, Results] = {}


def results(state: GameState) -> Results:
    """List the results with their odds. Searches ask for the same few rolls again and again."""
    game = game_of(state)
    dice = support_of(game).dice_due(state)
    if (found := _known.get(dice)) is None:
        found = tuple((action, float(odds)) for action, odds in game.chance_outcomes(state))
        if len(found) + sum(map(len, list(_known.values()))) > _MOST_KEPT:
            _known.clear()
        _known[dice] = found
    return found
