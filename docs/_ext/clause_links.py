"""Turn each clause id in running text into a link, so that a wrong id fails the build."""

import re

from docutils import nodes
from sphinx.addnodes import pending_xref

CLAUSE_ID = re.compile(r"\b(S[MB]-\d+)\b")


def reference(clause, docname):
    return pending_xref(
        "",
        nodes.inline("", clause),
        refdoc=docname,
        refdomain="std",
        reftype="ref",
        reftarget=clause.lower(),
        refexplicit=True,
        refwarn=True,
    )


def is_prose(node):
    """Sphinx wraps the text of a docstring's field in an inline, within its paragraph."""
    return isinstance(node.parent if type(node) is nodes.inline else node, nodes.paragraph)


def link_clauses(app, doctree):
    for text in list(doctree.findall(nodes.Text)):
        if is_prose(text.parent) and CLAUSE_ID.search(text):
            parts = [
                reference(part, app.env.docname) if index % 2 else nodes.Text(part)
                for index, part in enumerate(CLAUSE_ID.split(text))
            ]
            text.parent.replace(text, parts)


def setup(app):
    app.connect("doctree-read", link_clauses)
    return {"parallel_read_safe": True}
