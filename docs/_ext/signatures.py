"""Spell autodoc's signatures in public names, where Python has kept only the private ones."""

import re
from importlib import import_module
from inspect import get_annotations, isclass

import attrs
from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.util.typing import stringify_annotation

from boardrules import Voice, bots, smalte, smolbatl
from tests.docs.public import MODULES, is_constructed

ANY_RULES = "smalte.Rules | smolbatl.Rules"


def spelled(annotation):
    return stringify_annotation(annotation, "smart")


# In order: an alias is replaced before the classes that it is made of.
SPELLINGS = {
    spelled(smalte.Action): "~boardrules.smalte.Action",
    spelled(smolbatl.Action): "~boardrules.smolbatl.Action",
    spelled(bots.Bot): "~boardrules.bots.Bot",
    spelled(smalte.Rules | smolbatl.Rules): ANY_RULES,
    "AnyRules": ANY_RULES,
    "StrPath": "str | ~os.PathLike[str]",
    "st.SearchStrategy": "~hypothesis.strategies.SearchStrategy",
    repr(Voice()): "Voice()",
    "Ellipsis": "...",
    "NOTHING": "{}",
    "~boardrules._core.language.Message | str": "str",
} | {
    spelled(value): f"~{module.__name__}.{name}"
    for module in map(import_module, MODULES)
    for name in module.__all__
    if isclass(value := getattr(module, name))
}


OF_EITHER_GAME = {
    "RulesOrState": f"{ANY_RULES} | ~boardrules.GameState",
    "RulesOf": ANY_RULES,
    "StateOf": "~boardrules.GameState",
}
ANNOTATED = re.compile(r"~\w+\.Annotated\[(.*?), <[^>]*>\]")
GAME_CLASS = re.compile(r"boardrules\.(smalte|smolbatl)\.[\w.]*\b(State|Rules)")


def public(text):
    for protocol, spelling in OF_EITHER_GAME.items():
        text = re.sub(rf"[~\w.]*\b{protocol}\[[^]]*\]", spelling, text)
    text = re.sub(r": ~[\w.]*Unpack\[[^]]*\]", "", ANNOTATED.sub(r"\1", text))
    for private, spelling in SPELLINGS.items():
        text = re.sub(rf"(?<![\w.]){re.escape(private)}(?!\w)", spelling, text)
    return text


def private_parameters(value):
    """attrs makes a parameter of each private attribute too. Only the library passes these."""
    if not (isclass(value) and attrs.has(value)) or hasattr(value, "__attrs_init__"):
        return []  # A class with that method has written its own constructor.
    return [field.alias for field in attrs.fields(value) if field.init and field.name[0] == "_"]


def respell(app, what, name, value, options, signature, returns):
    if what == "class" and (not is_constructed(value) or getattr(value, "_is_protocol", False)):
        return "", None
    for parameter in private_parameters(value):
        signature = re.sub(rf", {parameter}: [^,)]*", "", signature)
    return signature and public(signature), returns and public(returns)


def drop_private_parameters(app, what, name, value, options, lines):
    for parameter in private_parameters(value):
        lines[:] = re.sub(rf":param {parameter}:.*\n( .*\n)*", "", "\n".join(lines)).split("\n")


def name_the_game(app, doctree):
    """Tell the games' classes apart in overloads, which autodoc lets no extension respell."""
    for node in doctree.findall(pending_xref):
        found = GAME_CLASS.fullmatch(node["reftarget"])
        if found and node.astext() == found[2] and found[1] not in (node.get("py:module") or ""):
            node[0] = nodes.Text(f"{found[1]}.{found[2]}")


def add_attribute_types(app, what, name, value, options, lines):
    """Give each ``:ivar:`` its type, since no signature may show it."""
    if isclass(value):
        types = {k: v for base in value.__mro__[::-1] for k, v in get_annotations(base).items()}
        for index, line in reversed(list(enumerate(lines))):
            if (field := re.match(r":ivar (\w+):", line)) and field[1] in types:
                lines.insert(index, f":vartype {field[1]}: {public(spelled(types[field[1]]))}")


def setup(app):
    app.connect("autodoc-process-signature", respell)
    app.connect("autodoc-process-docstring", drop_private_parameters)
    app.connect("doctree-read", name_the_game)
    app.connect("autodoc-process-docstring", add_attribute_types)
    return {"parallel_read_safe": True}
