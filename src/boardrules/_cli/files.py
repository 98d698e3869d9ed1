"""The files that commands write: refused before the work, and never written over unsaved."""

import argparse
import itertools
import os
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from boardrules._cli.output import problem_of
from boardrules._cli.terminal import warn
from boardrules._core.errors import Problem, ValidationError
from boardrules._core.importing import extra
from boardrules._core.language import counted, listed
from boardrules.analysis import Panel, Review, Simulation, Sweep
from boardrules.analysis._chart import SUFFIXES, image_of
from boardrules.records._files import write_file
from boardrules.records._record import AnyRecord


def require_place_for(path: str | None) -> None:
    """Refuse now what would otherwise fail after all the work."""
    if path == "":
        raise ValidationError("the name of the file to write is empty")
    if path:
        if not Path(path).parent.is_dir():
            raise ValidationError(f"{path}: expected a file in a folder that exists")
        write_file(path, b"\n", is_trial=True)


def require_chart(path: str | None, has_games: bool = True) -> None:
    require_place_for(path)
    if path:
        if not has_games or Path(path).suffix.lower() not in SUFFIXES:
            raise ValidationError(f"--plot needs games to chart, and a {listed(SUFFIXES)} file")
        with extra("analysis"):
            import matplotlib  # noqa: F401


def require_folder(path: str | None) -> None:
    """Make the folder for saved games, so that a failure comes before the work."""
    if path == "":
        raise ValidationError("the name of the folder to write in is empty")
    if path:
        Path(path).mkdir(parents=True, exist_ok=True)
        write_file(Path(path, "game-1.game"), b"\n", is_trial=True)


def _as_bytes(content: str | bytes) -> bytes:
    return content.encode() if isinstance(content, str) else content


def keep_old_file(name: str, new: str | bytes) -> None:
    """Copy aside a file that saving would lose: another game, or this one as it was typed."""
    write_file(name, b"\n", is_trial=True)
    path = Path(name)
    if path.is_file() and (old := path.read_bytes()) not in (b"", _as_bytes(new)):
        copies = (path.with_name(f"{path.name}.{n}.bak") for n in itertools.count(1))
        copy = next(copy for copy in copies if not os.path.lexists(copy))
        write_file(copy, old)
        with suppress(OSError):  # Some file systems keep no modes.
            shutil.copystat(path, copy)
        warn(f"The earlier {path} is kept as {copy}.")


def save(path: str, content: str | bytes, *, is_ours: bool = False) -> list[Problem]:
    """Return a failure instead of raising it, so that the results still get printed.

    A file that ``is_ours`` was written earlier by the same command, and is not worth keeping.
    """
    try:
        if not is_ours:
            keep_old_file(path, content)
        write_file(path, _as_bytes(content))
    except OSError as error:
        return [problem_of(error)]
    return []


def save_results(
    args: argparse.Namespace,
    result: Panel | Simulation | Sweep | None,
    records: Mapping[str, AnyRecord],
    problems: list[Problem],
) -> dict[str, object]:
    """Save the games and the chart that were asked for, and return what JSON says of them."""
    saved = []
    if args.save_games:
        for name, record in records.items():
            path = str(Path(args.save_games, f"{name}.game"))
            unsaved = save(path, record.dumps())
            problems += unsaved
            saved += [] if unsaved else [path]
        warn(f"Saved {counted(len(saved), 'game')} in {args.save_games}.")
    problems += save_chart(args.plot, result)
    return {"saved_games": saved}


def save_chart(
    path: str | None, result: Panel | Review | Simulation | Sweep | None
) -> list[Problem]:
    """Save the chart, if one was asked for. A failure is returned, as by ``save``."""
    return save(path, image_of(result, Path(path).suffix)) if path and result else []
