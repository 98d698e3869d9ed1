"""Reading what a player types at a prompt, which is often less than the whole notation."""

from contextlib import suppress
from itertools import islice

from boardrules._core import ActionOfGame, Concede, GameState, check_text
from boardrules._errors import NotationError, unreadable
from boardrules._language import one_of, phrase, quoted, split_words, suggestion
from boardrules._registry import game_of, support_of

_MOST_LISTED = 4


def interpret(state: GameState, text: str) -> ActionOfGame:
    """Read what a player typed: an action's notation, or a short form of it.

    The player may leave out the verb, as in ``c3``. They may also leave out whatever the legal
    actions leave no doubt about, as in ``red``. For the full notation alone, use the game's
    ``parse_action``.

    :param state: The state in which the player is to act.
    :param text: What the player typed.
    :returns: The one action that the text can mean. It may still be illegal.
    :raises NotationError: If the text could mean several actions, or none.

    >>> from boardrules import interpret, smalte
    >>> state = smalte.apply(smalte.new_game(), smalte.Roll(3))
    >>> print(interpret(state, "c3"))
    paint c3
    """
    game, typed = game_of(state), split_words(phrase(check_text(text)))
    player, said = state.to_move or state.roller, " ".join(typed)
    if typed == ["concede"] and player:
        return Concede(player)
    legal = game.legal_actions(state)
    examples = [*legal] or [roll for roll, _ in islice(game.chance_outcomes(state), 1)]
    has_verb = bool(typed) and typed[0] in support_of(game).verbs
    verbs = dict.fromkeys(str(example).split()[0] for example in examples)
    meanings = []
    for whole in [said] if has_verb else [f"{verb} {said}" for verb in verbs if typed]:
        with suppress(NotationError):
            meanings.append(game.parse_action(whole))
    meanings = meanings or [action for action in legal if typed and _holds(str(action), typed)]
    if len(meanings) == 1:
        return meanings[0]
    if meanings:
        shown = [
            *map(quoted, map(str, meanings[:_MOST_LISTED])),
            *["..."] * (len(meanings) > _MOST_LISTED),
        ]
        raise unreadable("ambiguous_action", "that could be {actions}", actions=one_of(shown))
    if has_verb:
        return game.parse_action(text)  # It raises, with the cause.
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
