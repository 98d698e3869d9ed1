"""How does one set of rules play?"""

from collections.abc import Mapping
from concurrent.futures import Executor
from functools import partial

import attrs

from boardrules._core import BaseRules, GameState, StateOfGame, counted_from, seed_of
from boardrules._errors import ValidationError
from boardrules._language import quote
from boardrules._records import changed_options
from boardrules._registry import AnyRules, game_of, game_of_rules, is_state
from boardrules.analysis._simulation import figures
from boardrules.analysis._simulation.intervals import Estimate
from boardrules.analysis._simulation.running import Progress, play_games, run
from boardrules.bots import Bot
from boardrules.bots._support import name_of, seat


@attrs.frozen
class Simulation:
    """The answer of ``simulate``."""

    game: str
    """The game's name."""
    options: tuple[str, ...]
    """Those that are not at their defaults, any round limit and house rules included."""
    position: str | None
    """Where the games began, unless that was a new game."""
    games: int
    """How many were played."""
    p1: str
    """Who played p1. The figures describe these bots' play, not people's."""
    p2: str
    """Who played p2."""
    seed: int
    """With the start and the bots, it decides every game."""
    caveat: str | None
    """Says so if the die faces are the assumed ones."""
    notes: tuple[str, ...]
    """Says so if a bot met rules that it did not learn."""
    figures: Mapping[str, Estimate] = attrs.field(hash=False)
    """The shares ``p1_wins``, ``p2_wins``, ``starter_wins``, ``draws`` and ``ended_by_`` a reason,
    and the mean ``length``, of games that were not ``cut_short``. Of all games: how often an action
    such as ``action_trade`` came in each, and the share in which a clause such as ``clause_SB-18``
    came up. The starter is whoever decides first. A figure that too few games count for is absent.
    """


def limited(state: StateOfGame) -> StateOfGame:
    """Return the same position under rules that are sure to end."""
    game = game_of(state)
    rules = game.with_limits(state.rules, start=state)
    return state if rules is state.rules else game.with_rules(state, rules)


def simulate(
    start: AnyRules | GameState,
    *,
    p1: str | Bot = "careful",
    p2: str | Bot = "careful",
    games: int = 1000,
    seed: int = 0,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Simulation:
    """Let two bots play ``games`` games, from a state or from a new game under some rules.

    The bots, ``executor`` and ``progress`` are as for ``compare``. Smol Batl gets a limit of 200
    more rounds if it has none.

    :raises ValidationError: for a game that is over, an unknown bot, or ``games`` below 1.
    """
    if not (is_state(start) or isinstance(start, BaseRules)):
        raise ValidationError(f"expected a game's Rules or a state, not {quote(start)}")
    state = start if is_state(start) else game_of_rules(start).new_game(start)
    if state.outcome:
        raise ValidationError(f"there is nothing to play: {state.outcome}")
    game, games, seed = game_of(state), counted_from(1, games, "games"), seed_of(seed)
    state = limited(state)
    bots, notes = seat([p1, p2], [state.rules] * 2)
    names = ["p1_wins", "p2_wins", *figures.ending_names(game), *figures.detail_names(game)]
    tally = run(partial(play_games, [(state, bots)], names, seed), games, executor, progress)
    found = {
        name: figures.estimate(figures.sums_of(tally, name), figures.unit_of(game, name))
        for name in names
    }
    return Simulation(
        game=game.NAME,
        options=tuple(changed_options(game, state.rules)),
        position=None if state == game.new_game(state.rules) else game.format_position(state),
        games=games,
        p1=name_of(p1),
        p2=name_of(p2),
        seed=seed,
        caveat=game.caveat(state.rules),
        notes=notes,
        figures={name: figure for name, figure in found.items() if figure},
    )
