"""The RPC methods by name. The names, and those of their parameters, are permanent."""

import json
from collections.abc import Callable
from importlib.resources import files

from boardrules.rpc import _analysis as analysis
from boardrules.rpc import _playing as playing


def discover() -> object:
    """Give this OpenRPC document."""
    return json.loads((files(__package__) / "openrpc.json").read_bytes())


_ALL: tuple[Callable[..., object], ...] = (
    playing.describe,
    playing.new_game,
    playing.how_to_play,
    playing.view,
    playing.apply,
    playing.interpret,
    playing.roll,
    playing.bot,
    playing.draw,
    analysis.read_record,
    analysis.write_record,
    analysis.check,
    analysis.across,
    analysis.evaluate,
    analysis.review,
    analysis.battle_odds,
)
METHODS = {method.__name__: method for method in _ALL} | {"rpc.discover": discover}

SLOW = ("check", "across", "evaluate", "review", "battle_odds")
"""The methods that can take seconds."""
