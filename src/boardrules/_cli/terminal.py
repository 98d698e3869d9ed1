"""The standard streams, and where terminals and shells differ between platforms."""

import errno
import os
import shlex
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout, suppress
from contextvars import ContextVar
from typing import TextIO

from boardrules._core.importing import extra
from boardrules._core.language import printable

_ENABLE_VIRTUAL_TERMINAL_PROCESSING = 0x4
_STANDARD_OUTPUT = -11
_reserved: ContextVar[TextIO] = ContextVar("reserved")


def standard_input() -> TextIO:
    if sys.stdin is None:
        raise OSError(errno.EBADF, "it is closed", "standard input")
    return sys.stdin


@contextmanager
def output_reserved() -> Iterator[None]:
    """Keep standard output for ``print_data``. What a user's code prints goes to standard error."""
    token = _reserved.set(sys.stdout)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        _reserved.reset(token)


def print_data(pieces: Iterable[str]) -> None:
    """Print text for a program to read, and end its line if there was any."""
    stream = _reserved.get(sys.stdout)
    if sum(map(stream.write, pieces)):
        print(file=stream, flush=True)


def command_line(words: Sequence[str]) -> str:
    return subprocess.list2cmdline(words) if sys.platform.startswith("win") else shlex.join(words)


def shows_color() -> bool:
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    if sys.platform == "win32":  # Its console obeys escape codes only once it is asked to.
        import ctypes

        console, mode = ctypes.windll.kernel32, ctypes.c_ulong()
        handle = console.GetStdHandle(_STANDARD_OUTPUT)
        return bool(
            console.GetConsoleMode(handle, ctypes.byref(mode))
            and console.SetConsoleMode(handle, mode.value | _ENABLE_VIRTUAL_TERMINAL_PROCESSING)
        )
    return True


def discard(stream: TextIO) -> None:
    """Give up on a stream that has failed, which Python would otherwise flush again on exit."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def warn(line: str) -> None:
    """Print to standard error, as far as there is one."""
    if sys.stderr is not None:
        try:
            print(printable(line), file=sys.stderr, flush=True)
        except OSError:
            discard(sys.stderr)


def complain(message: str) -> None:
    _reserved.get(sys.stdout).flush()
    for line in message.split("\n"):
        warn(f"boardrules: {line}")


@contextmanager
def progress_bar(
    total: int | None, unit: str, stage: Callable[[], str]
) -> Iterator[Callable[[int], object]]:
    if sys.stderr and sys.stderr.isatty():
        try:
            with extra("analysis"):
                from tqdm import tqdm
        except ImportError as error:
            complain(f"working without a progress bar: {error}")
        else:
            with tqdm(total=total, unit=f" {unit}", leave=False) as bar:

                def show(count: int) -> None:
                    bar.update(count)
                    bar.set_description_str(stage())  # It redraws, even if nothing has finished.

                yield show
            return
    yield lambda count: None
