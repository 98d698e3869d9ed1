"""The built-in bots, finding a bot by name, and asking one for its action."""

import os
from collections.abc import Callable, Iterable
from random import Random
from typing import TypeAlias

import boardrules.smalte as smalte
import boardrules.smolbatl as smolbatl
from boardrules._core.errors import BoardRulesError, HouseRuleError, ValidationError
from boardrules._core.events import Concede
from boardrules._core.game import A, ActionOfGame, GameState, RulesOfGame, StateOf, StateOfGame
from boardrules._core.importing import import_named
from boardrules._core.language import quote, unknown
from boardrules._core.numbers import pick
from boardrules._registry import game_of, game_of_rules
from boardrules.bots._careful import in_smalte, in_smolbatl
from boardrules.bots._evaluation import best_action
from boardrules.bots._plans import Planner
from boardrules.bots._trained import TrainedBot, shipped

_BY_RULES_OF_THUMB: dict[type, Callable[..., ActionOfGame]] = {
    smalte.State: in_smalte,
    smolbatl.State: in_smolbatl,
}


def random(state: StateOf[GameState, A], rng: Random) -> A:
    """Choose any legal decision, each as likely as the next.

    :param state: A state of either game, in which a player must decide.
    :param rng: The source of any random choice. Only its ``random()`` is called, so a seed gives
        the same choice in every version of Python.
    :returns: A legal decision, and never a concession.
    :raises BoardRulesError: If a roll is due, or the game is over.

    >>> from random import Random
    >>> from boardrules import bots, smalte
    >>> state = smalte.apply(smalte.new_game(), smalte.Roll(3))
    >>> bots.random(state, Random(1)) in smalte.legal_actions(state)
    True
    """
    actions: tuple[A, ...] = game_of(state).legal_actions(state)
    return pick(actions, rng)


def careful(state: StateOf[GameState, A], rng: Random) -> A:
    r"""Choose a good decision by rules of thumb, under any options and house rules.

    In Smalte it wins when it can, and avoids a square that loses. Otherwise it leaves the opponent
    the fewest colors that win, and then minds the points. In Smol Batl it weighs the expected
    damage of this battle and the next few, and values tokens.

    :param state: A state of either game, in which a player must decide.
    :param rng: The source of any random choice. Only its ``random()`` is called, so a seed gives
        the same choice in every version of Python.
    :returns: A legal decision, and never a concession.
    :raises BoardRulesError: If a roll is due, or the game is over.

    >>> from random import Random
    >>> from boardrules import bots, smalte
    >>> state = smalte.parse_position("1 2 .\n3 . .", smalte.Rules(rows=2, columns=3))
    >>> state = smalte.apply(state, smalte.Roll(4))
    >>> print(bots.careful(state, Random(1)))
    paint b2
    """
    actions: tuple[A, ...] = game_of(state).legal_actions(state)
    if len(actions) < 2:
        return pick(actions, rng)
    action: A = _BY_RULES_OF_THUMB[type(state)](state, actions, rng)
    return action


def expert(state: StateOf[GameState, A], rng: Random) -> A:
    r"""Choose a decision as the strongest built-in bot.

    The expert learned by playing against itself under many rules, and adds a short search. It asks
    the rules in force what each action leads to, house rules included. It searches the last few
    cells of Smalte to the end.

    :param state: A state of either game, in which a player must decide.
    :param rng: The source of any random choice. Only its ``random()`` is called, so a seed gives
        the same choice in every version of Python.
    :returns: A legal decision, and never a concession.
    :raises BoardRulesError: If a roll is due, or the game is over.

    >>> from random import Random
    >>> from boardrules import bots, smalte
    >>> state = smalte.parse_position("1 2 .\n3 . .", smalte.Rules(rows=2, columns=3))
    >>> state = smalte.apply(state, smalte.Roll(4))
    >>> print(bots.expert(state, Random(1)))
    paint b2
    """
    action: A = best_action(shipped(game_of(state).NAME)._network, state, rng, looks_ahead=True)
    return action


Bot: TypeAlias = Callable[[StateOfGame, Random], ActionOfGame]
"""``bot(state, rng) -> action``, for one game or for both."""

BUILT_IN: dict[str, Bot] = {"careful": careful, "random": random, "expert": expert}


def load_bot(bot: str | Bot) -> Bot:
    """Return a built-in bot, a saved one, or ``module:function``. Never pass a stranger's text."""
    if callable(bot):
        return bot
    if not isinstance(bot, str):
        raise ValidationError(f"expected a bot or its name, not {quote(bot)}")
    if bot in BUILT_IN:
        return BUILT_IN[bot]
    if bot.lower().endswith(".json") or os.path.isfile(bot):  # noqa: PTH113 - it never raises.
        return TrainedBot.load(bot)
    if ":" not in bot:
        raise ValidationError(unknown(bot, "bot", [*BUILT_IN, "FILE.json", "module:function"]))
    found = import_named(bot, "the bot")
    if not callable(found):
        raise ValidationError(f"the bot {quote(bot)} is not a function")
    return found


def name_of(bot: str | Bot) -> str:
    if isinstance(bot, str):
        return bot
    if isinstance(bot, TrainedBot):
        return "trained"
    if isinstance(bot, Planner):
        return str(bot)
    own_name = f"{bot.__module__}:{getattr(bot, '__qualname__', type(bot).__name__)}"
    return next((name for name, known in BUILT_IN.items() if known is bot), own_name)


def load_for(bot: str | Bot, rules: RulesOfGame) -> Bot:
    """Load a bot, and refuse a trained one of the other game."""
    found, game = load_bot(bot), game_of_rules(rules)
    if isinstance(found, TrainedBot) and game_of_rules(found.rules) is not game:
        raise ValidationError(f"the bot {quote(name_of(bot))} does not play {game.TITLE}")
    return found


def notes_on(seats: Iterable[tuple[str | Bot, RulesOfGame]]) -> tuple[str, ...]:
    """Name each trained bot that meets other rules than its own."""
    notes = (
        f"The bot {name_of(bot)} was trained for other rules."
        for bot, rules in seats
        if isinstance(found := load_for(bot, rules), TrainedBot) and not found.knows(rules)
    )
    return tuple(dict.fromkeys(notes))


def decide(bot: Bot, state: GameState, rng: Random) -> ActionOfGame:
    """Return the bot's action. Whether it is legal is for ``apply`` to say."""
    try:
        action = bot(state, rng)
    except HouseRuleError:
        raise
    except Exception as error:  # It is the user's code, which can raise anything.
        raise BoardRulesError(f"the bot playing {state.to_move} failed: {error!r}") from error
    if isinstance(action, Concede) and action != Concede(state.to_move or action.player):
        wrong = "declare a forfeit" if action.is_forfeit else "concede for its opponent"
        raise BoardRulesError(f"the bot playing {state.to_move} cannot {wrong}")
    return action
