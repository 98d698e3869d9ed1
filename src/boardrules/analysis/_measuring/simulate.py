"""How does one set of rules play? Comparisons and sweeps are made of these runs too."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import closing
from functools import partial, reduce
from itertools import islice
from numbers import Real
from typing import Generic, Literal, TypedDict

import attrs

import boardrules.smolbatl as smolbatl
from boardrules._core.errors import BoardRulesError, ValidationError
from boardrules._core.game import A, ActionOfGame, RulesOfGame, RulesOrState, S, StateOfGame
from boardrules._core.language import quote, unknown
from boardrules._core.numbers import counted_from, seed_of
from boardrules._core.player import PLAYERS, Player
from boardrules._core.work import Progress, in_order, report, run
from boardrules._registry import game_of, start_of
from boardrules.analysis._measuring.figures import (
    ADJUSTED,
    LUCK,
    OTHER_WINNER,
    SCORES,
    Playing,
    Seating,
    Tally,
    add_games,
    detail_names,
    ending_names,
    estimate,
    most_of,
    play_and_count,
    sums_of,
    unit_of,
    usage_names,
)
from boardrules.analysis._measuring.intervals import Estimate, ResultRow, adjusted, half_width
from boardrules.analysis._measuring.luck import Ledger
from boardrules.analysis._measuring.trial import AUTO, bot_for_workers, choose_bots, work_of
from boardrules.analysis._questions.condition import Expression, quantities_in
from boardrules.bots import Bot, expert
from boardrules.bots._players import name_of, notes_on
from boardrules.records._header import changed_options
from boardrules.records._record import Record

StoppedBy = Literal["games", "precision", "work", "interrupt"]
RUN_COLUMNS = ("games", "p1", "p2", "seed", "stopped_by")
MOST_GAMES, USUAL_PRECISION = 100_000, 0.02
_MOST_KEPT, _MOST_COUNTED = 10_000, 100
_GAMES_A_TASK = 20
_FEWEST_GAMES = 100  # Fewer say too little of what is rare.
_UNUSED = 0.05
USUAL_WORK = 230_000
"""In actions of the default rules, on each side. It ends a run that was given no other end."""
_SELDOM, _CASES_WANTED, _MOST_GAMES_FOR_CASES = 0.08, 40, 1500
_ALIKE = "The change seldom comes into play, so both sides play alike until it does."


class Keywords(TypedDict, total=False):
    """Those of ``simulate`` that ``compare``, ``panel`` and ``sweep`` take too."""

    games: int | None
    precision: float | None
    seed: int
    keep: int
    keep_only: str | None
    count: Iterable[str]


def as_precision(value: object) -> float | None:
    if value is None:
        return None
    if not (isinstance(value, Real) and 0 < float(value) < 1):
        raise ValidationError(
            "precision: expected a share above 0 and below 1, such as 0.01 for one percentage "
            f"point, not {quote(value)}"
        )
    return float(value)


def _as_games(value: int | None) -> int | None:
    return None if value is None else counted_from(1, value, "games")


def _as_keep(value: int) -> int:
    count = counted_from(0, value, "keep")
    if count > _MOST_KEPT:
        raise ValidationError(f"keep: expected up to {_MOST_KEPT:,} games, not {count:,}")
    return count


def _as_conditions(value: Iterable[str]) -> tuple[str, ...]:
    texts = value if isinstance(value, Iterable) and not isinstance(value, str) else [value]
    found = tuple(islice(texts, _MOST_COUNTED + 1))
    if len(found) > _MOST_COUNTED:
        raise ValidationError(f"count: expected up to {_MOST_COUNTED} conditions")
    return found


@attrs.frozen(kw_only=True)
class Settings:
    games: int | None = attrs.field(default=None, converter=_as_games)
    precision: float | None = attrs.field(default=None, converter=as_precision)
    seed: int = attrs.field(default=0, converter=seed_of)
    swap_seats: bool = attrs.field(default=False, converter=bool)
    keep: int = attrs.field(default=0, converter=_as_keep)
    keep_only: str | None = None
    count: tuple[str, ...] = attrs.field(default=(), converter=_as_conditions)

    @property
    def goal(self) -> float | None:
        return self.precision or (None if self.games else USUAL_PRECISION)

    @property
    def scores(self) -> Sequence[str]:
        return SCORES if self.swap_seats else SCORES[:2]


@attrs.frozen
class Simulation(Generic[S, A]):
    """How one set of rules plays, as :func:`simulate` measured it.

    A *score* counts a win as 1, and a draw or a game that was cut short as a half. So 0.5 is fair.

    - ``p1_score`` is p1's score. ``starter_score`` is that of the *starter*, who decided first.
    - ``first_bot_score`` is the score of the bot given as ``p1``. It needs ``swap_seats``.
    - ``p1_score_adjusted`` estimates what ``p1_score`` does, with the luck of the rolls taken out.
      The other scores get such a figure too. They are absent from a *plain count*, in which you
      name both bots and give ``games`` without ``precision``.
    - ``cut_short`` is the share of games that a limit stopped with no winner.
    - ``action_trade`` and the like are how often that action came in a game, on average.
    - ``die_p1_red`` and the like are how often that player placed such a die in a game.
    - ``field_p1_sword`` and the like are how often a die was put in that field in a game.
    - ``clause_SB-18`` and the like are the share of games in which that clause came up.
    - A condition that was ``counted`` is the share of games in which it held at some moment.

    These figures count only the games that were not cut short:

    - ``p1_wins``, ``p2_wins``, ``starter_wins`` and ``draws`` are shares of those games.
    - ``ended_by_`` and a reason is the share that ended for that reason.
      ``ended_by_round_limit`` is there only if a house rule overrides ``round_limit_winner``.
    - ``length`` is the mean length.

    :param game: The game's name.
    :param options: The options that are not at their defaults, any round limit and house rules
        included.
    :param position: Where the games began, or ``None`` for a new game.
    :param games: How many games were played.
    :param p1: Who played p1. For ``auto``, that is the bot which it chose.
    :param p2: Who played p2.
    :param seed: The seed. With the start and the bots, it decides every game.
    :param caveat: A warning that the faces of the dice are assumed, or ``None`` if they are not.
    :param notes: Sentences on a special die that stayed in the supply, and on a trained bot that
        met other rules than its own.
    :param figures: The figures above, by name. A figure is absent if too few games count for it.
    :param swap_seats: Whether the two bots changed seats in every other game.
    :param precision: The precision that play aimed at, or ``None``.
    :param stopped_by: ``precision`` if that was reached, or ``games`` if those ran out. With
        neither given, it is ``work`` if the usual amount of that ran out first. It is
        ``interrupt`` in the partial result of an :class:`~boardrules.Interrupted`.
    :param records: The games that were kept, in the order of play.
    :param counted: The conditions that were counted. Each is the name of a figure.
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
    swap_seats: bool
    precision: float | None
    stopped_by: StoppedBy
    records: tuple[Record[S, A], ...] = attrs.field(repr=False)
    counted: tuple[str, ...] = ()

    def rows(self) -> list[ResultRow]:
        """Give the figures as a table, which ``pandas.DataFrame`` and ``csv.DictWriter`` take.

        :returns: One dict for each figure, with the keys ``figure``, ``value``, ``low`` and
            ``high``. Each also has ``games``, ``p1``, ``p2``, ``seed`` and ``stopped_by``.
        """
        shared = {key: getattr(self, key) for key in RUN_COLUMNS}
        return [{"figure": name, **attrs.asdict(e), **shared} for name, e in self.figures.items()]


