"""The exact odds of a battle in which some fields are yet to be rolled (SB-9, SB-14 to SB-16)."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import product
from math import prod
from typing import TypeVar

from boardrules._core import Player, house_rule
from boardrules._errors import ValidationError
from boardrules._language import quote
from boardrules.smolbatl._engine.odds import count_results, results_of
from boardrules.smolbatl._model.pieces import ARROW, SWORD, TRAINING, Field, as_field
from boardrules.smolbatl._model.pile import Pile
from boardrules.smolbatl._model.side import Side
from boardrules.smolbatl._model.table import sides_by_player
from boardrules.smolbatl._rulebook.battle import FACING, life_after_battle
from boardrules.smolbatl._rules import Rules
from boardrules.smolbatl._state import State

_MOST_RESULTS = 2_000_000  # The default dice give up to 1,296 for each player.
_T = TypeVar("_T")
_Ways = Sequence[tuple[_T, int]]
"""Results, each with the number of ways to roll it."""


def battle_odds(
    state: State, p1: Iterable[Field | str] = (), p2: Iterable[Field | str] = ()
) -> dict[tuple[int, int], Fraction]:
    """Give the exact odds of both lives, if each player rolls some fields and the battle follows.

    Use it to choose a reroll. It leaves out any training between the rolls and the battle. For the
    boards as they stand, :func:`battle` gives each attack.

    :param state: A state at any step. Its readings and house rules apply.
    :param p1: The fields whose dice p1 rolls, such as the ``fields`` of a :class:`Reroll`. Dice in
        other fields keep their faces.
    :param p2: The fields whose dice p2 rolls.
    :returns: The probability of each pair of lives, p1's and then p2's, in ascending order. A life
        can be below 0. The probabilities add up to 1.
    :raises ValidationError: If a field is unknown or given twice, or if more than 2,000,000 results
        would have to be tried. The default dice never need so many.

    >>> from boardrules import smolbatl
    >>> state = smolbatl.parse_position("p1 sword: red:x")
    >>> for life, probability in smolbatl.battle_odds(state, p1=["sword"]).items():
    ...     print(life, probability)
    (20, 18) 1/6
    (20, 19) 1/2
    (20, 20) 1/3
    """
    State._require(state)
    rules, (round, turn, leader, _) = state.rules, state._table
    (first, second), rolled = sides_by_player(state._table), (_fields(p1), _fields(p2))
    # Results that the rules cannot tell apart are tried once. A house rule may see every die.
    sees_boards = bool(house_rule(rules, "damage_taken", "life_after_battle"))
    sees_fields = sees_boards or bool(house_rule(rules, "attack"))

    def piles(side: Side, field: Field) -> _Ways[Pile]:
        if field not in rolled[side.player] or (field is TRAINING and not sees_boards):
            return [(side[field], 1)]
        found = _rolls(side[field], rules)
        return list(found) if sees_fields else _merged(found, _symbols)

    def facing(field: Field) -> _Ways[tuple[Pile, ...]]:
        def attacks(pair: tuple[Pile, ...]) -> tuple[int, int]:
            own, other = pair[0].pieces, pair[1].pieces
            return rules.attack(field, own, other), rules.attack(FACING[field], other, own)

        pairs = _together(piles(first, field), piles(second, FACING[field]))
        return list(pairs) if sees_boards else _merged(pairs, attacks)

    training = list(_together(piles(first, TRAINING), piles(second, TRAINING)))
    ways = Counter[tuple[int, int]]()
    for (swords, arrows, rest), count in _together(facing(SWORD), facing(ARROW), training):
        one = Side(Player.P1, swords[0], arrows[0], rest[0], first.supply)
        other = Side(Player.P2, arrows[1], swords[1], rest[1], second.supply)
        leading, following = (one, other) if leader is first else (other, one)
        ways[life_after_battle((round, turn, leading, following), rules)] += count
    return {life: Fraction(count, ways.total()) for life, count in sorted(ways.items())}


def _fields(given: Iterable[Field | str]) -> list[Field]:
    names = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    fields = [as_field(name) for name in names]  # type: ignore[arg-type]  # It also reads names.
    if len(set(fields)) < len(fields):
        raise ValidationError(f"a field is given twice in {quote(' '.join(fields))}")
    return fields


def _require_few(results: int) -> None:
    if results > _MOST_RESULTS:
        raise ValidationError(
            f"these dice give {results:,} results to try, and the limit is {_MOST_RESULTS:,}; "
            "roll fewer fields"
        )


def _rolls(pile: Pile, rules: Rules) -> Iterator[tuple[Pile, int]]:
    _require_few(count_results(rules, pile.dice))
    return ((pile.with_dice(dice), ways) for dice, ways in results_of(rules, pile.dice))


def _symbols(pile: Pile) -> tuple[int, int]:
    return pile.pieces.swords, pile.pieces.arrows


def _together(*parts: _Ways[_T]) -> Iterator[tuple[tuple[_T, ...], int]]:
    _require_few(prod(map(len, parts)))
    for found in product(*parts):
        yield tuple([result for result, _ in found]), prod([ways for _, ways in found])


def _merged(results: Iterable[tuple[_T, int]], effect: Callable[[_T], Hashable]) -> _Ways[_T]:
    """Let one result stand for all that have the same effect."""
    examples, ways = dict[Hashable, _T](), Counter[Hashable]()
    for result, count in results:
        examples.setdefault(kind := effect(result), result)
        ways[kind] += count
    return [(examples[kind], count) for kind, count in ways.items()]
