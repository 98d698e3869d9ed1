"""Where terminals and shells differ between platforms."""

import errno
import os
import shlex
import subprocess
import sys
from collections.abc import Sequence
from typing import TextIO

_ENABLE_VIRTUAL_TERMINAL_PROCESSING = 0x4
_STANDARD_OUTPUT = -11


def standard_input() -> TextIO:
    if sys.stdin is None:
        raise OSError(errno.EBADF, "it is closed", "standard input")
    return sys.stdin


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
