"""Sampling a roll, and the exact odds of rolls and of battles (SB-3, SB-9, SB-14 to SB-16)."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from copy import deepcopy
from fractions import Fraction
from functools import lru_cache, partial
from itertools import chain, combinations_with_replacement, product
from math import comb, factorial, prod
from random import Random
from typing import Any, TypeVar

from boardrules._core.errors import BoardRulesError, ValidationError
from boardrules._core.language import quote
from boardrules._core.player import PLAYERS, Player
from boardrules._core.rules import house_rule
from boardrules.smolbatl._actions import Action, Start, sorted_roll
from boardrules.smolbatl._pieces import (
    ARROW,
    FACING,
    FIELDS,
    SWORD,
    TRAINING,
    Dice,
    Die,
    Field,
    Pieces,
    as_field,
    pieces_of,
)
from boardrules.smolbatl._rules import Rules, faces_of
from boardrules.smolbatl._state import ROLL, START, State

SIDES = 6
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
    if not dice:  # A roll asks this of its third field for every result of the other two.
        yield (), 1
        return
    counts = Counter(die.name for die in dice)
    for groups in product(*(_like_dice(faces_of(rules)[name], n) for name, n in counts.items())):
        yield tuple(chain.from_iterable(group for group, _ in groups)), prod(n for _, n in groups)


def dice_to_roll(state: State) -> list[Dice]:
    """Return the dice that the roll which is due covers, for each of the three fields."""
    return [state._table.side[field].dice if field in state.picked else () for field in FIELDS]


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
    total = SIDES ** len(dice)
    return ((result, Fraction(ways, total)) for result, ways in results_of(state.rules, dice))


def chance_outcomes(state: State) -> Iterator[tuple[Action, Fraction]]:
    """Yield every distinct result of the roll that is due, with its exact probability.

    Use this in a search. To get one result at random, use :func:`sample_chance`. One roll has
    up to 1,296 results by default, and millions under the largest options. :func:`field_odds`
    gives far fewer, one field at a time.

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
        total = SIDES ** sum(map(len, dice))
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
    State._require(state)
    table = state._table
    if table.step is START:
        return _STARTS[int(rng.random() * 2)]
    if table.step is not ROLL:
        raise BoardRulesError("no roll is due; check state.is_chance first (SB-9)")
    side, faces = table.side, faces_of(state.rules)
    rolled: dict[Field, Dice] = {SWORD: (), ARROW: (), TRAINING: ()}
    for field in table.picked:
        if dice := side[field].dice:
            shown = [faces[die.name][int(rng.random() * SIDES)] for die in dice]
            rolled[field] = tuple(sorted(shown))
    return sorted_roll(*rolled.values())


MOST_RESULTS = 2_000_000  # The default dice give up to 1,296 for each player.
_SAMPLES = 500
_T = TypeVar("_T")
Ways = Sequence[tuple[_T, int]]
"""Results, each with the number of ways to roll it."""


