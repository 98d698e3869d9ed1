"""Run mutmut on a copy of the project in an empty folder, and require 95% of mutants killed."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
KEPT = {"pile.py", "table.py", "decisions.py"}
"""These share values and hold no rule, and the engine crawls without their caches."""
FORGETTING = """

@pytest.fixture(autouse=True)
def forget_the_rulebooks_answers():
    from boardrules._core import Cache, rules
    from boardrules.smolbatl._engine import play

    play._NEXT_TURNS.clear()
    for cache in list(rules._CACHES.values()):
        if isinstance(cache, Cache):
            cache.clear()
"""


def copy_without_caches(folder):
    """mutmut passes over decorated functions, and a warm cache would hide their mutants."""
    for name in ("src", "tests", "docs/examples"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "pyproject.toml", folder)
    with (folder / "tests/conftest.py").open("a", encoding="utf-8") as conftest:
        conftest.write(FORGETTING)
    for path in (folder / "src").glob("boardrules/sm*/**/*.py"):
        if path.name not in KEPT:
            source = path.read_text(encoding="utf-8")
            path.write_text(re.sub(r"(?m)^@lru_cache.*\n", "", source), encoding="utf-8")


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
