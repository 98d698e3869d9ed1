"""A highlighted page for each file that a clause links to, with an anchor on each line."""

import citations
from citations import ROOT
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer


def page_name(path):
    return f"listings/{path.relative_to(ROOT).with_suffix('').as_posix()}"


def url(path, line):
    """Return the address of a line, from the top of the manual."""
    return f"{page_name(path)}.html#line-{line}"


def pages(app):
    lexer = PythonLexer(stripnl=False)
    formatter = HtmlFormatter(linenos="inline", linespans="line", cssclass="highlight listing")
    cited = [*citations.code().values(), *citations.tests().values()]
    for path in sorted({place.path for places in cited for place in places}):
        title = path.relative_to(ROOT).as_posix()
        body = f"<h1>{title}</h1>{highlight(path.read_text(encoding='utf-8'), lexer, formatter)}"
        yield page_name(path), {"title": title, "body": body}, "page.html"


def setup(app):
    app.connect("html-collect-pages", pages)
    return {"parallel_read_safe": True}
