"""Proving a contract for all inputs, by CrossHair's symbolic execution of the real method."""

import inspect
from functools import wraps
from itertools import product

import pytest
from crosshair.core_and_libs import analyze_function, run_checkables
from crosshair.options import AnalysisKind, AnalysisOptionSet
from crosshair.statespace import MessageType
from crosshair.util import IgnoreAttempt

# Far more than any proof takes. Running out of time fails the proof.
SECONDS = 60


class NotProved(AssertionError):
    pass


def assume(condition):
    """Leave out the inputs for which the condition is false."""
    if not condition:
        raise IgnoreAttempt("an assumption does not hold")


def holding_only(cls, **values):
    """Return an instance with no other attributes, so that a proof holds whatever they are."""
    instance = object.__new__(cls)
    for name, value in values.items():
        object.__setattr__(instance, name, value)
    return instance


def prove(contract, rules, seconds=SECONDS):
    """Require ``contract(rules, ...)`` to raise nothing, for all values of its other arguments."""

    def claim(*inputs):
        """post: True"""
        contract(rules, *inputs)

    inputs = list(inspect.signature(contract).parameters.values())[1:]
    claim.__signature__ = inspect.Signature(inputs)
    claim.__annotations__ = {parameter.name: parameter.annotation for parameter in inputs}
    options = AnalysisOptionSet(
        analysis_kind=[AnalysisKind.PEP316],
        per_condition_timeout=seconds,
        per_path_timeout=seconds,
        max_uninteresting_iterations=10**9,
        report_all=True,
    )
    messages = run_checkables(analyze_function(claim, options))
    if [message.state for message in messages] != [MessageType.CONFIRMED]:
        raise NotProved("; ".join(f"{m.state.name}: {m.message}" for m in messages))


def under_each(game, *readings):
    """Run a test with ``rules`` that hold each combination of these readings, and nothing else."""
    values = [next(o.values for o in game.OPTIONS if o.name == name) for name in readings]
    return pytest.mark.parametrize(
        "rules",
        [
            pytest.param(
                holding_only(game.Rules, **dict(zip(readings, chosen, strict=True))),
                id="-".join(chosen) or "any",
            )
            for chosen in product(*values)
        ],
    )


def proved(contract):
    """Turn a contract into the test that proves it."""

    @wraps(contract)
    def test(rules):
        prove(contract, rules)

    test.__signature__ = inspect.signature(lambda rules: None)
    return test
