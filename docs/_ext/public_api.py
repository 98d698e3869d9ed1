"""Write ``api/MODULE.rst`` for each of ``public_modules``, with every name in its ``__all__``."""

import ast
import copy
import inspect
from enum import Enum
from importlib import import_module
from pathlib import Path
from textwrap import indent
from typing import get_args

from definitions import Speller, defined, docstring, lookup, source_path, statements, tree
from listings import url

from boardrules import Event

SECTIONS = ("Functions", "Classes", "Actions", "Events", "Errors", "Constants")


def directive(kind, signatures, *content, **options):
    lines = [f".. py:{kind}:: " + "\n   ".join(signatures)]
    lines += [f"   :{key}: {value}".rstrip() for key, value in options.items() if value is not None]
    return "\n\n".join(["\n".join(lines), *(indent(part, "   ") for part in content if part)])


def decorators(node):
    return {ast.unparse(decorator) for decorator in node.decorator_list}


class Page:
    """The reference of one public module."""

    def __init__(self, name, all_modules):
        self.name = name
        self.module = import_module(name)
        self.public = {}
        for other in [*all_modules, name]:  # This page's own spelling wins.
            prefix = "~" if other in (name, "boardrules") else ""
            home = other if prefix else other.removeprefix("boardrules.")
            for public in import_module(other).__all__:
                self.public[lookup(other, public)] = f"{prefix}{home}.{public}"

    def text(self):
        sections = {title: [] for title in SECTIONS}
        for name in self.module.__all__:
            sections[self.section(name)].append(self.entry(name))
        parts = [":tocdepth: 3", f"{self.name}\n{'=' * len(self.name)}"]
        parts += [f".. py:module:: {self.name}", inspect.getdoc(self.module)]
        for title, entries in sections.items():
            if entries:
                parts += [f"{title}\n{'-' * len(title)}", *entries]
        return "\n\n".join(parts) + "\n"

    def section(self, name):
        value = getattr(self.module, name)
        if name == "Action" or value in get_args(getattr(self.module, "Action", None)):
            return "Actions"
        if not isinstance(value, type):
            return "Functions" if inspect.isroutine(value) else "Constants"
        if issubclass(value, Exception):
            return "Errors"
        return "Events" if issubclass(value, Event) else "Classes"

    def spell(self, module, annotation):
        return annotation and Speller(module, self.public).spell(annotation)

    def entry(self, name):
        value, home = getattr(self.module, name), lookup(self.name, name)
        nodes = statements(home)
        node = nodes[-1]
        doc = docstring(node, tree(home.module).body)
        if isinstance(node, ast.FunctionDef):
            return directive("function", self.signatures(name, home.module, nodes), doc)
        if isinstance(node, ast.ClassDef):
            return self.class_entry(name, value, home.module, node)
        if get_args(value):
            return directive("type", [name], doc, canonical=self.spell(home.module, node.value))
        # A game's constants are described once, on the protocol.
        doc = doc or inspect.getdoc(vars(import_module("boardrules").Game).get(name, lambda: None))
        annotation = self.spell(home.module, getattr(node, "annotation", None))
        shown = repr(value) if isinstance(value, str | int) else None
        return directive("data", [name], doc, type=annotation, value=shown)

    def signatures(self, name, module, nodes):
        """Spell a function's overloads, or else its one signature."""
        found = []
        for node in [node for node in nodes if "overload" in decorators(node)] or nodes:
            arguments = copy.deepcopy(node.args)
            arguments.args = [arg for arg in arguments.args if arg.arg not in ("self", "cls")]
            for arg in ast.walk(arguments):
                if isinstance(arg, ast.arg) and arg.annotation:
                    arg.annotation = ast.Name(self.spell(module, arg.annotation))
            returns = "" if node.name == "__init__" else f" -> {self.spell(module, node.returns)}"
            found.append(f"{name}({ast.unparse(arguments)}){returns}")
        return found

    def class_entry(self, name, cls, module, node):
        members = defined(node.body)
        # A private base in the same package is part of the class, as far as a reader can tell.
        bodies = [(module, node.body)] + [
            (base.__module__, statements(lookup(*home))[-1].body)
            for base in cls.__bases__
            if base.__module__.rpartition(".")[0] == module.rpartition(".")[0]
            and (home := (base.__module__, base.__name__)) not in self.public
        ]
        bases = [
            self.spell(module, base)
            for base in node.bases
            if isinstance(base, ast.Subscript)
            or (meaning := lookup(module, ast.unparse(base))) in self.public
            or isinstance(meaning, str)
        ]
        links = (base.partition("[") for base in bases)
        heading = ", ".join(
            f":py:class:`{base}`" + (rf"\ {bracket}{rest}" if bracket else "")
            for base, bracket, rest in links
        )
        return directive(
            "exception" if issubclass(cls, Exception) else "class",
            self.constructors(name, cls, module, members),
            heading and f"Bases: {heading}",
            ast.get_docstring(node),
            *(
                self.member(cls, member, owner, nodes, body)
                for owner, body in reversed(bodies)
                for member, nodes in defined(body).items()
                if not member.startswith("_")
            ),
        )

    def constructors(self, name, cls, module, members):
        if issubclass(cls, Exception):  # Users catch these, and do not build them.
            return [name]
        if "__init__" in members:
            return self.signatures(name, module, members["__init__"])
        fields = self.fields(cls)
        # Private storage means that the library builds these, and users do not.
        is_private = any(field.startswith("_") for field in fields)
        if is_private or not fields:
            return [name]
        parameters = inspect.signature(cls).parameters.values()
        parts = []
        for p in parameters:
            if p.kind is p.KEYWORD_ONLY and "*" not in parts:
                parts.append("*")
            default = "" if p.default is p.empty else f" = {p.default!r}"
            parts.append(f"{p.name}: {fields[p.name]}{default}")
        return [f"{name}({', '.join(parts)})"]

    def fields(self, cls):
        """Map a class's fields to their types, with those that it inherits from public classes."""
        found = {}
        for base in reversed(cls.__mro__):
            if (home := (base.__module__, base.__name__)) in self.public:
                for name, (node, *_) in defined(statements(lookup(*home))[-1].body).items():
                    if isinstance(node, ast.AnnAssign):
                        found[name] = self.spell(base.__module__, node.annotation)
        return found

    def member(self, cls, name, module, nodes, body):
        node = nodes[-1]
        doc = docstring(node, body)
        if isinstance(node, ast.FunctionDef):
            if "property" in decorators(node):
                return directive("property", [name], doc, type=self.spell(module, node.returns))
            flags = dict.fromkeys(decorators(node) & {"classmethod", "staticmethod"}, "")
            return directive("method", self.signatures(name, module, nodes), doc, **flags)
        if issubclass(cls, Enum):
            return directive("attribute", [name], doc, value=repr(cls[name].value))
        if cls is getattr(self.module, "Rules", None):
            option = next(option for option in self.module.OPTIONS if option.name == name)
            see = f":ref:`the reading <reading-{name}>` of " if option.is_reading else ""
            doc = f"{option.description.replace('`', '``')} See {see}{option.clause}."
        annotation = self.spell(module, getattr(node, "annotation", None))
        return directive("attribute", [name], doc, type=annotation)


def write_pages(app):
    folder = Path(app.srcdir, "api")
    folder.mkdir(exist_ok=True)
    modules = app.config.public_modules
    for page in folder.glob("*.rst"):
        page.unlink()
    for name in modules:
        (folder / f"{name}.rst").write_text(Page(name, modules).text(), encoding="utf-8")


def source_link(domain, info):
    """Link each top-level name to its listing."""
    if "." in info["fullname"]:
        return None
    home = lookup(info["module"], info["fullname"])
    return f"../{url(source_path(home.module), statements(lookup(*home))[-1].lineno)}"


def link_to_listings(app, config):
    config.linkcode_resolve = source_link


def setup(app):
    app.setup_extension("listings")
    app.setup_extension("sphinx.ext.linkcode")
    app.add_config_value("public_modules", [], "env")
    app.connect("config-inited", link_to_listings)
    app.connect("builder-inited", write_pages)
    return {"parallel_read_safe": True}
