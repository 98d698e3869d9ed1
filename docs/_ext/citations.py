"""Where the rulebook cites a clause and a test pins one, found without importing either."""

import ast
import re
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tests.spec.focus import focus

ROOT = Path(__file__).resolve().parents[2]
CLAUSE_OR_RANGE = re.compile(r"\b(S[MB])-(\d+)(?: to \1-(\d+))?")


class Place(NamedTuple):
    path: Path
    line: int
    name: str
    """The definition that holds the line, or nothing for the file as a whole."""
    summary: str = ""
    """A test's docstring."""
    is_proved: bool = False


def statements(path):
    """Yield each top-level statement with the name that it defines, if any."""
    for node in ast.parse(path.read_text(encoding="utf-8")).body:
        match node:
            case (
                ast.FunctionDef(name=name)
                | ast.ClassDef(name=name)
                | ast.Assign(targets=[ast.Name(id=name)])
                | ast.AnnAssign(target=ast.Name(id=name))
            ):
                yield name, node
            case _:
                yield "", node


def clauses_in(text):
    for game, first, last in CLAUSE_OR_RANGE.findall(text):
        for number in range(int(first), int(last or first) + 1):
            yield f"{game}-{number}"


def cited_in(pattern):
    """Map each clause id to its first citation in each definition of these files."""
    found = defaultdict(dict)
    for path in sorted(ROOT.glob(f"src/boardrules/*/{pattern}")):
        owners = {
            line: name
            for name, node in statements(path)
            for line in range(node.lineno, node.end_lineno + 1)
        }
        for line, text in enumerate(path.read_text(encoding="utf-8").split("\n"), 1):
            place = Place(path, line, owners.get(line, ""))
            for clause in clauses_in(text) if place.name else ():
                found[clause].setdefault((path, place.name), place)
    return {clause: list(places.values()) for clause, places in found.items()}


@cache
def code():
    """Map each clause id to its code."""
    return cited_in("_rules.py") | cited_in("_rulebook.py")


def marks(node):
    """Yield the clause ids and ``(option, value)`` pairs that a statement's markers spell out."""
    for call in ast.walk(node):
        if isinstance(call, ast.Call):
            words = [arg.value for arg in call.args if isinstance(arg, ast.Constant)]
            match ast.unparse(call.func).rpartition(".")[2], words:
                case "clause", _:
                    yield from words
                case "reading", [option, value]:
                    yield option, value
                case "readings", [option]:
                    yield from ((option, keyword.arg) for keyword in call.keywords)


@cache
def tests():
    """Map each clause id, and each ``(option, value)``, to the tests that focus on it."""
    found = defaultdict(list)
    for path in sorted(ROOT.glob("tests/spec/**/*.py")):
        if path.name.startswith("test_"):
            for name, node in statements(path):
                own = dict.fromkeys(marks(node))
                if isinstance(node, ast.FunctionDef) and focus(m for m in own if type(m) is str):
                    is_proved = "proved" in map(ast.unparse, node.decorator_list)
                    place = Place(path, node.lineno, name, ast.get_docstring(node) or "", is_proved)
                    for mark in own:
                        found[mark].append(place)
    return dict(found)
