"""Seating bots at a game, and asking them for their actions."""

from collections.abc import Iterable, Sequence
from random import Random

import boardrules.smolbatl as smolbatl
from boardrules._core import ActionOfGame, Concede, GameState, RulesOfGame, house_name
from boardrules._errors import BoardRulesError, HouseRuleError, ValidationError
from boardrules._language import quote
from boardrules._records import changed_options
from boardrules._registry import game_of_rules
from boardrules.bots._careful import careful
from boardrules.bots._expert import expert
from boardrules.bots._learning.trained_bot import TrainedBot, shipped
from boardrules.bots._lookup import Bot, load_bot, name_of


def notes_on(seats: Iterable[tuple[str | Bot, RulesOfGame]]) -> tuple[str, ...]:
    """Say which bots meet rules that they may misplay, and refuse any of the other game."""
    notes = []
    for bot, rules in seats:
        found, game = load_bot(bot), game_of_rules(rules)
        if isinstance(found, TrainedBot) and game_of_rules(found.rules) is not game:
            raise ValidationError(f"the bot {quote(name_of(bot))} does not play {game.TITLE}")
        usual = changed_options(game, game.with_limits(game.Rules()))
        changed = (option for option in changed_options(game, rules) if option not in usual)
        under = f"Under {', '.join(changed) or 'the default rules'}, which it did not learn,"
        if found is expert and not shipped(game.NAME).knows(rules):
            notes.append(
                f"Under house_rules={house_name(rules)}, expert searches with the real rules, but "
                "its values were learned without them."
            )
        elif found is careful and isinstance(rules, smolbatl.Rules) and any(rules.special_dice):
            notes.append(
                "careful misplays special dice, so even a harmless one can seem a handicap. "
                "Use expert to judge them."
            )
        elif isinstance(found, TrainedBot) and not found.knows(rules):
            notes.append(f"{under} {name_of(bot)} plays as if under its own rules.")
    return tuple(dict.fromkeys(notes))


def seat(
    bots: Sequence[str | Bot], rules: Sequence[RulesOfGame]
) -> tuple[list[str | Bot], tuple[str, ...]]:
    """Give each bot its rules. Return them in a form that a worker can load, and their notes."""
    notes, found = notes_on(zip(bots, rules, strict=True)), list(map(load_bot, bots))
    # A worker can import a name, but may not see our files.
    return [f if isinstance(f, TrainedBot) else b for b, f in zip(bots, found, strict=True)], notes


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
