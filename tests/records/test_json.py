"""The one writer of JSON text."""

import json

from hypothesis import given
from hypothesis import strategies as st

from boardrules.records._json import format_json

DATA = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=99),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=20,
)


@given(DATA, st.booleans())
def test_what_is_written_is_ascii_and_reads_back(data, one_line):
    text = format_json(data, one_line=one_line)
    assert (json.loads(text), text.isascii()) == (data, True)
