"""Worker processes that end with the command, however it ends."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing.context import DefaultContext
from typing import ParamSpec, TypeVar

from boardrules._cli.system.signals import STOP_SIGNALS, blocked, undisturbed
from boardrules._errors import BoardRulesError

_MOST_ON_WINDOWS = 61
_P = ParamSpec("_P")
_T = TypeVar("_T")


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _prepare() -> None:
    # A signal to the whole group reaches the command too, which then ends its workers.
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    sys.stdout = sys.stderr  # Only a user's code prints here, and the command may be writing JSON.


class _Worker(multiprocessing.Process):
    def terminate(self) -> None:
        """A broken pool calls this and waits, but a worker ignores SIGTERM."""
        self.kill()


class _Context(DefaultContext):
    Process = _Worker


class _Pool(ProcessPoolExecutor):
    def submit(self, fn: Callable[_P, _T], /, *args: _P.args, **kwargs: _P.kwargs) -> Future[_T]:
        """Any task may start a worker or a fork server, and a signal would spoil that."""
        with undisturbed(), blocked():
            return super().submit(fn, *args, **kwargs)


@contextmanager
def workers(jobs: int) -> Iterator[Executor | None]:
    """Their number changes no result, so it is cut down to what the platform allows."""
    if jobs == 1:
        yield None
        return
    others = {*multiprocessing.active_children(), *threading.enumerate()}
    jobs = min(jobs, _MOST_ON_WINDOWS) if sys.platform.startswith("win") else jobs
    with undisturbed(), blocked():  # This may start Python's resource tracker.
        pool, threads = _Pool(jobs, _Context(multiprocessing.get_context()), _prepare), set()
    try:
        with undisturbed():
            pool.submit(int)  # The first task starts the pool's thread.
            threads = {thread for thread in threading.enumerate() if not thread.daemon} - others
        yield pool
    except BaseException as error:
        # As Python 3.14's kill_workers: a pool must drop its tasks before it finds a worker dead.
        pool.shutdown(wait=False, cancel_futures=True)
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        for thread in threads:  # Python would exit in a race with the pool's thread, noisily.
            thread.join()
        if isinstance(error, BrokenExecutor):
            raise BoardRulesError(f"a worker stopped: {error}") from error
        raise
    pool.shutdown()


def keep_to_one_core() -> None:
    """The matrices are small, so NumPy's other threads would only spin."""
    os.environ.setdefault("OMP_NUM_THREADS", "1")
