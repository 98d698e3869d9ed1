"""A public class names its package as its module, so autodoc must be shown where its source is."""

from importlib import import_module
from pathlib import Path

from sphinx.pycode import ModuleAnalyzer

import boardrules


def setup(app):
    for name in "", ".smalte", ".smolbatl":
        package = import_module(f"boardrules{name}")
        home = Path(package.__file__).parent / ("" if name else "_core")
        (public := ModuleAnalyzer.for_module(package.__name__)).analyze()
        for path in sorted(home.glob("[!_]*.py" if package is boardrules else "_[!_]*.py")):
            (private := ModuleAnalyzer.for_file(path, package.__name__)).analyze()
            public.attr_docs |= {key: doc for key, doc in private.attr_docs.items() if key[0]}
            public.tagorder = private.tagorder | public.tagorder
            public.overloads |= private.overloads
    return {"parallel_read_safe": True}
