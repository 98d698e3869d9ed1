"""Derive the JSON Schemas from the library's own types and options.

After a change to either: ``python -m tests.scripts.schemas``.
"""

from collections.abc import Mapping
from enum import Enum
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints

from boardrules import (
    Event,
    Explanation,
    GameEnded,
    Gesture,
    Option,
    Outcome,
    Player,
    Refusal,
    smalte,
    smolbatl,
)
from boardrules._registry import support_of
from boardrules.records._hosting import PATTERNS
from boardrules.records._json import ONLY_IF_SET, format_json, to_data, type_name
from boardrules.records._notes import NOTE_NAMES
from boardrules.records._parser import MAX_ACTIONS
from tests.helpers import ROOT

GAMES = (smalte, smolbatl)
STRING = {"type": "string"}
SCALARS = {bool: "boolean", int: "integer", str: "string", NoneType: "null"}


def closed(properties, required=True):
    needed = (
        {"required": [name for name in properties if name not in ONLY_IF_SET]} if required else {}
    )
    return {"type": "object", "properties": properties, **needed, "additionalProperties": False}


def growing(properties):
    """An object that the library only writes, and that later releases may add keys to."""
    required = [name for name in properties if name not in ONLY_IF_SET]
    return {"type": "object", "properties": properties, "required": required}


def array(items, **limits):
    return {"type": "array", "items": items, **limits}


NOTES = closed(dict.fromkeys(NOTE_NAMES, STRING), required=False)


class Schema:
    def __init__(self):
        self.definitions = {}

    def of(self, kind, shape=closed):
        origin, parts = get_origin(kind), get_args(kind)
        if kind in SCALARS:
            return {"type": SCALARS[kind]}
        if kind is object:
            return {}
        if origin is Mapping:
            return {"type": "object", "additionalProperties": self.of(parts[1], shape)}
        if origin in (Union, UnionType):
            return {"anyOf": [self.of(part, shape) for part in parts]}
        if origin is Literal:
            return {"enum": list(parts)}
        if origin is tuple:
            size = {} if ... in parts else {"minItems": len(parts), "maxItems": len(parts)}
            return array(self.of(parts[0], shape), **size)
        if issubclass(kind, Enum):
            return {"enum": list(map(str, kind))} if list(kind) else STRING
        name = kind.__name__
        if name in ("Setup", "TableView"):
            name = kind.__module__.split(".")[1].title() + name.removesuffix("View")
        if name not in self.definitions:
            derived = {"is_draw": self.of(bool), "text": STRING} if kind is Outcome else {}
            self.definitions[name] = shape(self.fields(kind, shape) | derived)
        return {"$ref": f"#/$defs/{name}"}

    def fields(self, kind, shape):
        hints = get_type_hints(kind).items()
        return {name: self.of(hint, shape) for name, hint in hints if not name.startswith("_")}

    def tagged(self, kind, shape):
        return shape(
            {"type": {"const": type_name(kind)}, "text": STRING} | self.fields(kind, shape)
        )

    def rules(self, game):
        hints, options = get_type_hints(game.Rules), {}
        for option in game.OPTIONS:
            limits = {"minimum": option.minimum, "maximum": option.maximum}
            kind = self.of(hints[option.name])
            # Strict validators want a limit beside the type that it applies to.
            kind.get("anyOf", [kind])[0].update({k: v for k, v in limits.items() if v is not None})
            options[option.name] = {
                "description": f"{option.description} ({option.clause})",
                "default": to_data(option.default),
                **kind,
            }
        return closed(options, required=False)

    def document(self, kind, body):
        def of_game(game):
            envelope = {
                "game": {"const": game.NAME},
                "kind": {"const": kind},
                "format": {"enum": [1, 2]} if kind == "record" else {"const": 1},
            }
            whole = closed(
                envelope | {"rules": self.rules(game)} | body(self.of(support_of(game).setup))
            )
            whole["properties"]["house_rules"] = whole["properties"]["result"] = STRING
            for key, pattern in PATTERNS.items() if kind == "record" else ():
                whole["properties"][key] = STRING | {"pattern": f"^{pattern}$"}
            # Only a house rule can have further options.
            rules = whole["properties"]["rules"]
            rules["additionalProperties"] = self.of(int | bool | str)
            standard = {"type": "object", "propertyNames": {"enum": list(rules["properties"])}}
            return whole | {
                "if": {"properties": {"house_rules": False}},
                "then": {"properties": {"rules": standard}},
            }

        return {"oneOf": list(map(of_game, GAMES))}

    def state(self):
        return self.document("state", lambda setup: {"state": setup})

    def record(self):
        actions = array(STRING, maxItems=MAX_ACTIONS + 1)
        return self.document(
            "record", lambda setup: {"notes": NOTES, "start": setup, "actions": actions}
        )

    def action(self):
        kinds = dict.fromkeys(kind for game in GAMES for kind in get_args(game.Action))
        return {"oneOf": [self.tagged(kind, closed) for kind in kinds]}

    def event(self):
        public = [getattr(game, name) for game in GAMES for name in sorted(game.__all__)]
        kinds = [kind for kind in public if isinstance(kind, type) and issubclass(kind, Event)]
        for kind in (kinds := [GameEnded, *kinds]):
            self.definitions[kind.__name__] = self.tagged(kind, growing)
        return {"oneOf": [{"$ref": f"#/$defs/{kind.__name__}"} for kind in kinds]}

    def refusal(self):
        return growing(self.fields(Refusal, growing))

    def option(self):
        return growing(self.fields(Option, growing))

    def view(self):
        self.definitions["Action"] = self.action()
        action = {"$ref": "#/$defs/Action"}
        fraction = STRING | {"pattern": "^[0-9]+(/[0-9]+)?$"}
        tables = [get_type_hints(support_of(game).table)["return"] for game in GAMES]
        return growing(
            {
                "game": {"enum": [game.NAME for game in GAMES]},
                "status": STRING,
                "to_move": self.of(Player | None),
                "roller": self.of(Player | None),
                "is_chance": self.of(bool),
                "outcome": self.of(Outcome | None, growing),
                "legal_actions": array(action),
                "gestures": array(self.of(Gesture, growing)),
                "explanation": self.of(Explanation, growing),
                "odds": {
                    "anyOf": [
                        array(growing({"action": action, "probability": fraction})),
                        self.of(NoneType),
                    ]
                },
                "table": {"oneOf": [self.of(table, growing) for table in tables]},
                "position": STRING,
                "caveat": self.of(str | None),
            }
        )


NAMES = ("state", "record", "action", "event", "refusal", "option", "view")


def derive(name):
    schema = Schema()
    body = getattr(schema, name)()
    head = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"boardrules {name}",
    }
    return head | body | ({"$defs": schema.definitions} if schema.definitions else {})


if __name__ == "__main__":
    for name in NAMES:
        path = ROOT / "src" / "boardrules" / "records" / "schemas" / f"{name}.json"
        path.write_text(format_json(derive(name)) + "\n", encoding="utf-8")
