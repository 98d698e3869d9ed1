"""States and records as JSON documents, actions as JSON values, and their schemas."""

import json
from collections.abc import Collection
from importlib.resources import files
from typing import Any, Literal, TypeVar, get_args, get_origin, overload

import attrs

from boardrules._core.errors import (
    IllegalActionError,
    Problem,
    Problems,
    Refusal,
    ValidationError,
    as_problem,
    invalid,
    problem,
)
from boardrules._core.events import Event, Outcome
from boardrules._core.game import ActionOfGame, AnyGame, GameState, StateOfGame
from boardrules._core.language import quote, unknown
from boardrules._core.notation import check_text
from boardrules._core.options import Option, domains_of, values_of
from boardrules._core.rules import house_name
from boardrules._registry import ACTION_KINDS, GAMES, game_of, is_state, support_of
from boardrules.records._header import HOUSE_KEY, RESULT_KEY, HouseRules, KnownRules
from boardrules.records._hosting import HOSTING_KEYS
from boardrules.records._json import (
    MISSING,
    expect,
    expect_choice,
    expect_keys,
    format_json,
    inside,
    parse_json,
    tagged,
    to_data,
    type_name,
)
from boardrules.records._parser import MAX_ACTIONS, TOO_MANY_ACTIONS, newer_format
from boardrules.records._record import AnyRecord, Record
from boardrules.records._result import other_result

FORMAT = 2
"""It adds a match's keys. A document without those is still written in format 1."""
_ENVELOPE = ("game", "kind", "format", "rules")
_BODIES = {"state": ("state",), "record": ("notes", "start", "actions")}


def structure(value: object, kind: Any) -> Any:  # Any: ``kind`` may be a form like ``tuple[str]``.
    """Return parsed JSON as a ``kind``, or raise with the path and cause of each problem."""
    from boardrules.records._converter import convert

    return convert(value, kind)


def _envelope(kind: str, state: GameState) -> dict[str, object]:
    head = {"game": game_of(state).NAME, "kind": kind, "format": 1}
    house = house_name(state.rules)
    return head | ({HOUSE_KEY: house} if house else {}) | {"rules": values_of(state.rules)}


def _result(state: GameState) -> dict[str, object]:
    return {RESULT_KEY: str(state.outcome)} if state.outcome else {}


def state_document(state: GameState) -> dict[str, object]:
    body = {"state": support_of(game_of(state)).describe(state)}
    # Under the standard rules, the position alone says who won.
    return _envelope("state", state) | body | (_result(state) if house_name(state.rules) else {})


def record_document(record: AnyRecord) -> dict[str, object]:
    hosting = record._hosting.lines()
    return _envelope("record", record.start) | {
        **({"format": FORMAT, **hosting} if hosting else {}),
        "notes": record.notes,
        "start": support_of(record.game).describe(record.start),
        "actions": [str(action) for action in record.actions],
        **_result(record.state),
    }


def read_head(value: object, kinds: Collection[str], format: int) -> tuple[AnyGame, str]:
    """Return a document's game and kind, if it has this format or an earlier one."""
    head = expect(value, dict)
    # The format comes first: a newer one may differ in any other key.
    if "format" in head and not 1 <= expect(head["format"], int, "format") <= format:
        raise ValidationError(problem(newer_format(format, head["format"]), "format"))
    kind = _one_of(head, "kind", kinds)
    return GAMES[_one_of(head, "game", GAMES)], kind


def read_document(
    value: object, known: KnownRules, wanted_kind: str | None = None
) -> StateOfGame | AnyRecord:
    """Return the state or the record. Paths in errors are relative to the document."""
    game, kind = read_head(value, [wanted_kind] if wanted_kind else _BODIES, FORMAT)
    optional = HOUSE_KEY, RESULT_KEY, *(HOSTING_KEYS if kind == "record" else ())
    data = expect_keys(value, (*_ENVELOPE, *_BODIES[kind]), optional)
    with inside(HOUSE_KEY):
        cls = known.find(game, expect(data[HOUSE_KEY], str)) if HOUSE_KEY in data else game.Rules
    with inside("rules"):
        rules = cls(**read_options(cls, data["rules"]))
    if kind == "state":
        with inside("state"):
            found = end = _read_state(game, rules, data["state"])
    else:
        with inside("start"):
            start = _read_state(game, rules, data["start"])
        found = build_record(start, data["actions"], data["notes"])
        for key in data.keys() & HOSTING_KEYS:
            with inside(key):
                found = found._hosted(found._hosting.read(key, expect(data[key], str)))
        end = found.state
    with inside(RESULT_KEY):
        cause = RESULT_KEY in data and other_result(expect(data[RESULT_KEY], str), end)
        if cause:
            raise ValidationError(cause)
    return found


