"""Enumerating the part of a state that a clause depends on."""

from itertools import product
from random import Random

PLAYERS = ["p1", "p2"]


def readings_of(game):
    return {option.name: list(option.values) for option in game.OPTIONS if option.is_reading}


def each(*groups, times=1, **axes):
    """Yield every combination as a dict, with a generator for whatever it leaves open.

    A list is an axis, and any other value is fixed. Each group is an axis of dicts, for keys that
    depend on each other.
    """
    lists = [
        [{key: value} for value in (values if isinstance(values, list) else [values])]
        for key, values in axes.items()
    ]
    rng, combinations = Random(0), list(product(*groups, *lists))
    assert combinations
    for parts in combinations * times:
        yield {key: value for part in parts for key, value in part.items()}, rng
