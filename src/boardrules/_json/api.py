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
    """Write a value as JSON.

    A state or a record becomes a document that :func:`from_json` reads in every later release. The
    other values are written for front ends, and are not read back.

    :param value: A state, record, action, event, refusal or option, or a tuple or list of them.
    :returns: The JSON text. :func:`json_schema` describes it.
    :raises ValidationError: For any other value, or if the text would be too large to load.

    >>> import json
    >>> from boardrules import smalte, to_json
    >>> json.loads(to_json(smalte.Roll(3)))
    {'type': 'roll', 'text': 'roll 3', 'color': 3}
    """
    return check_text(format_json(_form(value)))


@overload
def from_json(text: str, cls: type[T], *, house_rules: HouseRules = ()) -> T: ...
@overload
def from_json(text: str, *, house_rules: HouseRules = ()) -> Any: ...
def from_json(
    text: str, cls: type[T] | None = None, *, house_rules: HouseRules = ()
) -> Any:  # Any: the document decides.
    """Read a state or a record that :func:`to_json` wrote, and validate it in full.

    :param text: The JSON document.
    :param cls: The class to expect, such as ``smalte.State`` or :class:`Record`. It also types the
        result. ``None`` accepts any state or record.
    :param house_rules: The subclasses of ``Rules`` that the text may name. A name is never
        imported.
    :returns: The state or the record.
    :raises ValidationError: If the document is invalid or of another class, with the path and cause
        of what is wrong.

    >>> from boardrules import from_json, smalte, to_json
    >>> state = smalte.new_game()
    >>> from_json(to_json(state), smalte.State) == state
    True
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
    """Describe the library's JSON, to validate it or to generate types in another language.

    :param name: The kind of value. ``view`` is the result of the RPC method of that name.
    :returns: A JSON Schema (draft 2020-12) that covers both games.
    :raises ValidationError: If there is no such schema.

    >>> from boardrules import json_schema
    >>> json_schema("state")["$schema"]
    'https://json-schema.org/draft/2020-12/schema'
    """
    if name not in get_args(SchemaName):
        raise ValidationError(unknown(name, "schema", get_args(SchemaName)))
    schema: dict[str, Any] = json.loads(
        (files("boardrules.records") / "schemas" / f"{name}.json").read_bytes()
    )
    return schema
