"""The manual's configuration. The build reads nothing from the network."""

import sys
from importlib.metadata import version as installed_version
from pathlib import Path

sys.path[:0] = str(Path(__file__).parent / "_ext"), str(Path(__file__).parent.parent)

project = "boardrules"
release = installed_version("boardrules")

# Each gets a page of the API reference, with every name in its __all__.
public_modules = [
    "boardrules",
    "boardrules.smalte",
    "boardrules.smolbatl",
    "boardrules.bots",
    "boardrules.analysis",
    "boardrules.rpc",
    "boardrules.testing",
    "boardrules.adapters",
    "boardrules.adapters.pettingzoo",
    "boardrules.adapters.openspiel",
]

extensions = [
    "myst_parser",
    "clause_links",
    "listings",
    "public_api",
    "record_lexer",
    "references",
    "round_diagram",
    "rulebook",
]
exclude_patterns = ["_build"]
nitpicky = True

myst_enable_extensions = ["deflist"]
myst_heading_anchors = 3
python_maximum_signature_line_length = 80
add_module_names = False
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_title = f"boardrules {release}"
html_static_path = ["_static"]
html_css_files = ["manual.css"]
html_show_copyright = False
html_copy_source = False
