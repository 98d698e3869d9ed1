"""Reading what a player types at a prompt, which is often less than the whole notation."""

from itertools import islice
from typing import overload

import boardrules.smalte as smalte
import boardrules.smolbatl as smolbatl
from boardrules._core import ActionOfGame, Concede, GameState, check_text
from boardrules._errors import NotationError, unreadable
from boardrules._grammar import Grammar, wrong_player
from boardrules._language import one_of, phrase, quoted, split_words, suggestion
from boardrules._registry import game_of

_MOST_LISTED = 4


@overload
def interpret(state: smalte.State, text: str) -> smalte.Action: ...
@overload
def interpret(state: smolbatl.State, text: str) -> smolbatl.Action: ...
@overload
def interpret(state: GameState, text: str) -> ActionOfGame: ...
def interpret(state: GameState, text: str) -> ActionOfGame:
    """Read what a player typed: one action as a record takes it, or a short form of it.

    The player may leave out the verb, as in ``c3``. They may also leave out whatever the legal
    actions leave no doubt about, as in ``red``. For the full notation alone, use the game's
    ``parse_action``.

    :param state: The state in which the player is to act.
    :param text: What the player typed.
    :returns: The one action that the text can mean. It may still be illegal.
    :raises NotationError: If the text could mean several actions or none, or names the wrong
        player.

    >>> from boardrules import interpret, smalte
    >>> state = smalte.apply(smalte.new_game(), smalte.Roll(3))
    >>> print(interpret(state, "c3"))
    paint c3
    """
    game, line = game_of(state), phrase(check_text(text))
    grammar, typed = Grammar(game, {}), split_words(line)
    if typed == ["concede"] and (player := state.to_move or state.roller):
        return Concede(player)
    legal = game.legal_actions(state)
    examples = [*legal] or [roll for roll, _ in islice(game.chance_outcomes(state), 1)]
    verbs = dict.fromkeys(str(example).split()[0] for example in examples)
    said = [*islice(grammar.split(line), 2)]
    whole = said[0].notation if len(said) == 1 and (examples or grammar.has_verb(line)) else ""
    for action in grammar.actions(whole):
        if wrong := wrong_player(state, said[0].player, action):
            raise NotationError(wrong)
        return action
    typed[1:] = [word for word in typed[1:] if word != "and"]
    verbless = [
        " ".join([verb, *typed]) for verb in verbs if typed and typed[0] not in grammar.verbs
    ]
    meanings = [*grammar.actions(*verbless)] or [
        a for a in legal if typed and _holds(str(a), typed)
    ]
    if len(meanings) == 1:
        return meanings[0]
    if meanings:
        shown = [
            *map(quoted, map(str, meanings[:_MOST_LISTED])),
            *["..."] * (len(meanings) > _MOST_LISTED),
        ]
        raise unreadable("ambiguous_action", "that could be {actions}", actions=one_of(shown))
    if len(said) > 1 and said[0].notation:
        raise unreadable("several_actions", "type one action at a time, not {found}", found=line)
    if whole:
        return game.parse_action(whole)  # It raises, with the cause.
    if state.outcome:
        raise unreadable("game_over", "the game is over: {outcome}", outcome=state.outcome)
    raise unreadable(
        "unreadable_entry",
        "cannot read {found}; type an action such as {example}{hint}",
        found=text.strip(),
        example=quoted(str(examples[0])),
        hint=suggestion(typed[0], verbs) if len(typed) > 1 else "",
    )


def _holds(action: str, typed: list[str]) -> bool:
    """Whether the typed words stand in the action in order. A die's name stands for the die."""
    rest = iter(action.split())
    return all(any(word in (own, own.partition(":")[0]) for own in rest) for word in typed)
