"""Every clause, and every value of a reading, has a focused test."""

from importlib import import_module
from itertools import combinations, product

from boardrules import smalte, smolbatl
from tests.helpers import ROOT, clause
from tests.spec.focus import focus_of

CLAUSES = {clause.id: clause for game in (smalte, smolbatl) for clause in game.CLAUSES}
OPTIONS = [option for game in (smalte, smolbatl) for option in game.OPTIONS]


def marks_by_test(folder):
    for path in (ROOT / "tests/spec" / folder).glob("test_*.py"):
        module = import_module(f"tests.spec.{folder}.{path.stem}")
        for name, test in vars(module).items():
            if name.startswith("test"):
                marks = getattr(test, "pytestmark", [])
                cases = [c for mark in marks if mark.name == "parametrize" for c in mark.args[1]]
                yield [*marks, *(mark for c in cases for mark in getattr(c, "marks", ()))]


def in_focus(folder):
    return set().union(*map(focus_of, marks_by_test(folder)))


def test_every_clause_has_a_focused_example():
    assert in_focus("examples") == set(CLAUSES)


def test_every_clause_has_a_focused_exhaustive_test():
    assert in_focus("exhaustive") == set(CLAUSES)


def test_a_test_that_names_over_three_clauses_counts_for_none():
    three = clause("SB-1", "SB-2", "SB-3").mark
    assert focus_of([three]) == {"SB-1", "SB-2", "SB-3"}
    assert focus_of([three, clause("SB-4").mark]) == set()


def test_every_value_of_every_reading_has_a_focused_example():
    focused = [marks for marks in marks_by_test("examples") if focus_of(marks)]
    pinned = {mark.args for marks in focused for mark in marks if mark.name == "reading"}
    assert pinned == {(option.name, value) for option in OPTIONS for value in option.values}


def test_readings_that_meet_in_a_clause_have_an_example_for_every_pair_of_values():
    values = {option.name: [(option.name, value) for value in option.values] for option in OPTIONS}
    meeting = [pair for clause in CLAUSES.values() for pair in combinations(clause.readings, 2)]
    wanted = {frozenset(both) for a, b in meeting for both in product(values[a], values[b])}
    pinned = {
        frozenset(mark.args for mark in case.marks)
        for marks in marks_by_test("examples")
        for cases in marks
        if cases.name == "parametrize" and focus_of(marks)
        for case in cases.args[1]
        if hasattr(case, "marks")
    }
    assert wanted
    assert wanted - pinned == set()


def test_clauses_and_readings_name_each_other():
    named = {name for clause in CLAUSES.values() for name in clause.readings}
    assert named == {option.name for option in OPTIONS if option.is_reading}
    assert all(o.name in CLAUSES[o.clause].readings for o in OPTIONS if o.is_reading)
