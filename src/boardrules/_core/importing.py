"""Loading what a user names as ``module:attribute``. Never pass it a stranger's text."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import reduce
from importlib import import_module

from boardrules._errors import ValidationError
from boardrules._language import quote


def import_named(name: str, what: str) -> object:
    module, _, path = name.partition(":")
    try:
        found: object = reduce(getattr, path.split("."), import_module(module))
    except Exception as error:  # Importing runs the user's code, which can raise anything.
        raise ValidationError(f"cannot load {what} {quote(name)}: {error!r}") from error
    return found


@contextmanager
def extra(name: str) -> Iterator[None]:
    """Turn a failed import in the block into advice."""
    try:
        yield
    except ModuleNotFoundError as error:
        advice = f'it comes with boardrules[{name}]: in a clone, run pip install ".[{name}]"'
        raise ModuleNotFoundError(f"{error.name} is missing; {advice}", name=error.name) from error
