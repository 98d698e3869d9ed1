"""Spell autodoc's signatures in public names, where Python has kept only the private ones."""

import re
from importlib import import_module
from inspect import get_annotations, isclass

from sphinx.util.typing import stringify_annotation

from boardrules import Voice, bots, smalte, smolbatl
from tests.scripts.surface import MODULES, NOT_CONSTRUCTED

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
} | {
    spelled(value): f"~{module.__name__}.{name}"
    for module in map(import_module, MODULES)
    for name in module.__all__
    if isclass(value := getattr(module, name))
}


def public(text):
    for private, spelling in SPELLINGS.items():
        text = re.sub(rf"(?<![\w.]){re.escape(private)}(?!\w)", spelling, text)
    return text


def respell(app, what, name, value, options, signature, returns):
    if what == "class" and (value.__name__ in NOT_CONSTRUCTED or hasattr(value, "__members__")):
        return "", None
    return signature and public(signature), returns and public(returns)


def add_attribute_types(app, what, name, value, options, lines):
    """Give each ``:ivar:`` its type, since no signature may show it."""
    if isclass(value):
        types = {k: v for base in value.__mro__[::-1] for k, v in get_annotations(base).items()}
        for index, line in reversed(list(enumerate(lines))):
            if (field := re.match(r":ivar (\w+):", line)) and field[1] in types:
                lines.insert(index, f":vartype {field[1]}: {public(spelled(types[field[1]]))}")


def setup(app):
    app.connect("autodoc-process-signature", respell)
    app.connect("autodoc-process-docstring", add_attribute_types)
    return {"parallel_read_safe": True}
