"""Write the generated parts of docs/smalte.md and docs/smol-batl.md from each game's own source.

Run ``python -m tests.scripts.rulebooks`` after changing a clause, an option, a reason or a refusal.
"""

import ast
import inspect
import re
import textwrap
from itertools import pairwise
from pathlib import Path

from boardrules import smalte, smolbatl
from boardrules._core.options import domains_of

PAGES = {game: Path(__file__).parents[2] / f"docs/{game.NAME}.md" for game in (smalte, smolbatl)}
PART = re.compile(r"(<!-- (\w+): written by [\w./]+ -->\n).*?(<!-- end -->)", re.DOTALL)


def paragraph(text):
    return textwrap.fill(text, 100, break_long_words=False, break_on_hyphens=False)


def table(heads, rows):
    lines = [heads, ["---"] * len(heads), *rows]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def reading_link(name):
    return f"[`{name}`](#reading-{name})"


def reading(option):
    rows = (
        [f"`{value}`" + " (default)" * (value == option.default), meaning]
        for value, meaning in zip(option.values, option.meanings, strict=True)
    )
    yield f"#### Reading `{option.name}`"
    yield paragraph(option.description)
    yield table(["Value", "Meaning"], rows)
    yield paragraph(f"**Evidence.** {option.evidence}")


def clauses(game):
    for clause in game.CLAUSES:
        own = {o.name: o for o in game.OPTIONS if o.is_reading and o.clause == clause.id}
        others = " and ".join(reading_link(name) for name in clause.readings if name not in own)
        basis = f"Basis: **{clause.basis}**."
        yield f"### {clause.id} {clause.title}"
        yield paragraph(clause.text)
        yield paragraph(f"{basis} This clause also depends on {others}." if others else basis)
        for option in own.values():
            yield from reading(option)


def readings(game):
    rows = (
        [reading_link(option.name), option.description, f"`{option.default}`", option.clause]
        for option in game.OPTIONS
        if option.is_reading
    )
    yield table(["Reading", "Question", "Default", "Clause"], rows)


def components(game):
    def row(option):
        default = domains_of(game.Rules)[option.name].write(option.name, option.default)[0][1]
        upward = f"to {option.maximum}" if option.maximum else "or more"
        limits = "" if option.minimum is None else f"{option.minimum} {upward}"
        return [f"`{option.name}`", option.description, f"`{default}`", limits]

    rows = (row(option) for option in game.OPTIONS if not option.is_reading)
    yield table(["Component", "Meaning", "Default", "Range"], rows)


def reasons(game):
    # Python keeps no docstring for an enum's member, so it is read from the source.
    source = ast.parse(inspect.getsource(game._clauses))
    (definition,) = (node for node in source.body if getattr(node, "name", "") == "Reason")
    meanings = {
        member.targets[0].id: re.sub(r"(?::\w+:|`)`([^`]+)`+", r"`\1`", after.value.value)
        for member, after in pairwise(definition.body)
        if isinstance(member, ast.Assign)
    }
    rows = ([f"`{reason}`", " ".join(meanings[reason.name].split())] for reason in game.Reason)
    yield table(["Reason", "Meaning"], rows)


def refusals(game):
    def row(code):
        # The engine replaces this one's clause.
        clause = "the one that ended the game" if code == "game_over" else code._clause
        return [f"`{code}`", clause, re.sub(r"\{(\w+)\}", r"*{\1}*", code._template)]

    yield table(["Code", "Clause", "Message"], map(row, game.RefusalCode))


PARTS = {part.__name__: part for part in (readings, clauses, components, reasons, refusals)}


def filled(game, page):
    """Return a page's text with each generated part brought up to date."""
    return PART.sub(lambda m: m[1] + "\n" + "\n\n".join([*PARTS[m[2]](game), m[3]]), page)


if __name__ == "__main__":
    for game, path in PAGES.items():
        path.write_text(filled(game, path.read_text(encoding="utf-8")), encoding="utf-8")
