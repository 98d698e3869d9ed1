"""The last release, imported beside today's code under another name. It needs git."""

import io
import subprocess
import sys
import tarfile
from functools import cache
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.helpers import ROOT

COMMIT = "49235de"


@cache
def released_games():
    command = ["git", "archive", f"{COMMIT}:src/boardrules"]
    archive = subprocess.run(command, cwd=ROOT, capture_output=True, check=True).stdout
    with TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as files:
        for member in files:
            if member.name.endswith(".py"):
                path = Path(folder, "released", member.name)
                path.parent.mkdir(parents=True, exist_ok=True)
                source = files.extractfile(member).read()
                path.write_bytes(source.replace(b"boardrules", b"released"))
        sys.path.append(folder)
        games = [import_module(f"released.{name}") for name in ("smalte", "smolbatl")]
        sys.path.remove(folder)
    return {game.NAME: game for game in games}
