"""Loading what a user names as ``module:attribute``. Never pass it a stranger's text."""

from collections.abc import Iterator
from contextlib import contextmanager
from pkgutil import resolve_name

from boardrules._core.errors import ValidationError
from boardrules._core.language import quote


def import_named(name: str, what: str) -> object:
    try:
        found: object = resolve_name(name)
    except Exception as error:  # Importing runs the user's code, which can raise anything.
        advice = "; name a module that Python can import, and not its file" * (".py:" in name)
        raise ValidationError(f"cannot load {what} {quote(name)}: {error!r}{advice}") from error
    return found


@contextmanager
def extra(name: str) -> Iterator[None]:
    """Turn a failed import in the block into advice."""
    try:
        yield
    except ModuleNotFoundError as error:
        advice = f'it comes with boardrules[{name}]: in a clone, run pip install ".[{name}]"'
        raise ModuleNotFoundError(f"{error.name} is missing; {advice}", name=error.name) from error
