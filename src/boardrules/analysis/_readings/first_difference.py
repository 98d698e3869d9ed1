"""Telling whether two states, reached by the same actions under two sets of rules, differ."""

from itertools import islice
from typing import TypeVar

import boardrules.smalte as smalte
import boardrules.smolbatl as smolbatl
from boardrules._core import AnyGame, StateOfGame, house_name
from boardrules._errors import ValidationError
from boardrules._language import quote
from boardrules._records import HOUSE_KEY, option_texts
from boardrules._registry import game_of_rules, support_of

R = TypeVar("R", smalte.Rules, smolbatl.Rules)

_ROLLS_PROBED = 40


def game_for(base: object, changed: object) -> AnyGame:
    game = game_of_rules(base)
    if game is not game_of_rules(changed):
        raise ValidationError(
            f"expected two Rules of one game, not {quote(base)} and {quote(changed)}"
        )
    return game


def label(rules: object, other: object) -> str:
    """Name a set of rules by what it has and the other lacks."""
    ours, theirs = (
        option_texts(side) + ([] if house_name(side) else [(HOUSE_KEY, "none")])
        for side in (rules, other)
    )
    differing = {
        key for key, text in ours + theirs if ours.count((key, text)) != theirs.count((key, text))
    }
    return ", ".join(f"{key}={text}" for key, text in ours if key in differing) or "the same rules"


def differ(game: AnyGame, base: StateOfGame, changed: StateOfGame) -> bool:
    """Whether a legal action, the odds of a roll, the score or the result differs."""
    support = support_of(game)
    return bool(
        base.outcome != changed.outcome
        or game.score(base) != game.score(changed)
        or base.to_move != changed.to_move
        or game.legal_actions(base) != game.legal_actions(changed)
        or (base.is_chance and support.dice_due(base) != support.dice_due(changed))
    )


def expectations(game: AnyGame, base: StateOfGame, changed: StateOfGame) -> list[str]:
    """Return ``expect`` lines that hold for ``changed``, and not all for ``base``.

    There is none for a difference in the odds alone, which a record cannot assert.
    """
    if not differ(game, base, changed):
        return []
    lines: list[str] = []
    if not (base.outcome or changed.outcome):
        for word, here, there in (("legal", changed, base), ("illegal", base, changed)):
            rolls = (action for action, _ in islice(game.chance_outcomes(here), _ROLLS_PROBED))
            only_here = (a for a in game.legal_actions(here) or rolls if game.why_illegal(there, a))
            lines = lines or [f"expect {word} {action}" for action in islice(only_here, 1)]
    if (pair := game.score(changed)) != game.score(base):
        lines.append(f"expect {support_of(game).score_name} {pair[0]} {pair[1]}")
    if (outcome := changed.outcome) != base.outcome:
        if outcome:
            lines += [
                f"expect winner {outcome.winner or 'none'}",
                f"expect reason {outcome.reason}",
            ]
        else:
            lines.append("expect legal concede p1")  # The way to say that a game is not over.
    return lines
