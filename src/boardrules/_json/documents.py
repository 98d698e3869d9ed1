"""States and records as JSON documents, and actions as JSON values."""

from collections.abc import Collection
from typing import Any, get_args

import attrs

from boardrules._core import (
    ActionOfGame,
    AnyGame,
    GameState,
    StateOfGame,
    domains_of,
    house_name,
    values_of,
)
from boardrules._errors import (
    IllegalActionError,
    Problems,
    ValidationError,
    as_problem,
    invalid,
    problem,
)
from boardrules._json.checks import MISSING, expect, expect_choice, expect_keys, inside
from boardrules._json.data import to_data, type_name
from boardrules._records import (
    HOUSE_KEY,
    MAX_ACTIONS,
    TOO_MANY_ACTIONS,
    AnyRecord,
    KnownRules,
    Record,
    newer_format,
)
from boardrules._registry import ACTION_KINDS, GAMES, game_of, support_of

FORMAT = 1
_ENVELOPE = ("game", "kind", "format", "rules")
_BODIES = {"state": ("state",), "record": ("notes", "start", "actions")}


def structure(value: object, kind: Any) -> Any:  # Any: ``kind`` may be a form like ``tuple[str]``.
    """Return parsed JSON as a ``kind``, or raise with the path and cause of each problem."""
    from boardrules._json.converter import convert  # Here, so that only reading loads cattrs.

    return convert(value, kind)


def _envelope(kind: str, state: GameState) -> dict[str, object]:
    head = {"game": game_of(state).NAME, "kind": kind, "format": FORMAT}
    house = house_name(state.rules)
    return head | ({HOUSE_KEY: house} if house else {}) | {"rules": values_of(state.rules)}


def state_document(state: GameState) -> dict[str, object]:
    return _envelope("state", state) | {"state": support_of(game_of(state)).describe(state)}


def record_document(record: AnyRecord) -> dict[str, object]:
    return _envelope("record", record.start) | {
        "notes": record.notes,
        "start": support_of(record.game).describe(record.start),
        "actions": [str(action) for action in record.actions],
    }


def read_head(value: object, kinds: Collection[str], format: int) -> tuple[AnyGame, str]:
    """Return a document's game and kind."""
    head = expect(value, dict)
    # The format comes first: a newer one may differ in any other key.
    if "format" in head and expect(head["format"], int, "format") != format:
        raise ValidationError(problem(newer_format(format, head["format"]), "format"))
    kind = _one_of(head, "kind", kinds)
    return GAMES[_one_of(head, "game", GAMES)], kind


def read_document(
    value: object, known: KnownRules, wanted_kind: str | None = None
) -> StateOfGame | AnyRecord:
    """Return the state or the record. Paths in errors are relative to the document."""
    game, kind = read_head(value, [wanted_kind] if wanted_kind else _BODIES, FORMAT)
    data = expect_keys(value, (*_ENVELOPE, *_BODIES[kind]), [HOUSE_KEY])
    with inside(HOUSE_KEY):
        cls = known.find(game, expect(data[HOUSE_KEY], str)) if HOUSE_KEY in data else game.Rules
    with inside("rules"):
        rules = cls(**read_options(cls, data["rules"]))
    if kind == "state":
        with inside("state"):
            return _read_state(game, rules, data["state"])
    with inside("start"):
        start = _read_state(game, rules, data["start"])
    return build_record(start, data["actions"], data["notes"])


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
        if item != found[key] and not (isinstance(item, dict | list) and found[key]):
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
    if len(items := expect(actions, list, "actions")) > MAX_ACTIONS:
        raise ValidationError(problem(TOO_MANY_ACTIONS, "actions"))
    for index, item in enumerate(items):
        with inside(f"actions[{index}]"):
            try:
                record = record.play(read_action(record.game, item))
            except IllegalActionError as error:
                raise ValidationError(as_problem(error.refusal)) from None
    return record
