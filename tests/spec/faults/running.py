"""Running the focused tests of a clause against a planted fault."""

import os
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from traceback import extract_tb

import pytest

import boardrules
from boardrules import IllegalActionError, ValidationError
from boardrules._core.speed import Cache
from tests.spec.faults import smalte, smolbatl  # noqa: F401  # They fill DECLARED.
from tests.spec.faults.planting import DECLARED, wrapped

FAULTS = tuple(DECLARED)
_NOT_TESTS = Path(boardrules.__file__).parent, Path(__file__).parent


def is_a_catch(error):
    """Whether a test failed on its own assertion or on a refusal. A crash shows nothing."""
    if isinstance(error, BaseExceptionGroup):
        return all(map(is_a_catch, error.exceptions))
    if isinstance(error, AssertionError):
        file = Path(extract_tb(error.__traceback__)[-1].filename)
        return not any(map(file.is_relative_to, _NOT_TESTS))
    return isinstance(error, IllegalActionError | ValidationError | pytest.fail.Exception)


class Watcher:
    """A pytest plugin that runs the quick examples first, and stops at the first catch."""

    def __init__(self):
        self.caught_by, self.crashes = None, []

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items):
        items.sort(
            key=lambda item: (
                bool(item.get_closest_marker("slow")),
                item.path.parent.name != "examples",
            )
        )

    def pytest_runtest_makereport(self, item, call):
        if call.excinfo and is_a_catch(call.excinfo.value):
            self.caught_by, item.session.shouldstop = item.nodeid, "caught"
        elif call.excinfo:
            self.crashes.append(f"{item.nodeid}: {call.excinfo.value!r}")


def without_kept_decisions():
    """A list of decisions is kept under what the right rule reads, and a wrong rule reads more."""

    def keep(keep, cache, key, value):
        return value if isinstance(value, tuple) else keep(cache, key, value)

    return wrapped(Cache.keep, keep)


def _run_tests(*arguments, plugins=()):
    os.chdir(Path(__file__).parents[3])
    os.environ.update(HYPOTHESIS_PROFILE="brief", PYTEST_DISABLE_PLUGIN_AUTOLOAD="1")
    with without_kept_decisions(), redirect_stdout(output := StringIO()):
        status = pytest.main(["-q", "--tb=no", "-p", "no:cacheprovider", *arguments], [*plugins])
    return status, output.getvalue()


def try_fault(number):
    """Return the test that catches a fault, and those that crashed. It needs a fresh process."""
    fault, watcher = FAULTS[number], Watcher()
    with fault.planted():
        status, output = _run_tests("tests/spec", "--clause", fault.clause, plugins=[watcher])
    if status != pytest.ExitCode.OK and not (watcher.caught_by or watcher.crashes):
        watcher.crashes.append(output)
    return watcher.caught_by, watcher.crashes


def try_without_faults(tests):
    """Return pytest's report if any of these tests fails with no fault planted."""
    status, output = _run_tests(*tests)
    return None if status == pytest.ExitCode.OK else output
