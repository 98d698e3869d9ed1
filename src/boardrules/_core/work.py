"""Long work: its one shape, its progress, its interruption, and sharing it out to workers."""

import os
import platform
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextvars import ContextVar
from functools import partial
from itertools import islice
from time import monotonic
from typing import Protocol, TypeVar

import attrs

from boardrules._core.errors import Interrupted

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)
Progress = Callable[[int], object]

_SECONDS_OF_SILENCE = 1.0
_FIRST_TASKS, _SPARE_TASKS, _MOST_TASKS = 10, 2, 256


class Job(Protocol[T_co]):
    """Long work, whose arguments were all checked when it was made."""

    unit: str
    total: int | None
    """How many of those units it will ``report``, if that is known."""

    def work(self, executor: Executor | None) -> None:
        """Do it all, and ``report`` often."""

    def result(self) -> T_co | None:
        """Return what is done so far, marked as partial if it is."""


def run(job: Job[T], executor: Executor | None, progress: Progress | None) -> T:
    token = _LISTENER.set(progress and _Listener(progress))
    try:
        job.work(executor)
    except KeyboardInterrupt as stop:
        raise Interrupted(job.result()) from stop
    finally:
        _LISTENER.reset(token)
    result = job.result()
    assert result is not None
    return result


def _this_worker() -> object:
    return platform.node(), os.getpid(), threading.get_ident()


@attrs.define
class _Listener:
    progress: Progress
    told_at: float = attrs.Factory(monotonic)
    worker: object = attrs.Factory(_this_worker)
    """A forked worker inherits the listener, and must not call it."""


_LISTENER = ContextVar[_Listener | None]("listener", default=None)


def report(count: int = 0) -> None:
    """Tell a job's caller what has just finished. A sign of life, 0, is passed on once a second."""
    listener = _LISTENER.get()
    if listener and (count or monotonic() - listener.told_at >= _SECONDS_OF_SILENCE):
        listener.told_at = monotonic()
        if listener.worker == _this_worker():
            listener.progress(count)


def _signed(task: Callable[[], T]) -> tuple[object, T]:
    return _this_worker(), task()


def in_order(
    executor: Executor | None, tasks: Iterable[Callable[[], T]], ahead: int = _MOST_TASKS
) -> Generator[T, None, None]:
    """Yield each task's result in turn, so that where play stops depends on the seed alone.

    An executor does not tell its size, so there are two tasks in flight for each worker that has
    answered, and a few to spare. Those that an early stop leaves are not canceled: Dask logs an
    error if a task ends just as it is canceled.

    With up to four ``ahead``, exactly that many tasks are drawn before a result is, on any pool.
    """
    unsent = iter(tasks)
    if executor is None:
        drawn = deque(islice(unsent, ahead))
        while drawn:
            yield drawn.popleft()()
            drawn += islice(unsent, 1)
        return
    pending, workers = deque[Future[tuple[object, T]]](), set[object]()
    try:
        while True:
            unfinished = [future for future in pending if not future.done()]
            wanted = 2 * len(workers) + _SPARE_TASKS if workers else _FIRST_TASKS
            room = max(0, min(wanted - len(unfinished), ahead - len(pending)))
            sent = [executor.submit(partial(_signed, task)) for task in islice(unsent, room)]
            pending += sent
            if not pending:
                return
            if pending[0].done():
                worker, result = pending.popleft().result()
                workers.add(worker)
                yield result
            else:  # In short waits, since a signal can slip past a long one.
                wait(unfinished + sent, timeout=0.2, return_when=FIRST_COMPLETED)
            report()
    except (Exception, KeyboardInterrupt):
        for future in pending:
            future.cancel()
        raise
