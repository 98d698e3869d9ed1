"""Every public name explains itself in ``help()``, and every example in a docstring runs."""

import doctest
import inspect
import io
import re
from enum import Enum
from functools import cached_property
from importlib import import_module
from importlib.util import find_spec

import attrs
import pytest

from tests.docs.public import MODULES, MODULES_WITH_EXTRAS, is_constructed, is_ours

FIELD = re.compile(r"^:(param|ivar) [\\*]*(\w+):(?: +|\n +)\S", re.MULTILINE)
RETURNS = re.compile(r"^:returns:(?: +|\n +)\S", re.MULTILINE)
PROPERTIES = (property, cached_property)
MAIN_CLASSES = [
    "Record",
    "Transcript",
    "Voice",
    "smalte.Rules",
    "smalte.State",
    "smolbatl.Rules",
    "smolbatl.State",
    "smolbatl.SpecialDie",
    "bots.TrainedBot",
    "adapters.Encoding",
]
# tox -e adapters has the peers, and so covers the modules that import them.
HAS_PEERS = all(map(find_spec, ("pyspiel", "pettingzoo")))


def members(cls):
    """Map the public names of a class, inherited ones too, to what the class holds for them."""
    return {
        name: getattr(member, "__func__", member)
        for base in reversed(cls.__mro__)
        if is_ours(base) or base is cls
        for name, member in (dict.fromkeys(inspect.get_annotations(base)) | vars(base)).items()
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


def fields(value):
    return {name for _, name in FIELD.findall(docstring(value))}


def parameters(value):
    is_method = inspect.isfunction(value) and "." in value.__qualname__.split("<locals>.")[-1]
    return set(inspect.signature(value).parameters) - ({"self", "cls"} if is_method else set())


def class_omissions(cls):
    everything = members(cls)
    needed = {
        name
        for name, member in everything.items()
        if not (inspect.isfunction(member) or isinstance(member, (Enum, *PROPERTIES)))
    }
    if is_constructed(cls) and not getattr(cls, "_is_protocol", False):
        needed |= parameters(cls)
    # What every event or error has is explained once, on the public base.
    inherited = [fields(base) for base in cls.__mro__[1:] if base in PUBLIC.values()]
    yield from (f"{name} is not explained" for name in needed.difference(fields(cls), *inherited))
    yield from (f"{name} does not exist" for name in fields(cls).difference(needed, everything))


def function_omissions(function):
    needed = parameters(function) - {"state"}  # Its name and its type say what it is.
    yield from (f"{name} is not explained" for name in needed - fields(function))
    yield from (f"{name} does not exist" for name in fields(function) - parameters(function))
    has_result = inspect.signature(function).return_annotation not in (None, "None")
    if has_result != bool(RETURNS.search(docstring(function))):
        yield "the result is not explained" if has_result else "the result does not exist"


def omissions(value):
    found = [] if re.match(r"(?!>>>|:param|:ivar|:returns)\S", docstring(value)) else ["no summary"]
    if inspect.isclass(value):
        found += class_omissions(value)
    elif inspect.isroutine(value) and not value.__qualname__.startswith("Game."):  # See each game.
        found += function_omissions(value)
    return sorted(found)


def examples(value):
    return doctest.DocTestParser().get_examples(docstring(value))


def failures(value):
    """Run a docstring's examples with empty globals, and return doctest's report."""
    test = doctest.DocTest(examples(value), {"__name__": "__main__"}, "docstring", None, None, None)
    report = io.StringIO()
    doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS).run(test, out=report.write)
    return report.getvalue()


@pytest.mark.parametrize("name", PUBLIC)
def test_a_docstring_explains_each_parameter_attribute_and_result(name):
    assert omissions(PUBLIC[name]) == []


def test_four_functions_in_five_have_an_example():
    functions = [
        name
        for name, value in PUBLIC.items()
        if inspect.isroutine(value) and name.rpartition(".")[0] not in PUBLIC
    ]
    without = [name for name in functions if not examples(PUBLIC[name])]
    assert len(without) <= len(functions) / 5, without


RULINGS = [name for name in PUBLIC if ".Rules." in name and inspect.isfunction(PUBLIC[name])]


@pytest.mark.parametrize("name", MAIN_CLASSES + RULINGS)
def test_the_main_classes_and_every_ruling_have_an_example(name):
    assert examples(PUBLIC[name])


@pytest.mark.parametrize("name", [name for name in PUBLIC if ">>>" in docstring(PUBLIC[name])])
def test_an_example_runs_on_its_own(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    report = failures(PUBLIC[name])
    assert not report, report


@pytest.mark.parametrize("module", MODULES + MODULES_WITH_EXTRAS * HAS_PEERS)
def test_a_module_has_a_docstring_whose_examples_run(module, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert omissions(import_module(module)) == []
    report = failures(import_module(module))
    assert not report, report


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("Double it.", "", ["no summary"]),
        (":param number: Any number.", "", ["number is not explained"]),
        (" Any number.", "", ["number is not explained"]),
        (":param number:", ":param count:", ["count does not exist", "number is not explained"]),
        (":returns: Twice that.", "", ["the result is not explained"]),
    ],
)
def test_an_omission_planted_in_a_function_is_found(old, new, expected):
    def double(number) -> int:
        """Double it.

        :param number: Any number.
        :returns: Twice that.
        """

    assert omissions(double) == []
    double.__doc__ = double.__doc__.replace(old, new)
    assert omissions(double) == expected


def test_an_omission_planted_in_a_class_is_found():
    @attrs.frozen
    class Point:
        """A point.

        :param x: Across.
        :ivar z: Up.
        """

        x: int
        y: int

    assert omissions(Point) == ["y is not explained", "z does not exist"]


def test_an_example_that_leans_on_the_globals_of_its_module_fails():
    def leaning():
        """>>> attrs.has(int)
        False
        """

    assert "NameError" in failures(leaning)


@pytest.mark.parametrize("name", [name for name in PUBLIC if inspect.isclass(PUBLIC[name])])
def test_an_error_shows_its_public_path_and_any_other_class_its_source(name):
    cls = PUBLIC[name]
    if issubclass(cls, BaseException):
        assert f"{cls.__module__}.{cls.__qualname__}" == f"boardrules.{name}"
    else:
        assert re.search(rf"(?m)^class {cls.__name__}\b", inspect.getsource(cls))
