"""Reading and writing text files without losing any."""

import codecs
import errno
import os
import re
import shutil
from contextlib import suppress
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
    """Refuse a read-only file, which a rename would replace. That goes for root too."""
    if Path(path).exists() and not (os.access(path, os.W_OK) and Path(path).stat().st_mode & 0o222):
        raise PermissionError(errno.EACCES, "the file is read-only", os.fspath(path))


def write_file(path: StrPath, data: bytes) -> None:
    """Replace a file in one step, so that a failure leaves the old one whole."""
    require_writable(path)
    try:
        if Path(path).exists() and not Path(path).is_file():
            Path(path).write_bytes(data)  # A device or pipe must not be replaced.
        else:
            _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        # Name the file that the caller knows.
        raise OSError(error.errno, error.strerror or str(error), os.fspath(path)) from error


def _replace(target: Path, data: bytes) -> None:
    draft = target.with_name(f".boardrules-{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        if draft.exists():
            draft.unlink()
    with suppress(OSError):  # Windows and some file systems cannot sync a folder.
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
