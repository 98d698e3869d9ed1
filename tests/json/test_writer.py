"""The one writer of JSON text."""

import json
from itertools import count, islice

from hypothesis import given
from hypothesis import strategies as st

from boardrules import Player
from boardrules._json import format_json, json_pieces

DATA = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=99),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=20,
)


@given(DATA, st.booleans())
def test_what_is_written_is_ascii_and_reads_back(data, one_line):
    text = format_json(data, one_line=one_line)
    assert (json.loads(text), text.isascii()) == (data, True)


def test_only_what_is_too_wide_is_broken_into_lines():
    assert format_json({"a": [Player.P1, 2], "b": ["x" * 90]}).splitlines() == [
        "{",
        '  "a": ["p1", 2],',
        '  "b": [',
        f'    "{"x" * 90}"',
        "  ]",
        "}",
    ]


def test_an_iterator_is_an_array_wherever_it_stands():
    text = format_json([{"none": iter(()), "some": iter(Player)}])
    assert json.loads(text) == [{"none": [], "some": ["p1", "p2"]}]


def test_an_iterator_is_read_only_as_it_is_written():
    numbers = count()
    text = "".join(islice(json_pieces({"a": islice(numbers, 1000)}), 7))
    assert (text, next(numbers)) == ('{\n  "a": [\n    0,\n    1', 2)
