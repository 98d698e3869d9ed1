"""Stopping in good order: a signal unwinds the command, so that games are saved and workers end."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from types import FrameType
from typing import ParamSpec, TypeVar

from boardrules._core.errors import BoardRulesError

STOP_SIGNALS = [
    signal.Signals[name]
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
    if name in signal.Signals.__members__
]


class Stopped(KeyboardInterrupt):
    def __init__(self, number: int) -> None:
        self.number = number


@contextmanager
def _handled_by(handler: Callable[[int, FrameType | None], object]) -> Iterator[None]:
    before = {}
    if threading.current_thread() is threading.main_thread():
        # One that is ignored stays so, as nohup asks.
        heeded = (n for n in STOP_SIGNALS if signal.getsignal(n) not in (signal.SIG_IGN, None))
        before = {number: signal.signal(number, handler) for number in heeded}
    try:
        yield
    finally:
        for number, old in before.items():
            signal.signal(number, old)


@contextmanager
def stopping() -> Iterator[None]:
    """Raise ``Stopped`` at a signal, unless the block is unwinding from one already."""

    def stop(number: int, frame: FrameType | None) -> None:
        error: BaseException | None = sys.exception()
        while error and not isinstance(error, Stopped):
            error = error.__context__
        if error is None:
            raise Stopped(number)

    with _handled_by(stop):
        yield


@contextmanager
def undisturbed() -> Iterator[None]:
    """Put a signal off until the block is done. A process that starts here is deaf to it too."""
    came: list[int] = []
    with _handled_by(lambda number, frame: came.append(number)), ExitStack() as stack:
        if sys.platform != "win32":
            before = signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield
    if came:
        signal.raise_signal(came[0])


_MOST_ON_WINDOWS = 61
_P = ParamSpec("_P")
_T = TypeVar("_T")


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _prepare() -> None:
    # A signal to the whole group reaches the command too, which then ends its workers.
    # A broken pool ends them by SIGTERM. Ignoring that even briefly would drop one that is waiting.
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_DFL if number == signal.SIGTERM else signal.SIG_IGN)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    sys.stdout = sys.stderr  # Only a user's code prints here, and the command may be writing JSON.


class _Pool(ProcessPoolExecutor):
    def submit(self, fn: Callable[_P, _T], /, *args: _P.args, **kwargs: _P.kwargs) -> Future[_T]:
        """Any task may start a worker or a fork server, and a signal would spoil that."""
        with undisturbed():
            return super().submit(fn, *args, **kwargs)


@contextmanager
def workers(jobs: int | None) -> Iterator[Executor | None]:
    """``None`` is one for each core. Their number changes no result, so it may be cut down."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    jobs = jobs or cores or 1
    if jobs == 1:
        yield None
        return
    others = {*multiprocessing.active_children(), *threading.enumerate()}
    jobs = min(jobs, _MOST_ON_WINDOWS) if sys.platform.startswith("win") else jobs
    with undisturbed():  # This may start Python's resource tracker.
        pool, threads = _Pool(jobs, initializer=_prepare), set()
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
