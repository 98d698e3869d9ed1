"""Sampling a roll, and its exact odds (SB-3, SB-9)."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import chain, combinations_with_replacement, product
from math import factorial, floor, prod
from random import Random

from boardrules._core import PLAYERS, Player
from boardrules._errors import BoardRulesError
from boardrules.smolbatl._model.actions import Action, Start, sorted_roll
from boardrules.smolbatl._model.pieces import ARROW, FIELDS, SWORD, TRAINING, Dice, Die, Field
from boardrules.smolbatl._model.steps import LEADER, ROLL, START
from boardrules.smolbatl._model.table import acting_side
from boardrules.smolbatl._rules import Rules, faces_of
from boardrules.smolbatl._state import State

_SIDES = 6
_STARTS = tuple(map(Start, PLAYERS))


@lru_cache(maxsize=128)
def _like_dice(sides: Dice, count: int) -> tuple[tuple[Dice, int], ...]:
    """List each result of ``count`` like dice with the number of ways to roll it."""
    weights = Counter(sides)

    def ways(result: Dice) -> int:
        orders = factorial(count) // prod(map(factorial, Counter(result).values()))
        return orders * prod(weights[die] for die in result)

    return tuple((r, ways(r)) for r in combinations_with_replacement(weights, count))


def results_of(rules: Rules, dice: Dice) -> Iterator[tuple[Dice, int]]:
    counts = Counter(die.name for die in dice)
    for groups in product(*(_like_dice(faces_of(rules)[name], n) for name, n in counts.items())):
        yield tuple(chain.from_iterable(group for group, _ in groups)), prod(n for _, n in groups)


def count_results(rules: Rules, dice: Dice) -> int:
    counts = Counter(die.name for die in dice)
    return prod(len(_like_dice(faces_of(rules)[name], n)) for name, n in counts.items())


def dice_to_roll(state: State) -> list[Dice]:
    """Return the dice that the roll which is due covers, for each of the three fields."""
    return [
        acting_side(state._table)[field].dice if field in state.picked else () for field in FIELDS
    ]


def field_odds(
    state: State, player: Player, field: Field
) -> Iterator[tuple[tuple[Die, ...], Fraction]]:
    """Yield every distinct result of rolling one field, with its exact probability.

    Fields roll independently. So a search can often treat them one at a time, instead of
    expanding the whole rolls of :func:`chance_outcomes`.

    :param state: A state at any step. No roll need be due.
    :param player: The player whose field is rolled.
    :param field: The field to roll.
    :returns: An iterator of pairs: the dice with their new faces, and the probability. An empty
        field has one result, with no dice.
    :raises ValidationError: If there is no such player or field.

    >>> from boardrules import Player, smolbatl
    >>> state = smolbatl.parse_position("p1 sword: red:x")
    >>> for dice, probability in smolbatl.field_odds(state, Player.P1, smolbatl.Field.SWORD):
    ...     print(*dice, probability)
    red:s 1/2
    red:ss 1/6
    red:x 1/3
    """
    State._require(state)
    dice = state.dice(player, field)
    total = _SIDES ** len(dice)
    return ((result, Fraction(ways, total)) for result, ways in results_of(state.rules, dice))


def chance_outcomes(state: State) -> Iterator[tuple[Action, Fraction]]:
    """Yield every distinct result of the roll that is due, with its exact probability.

    Use this in a search. To get one result at random, use :func:`sample_chance`. One roll has
    up to 1,296 results by default, and millions under the largest options. :func:`field_odds`
    gives far fewer, one field at a time.

    :param state: The state to roll in.
    :returns: A lazy iterator of pairs: an action and its probability. The probabilities add up
        to 1. The iterator is empty if no roll is due.

    >>> from boardrules import smolbatl
    >>> state = smolbatl.new_game()
    >>> for action, probability in smolbatl.chance_outcomes(state):
    ...     print(action, probability)
    start p1 1/2
    start p2 1/2
    """
    State._require(state)
    if state.step is START:  # SB-3: the draw is fair.
        yield from ((draw, Fraction(1, 2)) for draw in _STARTS)
    elif state.is_chance:
        rules, dice = state.rules, dice_to_roll(state)
        total = _SIDES ** sum(map(len, dice))
        # Nested, because itertools.product would list each field's results first.
        for sword, s in results_of(rules, dice[0]):
            for arrow, a in results_of(rules, dice[1]):
                for training, t in results_of(rules, dice[2]):
                    yield sorted_roll(sword, arrow, training), Fraction(s * a * t, total)


def sample_chance(state: State, rng: Random) -> Action:
    """Roll the dice, or draw the first leader, when ``state.is_chance`` is true.

    The engine has no random generator of its own. If the players roll real dice, build the
    :class:`Roll` or :class:`Start` yourself instead.

    :param state: A state in which a roll is due.
    :param rng: The source of randomness. Only its ``random()`` is called, so a seed gives the
        same rolls on every version of Python.
    :returns: The result, as an action that you still have to pass to :func:`apply`.
    :raises BoardRulesError: If no roll is due.

    >>> from random import Random
    >>> from boardrules import smolbatl
    >>> print(smolbatl.sample_chance(smolbatl.new_game(), Random(1)))
    start p1
    """
    if type(state) is not State or state._table[1].step is not ROLL:
        State._require(state)
        if state.step is START:
            return _STARTS[int(rng.random() * 2)]
        raise BoardRulesError("no roll is due; check state.is_chance first (SB-9)")
    _, turn, leader, follower = state._table
    side, picked = leader if turn.role is LEADER else follower, turn.picked
    faces, random = state.rules._faces, rng.random
    return sorted_roll(
        _throw(side.sword.dice, faces, random) if side.sword.dice and SWORD in picked else (),
        _throw(side.arrow.dice, faces, random) if side.arrow.dice and ARROW in picked else (),
        _throw(side.training.dice, faces, random)
        if side.training.dice and TRAINING in picked
        else (),
    )


def _throw(dice: Dice, faces: Mapping[str, Dice], random: Callable[[], float]) -> Dice:
    rolled = []
    for die in dice:  # 6.0 is _SIDES: two floats multiply faster.
        rolled.append(faces[die.name][floor(random() * 6.0)])
    rolled.sort()
    return tuple(rolled)
