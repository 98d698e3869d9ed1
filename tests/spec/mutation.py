"""Run mutmut on a copy of the project in an empty folder, and require 95% of mutants killed."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
FORGETTING = """

@pytest.fixture(autouse=True)
def forget_the_rulebooks_answers():
    from boardrules._core import rules
    from boardrules._core.speed import Cache

    for cache in list(rules._CACHES.values()):
        if isinstance(cache, Cache):
            cache.clear()
"""


def copy_without_caches(folder):
    """A warm cache would hide a mutant."""
    for name in ("src", "tests", "docs/examples"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "pyproject.toml", folder)
    with (folder / "tests/conftest.py").open("a", encoding="utf-8") as conftest:
        conftest.write(FORGETTING)


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    copy_without_caches(folder)
    for command in ("run", "results", "export-cicd-stats"):
        subprocess.run(["mutmut", command], cwd=folder, check=True)
    stats = json.loads((folder / "mutants" / "mutmut-cicd-stats.json").read_bytes())
    killed, total = stats["killed"], stats["total"]
    print(
        f"{killed} of {total} mutants killed ({killed / total:.1%}); {stats['timeout']} timed out"
    )
    print(f"To see a survivor, run 'mutmut show NAME' in {folder}")
    sys.exit(killed < 0.95 * total)
