"""The RPC methods by name. The names, and those of their parameters, are permanent."""

import json
from collections.abc import Callable
from importlib.resources import files

from boardrules.rpc import _playing as playing
from boardrules.rpc import _studying as studying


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
    studying.read_record,
    studying.write_record,
    studying.check,
    studying.across,
    studying.evaluate,
    studying.review,
)
METHODS = {method.__name__: method for method in _ALL} | {"rpc.discover": discover}

THINKING = ("check", "across", "evaluate", "review")
"""The methods that can take seconds."""
