"""Add to the rulebook pages what only the built manual can show: links to code and tests.

A clause also gets the label ``sb-7``.
"""

import re
from html import escape
from itertools import groupby

import citations
from citations import ROOT
from listings import url

from boardrules import get_game

PAGES = ("smalte", "smol-batl")
# A heading and its text, up to the next heading or marker.
CLAUSE = re.compile(r"^### (S[MB]-\d+)\b.*?(?=^#|^<!--)", re.MULTILINE | re.DOTALL)
READING = re.compile(r"^#### Reading `(\w+)`.*?(?=^#|^<!--)", re.MULTILINE | re.DOTALL)
DIAGRAM = """```{round-diagram}
```

A blue step is a decision, a dashed one is chance, and a gray one needs no action."""


def link(place, text):
    return f'<a href="{url(place.path, place.line)}">{escape(text)}</a>'


def folded(title, places):
    """List tests by file, behind a summary that counts them."""
    items = (
        f"<li><code>{path.relative_to(ROOT).as_posix()}</code>{as_sentences(group)}</li>"
        for path, group in groupby(places, lambda place: place.path)
    )
    return (
        f'<details class="citations"><summary>{title} ({len(places)})</summary>'
        f"<ul>{''.join(items)}</ul></details>"
    )


def as_sentences(places):
    names = ((p, p.name.removeprefix("test_").replace("_", " ")) for p in places)
    return f"<ul>{''.join(f'<li>{link(place, name)}</li>' for place, name in names)}</ul>"


def method(test):
    """Say how a test verifies its clause. Those that only sample it have no method to show."""
    folder = test.path.parent.name
    if folder == "proofs":
        return "proved" if test.is_proved else "enumerated"
    return "exhaustive" if folder == "exhaustive" else None


def clause(match):
    code, tests = citations.code()[match[1]], citations.tests()[match[1]]
    functions = ", ".join(link(place, f"{place.path.stem}.{place.name}") for place in code)
    rows = "".join(
        f"<dt><b>{link(test, name)}</b></dt><dd>{escape(test.summary)}</dd>"
        for name in ("proved", "enumerated", "exhaustive")
        for test in tests
        if method(test) == name
    )
    sampled = folded("Sampled by examples and properties", [t for t in tests if not method(t)])
    return (
        f"({match[1].lower()})=\n{match[0]}\n"
        f'<dl class="verified"><dt><b>code</b></dt><dd>{functions}</dd>{rows}</dl>\n{sampled}\n\n'
    )


def reading(game, match):
    (option,) = (option for option in game.OPTIONS if option.name == match[1])
    tests = (t for value in option.values for t in citations.tests().get((option.name, value), []))
    return f"{match[0]}\n{folded('Tests of its values', sorted(set(tests)))}\n\n"


def add_links(app, docname, source):
    if docname in PAGES:
        text = CLAUSE.sub(clause, source[0])
        text = READING.sub(lambda match: reading(get_game(docname), match), text)
        source[0] = text.replace("<!-- round diagram -->", DIAGRAM)


def setup(app):
    app.setup_extension("listings")
    app.connect("source-read", add_links)
    return {"parallel_read_safe": True}
