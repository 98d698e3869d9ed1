"""The draw for the first leader (SB-3)."""

import attrs

from boardrules._core import Log
from boardrules.smolbatl._actions import Start
from boardrules.smolbatl._events import RoundStarted
from boardrules.smolbatl._state import State, go
from boardrules.smolbatl._steps import PLACE


def start(state: State, action: Start, log: Log) -> State:
    """SB-3: the draw picks the first leader."""
    if log is not None:
        log.append(RoundStarted("SB-3", state.round, action.leader))
    first_round = attrs.evolve(state._round, leader=action.leader)
    return go(state, to=PLACE, by=action.leader, this_round=first_round)
