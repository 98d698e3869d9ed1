"""The manual's configuration. The build reads nothing from the network."""

import sys
from importlib.metadata import version as installed_version
from pathlib import Path

sys.path[:0] = str(Path(__file__).parent / "_ext"), str(Path(__file__).parent.parent)

project = "boardrules"
release = installed_version("boardrules")

extensions = [
    "myst_parser",
    "sphinx.ext.autodoc",
    "clause_links",
    "listings",
    "record_lexer",
    "references",
    "round_diagram",
    "rulebook",
    "signatures",
]
exclude_patterns = ["_build"]
nitpicky = True

myst_enable_extensions = ["deflist"]
myst_heading_anchors = 4

autodoc_default_options = {"members": True}
autodoc_member_order = "bysource"
python_maximum_signature_line_length = 110
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_title = f"boardrules {release}"
html_static_path = ["_static"]
html_css_files = ["manual.css"]
html_show_copyright = False
html_copy_source = False
