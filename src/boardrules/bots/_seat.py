"""Asking a bot that someone else wrote."""

from random import Random

from boardrules._core import ActionOfGame, Concede, GameState
from boardrules._errors import BoardRulesError, HouseRuleError
from boardrules.bots._lookup import Bot


def decide(bot: Bot, state: GameState, rng: Random) -> ActionOfGame:
    """Return the bot's action. Whether it is legal is for ``apply`` to say."""
    try:
        action = bot(state, rng)
    except HouseRuleError:
        raise
    except Exception as error:  # It is the user's code, which can raise anything.
        raise BoardRulesError(f"the bot playing {state.to_move} failed: {error!r}") from error
    if isinstance(action, Concede) and action.player != state.to_move:
        raise BoardRulesError(f"the bot playing {state.to_move} cannot concede for its opponent")
    return action
