"""``to_json``, ``from_json`` and the schemas of what they exchange."""

import json
from importlib.resources import files
from typing import Any, Literal, TypeVar, get_args, get_origin, overload

from boardrules._core import Event, GameState, Option, check_text
from boardrules._errors import Problem, Refusal, ValidationError
from boardrules._json.checks import inside
from boardrules._json.data import tagged
from boardrules._json.documents import read_document, record_document, state_document
from boardrules._json.reader import parse_json
from boardrules._json.writer import format_json
from boardrules._language import quote, unknown
from boardrules._records import HouseRules, KnownRules, Record
from boardrules._registry import ACTION_KINDS, game_of, is_state

T = TypeVar("T")

SchemaName = Literal["state", "record", "action", "event", "refusal", "option", "view"]


def _form(value: object) -> object:
    if is_state(value):
        return state_document(value)
    if isinstance(value, Record):
        return record_document(value)
    if any(isinstance(value, kinds) for kinds in ACTION_KINDS.values()):
        return tagged(value)
    if isinstance(value, Event | Refusal | Option):
        return value
    if type(value) is tuple or type(value) is list:
        return [_form(item) for item in value]
    raise ValidationError(
        f"expected a state, record, action, event, refusal or option, not {quote(value)}"
    )


def to_json(value: object) -> str:
    """Write a state or a record as a document that every later release can read.

    An action, an event, a refusal, an option, or a tuple of them gives its JSON form.

    :raises ValidationError: for any other value, or if the text would be too large to load.
    """
    return check_text(format_json(_form(value)))


@overload
def from_json(text: str, cls: type[T], *, house_rules: HouseRules = ()) -> T: ...
@overload
def from_json(text: str, *, house_rules: HouseRules = ()) -> Any: ...
def from_json(
    text: str, cls: type[T] | None = None, *, house_rules: HouseRules = ()
) -> Any:  # Any: the document decides.
    """Read a state or a record. ``cls``, such as ``smalte.State``, checks and types the result.

    ``house_rules`` are the subclasses of ``Rules`` that the text may name.

    :raises ValidationError: with the path and cause of what is wrong.
    """
    known, data = KnownRules(house_rules), parse_json(text)
    with inside("$"):
        value = read_document(data, known)
    if cls is not None:
        _require_class(value, cls)
    return value


def _require_class(value: object, cls: type) -> None:
    state = value.start if isinstance(value, Record) else value
    if get_origin(cls) is Record:  # `Record[smalte.State, smalte.Action]` names a game too.
        wanted = get_args(cls)[0]
        fits = state is not value and (wanted is Any or isinstance(state, wanted))
    else:
        fits = state is value if cls is GameState else isinstance(value, cls)
    if not fits:
        assert is_state(state)
        found = f"a {'state' if state is value else 'record'} of {game_of(state).NAME}"
        raise ValidationError(Problem(f"this is {found}, which is not the class asked for", "$"))


def json_schema(name: SchemaName) -> dict[str, Any]:  # Any: so that callers can index into it.
    """Return the JSON Schema (draft 2020-12) of a document or a JSON form, for both games.

    :raises ValidationError: if there is no such schema.
    """
    if name not in get_args(SchemaName):
        raise ValidationError(unknown(name, "schema", get_args(SchemaName)))
    schema: dict[str, Any] = json.loads(
        (files("boardrules.records") / "schemas" / f"{name}.json").read_bytes()
    )
    return schema
