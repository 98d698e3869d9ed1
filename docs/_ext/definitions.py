"""Follow a name through the package's imports to its definition, as a type checker would.

Reading the source keeps what the running objects have lost: attribute docstrings, imports under
``TYPE_CHECKING``, and which game's ``State`` an annotation means.
"""

import ast
import copy
from functools import cache
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple


class Definition(NamedTuple):
    module: str
    name: str


def source_path(module):
    return Path(find_spec(module).origin).resolve()


@cache
def tree(module):
    return ast.parse(source_path(module).read_text(encoding="utf-8"))


def defined(body):
    """Map each name that a body defines to its statements: several, if it is overloaded."""
    found = {}
    for node in body:
        match node:
            case (
                ast.FunctionDef(name=name)
                | ast.ClassDef(name=name)
                | ast.Assign(targets=[ast.Name(id=name)])
                | ast.AnnAssign(target=ast.Name(id=name))
            ):
                found.setdefault(name, []).append(node)
    return found


def statements(definition):
    return defined(tree(definition.module).body)[definition.name]


def docstring(node, body):
    """Return a definition's docstring, or the string that follows an assignment in ``body``."""
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return ast.get_docstring(node) or ""
    following = [after for before, after in pairwise(body) if before is node]
    return ast.get_docstring(ast.Module(following, [])) or ""


@cache
def imports(module):
    found = {}
    for node in ast.walk(tree(module)):
        if isinstance(node, ast.Import):
            found |= {alias.asname or alias.name: alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            found |= {a.asname or a.name: f"{node.module}.{a.name}" for a in node.names}
    return found


def lookup(module, dotted):
    """Return what a name means in a module: a ``Definition`` of ours, or a foreign full name."""
    if dotted in defined(tree(module).body):
        return Definition(module, dotted)
    first, dot, rest = dotted.partition(".")
    full = imports(module).get(first, first) + dot + rest
    home, _, name = full.rpartition(".")
    return lookup(home, name) if home.partition(".")[0] == "boardrules" else full


class Speller(ast.NodeTransformer):
    """Rewrites an annotation from ``module`` in the public names that ``public`` gives."""

    def __init__(self, module, public):
        self.module = module
        self.public = public

    def spell(self, annotation):
        return ast.unparse(self.visit(copy.deepcopy(annotation)))

    def visit_Name(self, node):
        meaning = lookup(self.module, ast.unparse(node))
        if isinstance(meaning, str):
            return ast.Name(f"~{meaning}" if "." in meaning else meaning)
        if meaning in self.public:
            return ast.Name(self.public[meaning])
        match statements(meaning):
            case [ast.Assign(value=ast.Call())]:  # A type variable.
                return ast.Name(meaning.name)
            case [ast.Assign(value=alias) | ast.AnnAssign(value=alias)]:
                return ast.Name(Speller(meaning.module, self.public).spell(alias))
        return ast.Name(".".join(meaning))  # A private class has leaked, and Sphinx will say so.

    visit_Attribute = visit_Name

    def visit_Constant(self, node):
        if isinstance(node.value, str):
            return self.visit(ast.parse(node.value, mode="eval").body)
        return node

    def visit_Subscript(self, node):
        match ast.unparse(node.value):
            case "Annotated":
                return self.visit(node.slice.elts[0])
            case "Literal":
                return ast.Subscript(self.visit(node.value), node.slice)
        return self.generic_visit(node)
