"""How does one set of rules play?"""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from functools import partial

import attrs

from boardrules._core.errors import ValidationError
from boardrules._core.game import GameState, StateOfGame
from boardrules._core.language import quote
from boardrules._core.rules import BaseRules
from boardrules._registry import AnyRules, game_of, game_of_rules, is_state
from boardrules.analysis import _figures as figures
from boardrules.analysis import _intervals as adjusted
from boardrules.analysis._intervals import Estimate, Row
from boardrules.analysis._running import Plan, Progress, StoppedBy, records_of, run
from boardrules.bots import Bot
from boardrules.bots._players import name_of, seat
from boardrules.records._header import changed_options
from boardrules.records._record import AnyRecord


@attrs.frozen
class Simulation:
    """How one set of rules plays, as :func:`simulate` measured it.

    These figures count only the games that were not cut short:

    - ``p1_wins``, ``p2_wins`` and ``draws`` are shares of those games.
    - ``starter_wins`` is the share won by the *starter*, who is whoever decided first.
    - ``p1_score`` and ``starter_score`` are shares of wins in which a draw counts half. A score of
      0.5 is fair.
    - ``first_bot_score`` is the score of the bot given as ``p1``. It needs ``swap_seats``.
    - ``p1_score_adjusted`` estimates what ``p1_score`` does, with the luck of the rolls taken out.
      It needs ``precision``. The other scores get such a figure too.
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
    :param swap_seats: Whether the two bots changed seats in every other game.
    :param precision: The precision that was asked for, or ``None``.
    :param stopped_by: ``precision`` if play stopped because that was reached. Otherwise ``games``.
    :param records: The games that were kept, in the order of play.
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
    swap_seats: bool = attrs.field(default=False, kw_only=True)
    precision: float | None = attrs.field(default=None, kw_only=True)
    stopped_by: StoppedBy = attrs.field(default="games", kw_only=True)
    records: tuple[AnyRecord, ...] = attrs.field(default=(), kw_only=True, repr=False)

    def rows(self) -> list[Row]:
        """Give the figures as a table, which ``pandas.DataFrame`` and ``csv.DictWriter`` take.

        :returns: One dict for each figure, with the keys ``figure``, ``value``, ``low`` and
            ``high``.
        """
        return [{"figure": name, **attrs.asdict(found)} for name, found in self.figures.items()]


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
    precision: float | None = None,
    swap_seats: bool = False,
    keep: int = 0,
    keep_only: str | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Simulation:
    """Measure how a set of rules plays, by letting two bots play many games.

    Smol Batl gets a limit of 200 more rounds if it has none. To measure a change of rules, use
    :func:`compare`. To try several values of an option, use :func:`sweep`.

    :param start: The rules for new games, or a state from which every game goes on.
    :param p1: Who plays p1: a function, a built-in bot's name, a trained bot's file, or
        ``module:function``, which is imported.
    :param p2: Who plays p2, given in the same way.
    :param games: How many games to play. With ``precision``, it is the most to play.
    :param seed: Decides the dice and the bots' random choices.
    :param precision: Take the luck of the rolls out, and stop once the interval of
        ``p1_score_adjusted`` reaches no further than this to either side. 0.01 is one percentage
        point. It saves the most when ``expert`` plays. ``None`` plays all the games.
    :param swap_seats: Let the two bots change seats in every other game, to compare them fairly.
    :param keep: How many of the first games to keep as records, up to 10,000.
    :param keep_only: Keep only games that count toward this figure, such as ``draws``. ``None``
        keeps any game.
    :param executor: A pool to share the games out to, or ``None`` to play them in this process. The
        figures are the same either way.
    :param progress: A function to call with the number of games just finished, or ``None``.
    :returns: The figures, such as the share of wins, each with its 95% interval.
    :raises ValidationError: For a game that is over, an unknown bot or figure, or a number that is
        out of range.
    :raises BoardRulesError: If a bot raises, or chooses an illegal action.

    >>> from boardrules import analysis, smalte
    >>> simulation = analysis.simulate(smalte.Rules(rows=3, columns=3), p2="random", games=20)
    >>> simulation.figures["p1_wins"].value
    0.8
    """
    job = prepare(state_of(start), p1, p2, games, seed, precision, swap_seats, keep, keep_only)
    return job(executor, progress)


def state_of(start: AnyRules | GameState) -> StateOfGame:
    if not (is_state(start) or isinstance(start, BaseRules)):
        raise ValidationError(f"expected a game's Rules or a state, not {quote(start)}")
    return start if is_state(start) else game_of_rules(start).new_game(start)


def prepare(
    start: StateOfGame,
    p1: str | Bot,
    p2: str | Bot,
    games: int,
    seed: int,
    precision: float | None,
    swap_seats: bool,
    keep: int,
    keep_only: str | None,
) -> Callable[[Executor | None, Progress | None], Simulation]:
    """Check every argument now, and return a function that plays the games."""
    if start.outcome:
        raise ValidationError(f"there is nothing to play: {start.outcome}")
    game, state = game_of(start), limited(start)
    bots, notes = seat([p1, p2], [state.rules] * 2)
    scores = [name for name in figures.SCORES if swap_seats or name != "first_bot_score"]
    endings = figures.ending_names(game, state.rules)
    names = [*scores, "p1_wins", "p2_wins", *endings, *figures.detail_names(game)]
    plan = Plan([(state, bots)], names, games, seed, precision, keep, keep_only, bool(swap_seats))
    return partial(_simulation, plan, [p1, p2], notes)


def _simulation(
    plan: Plan,
    bots: Sequence[str | Bot],
    notes: tuple[str, ...],
    executor: Executor | None,
    progress: Progress | None,
) -> Simulation:
    results, [(state, _)] = run(plan, executor, progress), plan.sides
    game = game_of(state)
    found = {
        score + adjusted.ADJUSTED: adjusted.adjusted_estimate(results.moments, score, [1])
        for score in plan.adjusted
    }
    for name in plan.names:
        sums, most = figures.sums_of(results.tally, name), figures.most_of(state.rules, name)
        found[name] = figures.estimate(sums, figures.unit_of(game, name), most)
    return Simulation(
        game=game.NAME,
        options=tuple(changed_options(game, state.rules)),
        position=None if state == game.new_game(state.rules) else game.format_position(state),
        games=results.games,
        p1=name_of(bots[0]),
        p2=name_of(bots[1]),
        seed=plan.seed,
        caveat=game.caveat(state.rules),
        notes=notes,
        figures={name: figure for name, figure in found.items() if figure},
        swap_seats=plan.swap_seats,
        precision=plan.precision,
        stopped_by=results.stopped_by,
        records=tuple(records_of(plan, results, 0, bots)),
    )
