"""Fill a page's ``<!-- rulebook GAME PART -->`` lines from that game's own declarations.

A clause gets the label ``sb-7``, and a reading the label ``reading-tie``.
"""

import re
from html import escape
from itertools import groupby

import citations
from listings import ROOT, url
from sphinx.pycode import ModuleAnalyzer

from boardrules import get_game
from boardrules._core import domains_of

PLACEHOLDER = re.compile(r"^<!-- rulebook (\S+) (\w+) -->$", re.MULTILINE)
BASES = {
    "text": "The source says it.",
    "reading": "The source allows several readings.",
    "ours": "The source is silent.",
}


def table(heads, rows):
    lines = [heads, ["---"] * len(heads), *rows]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def link(place, text):
    return f'<a href="{url(place.path, place.line)}">{escape(text)}</a>'


def folded(title, places, caption):
    """List places by file, behind a summary that counts them."""
    items = (
        f"<li><code>{path.relative_to(ROOT).as_posix().removeprefix('src/boardrules/')}</code>"
        f"{caption(group)}</li>"
        for path, group in groupby(places, lambda place: place.path)
    )
    return (
        f'<details class="citations"><summary>{title} ({len(places)})</summary>'
        f"<ul>{''.join(items)}</ul></details>"
    )


def as_names(places):
    return ": " + ", ".join(link(place, place.name or "the module") for place in places)


def as_sentences(places):
    names = ((p, p.name.removeprefix("test_").replace("_", " ")) for p in places)
    return f"<ul>{''.join(f'<li>{link(place, name)}</li>' for place, name in names)}</ul>"


def method(test):
    """Say how a test verifies its clause. Those that only sample it have no method to show."""
    folder = test.path.parent.name
    if folder == "proofs":
        return "proved" if test.is_proved else "enumerated"
    return "exhaustive" if folder == "exhaustive" else None


def verification(tests):
    rows = (
        f'<dt><b class="{name}">{link(test, name)}</b></dt><dd>{escape(test.summary)}</dd>'
        for name in ("proved", "enumerated", "exhaustive")
        for test in tests
        if method(test) == name
    )
    yield f'<dl class="verified">{"".join(rows)}</dl>'
    yield folded(
        "Sampled by examples and properties", [t for t in tests if not method(t)], as_sentences
    )


def reading_link(name):
    return f"[`{name}`](#reading-{name})"


def reading(option):
    rows = []
    for value, meaning in zip(option.values, option.meanings, strict=True):
        places = citations.tests().get((option.name, value), [])
        rows.append(
            [
                f"`{value}`" + " (default)" * (value == option.default),
                meaning,
                ", ".join(link(place, f"test\xa0{n}") for n, place in enumerate(places, 1)),
            ]
        )
    yield f"(reading-{option.name})=\n#### Reading `{option.name}`"
    yield option.description
    yield table(["Value", "Meaning", "Pinned by"], rows)
    yield f"**Evidence.** {option.evidence}"
    yield f"[Where its values part, and whether it matters](#effect-{option.name})."


def clauses(game):
    for clause in game.CLAUSES:
        yield f"({clause.id.lower()})=\n### {clause.id} · {clause.title}"
        yield clause.text
        basis = clause.basis
        yield f'<p class="basis"><b class="{basis}">{basis}</b> {BASES[basis]}</p>'
        yield from verification(citations.tests()[clause.id])
        yield folded("Code that cites it", citations.code()[clause.id], as_names)
        own = {o.name: o for o in game.OPTIONS if o.is_reading and o.clause == clause.id}
        if others := [reading_link(name) for name in clause.readings if name not in own]:
            yield f"It also depends on {' and '.join(others)}."
        for option in own.values():
            yield from reading(option)


def readings(game):
    rows = (
        [reading_link(option.name), option.description, f"`{option.default}`", option.clause]
        for option in game.OPTIONS
        if option.is_reading
    )
    yield table(["Option", "Question", "Default", "Clause"], rows)


def components(game):
    def row(option):
        default = domains_of(game.Rules)[option.name].write(option.name, option.default)[0][1]
        upward = f"to {option.maximum}" if option.maximum else "or more"
        limits = "" if option.minimum is None else f"{option.minimum} {upward}"
        limits = limits.replace(" ", "&nbsp;")
        return [f"`{option.name}`", option.description, f"`{default}`", limits]

    rows = (row(option) for option in game.OPTIONS if not option.is_reading)
    yield table(["Option", "Meaning", "Default", "Range"], rows)


def reasons(game):
    docs = ModuleAnalyzer.for_module(game.Reason.__module__).find_attr_docs()
    rows = ([f"`{reason}`", " ".join(docs["Reason", reason.name])] for reason in game.Reason)
    yield table(["Reason", "Meaning"], rows)


def refusals(game):
    def row(code):
        # The engine replaces this one's clause.
        clause = "the one that ended the game" if code == "game_over" else code._clause
        message = re.sub(r"\{(\w+)\}", r"<var>‹\1›</var>", code._template)  # noqa: RUF001
        return [f"`{code}`", clause, message]

    yield table(["Code", "Clause", "Message"], map(row, game.RefusalCode))


PARTS = {part.__name__: part for part in (clauses, readings, components, reasons, refusals)}


def fill(app, docname, source):
    source[0] = PLACEHOLDER.sub(lambda m: "\n\n".join(PARTS[m[2]](get_game(m[1]))), source[0])


def setup(app):
    app.setup_extension("listings")
    app.connect("source-read", fill)
    return {"parallel_read_safe": True}
