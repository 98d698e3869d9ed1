"""Reading and writing text files without losing any."""

import errno
import json
import os
import shutil
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import BinaryIO

from boardrules._core.errors import invalid
from boardrules._core.language import printable
from boardrules._core.notation import MAX_TEXT_BYTES

StrPath = str | os.PathLike[str]


def read_stream(stream: BinaryIO, source: str) -> str:
    """Decode UTF-8, UTF-16 or UTF-32. It stops reading at the size limit."""
    data = stream.read(MAX_TEXT_BYTES + 1)
    if len(data) > MAX_TEXT_BYTES:
        raise invalid("too_large", "the file is larger than the limit of 8 MiB", source=source)
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        raise invalid(
            "wrong_encoding",
            "this is not {encoding} text; save the file as UTF-8",
            encoding=error.encoding.upper(),
            line=error.object.count(b"\n", 0, error.start) + 1,
            source=source,
        ) from None


def source_name(path: StrPath) -> str:
    return printable(os.fspath(path))


def read_file(path: StrPath) -> str:
    with Path(path).open("rb") as stream:
        return read_stream(stream, source_name(path))


def write_file(path: StrPath, data: bytes, *, is_trial: bool = False) -> None:
    """Replace a file in one step, so that a failure leaves the old one whole.

    A trial raises what the write would, and changes nothing.
    """
    try:
        # `Path` would drop the end of `new/` or `new/.`, and make a file of it.
        if os.path.basename(path) in ("", ".", "..") or Path(path).is_dir():  # noqa: PTH119
            raise IsADirectoryError(errno.EISDIR, "expected the name of a file, not of a folder")
        exists = Path(path).exists()
        if exists and not (os.access(path, os.W_OK) and Path(path).stat().st_mode & 0o222):
            raise PermissionError(errno.EACCES, "the file is read-only")  # For root too.
        if not exists or Path(path).is_file():
            _replace(Path(os.path.realpath(path)), data, is_trial)
        elif not is_trial:  # A device or a pipe must stay.
            Path(path).write_bytes(data)
    except OSError as error:  # It may name the draft, which the caller does not know.
        raise OSError(error.errno, error.strerror, os.fspath(path)) from error


def _replace(target: Path, data: bytes, is_trial: bool) -> None:
    draft = target.with_name(f".boardrules-{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        if is_trial:
            return
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
    with suppress(OSError), ExitStack() as stack:  # Windows cannot sync a folder.
        folder = os.open(target.parent, os.O_RDONLY)
        stack.callback(os.close, folder)
        os.fsync(folder)
