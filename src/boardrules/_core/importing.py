"""Imports: what a user names as ``module:attribute``, the extras, and our own public paths."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from types import FunctionType

from boardrules._core.errors import ValidationError
from boardrules._core.language import quote


def import_named(name: str, what: str) -> object:
    """Never pass this a stranger's text."""
    from pkgutil import resolve_name  # It slows every import.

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


def publish(package: str, names: Mapping[str, object]) -> None:
    """Have tracebacks, ``help()`` and pickles give a package's names by their public path."""
    for name, value in names.items():
        is_ours = isinstance(value, type | FunctionType) and value.__module__.startswith(
            "boardrules."
        )
        if is_ours and name[0] != "_" and ("._" in value.__module__):
            value.__module__ = package
