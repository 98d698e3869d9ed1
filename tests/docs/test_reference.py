"""The API reference is ordered by hand, so a new public name must be given its place."""

import re

from tests.docs.public import MODULES, MODULES_WITH_EXTRAS, public_names
from tests.helpers import ROOT

DIRECTIVE = re.compile(r"^\.\. (?:auto|current)?(\w+):: ([\w.]+)", re.MULTILINE)
PAGES = sorted((ROOT / "docs/api").glob("*.rst"))


def entries(page):
    module = None
    for kind, name in DIRECTIVE.findall(page.read_text(encoding="utf-8")):
        if kind == "module":
            module = name
        elif kind in ("function", "class", "exception", "data", "type"):
            yield f"{module}.{name}"


def test_every_public_name_has_one_entry():
    public = [name for module in MODULES + MODULES_WITH_EXTRAS for name in public_names(module)]
    assert sorted(entry for page in PAGES for entry in entries(page)) == sorted(public)
