"""Generated rules, games and states. The readings come from the games' own declarations."""

from collections.abc import Callable, Iterator
from random import Random
from typing import TypeAlias, TypeVar

from hypothesis import strategies as st

import boardrules.smalte as smalte
import boardrules.smolbatl as smolbatl
from boardrules._core.errors import ValidationError
from boardrules._core.game import A, ActionOfGame, AnyGame, RulesOrState, S, StateOfGame
from boardrules._core.language import quote
from boardrules._core.options import Option
from boardrules._core.player import PLAYERS
from boardrules._core.rules import own_options
from boardrules._registry import GAMES, AnyRules, game_of_rules
from boardrules.records._header import rules_class
from boardrules.records._record import AnyRecord, Record

R = TypeVar("R", bound=AnyRules)
Choices = dict[str, st.SearchStrategy[object]]
Under: TypeAlias = (
    RulesOrState[S, A] | type[RulesOrState[S, A]] | st.SearchStrategy[RulesOrState[S, A]]
)

_FACES = (
    st.lists(
        st.sampled_from(["x", "s", "a", "ss", "aa", "sa", "ssa", "sssaaa"]), min_size=6, max_size=6
    )
    .filter(lambda faces: set(faces) != {"x"})
    .map(" ".join)
)


def _small(least: int, usual: int, most: int) -> st.SearchStrategy[int]:
    return st.integers(least, usual) | st.integers(least, most)


@st.composite
def _special_dice(draw: st.DrawFn) -> object:
    dice = st.sampled_from([smolbatl.SpecialDie(name, draw(_FACES)) for name in ("hero", "sword")])
    own = st.lists(dice, max_size=2) | dice.map(lambda die: [die, die])
    return tuple(tuple(draw(own)) for _ in range(2))


_ANY_TABLE: Choices = {
    "life": _small(1, 6, 1000),
    "slots": _small(1, 2, 12),
    "red_dice": _small(0, 2, 8),
    "green_dice": _small(0, 2, 8),
    "tokens": _small(0, 2, 36),
    "red_faces": st.just(smolbatl.Rules().red_faces) | _FACES,
    "green_faces": st.just(smolbatl.Rules().green_faces) | _FACES,
    "special_dice": st.just(((), ())) | _special_dice(),
    "round_limit": st.none() | st.integers(1, 12),
}
_COMPONENTS: dict[str, list[Choices]] = {
    smalte.NAME: [
        {"rows": _small(2, 4, 12), "columns": _small(2, 4, 12), "colors": st.integers(2, 9)}
    ],
    smolbatl.NAME: [
        *[_ANY_TABLE] * 4,
        # Full fields, covered tokens and no tokens left need a long game on a small board.
        {"slots": st.just(2), "tokens": st.integers(1, 3)},
        # Stalemate needs every die traded away, and nothing left that deals damage.
        {
            "traded_die": st.just("removed"),
            "attack_tokens": st.just("with_dice"),
            "red_dice": st.integers(1, 2),
            "green_dice": st.integers(0, 1),
        },
        # A double knockout needs both players to fall at once.
        {
            "life": st.integers(1, 2),
            "red_faces": st.just("s s s ss ss ss"),
            "green_dice": st.just(0),
        },
    ],
}


def _game_of_class(cls: object) -> AnyGame:
    for game in GAMES.values():
        if isinstance(cls, type) and issubclass(cls, game.Rules):
            return game
    raise ValidationError(f"expected a class of rules, such as smalte.Rules, not {quote(cls)}")


def _near_default(option: Option) -> st.SearchStrategy[object]:
    """A house rule's number states no range, so it keeps its sign and at most doubles."""
    default = option.default
    if not isinstance(default, int) or isinstance(default, bool):
        return st.booleans()
    if default < 0:
        return st.integers(2 * default, -1)
    return st.integers(min(default, 1), 2 * max(default, 1))


def rules(cls: type[R], /, **options: object) -> st.SearchStrategy[R]:
    """Generate rules with any readings, and mostly small components.

    A house rule's own options vary too. A number keeps the sign of its default, and at most
    doubles; a default of 0 gives 0 to 2. If the class refuses what is drawn, the defaults stand.

    :param cls: A game's ``Rules``, or a subclass of it.
    :param options: The options to pin down. Each is a value to keep, or a strategy to draw from.
    :returns: A Hypothesis strategy for instances of the class.
    :raises ValidationError: If ``cls`` is no class of rules.

    >>> from hypothesis import given, settings
    >>> from boardrules import smalte, testing
    >>> @settings(max_examples=3, deadline=None)
    ... @given(testing.rules(smalte.Rules, rows=3))
    ... def test_rows(rules):
    ...     assert len(smalte.new_game(rules).grid) == 3
    >>> test_rows()
    """
    game = _game_of_class(cls)
    build: Callable[..., R] = cls
    readings: Choices = {o.name: st.sampled_from(o.values) for o in game.OPTIONS if o.is_reading}
    own: Choices = {
        o.name: st.sampled_from(o.values) if o.is_reading else _near_default(o)
        for o in own_options(cls)
        if o.name not in options
    }
    given = {k: v if isinstance(v, st.SearchStrategy) else st.just(v) for k, v in options.items()}

    def built(drawn: dict[str, object]) -> R:
        try:
            return build(**drawn)
        except ValidationError:
            return build(**{name: value for name, value in drawn.items() if name not in own})

    return (
        st.sampled_from(_COMPONENTS[game.NAME])
        .flatmap(lambda components: st.fixed_dictionaries(readings | components | own | given))
        .filter(lambda drawn: (drawn.get("red_dice"), drawn.get("green_dice")) != (0, 0))
        .map(built)
    )


