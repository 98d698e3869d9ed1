"""Numbers that stand for a position, for searches."""

from boardrules._core import mixed
from boardrules.smolbatl._model.pieces import FIELDS
from boardrules.smolbatl._model.steps import LEADER, OVER
from boardrules.smolbatl._model.table import sides_by_player
from boardrules.smolbatl._rulebook.round import ORDER
from boardrules.smolbatl._state import State

TURNS = (*ORDER, (LEADER, OVER))
"""Keys hold these indices, so they are permanent."""


def position_key(state: State) -> int:
    """Return an integer that identifies a state, for a search's table of states already seen.

    The key can be very large, so it suits a ``dict``. For a table of fixed size, use
    :func:`position_hash`.

    :param state: The state to identify. Its rules are no part of the key.
    :returns: A key that is the same in every process. Two states under the same rules have the
        same key exactly when they are equal apart from the round's number. Under a
        ``round_limit`` that number counts too.

    >>> from boardrules import smolbatl
    >>> seen = {smolbatl.position_key(smolbatl.new_game())}
    >>> smolbatl.position_key(smolbatl.new_game()) in seen
    True
    """
    State._require(state)
    turn = state._turn
    number = state.round if state.rules.round_limit else ""
    fields = state.placed or state.assigned or " ".join(state.picked)
    parts = [
        f"{number} {state.leader} {state._phase} {state.life}",
        f"{TURNS.index((turn.role, turn.step))} {fields} {state.outcome}",
    ]
    for side in sides_by_player(state._table):
        parts += [" ".join(map(":".join, dice)) for dice in side.dice]
        parts += [" ".join(side[field].tokens) for field in FIELDS]
        parts.append(" ".join(side.supply))
    return int.from_bytes("/".join(parts).encode())


def position_hash(state: State) -> int:
    """Return a 64-bit hash of a state, for a table of fixed size.

    Two different states can share a hash, though hardly ever. :func:`position_key` never
    collides.

    :param state: The state to hash.
    :returns: A hash that is the same in every process. Its bits are well mixed, so any of them
        can serve as an index.

    >>> from boardrules import smolbatl
    >>> 0 <= smolbatl.position_hash(smolbatl.new_game()) < 2**64
    True
    """
    return mixed(position_key(state))