def battle_odds(
    state: State, p1: Iterable[Field | str] = (), p2: Iterable[Field | str] = ()
) -> dict[tuple[int, int], Fraction]:
    """Give the exact odds of both lives, if each player rolls some fields and the battle follows.

    Use it to choose a reroll. It leaves out any training between the rolls and the battle. For the
    boards as they stand, :func:`battle` gives each attack.

    :param state: A state at any step. Its readings and house rules apply.
    :param p1: The fields whose dice p1 rolls, such as the ``fields`` of a :class:`Reroll`. Dice in
        other fields keep their faces. Fields whose roll is due are always rolled.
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
    return odds_within(state, rolled_before_battle(state, p1, p2), MOST_RESULTS)


def rolled_before_battle(
    state: State, p1: Iterable[Field | str], p2: Iterable[Field | str]
) -> list[list[Field]]:
    """SB-9: fields that are already picked will be rolled, whatever else is."""
    due = [state.picked if state.step is ROLL and state.roller is p else () for p in PLAYERS]
    named = _fields(p1), _fields(p2)
    return [[f for f in FIELDS if f in named[p] or f in due[p]] for p in PLAYERS]


def odds_within(
    state: State, rolled: Sequence[Collection[Field]], most: int
) -> dict[tuple[int, int], Fraction]:
    """Give ``battle_odds``, or refuse if over ``most`` results would have to be tried."""
    rules, table, life = state.rules, state._table, state.life
    piles = [(side[f], f in rolled[side.player]) for side in table.sides for f in FIELDS]
    sees_life = house_rule(rules, "life_after_battle")

    def life_of(player: Player, six: Sequence[Pieces]) -> int:
        boards = dict(zip(FIELDS, six[:3], strict=True)), dict(zip(FIELDS, six[3:], strict=True))
        damage = rules.damage_taken(player, boards, table.leader.player)
        dice = tuple([pieces.dice for pieces in boards[player].values()]) if sees_life else ()
        return rules.life_after_battle(life[player], damage, dice)

    def losses_across(field: Field) -> _Questions:
        pair = piles[FIELDS.index(field)], piles[3 + FIELDS.index(FACING[field])]
        taken = lambda two: rules.attack(FACING[field], two[1], two[0])  # noqa: E731
        return _Questions(rules, pair, (taken, lambda two: rules.attack(field, *two)), most)

    if sees_life or house_rule(rules, "damage_taken"):
        ways = _Questions(rules, piles, [partial(life_of, p) for p in PLAYERS], most).ways()
    else:  # SB-14: each pair of facing fields fights on its own.
        fights = losses_across(SWORD), losses_across(ARROW)  # Either may refuse, before any work.
        ways, (swords, arrows) = Counter(), (fight.ways() for fight in fights)
        _require_few(len(swords) * len(arrows), most)
        for ((a, b), m), ((c, d), n) in product(swords.items(), arrows.items()):
            ways[life[0] - a - c, life[1] - b - d] += m * n
    total = ways.total()
    return {lives: Fraction(count, total) for lives, count in sorted(ways.items())}


class _Watched:
    """Stands for some pieces, and notes what a ruling looks at: a count, or else the dice."""

    def __init__(self, pieces: Pieces, looks: set[str]) -> None:
        object.__setattr__(self, "held", (pieces, looks))

    def __getattribute__(self, name: str) -> object:
        pieces, looks = object.__getattribute__(self, "held")
        if not name.endswith(("tokens", "__class__")):  # No roll changes those.
            looks.add(name if name in ("swords", "arrows") else "dice")
        return getattr(pieces, name)

    def __eq__(self, other: object) -> bool:
        return Pieces(self.dice, self.tokens) == other  # type: ignore[arg-type]  # See above.

    def __hash__(self) -> int:
        return hash(Pieces(self.dice, self.tokens))  # type: ignore[arg-type]  # See above.


class _Questions:
    """Two questions about some piles, of which the marked ones are rolled.

    Results that are alike in all that a question looks at get one answer. So it is asked of one of
    each kind, again and again, until it looks at nothing new. Over ``most`` kinds are refused.
    """

    def __init__(
        self,
        rules: Rules,
        piles: Sequence[tuple[Pieces, bool]],
        asks: Sequence[Callable[[Any], int]],  # Any: it is given a `_Watched` for each pile.
        most: int,
    ) -> None:
        self._rules, self._piles, self._asks, self._most = rules, piles, asks, most
        self._looks = [[set[str]() for _ in piles] for _ in asks]
        self._sizes = [_count_results(rules, pile.dice) if rolls else 1 for pile, rolls in piles]
        self._by_symbols = [
            throws_of(rules, pile, symbols_of) if rolls else [(pile, 1)] for pile, rolls in piles
        ]
        if prod(self._sizes) > most:  # A sample shows early what is looked at. It alters no answer.
            rng = Random(0)
            for sample in zip(*(rng.choices(r, k=_SAMPLES) for r in self._by_symbols), strict=True):
                for ask, own in zip(asks, self._looks, strict=True):
                    ask([_Watched(p, look) for (p, _), look in zip(sample, own, strict=True)])
            self._require_few_kinds()

    def _require_few_kinds(self) -> None:
        kinds = (
            size if "dice" in a | b else len({_view(pieces, a | b) for pieces, _ in found})
            for size, found, a, b in zip(self._sizes, self._by_symbols, *self._looks, strict=True)
        )
        _require_few(prod(kinds), self._most)

    def ways(self) -> Counter[tuple[int, int]]:
        """Count the ways to each pair of answers."""
        looks, before = self._looks, None
        while looks != before:  # Until the rulings look at nothing new.
            before = deepcopy(looks)
            self._require_few_kinds()
            piles = zip(self._piles, self._by_symbols, *looks, strict=True)
            results = [
                throws_of(self._rules, pile, every_die) if rolls and "dice" in a | b else found
                for (pile, rolls), found, a, b in piles
            ]
            answers, places = zip(*map(partial(_answers, results), self._asks, looks), strict=True)
        # A place in each list of answers is the sum of one part from each pile.
        parts = [Counter[tuple[int, int]]() for _ in results]
        for part, found, ones, others in zip(parts, results, *places, strict=True):
            for (_, n), one, other in zip(found, ones, others, strict=True):
                part[one, other] += n
        halves = [[(0, 0, 1)], [(0, 0, 1)]]
        for number, part in enumerate(parts):
            half = halves[2 * number // len(parts)]
            half[:] = [(a + c, b + d, m * n) for a, b, m in half for (c, d), n in part.items()]
        ways, (first, second) = Counter[tuple[int, int]](), answers
        for (a, b, m), (c, d, n) in product(*halves):
            ways[first[a + c], second[b + d]] += m * n
        return ways


def _count_results(rules: Rules, dice: Dice) -> int:
    """Say how many results ``results_of`` would list."""
    counts = Counter(die.name for die in dice)
    return prod(comb(len({*faces_of(rules)[name]}) + n - 1, n) for name, n in counts.items())


def _view(pieces: Pieces, look: set[str]) -> Hashable:
    return tuple([getattr(pieces, name) for name in look])


def _answers(
    results: Sequence[Ways[Pieces]], ask: Callable[[Any], int], looks: list[set[str]]
) -> tuple[list[int], list[list[int]]]:
    """List a question's answers, and each result's part of a place in that list."""
    examples, places, stride = list[list[_Watched]](), list[list[int]](), 1
    for found, look in reversed([*zip(results, looks, strict=True)]):
        views = [_view(pieces, look) for pieces, _ in found]
        kinds = {
            view: _Watched(pieces, look) for view, (pieces, _) in zip(views, found, strict=True)
        }
        numbers = {view: number * stride for number, view in enumerate(kinds)}
        examples.insert(0, [*kinds.values()])
        places.insert(0, [numbers[view] for view in views])
        stride *= len(kinds)
    return [*map(ask, product(*examples))], places


def _fields(given: Iterable[Field | str]) -> list[Field]:
    names = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    fields = [as_field(name) for name in names]  # type: ignore[arg-type]  # It also reads names.
    if len(set(fields)) < len(fields):
        raise ValidationError(f"a field is given twice in {quote(' '.join(fields))}")
    return fields


def _require_few(results: int, most: int) -> None:
    if results > most:
        raise ValidationError(
            f"these dice give {results:,} results to try, and the limit is {most:,}; "
            "roll fewer fields"
        )


def every_die(dice: Dice) -> Hashable:
    return dice


def symbols_of(dice: Dice) -> tuple[int, int]:
    faces = "".join([die.face for die in dice])
    return faces.count("s"), faces.count("a")


def throws_of(rules: Rules, pieces: Pieces, effect: Callable[[Dice], Hashable]) -> Ways[Pieces]:
    """List what a field can come to show. One result stands for all that have the same effect."""
    found: Ways[Dice] = [((), 1)]
    for die in pieces.dice:
        sides = Counter(faces_of(rules)[die.name]).items()
        more = (((*sorted((*dice, side)),), ways * n) for dice, ways in found for side, n in sides)
        found = _merged(more, effect)
    return [(pieces_of(dice, pieces.tokens), ways) for dice, ways in found]


def _merged(results: Iterable[tuple[_T, int]], effect: Callable[[_T], Hashable]) -> Ways[_T]:
    """Let one result stand for all that have the same effect."""
    examples, ways = dict[Hashable, _T](), Counter[Hashable]()
    for result, count in results:
        kind = effect(result)
        examples.setdefault(kind, result)
        ways[kind] += count
    return [(examples[kind], count) for kind, count in ways.items()]
