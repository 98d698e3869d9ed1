"""Reading and writing text files without losing any."""

import codecs
import errno
import os
import re
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from boardrules._core import MAX_TEXT_BYTES
from boardrules._errors import invalid
from boardrules._language import printable

StrPath = str | os.PathLike[str]


def read_stream(stream: BinaryIO, source: str) -> str:
    """Decode UTF-8, or UTF-16 with a byte-order mark. It stops reading at the size limit."""
    data = stream.read(MAX_TEXT_BYTES + 1)
    if len(data) > MAX_TEXT_BYTES:
        raise invalid("too_large", "the file is larger than the limit of 8 MiB", source=source)
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    encoding = "UTF-16" if is_utf16 else "UTF-8"
    try:
        text = data.decode(encoding)
        if "\0" not in text:
            return text
        good = text[: text.index("\0")]
    except UnicodeDecodeError as error:
        good = data[: error.start].decode(encoding, errors="replace")
    line = len(re.findall(r"\r\n?|\n", good)) + 1
    raise invalid(
        "wrong_encoding",
        "this is not {encoding} text; save the file as UTF-8",
        encoding=encoding,
        line=line,
        source=source,
    )


def source_name(path: StrPath) -> str:
    return printable(os.fspath(path))


def read_file(path: StrPath) -> str:
    with Path(path).open("rb") as stream:
        return read_stream(stream, source_name(path))


def require_writable(path: StrPath) -> None:
    """Raise what :func:`write_file` would, and change nothing."""
    with _naming(path):
        if target := _to_replace(path):
            with _draft(target, b"\n"):  # Only a try tells: root may write in /proc, by its mode.
                pass


def write_file(path: StrPath, data: bytes) -> None:
    """Replace a file in one step, so that a failure leaves the old one whole."""
    with _naming(path):
        if target := _to_replace(path):
            _replace(target, data)
        else:
            Path(path).write_bytes(data)


@contextmanager
def _naming(path: StrPath) -> Iterator[None]:
    """Let an error name the file that the caller knows."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), os.fspath(path)) from error


def _names_a_folder(path: StrPath) -> bool:
    """``Path`` would drop the end of ``new/`` or ``new/.``, and make a file of it."""
    return os.path.basename(path) in ("", ".", "..") or os.path.isdir(path)  # noqa: PTH112, PTH119


def _to_replace(path: StrPath) -> Path | None:
    """Return the file behind any links, or ``None`` for a device or pipe, which must stay."""
    if _names_a_folder(path):
        raise IsADirectoryError(errno.EISDIR, "expected the name of a file, not of a folder")
    with suppress(FileNotFoundError):
        mode = Path(path).stat().st_mode
        if not (os.access(path, os.W_OK) and mode & 0o222):  # That goes for root too.
            raise PermissionError(errno.EACCES, "the file is read-only")
        if not stat.S_ISREG(mode):
            return None
    return Path(os.path.realpath(path))


@contextmanager
def _draft(target: Path, data: bytes) -> Iterator[Path]:
    draft = target.with_name(f".boardrules-{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        yield draft
    finally:
        if draft.exists():
            draft.unlink()


def _replace(target: Path, data: bytes) -> None:
    with _draft(target, data) as draft:
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    with suppress(OSError):  # Windows and some file systems cannot sync a folder.
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
