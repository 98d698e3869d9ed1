"""Sharing seeded games out as tasks, and adding up what comes back."""

from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Executor, Future, wait
from contextlib import closing
from functools import reduce
from itertools import islice
from numbers import Real
from typing import Literal

import attrs

from boardrules._core.errors import ValidationError
from boardrules._core.game import ActionOfGame, StateOfGame
from boardrules._core.language import quote, unknown
from boardrules._core.numbers import counted_from, seed_of
from boardrules.analysis._figures import SCORES, Tally, add_games, play
from boardrules.analysis._intervals import Moments, add_luck, mean_and_reach
from boardrules.bots import Bot
from boardrules.bots._players import load_bot, name_of
from boardrules.records._record import AnyRecord, Record

Side = tuple[StateOfGame, Sequence[str | Bot]]
"""Where the games begin, and who plays p1 and p2."""
Progress = Callable[[int], object]
StoppedBy = Literal["games", "precision"]

MOST_KEPT = 10_000
_GAMES_A_TASK = 20
_FEWEST_GAMES = 40  # Fewer say too little of their own variance.
_TASKS_IN_FLIGHT = 256


def _as_precision(value: object) -> float | None:
    if value is None:
        return None
    if not (isinstance(value, Real) and 0 < float(value) < 1):
        raise ValidationError(
            "precision: expected a share above 0 and below 1, such as 0.01 for one percentage "
            f"point, not {quote(value)}"
        )
    return float(value)


def _as_games(value: int) -> int:
    return counted_from(1, value, "games")


def _as_keep(value: int) -> int:
    if (count := counted_from(0, value, "keep")) > MOST_KEPT:
        raise ValidationError(f"keep: expected up to {MOST_KEPT:,} games, not {count:,}")
    return count


@attrs.frozen
class Plan:
    """What to play and count. Of two sides, each is the other's shadow, on the same dice."""

    sides: Sequence[Side]
    names: Sequence[str]
    games: int = attrs.field(converter=_as_games)
    seed: int = attrs.field(converter=seed_of)
    precision: float | None = attrs.field(converter=_as_precision)
    keep: int = attrs.field(converter=_as_keep)
    keep_only: str | None
    swap_seats: bool = False

    def __attrs_post_init__(self) -> None:
        if self.keep_only is not None and self.keep_only not in self.names:
            raise ValidationError(f"keep_only: {unknown(self.keep_only, 'figure', self.names)}")
        if self.keep_only and not self.keep:
            raise ValidationError("keep_only needs keep, the number of games to keep")

    @property
    def adjusted(self) -> list[str]:
        """The scores to take the luck out of."""
        return [name for name in SCORES if self.precision and name in self.names]

    def is_swapped(self, number: int) -> bool:
        return self.swap_seats and number % 2 == 1


@attrs.define
class Results:
    games: int = 0
    tally: Tally = attrs.Factory(Tally)
    moments: Moments = attrs.Factory(Moments)
    kept: list[tuple[int, list[list[ActionOfGame]]]] = attrs.Factory(list)
    """A game's number, and its actions on each side."""
    stopped_by: StoppedBy = "games"


def play_games(plan: Plan, numbers: range) -> Results:
    results, starts = Results(len(numbers)), [start for start, _ in plan.sides]
    seats = [list(map(load_bot, bots)) for _, bots in plan.sides]
    shadows = starts[::-1] if len(starts) == 2 else [None]
    for number in numbers:
        seed, is_swapped = f"{plan.seed} {number}", plan.is_swapped(number)
        played = [
            play(start, bots, seed, shadow, is_swapped=is_swapped, with_luck=bool(plan.precision))
            for start, bots, shadow in zip(starts, seats, shadows, strict=True)
        ]
        games = [figures for figures, _ in played]
        add_games(results.tally, plan.names, games)
        add_luck(results.moments, plan.adjusted, games)
        is_wanted = not plan.keep_only or any(game.get(plan.keep_only) for game in games)
        if is_wanted and len(results.kept) < plan.keep:
            results.kept.append((number, [actions for _, actions in played]))
    return results


def run(plan: Plan, executor: Executor | None, progress: Progress | None) -> Results:
    """Take the tasks in order, so that where play stops depends on the seed alone."""
    results = Results()
    with closing(_in_order(plan, executor)) as parts:
        for part in parts:
            results.games += part.games
            results.tally.update(part.tally)
            results.moments.update(part.moments)
            results.kept += part.kept[: plan.keep - len(results.kept)]
            if progress:
                progress(part.games)
            if _is_precise(plan, results):
                results.stopped_by = "precision"
                break
    return results


def _is_precise(plan: Plan, results: Results) -> bool:
    if plan.precision is None or results.games < _FEWEST_GAMES:
        return False
    found = mean_and_reach(results.moments, "p1_score", (-1, 1)[-len(plan.sides) :])
    return found is not None and found[1] <= plan.precision


def _in_order(plan: Plan, executor: Executor | None) -> Generator[Results, None, None]:
    """Few tasks are in flight, so that memory does not grow with the number of games."""
    firsts = range(0, plan.games, _GAMES_A_TASK)
    unsent = (range(first, min(plan.games, first + _GAMES_A_TASK)) for first in firsts)
    if executor is None:
        yield from (play_games(plan, numbers) for numbers in unsent)
        return
    pending = deque[Future[Results]]()
    try:
        for _ in firsts:
            room = _TASKS_IN_FLIGHT - len(pending)
            pending.extend(executor.submit(play_games, plan, part) for part in islice(unsent, room))
            yield _awaited(pending.popleft())
    finally:
        for future in pending:
            future.cancel()


def _awaited(future: Future[Results]) -> Results:
    # In short waits, since a signal can slip past a long one.
    while not future.done():
        wait([future], timeout=0.2)
    return future.result()


def records_of(
    plan: Plan, results: Results, side: int, bots: Sequence[str | Bot]
) -> list[AnyRecord]:
    """Replay the kept games of one side, with the names that the user gave its bots."""
    records = []
    for number, actions in results.kept:
        p1, p2 = map(name_of, bots[::-1] if plan.is_swapped(number) else bots)
        notes = {"p1": p1, "p2": p2, "note": f"Game {number + 1} from seed {plan.seed}."}
        records.append(reduce(Record.play, actions[side], Record(plan.sides[side][0], notes)))
    return records
