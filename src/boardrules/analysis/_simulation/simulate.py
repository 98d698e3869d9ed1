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
    """How one set of rules plays, as :func:`simulate` measured it.

    These figures count only the games that were not cut short:

    - ``p1_wins``, ``p2_wins`` and ``draws`` are shares of those games.
    - ``starter_wins`` is the share won by whoever decided first.
    - ``ended_by_`` and a reason is the share that ended for that reason.
      ``ended_by_round_limit`` is there only if a house rule overrides ``round_limit_winner``.
    - ``length`` is the mean length.

    These figures count all games:

    - ``cut_short`` is the share that a limit stopped with no winner.
    - ``action_trade`` and the like are how often that action came in a game, on average.
    - ``clause_SB-18`` and the like are the share in which that clause came up.

    :param game: The game's name.
    :param options: The options that are not at their defaults, any round limit and house rules
        included.
    :param position: Where the games began, or ``None`` for a new game.
    :param games: How many games were played.
    :param p1: Who played p1. The figures describe these bots' play, and not people's.
    :param p2: Who played p2.
    :param seed: The seed. With the start and the bots, it decides every game.
    :param caveat: A warning that the faces of the dice are assumed, or ``None`` if they are not.
    :param notes: Warnings that a bot met rules that it did not learn.
    :param figures: The figures above, by name. A figure is absent if too few games count for it.

    >>> from boardrules import analysis, smalte
    >>> simulation = analysis.simulate(smalte.Rules(rows=2, columns=2), games=20)
    >>> simulation.options, simulation.figures["length"].value
    (('rows=2', 'columns=2'), 4.0)
    """

    game: str
    options: tuple[str, ...]
    position: str | None
    games: int
    p1: str
    p2: str
    seed: int
    caveat: str | None
    notes: tuple[str, ...]
    figures: Mapping[str, Estimate] = attrs.field(hash=False)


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
    """Measure how a set of rules plays, by letting two bots play many games.

    Smol Batl gets a limit of 200 more rounds if it has none. To measure a change of rules, use
    :func:`compare`.

    :param start: The rules for new games, or a state from which every game goes on.
    :param p1: Who plays p1: a function, a built-in bot's name, a trained bot's file, or
        ``module:function``, which is imported.
    :param p2: Who plays p2, given in the same way.
    :param games: How many games to play.
    :param seed: Decides the dice and the bots' random choices.
    :param executor: A pool to share the games out to, or ``None`` to play them in this process. The
        figures are the same either way.
    :param progress: A function to call with the number of games just finished, or ``None``.
    :returns: The figures, such as the share of wins, each with its 95% interval.
    :raises ValidationError: For a game that is over, an unknown bot, or ``games`` below 1.
    :raises BoardRulesError: If a bot raises, or chooses an illegal action.

    >>> from boardrules import analysis, smalte
    >>> simulation = analysis.simulate(smalte.Rules(rows=3, columns=3), p2="random", games=20)
    >>> simulation.figures["p1_wins"].value
    0.8
    """
    if not (is_state(start) or isinstance(start, BaseRules)):
        raise ValidationError(f"expected a game's Rules or a state, not {quote(start)}")
    state = start if is_state(start) else game_of_rules(start).new_game(start)
    if state.outcome:
        raise ValidationError(f"there is nothing to play: {state.outcome}")
    game, games, seed = game_of(state), counted_from(1, games, "games"), seed_of(seed)
    state = limited(state)
    bots, notes = seat([p1, p2], [state.rules] * 2)
    endings = figures.ending_names(game, state.rules)
    names = ["p1_wins", "p2_wins", *endings, *figures.detail_names(game)]
    tally = run(partial(play_games, [(state, bots)], names, seed), games, executor, progress)
    found = {
        name: figures.estimate(
            figures.sums_of(tally, name),
            figures.unit_of(game, name),
            figures.most_of(state.rules, name),
        )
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