def _one_of(data: dict[str, object], key: str, choices: Collection[str]) -> str:
    if key not in data:
        raise ValidationError(problem(MISSING, key))
    return expect_choice(data[key], key, choices, key)


def read_options(cls: type, value: object) -> dict[str, object]:
    """Return keywords for a class of rules, which checks the values. Any may be left out."""
    fields = attrs.fields_dict(cls)
    options = dict(expect_keys(value, (), domains_of(cls)))
    for name, item in options.items():
        if isinstance(fields[name].default, tuple):
            with inside(name):
                options[name] = structure(item, get_args(fields[name].type)[0])
    return options


def _read_state(game: AnyGame, rules: object, value: object) -> StateOfGame:
    support = support_of(game)
    setup = structure(value, support.setup)
    state = support.build(setup, rules)
    # A position text may leave things to be implied or skipped. A document must be a state.
    stated, found = expect(to_data(setup), dict), expect(to_data(support.describe(state)), dict)
    problems = Problems()
    for key, item in stated.items():
        if item != found.setdefault(key, False) and not (
            isinstance(item, dict | list) and found[key]
        ):
            problems.invalid(
                "no_such_state",
                "no state has this; the rules would make it {found}",
                found=found[key],
                path=key,
            )
    problems.raise_any()
    return state


def read_action(game: AnyGame, value: object) -> ActionOfGame:
    """Read an action's notation, or its JSON form with or without ``text``."""
    if not isinstance(value, dict):
        return game.parse_action(expect(value, str))
    kinds = {type_name(kind): kind for kind in ACTION_KINDS[game.NAME]}
    parts = {key: item for key, item in value.items() if key not in ("type", "text")}
    action = structure(parts, kinds[_one_of(value, "type", kinds)])
    if value.get("text", str(action)) != str(action):
        raise invalid(
            "conflicting_keys", "the other keys say {found}", found=str(action), path="text"
        )
    return action


def build_record(start: GameState, actions: object, notes: object) -> AnyRecord:
    with inside("notes"):
        record: AnyRecord = Record(start, expect(notes, dict))
    items = expect(actions, list, "actions")
    if len(items) > MAX_ACTIONS + 1:  # The last may be a concession.
        raise ValidationError(problem(TOO_MANY_ACTIONS, "actions"))
    for index, item in enumerate(items):
        with inside(f"actions[{index}]"):
            try:
                record = record.play(read_action(record.game, item))
            except IllegalActionError as error:
                raise ValidationError(as_problem(error.refusal)) from None
    return record


T = TypeVar("T")

SchemaName = Literal["state", "record", "action", "event", "refusal", "option", "view"]


def _form(value: object) -> object:
    if is_state(value):
        return state_document(value)
    if isinstance(value, Record):
        return record_document(value)
    if any(isinstance(value, kinds) for kinds in ACTION_KINDS.values()):
        return tagged(value)
    if isinstance(value, Event | Outcome | Refusal | Option):
        return value
    if type(value) is tuple or type(value) is list:
        return [_form(item) for item in value]
    raise ValidationError(
        f"expected a state, record, action, event, outcome, refusal or option, not {quote(value)}"
    )


def to_json(value: object) -> str:
    """Write a value as JSON.

    A state or a record becomes a document that :func:`from_json` reads in every later release. The
    other values are written for front ends, and are not read back.

    :param value: A state, record, action, event, outcome, refusal or option, or a tuple or list
        of them.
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