def games(under: Under[S, A]) -> st.SearchStrategy[Record[S, A]]:
    """Generate records of up to 300 actions, steered toward full boards and rare endings.

    :param under: One set of rules, a strategy for rules, or a class to generate them from.
    :returns: A Hypothesis strategy for a :class:`~boardrules.Record`. Its game may not be over.
    :raises ValidationError: If ``under`` is none of those.

    >>> from hypothesis import given, settings
    >>> from boardrules import smalte, testing
    >>> @settings(max_examples=3, deadline=None)
    ... @given(testing.games(smalte.Rules(rows=2, columns=2)))
    ... def test_length(record):
    ...     assert record.roll_count <= 4
    >>> test_length()
    """
    drawn: st.SearchStrategy[object]
    if isinstance(under, st.SearchStrategy):
        drawn = under
    elif isinstance(under, type):
        drawn = rules(rules_class(_game_of_class(under), under))
    else:
        game_of_rules(under)
        drawn = st.just(under)
    concedes = st.sampled_from([False] * 5 + [True])
    return st.builds(steered_game, drawn, st.integers(0, 2), st.integers(0, 2**32), concedes)


def states_of(record: AnyRecord) -> Iterator[StateOfGame]:
    yield record.start
    yield from (step.after for step in record.steps())


def states(under: Under[S, A]) -> st.SearchStrategy[S]:
    """Generate states that play reaches, at any moment of such :func:`games`.

    :param under: One set of rules, a strategy for rules, or a class to generate them from.
    :returns: A Hypothesis strategy for states.
    :raises ValidationError: If ``under`` is none of those.

    >>> from hypothesis import given, settings
    >>> from boardrules import smalte, testing
    >>> @settings(max_examples=3, deadline=None)
    ... @given(testing.states(smalte.Rules(rows=2, columns=2)))
    ... def test_status(state):
    ...     assert smalte.status(state)
    >>> test_status()
    """
    return games(under).flatmap(lambda record: st.sampled_from(list(states_of(record))))


MOST_ACTIONS = 300

Style = Callable[[StateOfGame, ActionOfGame], tuple[int, ...]]
"""How much a player likes an action."""


def _indifferent(state: object, action: object) -> tuple[int, ...]:
    return ()


def _avoids_squares(state: smalte.State, action: smalte.Action) -> tuple[int, ...]:
    outcome = smalte.apply(state, action).outcome
    return (not outcome or outcome.reason != smalte.Reason.SQUARE,)


def _keeps_level(state: smalte.State, action: smalte.Action) -> tuple[int, ...]:
    first, second = smalte.apply(state, action).points
    return *_avoids_squares(state, action), -abs(first - second)


def _favoring(field: smolbatl.Field) -> Style:
    def liking(state: smolbatl.State, action: smolbatl.Action) -> tuple[int, ...]:
        match action:
            case smolbatl.Trade():
                return (2,)
            case smolbatl.Place() | smolbatl.Move() | smolbatl.Assign():
                return (action.target == field,)
            case smolbatl.Reroll():
                return (field in action.fields,)
            case smolbatl.Roll():
                return (
                    sum(die.is_double for die in action.sword + action.arrow + action.training),
                )
        return (0,)

    return liking


STYLES: dict[str, tuple[Style, ...]] = {
    smalte.NAME: (_indifferent, _avoids_squares, _keeps_level),
    smolbatl.NAME: (
        _indifferent,
        _favoring(smolbatl.Field.SWORD),
        _favoring(smolbatl.Field.TRAINING),
    ),
}


def steered_game(rules: AnyRules, style: int, seed: int, concedes: bool) -> AnyRecord:
    """Play the action that the style likes best, rolls included, and break ties at random."""
    game, rng = game_of_rules(rules), Random(seed)
    record: AnyRecord = Record(game.new_game(rules))
    for _ in range(rng.randrange(40) if concedes else MOST_ACTIONS):
        state = record.state
        if state.outcome:
            return record
        choices = game.legal_actions(state) or [game.sample_chance(state, rng) for _ in range(4)]
        choices = rng.sample(choices, min(len(choices), 12))
        record = record.play(max(choices, key=lambda a: STYLES[game.NAME][style](state, a)))
    if concedes and not record.state.outcome:
        return record.play(smalte.Concede(rng.choice(PLAYERS)))
    return record
