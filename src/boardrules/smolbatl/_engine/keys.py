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
    """Return a key for transposition tables, the same in every process.

    It is a large int, for a ``dict``. For a table of fixed size, use ``position_hash``.
    Two states under the same rules have the same key exactly when they are equal but for the
    round's number. With a ``round_limit`` the number counts too.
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
    """Return 64 well-mixed bits of the ``position_key``, the same in every process.

    Any of its bits serve as an index. Two positions can share a hash, though hardly ever.
    """
    return mixed(position_key(state))
