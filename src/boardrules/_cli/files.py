"""The files that commands write: refused before the work, and never written over unsaved."""

import itertools
import shutil
from pathlib import Path

from boardrules._cli.system.terminal import warn
from boardrules._core import extra
from boardrules._errors import ValidationError
from boardrules._files import require_writable
from boardrules._language import listed
from boardrules.analysis._support import SUFFIXES


def require_place_for(path: str | None) -> None:
    """Refuse now what would otherwise fail after all the work."""
    if path:
        if not Path(path).parent.is_dir() or Path(path).is_dir():
            raise ValidationError(f"{path}: expected a file in a folder that exists")
        require_writable(path)


def require_chart(path: str | None, games: int = 1) -> None:
    if path:
        require_place_for(path)
        if not games or Path(path).suffix.lower() not in SUFFIXES:
            raise ValidationError(f"--plot needs games to chart, and a {listed(SUFFIXES)} file")
        with extra("analysis"):
            import matplotlib  # noqa: F401


def keep_old_file(name: str, new_text: str) -> None:
    """Copy aside a file that saving would lose: another game, or this one as it was typed."""
    require_writable(path := Path(name))
    if path.is_file() and path.read_bytes() not in (b"", new_text.encode()):
        copies = (path.with_name(f"{path.name}.{n}.bak") for n in itertools.count(1))
        copy = shutil.copy2(path, next(copy for copy in copies if not copy.exists()))
        warn(f"The earlier {path} is kept as {copy}.")
