"""Imports: what a user names as ``module:attribute``, the extras, and our own public paths."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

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
    """Have tracebacks give errors by their public path. It would hide another class's source."""
    for value in names.values():
        if isinstance(value, type) and issubclass(value, BaseException):
            value.__module__ = package
