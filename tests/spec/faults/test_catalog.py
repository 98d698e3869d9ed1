"""The catalog still fits the source, and planting works. ``tox -e faults`` plants all of it."""

import ast
import inspect
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from multiprocessing import get_context

import pytest

from boardrules import IllegalActionError, smalte, smolbatl
from tests.helpers import play, random_record
from tests.spec.examples.scenes import HEROES, table
from tests.spec.faults.planting import altered, fault, wrapped
from tests.spec.invariants import assert_the_grid_explains_the_outcome


@pytest.fixture
def faults():
    """Importing the catalog fails if a target is gone, or takes other arguments."""
    return import_module("tests.spec.faults.running").FAULTS


def test_each_fault_has_a_real_clause_and_a_name_of_its_own(faults):
    clauses = {clause.id for game in (smalte, smolbatl) for clause in game.CLAUSES}
    assert {fault.clause for fault in faults} <= clauses
    assert len({fault.name for fault in faults}) == len(faults)


def test_every_function_that_a_fault_calls_exists(faults):
    for topic in {inspect.getmodule(one.wrapper) for one in faults}:
        for node in ast.walk(ast.parse(inspect.getsource(topic))):
            match node:
                case ast.Attribute(ast.Name(name), member):
                    owner = vars(topic).get(name)
                    assert not inspect.ismodule(owner) or hasattr(owner, member), ast.unparse(node)


def crashes_in_short_games():
    running = import_module("tests.spec.faults.running")
    smalte_game = smalte, {"rows": 3, "columns": 3}
    smolbatl_game = smolbatl, {"red_dice": 1, "green_dice": 1, "round_limit": 6, **HEROES}
    crashes = {}
    for planted in running.FAULTS:
        game, options = smalte_game if planted.clause.startswith("SM") else smolbatl_game
        try:
            with planted.planted(), running.without_kept_decisions():
                random_record(game, 1, **options)
        except Exception as error:
            crashes[planted.name] = repr(error)
    return crashes


def test_no_fault_crashes_a_short_game():
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:  # Faults taint the engine's caches.
        assert pool.submit(crashes_in_short_games).result() == {}


@pytest.mark.parametrize("target", [smalte.legal_actions, smalte.Rules])
def test_a_fault_that_does_not_fit_its_target_is_refused(target):
    with pytest.raises(TypeError):
        fault("SM-4", target)(lambda real, state, action: None)


def test_a_fault_reaches_a_rule_that_a_table_holds_and_then_leaves(faults):
    (keeps_its_face,) = (f for f in faults if f.name.startswith("a die moved from the training"))
    state = table("second_phase: yes", "p1 training: red:ss")

    def moved():
        return str(*play(state, "move red:ss training sword").dice(state.to_move, "sword"))

    with keeps_its_face.planted():
        assert moved() == "red:ss"
    assert moved() == "red:x"


def test_only_a_tests_own_assertion_or_a_refusal_is_a_catch():
    is_a_catch = import_module("tests.spec.faults.running").is_a_catch

    def error_of(function, *arguments):
        with pytest.raises((AssertionError, IllegalActionError, ZeroDivisionError)) as caught:
            function(*arguments)
        return caught.value

    def asserting(*given):
        assert not given

    start = smalte.new_game()
    assert is_a_catch(error_of(play, start, "paint a1"))
    assert is_a_catch(error_of(assert_the_grid_explains_the_outcome, altered(start, points=(1, 0))))
    for crash in (lambda *given: 1 / 0, asserting):
        with wrapped(smalte.apply, crash):
            assert not is_a_catch(error_of(play, start, "roll 1"))
