"""Sharing seeded games out as tasks, and adding up what comes back."""

from collections import Counter, deque
from collections.abc import Callable, Generator
from concurrent.futures import Executor, Future, wait
from contextlib import closing

Tally = Counter[tuple[str, str, str]]
"""Keyed by figure, side (``base``, ``changed`` or ``both``) and the name of the sum."""
Progress = Callable[[int], object]

_GAMES_A_TASK = 20
_TASKS_IN_FLIGHT = 256


def run(
    task: Callable[[range], Tally], games: int, executor: Executor | None, progress: Progress | None
) -> Tally:
    tally = Tally()
    with closing(_parts(task, games, executor)) as parts:
        for done, part in parts:
            tally.update(part)
            if progress:
                progress(done)
    return tally


def _parts(
    task: Callable[[range], Tally], games: int, executor: Executor | None
) -> Generator[tuple[int, Tally], None, None]:
    """Yield each task's size and sums. Few are in flight, so memory does not grow with games."""
    pending: deque[tuple[int, Future[Tally]]] = deque()
    try:
        for start in range(0, games, _GAMES_A_TASK):
            numbers = range(start, min(games, start + _GAMES_A_TASK))
            if executor is None:
                yield len(numbers), task(numbers)
                continue
            pending.append((len(numbers), executor.submit(task, numbers)))
            if len(pending) == _TASKS_IN_FLIGHT:
                done, future = pending.popleft()
                yield done, _awaited(future)
        for done, future in pending:
            yield done, _awaited(future)
    finally:
        for _, future in pending:
            future.cancel()


def _awaited(future: Future[Tally]) -> Tally:
    # In short waits, since a signal can slip past a long one.
    while not future.done():
        wait([future], timeout=0.2)
    return future.result()
