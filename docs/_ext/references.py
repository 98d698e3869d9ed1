"""Settle the Python references that have no page: only these, so that all others warn."""

import builtins
import re
import sys

PACKAGES = sys.stdlib_module_names | {"hypothesis", "pettingzoo"}


def resolve(app, env, node, text):
    if node["refdomain"] != "py":
        return None
    target = node["reftarget"]
    # A game's names keep their prefix outside its own page: `smalte.State`.
    found = env.domains["py"].resolve_xref(
        env, node["refdoc"], app.builder, "obj", f"boardrules.{target}", node, text
    )
    package, dot, _ = target.partition(".")
    is_external = package in PACKAGES if dot else hasattr(builtins, target)
    is_type_variable = re.fullmatch("[A-Z]", target)
    return found or (text if is_external or is_type_variable else None)


def setup(app):
    app.connect("missing-reference", resolve)
    return {"parallel_read_safe": True}
