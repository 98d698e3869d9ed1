"""Every example in a docstring runs, and a public class shows its source."""

import doctest
import inspect
import io
import re
from functools import cached_property
from importlib import import_module
from importlib.util import find_spec

import pytest

from tests.docs.public import MODULES, MODULES_WITH_EXTRAS, is_ours

PROPERTIES = (property, cached_property)
# tox -e adapters has the peers, and so covers the modules that import them.
HAS_PEERS = all(map(find_spec, ("pyspiel", "pettingzoo")))


def members(cls):
    """Map the public names of a class, inherited ones too, to what the class holds for them."""
    return {
        name: getattr(member, "__func__", member)
        for base in reversed(cls.__mro__)
        if is_ours(base) or base is cls
        for name, member in vars(base).items()
        if not name.startswith("_")
    }


def public_objects():
    """Map a name to each public function, class, method and property. Each appears once."""
    found = {}
    for module in MODULES + MODULES_WITH_EXTRAS * HAS_PEERS:
        for name in import_module(module).__all__:
            value = getattr(import_module(module), name)
            path = f"{module}.{name}".removeprefix("boardrules.")
            if inspect.isroutine(value) or inspect.isclass(value):
                found.setdefault(value, path)
            if inspect.isclass(value):
                for member_name, member in members(value).items():
                    if inspect.isfunction(member) or isinstance(member, PROPERTIES):
                        found.setdefault(member, f"{path}.{member_name}")
    return {path: value for value, path in found.items()}


PUBLIC = public_objects()


def docstring(value):
    """Return the object's own docstring. ``inspect.getdoc`` would borrow one from a base."""
    return inspect.cleandoc(value.__doc__ or "")


def examples(value):
    return doctest.DocTestParser().get_examples(docstring(value))


def failures(value):
    """Run a docstring's examples with empty globals, and return doctest's report."""
    test = doctest.DocTest(examples(value), {"__name__": "__main__"}, "docstring", None, None, None)
    report = io.StringIO()
    doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS).run(test, out=report.write)
    return report.getvalue()


@pytest.mark.parametrize("name", [name for name in PUBLIC if ">>>" in docstring(PUBLIC[name])])
def test_an_example_runs_on_its_own(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    report = failures(PUBLIC[name])
    assert not report, report


@pytest.mark.parametrize("module", MODULES + MODULES_WITH_EXTRAS * HAS_PEERS)
def test_the_examples_of_a_module_run(module, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    report = failures(import_module(module))
    assert not report, report


def test_an_example_that_leans_on_the_globals_of_its_module_fails():
    def leaning():
        """>>> inspect.isclass(int)
        True
        """

    assert "NameError" in failures(leaning)


@pytest.mark.parametrize("name", [name for name in PUBLIC if inspect.isclass(PUBLIC[name])])
def test_an_error_shows_its_public_path_and_any_other_class_its_source(name):
    cls = PUBLIC[name]
    if issubclass(cls, BaseException):
        assert f"{cls.__module__}.{cls.__qualname__}" == f"boardrules.{name}"
    else:
        assert re.search(rf"(?m)^class {cls.__name__}\b", inspect.getsource(cls))
