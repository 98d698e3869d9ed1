"""Worker processes that end with the command, however it ends."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from typing import ParamSpec, TypeVar

from boardrules._cli.system.signals import STOP_SIGNALS, undisturbed
from boardrules._errors import BoardRulesError

P = ParamSpec("P")
T = TypeVar("T")

MOST_JOBS = 4096
_MOST_ON_WINDOWS = 61


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _prepare() -> None:
    # Ctrl-C and a hangup reach the command too, which then ends its workers.
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_DFL if number == signal.SIGTERM else signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


class _Pool(ProcessPoolExecutor):
    """A pool that is safe to end by killing its workers, whenever a signal comes."""

    def submit(self, task: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        with undisturbed():
            future = super().submit(task, *args, **kwargs)
        # Before Python 3.12, a pool that finds a dead worker and a cancelled task fails noisily.
        vars(future)["cancel"] = lambda: False
        return future


@contextmanager
def workers(jobs: int) -> Iterator[Executor | None]:
    """Their number changes no result, so it is cut down to what the platform allows."""
    if jobs == 1:
        yield None
        return
    others = set(multiprocessing.active_children())
    most = _MOST_ON_WINDOWS if sys.platform.startswith("win") else MOST_JOBS
    pool = _Pool(min(jobs, most), initializer=_prepare)
    try:
        yield pool
    except BaseException as error:
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        if isinstance(error, BrokenExecutor):
            raise BoardRulesError(f"a worker stopped: {error}") from error
        raise
    finally:
        pool.shutdown()
