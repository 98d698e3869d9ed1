"""Settle the Python references that have no entry of their own: only these, so that others warn."""

import builtins
import re
import sys
from pkgutil import resolve_name

PACKAGES = sys.stdlib_module_names | {"hypothesis", "pettingzoo"}
# Some modules import these only for the type checker, so autodoc sees the bare name.
STANDARD_TYPES = {"Fraction", "Iterator", "Random"}


def entry(domain, name):
    """Return the entry for a full name. An attribute is explained in the entry of its class."""
    owner, _, attribute = name.rpartition(".")
    if name in domain.objects:
        return name
    if owner in domain.objects:
        value = resolve_name(owner)
        if hasattr(value, attribute) or f":ivar {attribute}:" in (value.__doc__ or ""):
            return owner
    return None


def resolve(app, env, node, text):
    if node["refdomain"] != "py":
        return None
    domain, target, module = env.domains["py"], node["reftarget"], node.get("py:module")
    # A class is defined in a private module, and documented under its package.
    target = re.sub(r"(boardrules\.(?:analysis|bots))\._[\w.]*\.", r"\1.", target)
    # A docstring may leave out its own class and module, or the package: `smalte.State`.
    for prefix in ("", f"{module}.{node.get('py:class')}.", f"{module}.", "boardrules."):
        if name := entry(domain, prefix + target):
            return domain.resolve_xref(env, node["refdoc"], app.builder, "obj", name, node, text)
    package, dot, _ = target.partition(".")
    is_external = package in PACKAGES if dot else target in {*dir(builtins), *STANDARD_TYPES}
    is_type_variable = re.fullmatch("[A-Z]", target.rpartition(".")[2])
    return text if is_external or is_type_variable else None


def setup(app):
    app.connect("missing-reference", resolve)
    return {"parallel_read_safe": True}
