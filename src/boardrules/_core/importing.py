"""Loading what a user names as ``module:attribute``. Never pass it a stranger's text."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import reduce
from importlib import import_module
from pathlib import PureWindowsPath

from boardrules._errors import ValidationError
from boardrules._language import quote


def import_named(name: str, what: str) -> object:
    module, _, path = name.partition(":")
    try:
        found: object = reduce(getattr, path.split("."), import_module(module))
    except Exception as error:  # Importing runs the user's code, which can raise anything.
        cause = _advice_on_file(name) or repr(error)
        raise ValidationError(f"cannot load {what} {quote(name)}: {cause}") from error
    return found


def _advice_on_file(name: str) -> str | None:
    """Say what to write, if a file stands where the module should."""
    module, _, attribute = name.rpartition(":")
    file = PureWindowsPath(module)  # It knows both kinds of slash.
    if file.suffix != ".py" and file.name == module:
        return None
    right = quote(f"{file.stem}:{attribute}")
    return f"name the module, not its file: write {right}, and work in the folder that holds it"


@contextmanager
def extra(name: str) -> Iterator[None]:
    """Turn a failed import in the block into advice."""
    try:
        yield
    except ModuleNotFoundError as error:
        advice = f'it comes with boardrules[{name}]: in a clone, run pip install ".[{name}]"'
        raise ModuleNotFoundError(f"{error.name} is missing; {advice}", name=error.name) from error
