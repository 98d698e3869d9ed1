"""The catalog still fits the source. ``tox -e faults`` plants it."""

import ast

import pytest

from boardrules import smalte, smolbatl
from tests.spec.faults.catalog import FAULTS, SOURCE


@pytest.mark.parametrize("fault", FAULTS, ids=lambda fault: fault.clause)
def test_a_fault_changes_the_code(fault):
    before = ast.parse((SOURCE / fault.file).read_bytes())
    assert ast.dump(ast.parse(fault.planted())) != ast.dump(before)


def test_every_clause_has_a_fault():
    clauses = {clause.id for game in (smalte, smolbatl) for clause in game.CLAUSES}
    assert {fault.clause for fault in FAULTS} == clauses
