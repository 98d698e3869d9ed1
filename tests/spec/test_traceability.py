"""Every clause and reading has a test, and nothing cites a clause that does not exist."""

import re
from importlib import import_module

import pytest

from boardrules import smalte, smolbatl
from tests.helpers import ROOT

CLAUSES = {clause.id: clause for game in (smalte, smolbatl) for clause in game.CLAUSES}
OPTIONS = [option for game in (smalte, smolbatl) for option in game.OPTIONS]


def marks(*folders):
    for folder in folders:
        for path in (ROOT / "tests" / folder).glob("test_*.py"):
            for name, test in vars(import_module(f"tests.{folder}.{path.stem}")).items():
                for mark in (
                    getattr(test, "pytestmark", ()) if name.lower().startswith("test") else ()
                ):
                    yield mark
                    for case in mark.args[1] if mark.name == "parametrize" else ():
                        yield from getattr(case, "marks", ())


def citations(paths):
    return {
        (cited, str(path.relative_to(ROOT)))
        for path in paths
        for cited in re.findall(r"\bS[MB]-\d+", path.read_text(encoding="utf-8"))
    }


def test_every_clause_has_an_example():
    pinned = {
        id for mark in marks("smalte", "smolbatl") if mark.name == "clause" for id in mark.args
    }
    assert pinned == set(CLAUSES)


def test_every_value_of_every_reading_has_an_example():
    pinned = {mark.args for mark in marks("smalte", "smolbatl") if mark.name == "reading"}
    assert pinned == {(option.name, value) for option in OPTIONS for value in option.values}


def test_every_marker_of_the_specification_names_a_clause():
    assert {id for mark in marks("spec") if mark.name == "clause" for id in mark.args} <= set(
        CLAUSES
    )


def test_every_clause_is_cited_by_the_code_that_enforces_it():
    code = [path for path in (ROOT / "src").rglob("*.py") if path.name != "_clauses.py"]
    assert {cited for cited, _ in citations(code)} == set(CLAUSES)


@pytest.mark.parametrize("folder", ["src", "tests", "docs", "."])
def test_nothing_cites_a_clause_that_does_not_exist(folder):
    paths = [
        path
        for path in (ROOT / folder).glob("*" if folder == "." else "**/*")
        if path.suffix in {".py", ".md", ".game", ".js", ".mjs", ".html", ".json"}
        and not {"_build", "node_modules"} & set(path.parts)
    ]
    assert paths
    assert {(cited, path) for cited, path in citations(paths) if cited not in CLAUSES} == set()


def test_clauses_and_readings_name_each_other():
    named = {name for clause in CLAUSES.values() for name in clause.readings}
    assert named == {option.name for option in OPTIONS if option.is_reading}
    assert all(o.name in CLAUSES[o.clause].readings for o in OPTIONS if o.is_reading)
