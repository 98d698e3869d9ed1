"""A highlighted page for each file of the source and the tests, with an anchor on each line."""

from pathlib import Path

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

ROOT = Path(__file__).resolve().parents[2]


def python_files(folder):
    return sorted((ROOT / folder).rglob("*.py"))


def page_name(path):
    return f"listings/{path.relative_to(ROOT).with_suffix('').as_posix()}"


def url(path, line):
    """Return the address of a line, from the top of the manual."""
    return f"{page_name(path)}.html#line-{line}"


def pages(app):
    lexer = PythonLexer(stripnl=False)
    formatter = HtmlFormatter(linenos="inline", linespans="line", cssclass="highlight listing")
    for path in python_files("src") + python_files("tests"):
        if text := path.read_text(encoding="utf-8"):
            title = path.relative_to(ROOT).as_posix()
            body = f"<h1>{title}</h1>{highlight(text, lexer, formatter)}"
            yield page_name(path), {"title": title, "body": body}, "page.html"


def setup(app):
    app.connect("html-collect-pages", pages)
    return {"parallel_read_safe": True}
