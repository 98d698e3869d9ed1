"""Importing what only an extra installs."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def extra(name: str) -> Iterator[None]:
    """Turn a failed import in the block into advice."""
    try:
        yield
    except ModuleNotFoundError as error:
        advice = f'it comes with boardrules[{name}]: in a clone, run pip install ".[{name}]"'
        raise ModuleNotFoundError(f"{error.name} is missing; {advice}", name=error.name) from error
