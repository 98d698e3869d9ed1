"""The part of action notation that both games share: a verb, then its words."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from boardrules._core._errors import NotationError, ValidationError
from boardrules._core._phrases import fault, one_of
from boardrules._core._player import PLAYER_NAMES, Player
from boardrules._core._spelling import phrase
from boardrules._core._words import check_text, choose, quoted, split_words

A = TypeVar("A")

Verb = tuple[str, Callable[..., A]]
"""An example of the verb's use, and a function from its words to the action.

The verb takes as many words as the example shows, or any number if the example ends in ``...``.
"""


def parse_player(word: str) -> Player:
    return choose(word, "player", PLAYER_NAMES)


def parse_with(verbs: Mapping[str, Verb[A]], text: str) -> A:
    try:
        words = split_words(phrase(check_text(text)))
        if not words:
            raise NotationError(
                fault("no_action", "expected an action: {actions}", actions=one_of(verbs))
            )
        example, build = choose(words[0], "action", verbs)
        if len(words) != len(example.split()) and not example.endswith("..."):
            raise NotationError(
                fault(
                    "wrong_words",
                    "cannot read {found}; write it like {example}",
                    found=quoted(text.strip()),
                    example=quoted(example),
                )
            )
        return build(*words[1:])
    except ValidationError as error:
        raise NotationError(*error.problems) from None
