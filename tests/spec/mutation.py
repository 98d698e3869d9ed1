"""Run mutmut on the rules, in a copy of the project, and require 95% of the mutants killed."""

import argparse
import ast
import re
import shutil
import subprocess
import sys
from fnmatch import fnmatchcase
from pathlib import Path

ROOT = Path(__file__).parents[2]
LEAST_KILLED = 0.95
# Mutants that no test can kill: the code that the mutant brings in, and why it changes nothing.
# An entry names no function or file, so it holds when its code moves. It excuses survivors only.
EQUIVALENT = {
    "attack >= defense": "an attack that equals the defense deals 0 either way",
    "points[0] >= points[1]": "equal points were settled before this comparison",
    "len(grid) + grid.count(EMPTY)": "only the parity is used, and a sum has a difference's parity",
    "decisions or rules._restricts": "the `and` only skips a filter that would remove nothing",
}
FORGETTING = """

@pytest.fixture(autouse=True)
def forget_the_rulebooks_answers():
    from boardrules._core import rules
    from boardrules._core.speed import Cache

    for key, cache in list(rules._CACHES.items()):
        if isinstance(cache, Cache):
            cache.clear()
        else:  # Smalte's layout, which the next rules then build again.
            del rules._CACHES[key]
"""


def copy_without_caches(folder):
    """A warm cache would hide a mutant."""
    for name in ("src", "tests", "docs/examples"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "pyproject.toml", folder)
    with (folder / "tests/conftest.py").open("a", encoding="utf-8") as conftest:
        conftest.write(FORGETTING)


def patterns_of_the_rules():
    """Match the mutants of both rulebooks, and of each function in _rules.py that cites a clause.

    Those are the rulings and their helpers. The rest of that file checks options and keeps caches.
    """
    yield "*._rulebook.*"
    yield "*.smolbatl._play.x_walk_round__mutmut_*"
    for path in sorted(ROOT.glob("src/boardrules/*/_rules.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            docstring = isinstance(node, ast.FunctionDef) and ast.get_docstring(node)
            if docstring and re.search(r"\bS[BM]-\d", docstring):
                # mutmut writes x_name for a function, and xǁClassǁname for a method.
                for prefix in ("x_", "xǁ*ǁ"):
                    yield f"*.{path.parent.name}._rules.{prefix}{node.name}__mutmut_*"


def mutmut(folder, *arguments):
    return subprocess.check_output(["mutmut", *arguments], cwd=folder, encoding="utf-8")


def results(folder, patterns):
    """Map each mutant that matches a pattern to its status, such as ``killed``."""
    listed = re.findall(r"^ +(\S+): (.+)$", mutmut(folder, "results", "--all=true"), re.MULTILINE)
    return {name: status for name, status in listed if any(fnmatchcase(name, p) for p in patterns)}


def change(folder, name):
    """Return the lines that a mutant takes out, and those that it puts in."""
    lines = mutmut(folder, "show", name).splitlines()
    return ["\n".join(line for line in lines if line.startswith(f"{sign} ")) for sign in "-+"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="an empty folder for the copy")
    parser.add_argument("only", nargs="*", help="mutants, as in '*.x_judge__*' (default: all)")
    parser.add_argument("--jobs", default="1", help="worker processes (default: 1)")
    args = parser.parse_intermixed_args()
    folder, patterns = args.folder, args.only or [*patterns_of_the_rules()]

    copy_without_caches(folder)
    log = folder / "mutmut.log"
    print(f"Running mutmut, whose progress goes to {log}", flush=True)
    with log.open("wb") as output:
        command = ["mutmut", "run", "--max-children", args.jobs, *patterns]
        run = subprocess.run(command, cwd=folder, stdout=output, stderr=output)
    if run.returncode:
        sys.exit(log.read_text(encoding="utf-8")[-5000:])

    statuses, excuses = results(folder, patterns), []
    alive = {name: status for name, status in statuses.items() if status != "killed"}
    for name, status in alive.items():
        old, new = change(folder, name)
        excuse = next((code for code in EQUIVALENT if code in new and code not in old), None)
        if excuse and status == "survived":
            excuses.append(excuse)
        else:
            print(f"{name}: {status}", old, new, sep="\n")
    for code in EQUIVALENT:
        if code not in excuses and not args.only:
            print(f"No survivor has {code!r}, so update or remove that entry of EQUIVALENT.")

    killed, total = len(statuses) - len(alive), len(statuses) - len(excuses)
    print(f"{len(statuses)} mutants: {len(excuses)} equivalent, and {killed} of {total} killed")
    if killed < LEAST_KILLED * total:
        sys.exit(f"That is {killed / total:.1%}, and {LEAST_KILLED:.0%} is required.")


if __name__ == "__main__":
    main()
