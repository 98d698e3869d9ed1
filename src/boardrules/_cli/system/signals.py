"""Stopping in good order: a signal unwinds the command, so that games are saved and workers end."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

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
def blocked() -> Iterator[None]:
    """Block the signals, so that a process that starts here is deaf to them from the outset."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def undisturbed() -> Iterator[None]:
    """Put a signal off until the block is done."""
    came: list[int] = []
    with _handled_by(lambda number, frame: came.append(number)):
        yield
    if came:
        signal.raise_signal(came[0])
