"""Sharing seeded games out as tasks, and adding up what comes back."""

from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, Future, wait
from itertools import islice

from boardrules._core import StateOfGame
from boardrules.analysis._simulation.figures import Tally, add_games, play
from boardrules.bots import Bot
from boardrules.bots._support import load_bot

Side = tuple[StateOfGame, Sequence[str | Bot]]
"""Where the games begin, and who plays p1 and p2."""
Progress = Callable[[int], object]

_GAMES_A_TASK = 20
_TASKS_IN_FLIGHT = 256


def play_games(sides: Sequence[Side], names: Sequence[str], seed: int, numbers: range) -> Tally:
    """Play each side on the same dice. Of two sides, each is the other's shadow."""
    tally, starts = Tally(), [start for start, _ in sides]
    seats = [list(map(load_bot, bots)) for _, bots in sides]
    shadows = starts[::-1] if len(sides) == 2 else [None]
    for number in numbers:
        games = [
            play(start, bots, f"{seed} {number}", shadow)
            for start, bots, shadow in zip(starts, seats, shadows, strict=True)
        ]
        add_games(tally, names, games)
    return tally


def run(
    task: Callable[[range], Tally], games: int, executor: Executor | None, progress: Progress | None
) -> Tally:
    """Few tasks are in flight, so that memory does not grow with the number of games."""
    firsts = range(0, games, _GAMES_A_TASK)
    unsent = (range(first, min(games, first + _GAMES_A_TASK)) for first in firsts)
    tally, pending = Tally(), deque[Future[Tally]]()
    try:
        for first in firsts:
            if executor is None:
                tally.update(task(next(unsent)))
            else:
                room = _TASKS_IN_FLIGHT - len(pending)
                pending.extend(executor.submit(task, part) for part in islice(unsent, room))
                tally.update(_awaited(pending.popleft()))
            if progress:
                progress(min(_GAMES_A_TASK, games - first))
    finally:
        for future in pending:
            future.cancel()
    return tally


def _awaited(future: Future[Tally]) -> Tally:
    # In short waits, since a signal can slip past a long one.
    while not future.done():
        wait([future], timeout=0.2)
    return future.result()
