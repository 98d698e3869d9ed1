"""Loading what a user names as ``module:attribute``. Never pass it a stranger's text."""

from functools import reduce
from importlib import import_module

from boardrules._core._errors import ValidationError
from boardrules._core._words import quote


def import_named(name: str, what: str) -> object:
    module, _, path = name.partition(":")
    try:
        found: object = reduce(getattr, path.split("."), import_module(module))
    except Exception as error:  # Importing runs the user's code, which can raise anything.
        raise ValidationError(f"cannot load {what} {quote(name)}: {error!r}") from error
    return found