def limited(state: StateOfGame) -> StateOfGame:
    """Return the same position under rules that are sure to end."""
    game = game_of(state)
    rules = game.with_limits(state.rules, start=state)
    return state if rules is state.rules else game.with_rules(state, rules)


def simulate(
    start: RulesOrState[S, A],
    *,
    p1: str | Bot = AUTO,
    p2: str | Bot = AUTO,
    games: int | None = None,
    seed: int = 0,
    precision: float | None = None,
    swap_seats: bool = False,
    keep: int = 0,
    keep_only: str | None = None,
    count: Iterable[str] = (),
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Simulation[S, A]:
    """Measure how a set of rules plays, by letting two bots play many games.

    Smol Batl gets a limit of 200 more rounds if it has none. To measure a change of rules, use
    :func:`compare`. To try several values of an option, use :func:`sweep`.

    :param start: The rules for new games, or a state from which every game goes on.
    :param p1: Who plays p1: a function, a built-in bot's name, a trained bot's file, or
        ``module:function``, which is imported. ``auto`` is ``expert``, unless a short trial under
        these rules shows that another built-in bot, or a simple plan, clearly does better there.
    :param p2: Who plays p2, given in the same way.
    :param games: How many games to play. With ``precision``, it is the most to play.
    :param seed: Decides the dice and the bots' random choices.
    :param precision: Stop once each adjusted score's interval reaches no further than this to
        either side. 0.01 is one percentage point. Without ``games``, up to 100,000 games are
        played. With neither, play stops at 0.02, or after about a minute's work.
    :param swap_seats: Let the two bots change seats in every other game, to compare them fairly.
    :param keep: How many of the first games to keep as records, up to 10,000.
    :param keep_only: Keep only games that count toward this figure, such as ``draws``, or in which
        this condition held. ``None`` keeps any game.
    :param count: Up to 100 conditions, as :func:`find` takes them. Each becomes a figure of that
        name: the share of games in which it held at some moment.
    :param executor: A pool to share the games out to, or ``None`` to play them in this process. The
        figures are the same either way.
    :param progress: A function to call with the number of games just finished, or ``None``. It is
        called at least about once a second, with 0 if no game has finished.
    :returns: The figures, such as the share of wins, each with its 95% interval.
    :raises ValidationError: For a game that is over, an unknown bot or figure, a bad condition,
        or a number that is out of range.
    :raises BoardRulesError: If a bot raises, or chooses an illegal action.
    :raises Interrupted: At Ctrl-C, with the games so far.

    >>> from boardrules import analysis, smalte
    >>> result = analysis.simulate(smalte.Rules(), p2="random", games=20)
    >>> result.p1, result.figures["p1_score"].value > 0.8
    ('expert', True)
    """
    settings = Settings(
        games=games,
        precision=precision,
        seed=seed,
        swap_seats=swap_seats,
        keep=keep,
        keep_only=keep_only,
        count=count,
    )
    return run(SimulateJob(start_of(start), (p1, p2), settings), executor, progress)


@attrs.frozen
class _Setup:
    """What a worker needs. Of two sides, each is the other's shadow, on the same dice."""

    starts: Sequence[StateOfGame]
    seatings: Sequence[Sequence[Seating]]
    """For each side, who plays. The games take these in turn."""
    names: Sequence[str]
    settings: Settings
    with_luck: bool
    conditions: Mapping[str, Expression]
    plays_alike: bool = False
    """Whether the second side makes the first one's decisions, until the change comes into play."""


@attrs.frozen
class Totals:
    """What some games came to. Its size does not grow with their number."""

    games: int = 0
    tally: Tally = attrs.Factory(Tally)
    adjusted: Mapping[str, Ledger] = attrs.Factory(dict)
    kept: tuple[tuple[int, list[list[ActionOfGame]]], ...] = ()
    """A game's number, and its actions on each side."""
    actions: int = 0
    """On the side that took the most."""

    def plus(self, other: "Totals", keep: int) -> "Totals":
        sums = {
            n: own.plus(other.adjusted[n]) for n, own in self.adjusted.items()
        } or other.adjusted
        games, kept = self.games + other.games, (self.kept + other.kept)[:keep]
        return Totals(games, self.tally + other.tally, sums, kept, self.actions + other.actions)

    @property
    def cases(self) -> float:
        """In how many games the change came into play, on the side where it did so most."""
        return max(sums_of(self.tally, "came_into_play", side).total for side in (0, 1))


def _play_seed(setup: _Setup, number: int) -> list[tuple[Mapping[str, float], list[ActionOfGame]]]:
    """Play one seed's game on each side."""
    played, seed = [], f"{setup.settings.seed} {number}"
    shadows = setup.starts[::-1] if len(setup.starts) == 2 else [None]
    script: Sequence[ActionOfGame] = ()
    for start, seatings, shadow in zip(setup.starts, setup.seatings, shadows, strict=True):
        turn = number % len(seatings)
        playing = Playing(start, seatings[turn], seed, with_luck=setup.with_luck)
        played.append(play_and_count(playing, shadow, PLAYERS[turn], setup.conditions, script))
        if setup.plays_alike:
            figures, script = played[0]
            if not figures["came_into_play"]:
                return played * 2
    return played


def _play_games(setup: _Setup, numbers: range) -> Totals:
    settings, tally, kept, steps = setup.settings, Tally(), [], 0
    rows: dict[str, list[list[float]]] = {name: [] for name in settings.scores if setup.with_luck}
    for number in numbers:
        games, actions = zip(*_play_seed(setup, number), strict=True)
        add_games(tally, setup.names, games)
        steps += max(map(len, actions))
        if not settings.keep_only or any(game.get(settings.keep_only) for game in games):
            kept.append((number, [*actions]))
        first = actions[0][0]
        draw = first.leader - 0.5 if isinstance(first, smolbatl.Start) else 0
        is_swapped = settings.swap_seats and number % 2
        for name, row in rows.items():
            parts = (game[name + part] for game in games for part in (ADJUSTED, LUCK))
            row.append([-draw if is_swapped and name == "first_bot_score" else draw, *parts])
    sums = {name + ADJUSTED: Ledger.of(row) for name, row in rows.items()}
    return Totals(len(numbers), tally, sums, tuple(kept[: settings.keep]), steps)


class Run:
    """The games of one set of rules, or of two on the same dice.

    Every argument is checked at once. After an interrupt, the games so far still give results.
    """

    def __init__(
        self, starts: Sequence[StateOfGame], bots: Sequence[Seating], settings: Settings
    ) -> None:
        if outcome := starts[0].outcome:
            raise ValidationError(f"there is nothing to play: {outcome}")
        self.game, self.starts = game_of(starts[0]), [*map(limited, starts)]
        self.settings, self.totals = settings, Totals()
        self.stopped_by: StoppedBy = "interrupt"
        self._plays_alike = False
        self._bots, self._seatings = bots, list[list[Seating]]()
        self._pairs = [
            (bot_for_workers(p1, start.rules), bot_for_workers(p2, start.rules))
            for start, (p1, p2) in zip(self.starts, bots, strict=True)
        ]
        rules = [start.rules for start in self.starts]
        self.names = [*settings.scores, "p1_wins", "p2_wins", *ending_names(self.game, *rules)]
        self.names += [*detail_names(self.game), *usage_names(*rules)]
        self.conditions: dict[str, Expression] = {}
        for text in settings.count:
            self.conditions[text] = Expression(text, self.game, "count")
        self._counted = self.names + ["came_into_play", OTHER_WINNER] * (len(starts) == 2)
        wanted = settings.keep_only
        if wanted is not None and wanted not in (*self._counted, *self.conditions):
            if re.fullmatch(r"[\w-]*", str(wanted)) and wanted not in quantities_in(self.game):
                raise ValidationError(f"keep_only: {unknown(wanted, 'figure', self._counted)}")
            self.conditions[wanted] = Expression(wanted, self.game, "keep_only")
        self.names += self.conditions
        self._counted += self.conditions
        if settings.keep_only and not settings.keep:
            raise ValidationError("keep_only needs keep, the number of games to keep")

    def play(self, executor: Executor | None) -> None:
        settings = self.settings
        for start, pair in zip(self.starts, self._pairs, strict=True):
            orders = [pair, pair[::-1]] if settings.swap_seats else [pair]
            self._seatings.append([choose_bots(start, o, settings.seed, executor) for o in orders])
        # Judging the luck would slow a plain count with quick bots many times over.
        with_luck = bool(settings.goal) or any(AUTO in pair for pair in self._pairs)
        setup = _Setup(
            self.starts, self._seatings, self._counted, settings, with_luck, self.conditions
        )
        told = 0
        while not (stop := self._play(setup, executor, told)):
            # The network's habits shift with a reading even where it never matters.
            told, self.totals, self._seatings[1] = self.totals.games, Totals(), self._seatings[0]
            self._plays_alike, setup = True, attrs.evolve(setup, plays_alike=True)
        self.stopped_by = stop

    def _play(self, setup: _Setup, executor: Executor | None, told: int) -> StoppedBy | None:
        """Play to the end, unless the first games show that a change seldom comes into play."""
        most = self.settings.games or MOST_GAMES
        firsts = range(0, most, _GAMES_A_TASK)
        tasks = (
            partial(_play_games, setup, range(n, min(most, n + _GAMES_A_TASK))) for n in firsts
        )
        has_habits = len(self._pairs) == 2 and self._pairs[0] == self._pairs[1]
        has_habits &= self._pairs[0][0] in (AUTO, "expert", expert) and not setup.plays_alike
        is_open_ended = not (self.settings.games or self.settings.precision)
        with closing(in_order(executor, tasks)) as parts:
            for part in parts:
                totals = self.totals = self.totals.plus(part, self.settings.keep)
                report(part.games * (totals.games > told))
                is_first_look = has_habits and totals.games == min(most, _FEWEST_GAMES)
                if is_first_look and totals.cases <= _SELDOM * totals.games:
                    return None
                if self._is_precise():
                    return "precision"
                work = max(work_of(totals.actions, start.rules) for start in self.starts)
                if is_open_ended and work >= USUAL_WORK:
                    return "work"
        return "games"

    def _is_precise(self) -> bool:
        """Of two sides, it is the difference that must be."""
        goal, totals = self.settings.goal, self.totals
        if goal is None or totals.games < _FEWEST_GAMES:
            return False
        # A rare change has only its few cases to show its effects in.
        if (
            self._plays_alike
            and totals.cases < _CASES_WANTED
            and totals.games < _MOST_GAMES_FOR_CASES
        ):
            return False
        signs = (1,) if len(self.starts) == 1 else (-1, 1)
        return all(half_width(own.sums(*signs)) <= goal for own in totals.adjusted.values())

    @property
    def is_in_trial(self) -> bool:
        has_auto = any(AUTO in pair for pair in self._pairs)
        return has_auto and len(self._seatings) < len(self.starts)

    def _names(self, side: int, turn: int) -> list[str]:
        """Name who played p1 and p2 in a seating, as the caller gave them or the trial chose."""
        given = self._bots[side][:: -1 if turn else 1]
        pairs = zip(given, self._seatings[side][turn], strict=True)
        return [name_of(chosen if bot == AUTO else bot) for bot, chosen in pairs]

    def simulation(self, side: int = 0) -> Simulation:
        game, state, settings, totals = self.game, self.starts[side], self.settings, self.totals
        found = {name: adjusted(own.sums(*[0] * side, 1)) for name, own in totals.adjusted.items()}
        for name in self.names:
            sums, most = sums_of(totals.tally, name, side), most_of(state.rules, name)
            found[name] = estimate(sums, unit_of(game, name), most)
        figures = {name: figure for name, figure in found.items() if figure}
        seatings = [self._names(side, turn) for turn in range(len(self._seatings[side]))]
        p1, p2 = (
            _in_both_seats(seatings[0][bot], seatings[-1][bot - settings.swap_seats], PLAYERS[bot])
            for bot in (0, 1)
        )
        named = ((bot, state.rules) for bot in self._bots[side] if bot != AUTO)
        records = []
        for number, actions in totals.kept:
            notes = dict(zip(("p1", "p2"), seatings[number % len(seatings)], strict=True))
            notes["note"] = f"Game {number + 1} from seed {settings.seed}."
            records.append(reduce(Record.play, actions[side], Record(state, notes)))
        return Simulation(
            game=game.NAME,
            options=tuple(changed_options(game, state.rules)),
            position=None if state == game.new_game(state.rules) else game.format_position(state),
            games=totals.games,
            p1=p1,
            p2=p2,
            seed=settings.seed,
            caveat=game.caveat(state.rules),
            notes=(
                *notes_on(named),
                *_unused_dice(state.rules, figures),
                *[_ALIKE] * self._plays_alike,
            ),
            figures=figures,
            swap_seats=settings.swap_seats,
            precision=settings.goal,
            stopped_by=self.stopped_by,
            records=tuple(records),
            counted=tuple(self.conditions),
        )


class Runs:
    """The work of every job that plays games: some runs, in turn."""

    unit = "games"

    def __init__(self, runs: list[Run], settings: Settings) -> None:
        self.runs = runs
        self.total = None if settings.goal else (settings.games or 0) * len(runs)

    def work(self, executor: Executor | None) -> None:
        for one in self.runs:
            try:
                one.play(executor)
            except BoardRulesError:
                one.totals = Totals()  # The games of a bot that fails say nothing.
                raise

    @property
    def stage(self) -> str:
        now = next((one for one in self.runs if one.stopped_by == "interrupt"), None)
        return "trial of bots and plans" if now and now.is_in_trial else ""

    @property
    def played(self) -> list[Run]:
        return [one for one in self.runs if one.totals.games]

    @property
    def is_complete(self) -> bool:
        return self.runs[-1].stopped_by != "interrupt"


class SimulateJob(Runs):
    def __init__(self, start: StateOfGame, bots: Seating, settings: Settings) -> None:
        super().__init__([Run([start], [bots], settings)], settings)

    def result(self) -> Simulation | None:
        return self.played[0].simulation() if self.played else None


def _in_both_seats(own: str, swapped: str, seat: Player) -> str:
    return own if own == swapped else f"{own} ({swapped} as {seat.opponent})"


def _unused_dice(rules: RulesOfGame, figures: Mapping[str, Estimate]) -> Iterator[str]:
    for player, dice in zip(PLAYERS, getattr(rules, "special_dice", ()), strict=False):
        for name in dict.fromkeys(die.name for die in dice):
            if figures[f"die_{player}_{name}"].value < _UNUSED:
                yield f"{player}'s die {name} nearly always stayed in the supply."
