"""The API reference is ordered by hand, so a new public name must be given its place."""

import re

from tests.helpers import ROOT
from tests.scripts.surface import MODULES, MODULES_WITH_EXTRAS, functions_in_source, names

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
    lines = [*names(), *(line for m in MODULES_WITH_EXTRAS for line in functions_in_source(m))]
    paths = {re.match(r"[\w.]+", line)[0] for line in lines}
    public = [path for path in paths if path.rpartition(".")[0] in MODULES + MODULES_WITH_EXTRAS]
    assert sorted(entry for page in PAGES for entry in entries(page)) == sorted(public)
