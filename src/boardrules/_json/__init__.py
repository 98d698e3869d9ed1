"""JSON in and out. To print a value, call ``format_json`` or ``json_pieces``."""

from boardrules._json.api import from_json, json_schema, to_json
from boardrules._json.checks import expect, expect_choice, expect_keys, inside
from boardrules._json.data import Json, tagged, to_data, type_name
from boardrules._json.documents import (
    build_record,
    read_action,
    read_document,
    read_head,
    read_options,
    state_document,
    structure,
)
from boardrules._json.reader import parse_json
from boardrules._json.writer import format_json, json_pieces

__all__ = [
    "Json",
    "build_record",
    "expect",
    "expect_choice",
    "expect_keys",
    "format_json",
    "from_json",
    "inside",
    "json_pieces",
    "json_schema",
    "parse_json",
    "read_action",
    "read_document",
    "read_head",
    "read_options",
    "state_document",
    "structure",
    "tagged",
    "to_data",
    "to_json",
    "type_name",
]
