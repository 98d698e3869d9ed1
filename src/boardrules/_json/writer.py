"""The one writer of JSON text: for ``to_json``, RPC and ``--json``."""

import json
from collections.abc import Iterator

from boardrules._json.data import to_data

_WIDTH = 88


def format_json(value: object, *, one_line: bool = False) -> str:
    """Write any of the library's values, or dicts and lists of them, as ASCII."""
    return json.dumps(to_data(value)) if one_line else "".join(json_pieces(value))


def json_pieces(value: object) -> Iterator[str]:
    """Yield ``format_json(value)`` bit by bit: ``sys.stdout.writelines(json_pieces(value))``.

    Whatever fits in a line stays on one. An iterator becomes an array with an item to a line, and
    is read only as it is written, so it may be too large for memory.
    """
    return _pieces(to_data(value), "", 0)


def _pieces(data: object, indent: str, key_width: int) -> Iterator[str]:
    # An iterator is left unread, and counts as too wide.
    line, inner = json.dumps(data, default=lambda _: " " * _WIDTH), indent + "  "
    fits = len(indent) + key_width + len(line) <= _WIDTH
    if isinstance(data, dict) and not fits:
        yield "{"
        for count, (key, item) in enumerate(data.items()):
            yield f"{',' if count else ''}\n{inner}{json.dumps(key)}: "
            yield from _pieces(item, inner, len(key) + len('"": '))
        yield f"\n{indent}}}"
    elif isinstance(data, list | Iterator) and not fits:
        yield "["
        for count, item in enumerate(data):
            yield f"{',' if count else ''}\n{inner}"
            yield from _pieces(item, inner, 0) if isinstance(data, list) else [json.dumps(item)]
        yield f"\n{indent}]"
    else:
        yield line
