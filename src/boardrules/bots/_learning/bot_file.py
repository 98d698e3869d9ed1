"""A trained bot as JSON."""

import json
from collections.abc import Mapping, Sized

from boardrules._core import JOINER, RulesOfGame, check_text, values_of
from boardrules._errors import ValidationError
from boardrules._json import (
    expect,
    expect_keys,
    inside,
    parse_json,
    read_head,
    read_options,
    to_data,
)
from boardrules._language import quote
from boardrules._records import HOUSE_KEY
from boardrules._registry import game_of_rules
from boardrules.bots._features import FORMAT
from boardrules.bots._learning.network import LARGEST_WEIGHT, Network, Row

_KEYS = ("game", "kind", "format", "rules", "games", "error", "features", "hidden", "output")
_OWN_KEY = "house_options"
_DRAWN_KEY = "drawn_rules"
_MOST_UNITS = 256
_MOST_FEATURES = 20_000


def write(
    rules: RulesOfGame,
    house: str | None,
    games: int,
    error: float,
    network: Network,
    own: Mapping[str, object],
    drawn: bool,
) -> str:
    def rows(items: list[str], brackets: str) -> str:
        return brackets[0] + "\n" + ",\n".join(items) + "\n" + brackets[1]

    def tight(row: Row) -> str:
        return json.dumps(row, separators=(",", ":"))

    head = {"game": game_of_rules(rules).NAME, "kind": "bot", "format": network.format}
    head |= {HOUSE_KEY: house} if house else {}
    head |= {_OWN_KEY: dict(own)} if own else {}
    head |= {_DRAWN_KEY: True} if drawn else {}
    head |= {"rules": values_of(rules), "games": games, "error": error}
    parts = {key: json.dumps(to_data(value)) for key, value in head.items()} | {
        "features": rows(
            [f"{json.dumps(k)}: {tight(r)}" for k, r in network.features.items()], "{}"
        ),
        "hidden": rows(list(map(tight, network.hidden)), "[]"),
        "output": tight(network.output),
    }
    return check_text(rows([f'"{key}": {text}' for key, text in parts.items()], "{}") + "\n")


def read(text: str) -> tuple[RulesOfGame, str | None, int, float, Network, dict[str, object], bool]:
    value = parse_json(text)
    with inside("$"):
        format = 1 if expect(value, dict).get("format") == 1 else FORMAT
        game, _ = read_head(value, ["bot"], format)
        data = expect_keys(value, _KEYS, [HOUSE_KEY, _OWN_KEY, *[_DRAWN_KEY] * (format > 1)])
        with inside(_DRAWN_KEY):
            drawn = expect(data.get(_DRAWN_KEY, False), bool)
        with inside("rules"):
            rules = game.Rules(**read_options(game.Rules, data["rules"]))
        with inside(HOUSE_KEY):
            house = expect(data[HOUSE_KEY], str) if HOUSE_KEY in data else None
            if house is not None and not all(map(str.isidentifier, house.split(JOINER))):
                raise ValidationError(f"expected the name of a class, not {quote(house)}")
        with inside(_OWN_KEY):
            own = _own_options(data.get(_OWN_KEY, {}), house, rules)
        with inside("games"):
            if (games := expect(data["games"], int)) < 0:
                raise ValidationError("expected a whole number from 0 up")
        with inside("error"):
            error = data["error"]
            if isinstance(error, bool) or not isinstance(error, int | float) or not 0 <= error <= 1:
                raise ValidationError(f"expected a number from 0 to 1, not {quote(error)}")
        return rules, house, games, float(error), _network(data, format), own, drawn


def _own_options(value: object, house: str | None, rules: RulesOfGame) -> dict[str, object]:
    """A bot loads without its house rule's class, so only the shape can be checked."""
    own: dict[str, object] = expect(value, dict)
    for name, item in own.items():
        if house is None or not name.isidentifier() or name in (HOUSE_KEY, *values_of(rules)):
            raise ValidationError(f"{quote(name)} is no option of a house rule")
        if not isinstance(item, int | str):
            with inside(name):
                raise ValidationError(
                    f"expected a whole number, true, false or a word, not {quote(item)}"
                )
    return own


def _network(data: dict[str, object], format: int) -> Network:
    with inside("output"):
        output = _row(data["output"], _size(expect(data["output"], list), 2, _MOST_UNITS + 1))
    with inside("hidden"):
        _size(rows := expect(data["hidden"], list), 2, _MOST_UNITS + 1)
    hidden = []
    for index, row in enumerate(rows):
        with inside(f"hidden[{index}]"):
            hidden.append(_row(row, len(output) - 1))
    features = {}
    with inside("features"):
        _size(named := expect(data["features"], dict), 1, _MOST_FEATURES)
        for name, row in expect_keys(named, ["bias"], named).items():
            with inside(f"[{quote(name)}]"):
                features[name] = _row(row, len(hidden) - 1)
    return Network(features, tuple(hidden), output, format)


def _size(items: Sized, least: int, most: int) -> int:
    if not least <= len(items) <= most:
        raise ValidationError(f"expected {least} to {most} items, not {len(items)}")
    return len(items)


def _row(value: object, length: int) -> Row:
    row = tuple(expect(value, list))
    if len(row) != length or {*map(type, row)} != {int} or max(map(abs, row)) > LARGEST_WEIGHT:
        raise ValidationError(f"expected {length} whole numbers within {LARGEST_WEIGHT} of 0")
    return row
