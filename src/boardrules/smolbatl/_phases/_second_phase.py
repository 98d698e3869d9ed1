"""When the second phase begins and ends (SB-18)."""

from collections.abc import Iterable

import attrs

from boardrules._core import Event, Log
from boardrules.smolbatl._events import SecondPhaseChanged, SupplyEmptied
from boardrules.smolbatl._rules import Rules
from boardrules.smolbatl._side import Side
from boardrules.smolbatl._state import Round, State
from boardrules.smolbatl._steps import FIRST_PHASE, SECOND_PHASE, SECOND_PHASE_DUE, Phase


def once_a_supply_is_empty(rules: Rules, phase: Phase) -> Phase:
    """SB-18: the phase for the rest of a round in which either supply runs empty."""
    if phase is SECOND_PHASE or rules.second_phase_start == "immediately":
        return SECOND_PHASE
    if rules.second_phase_end == "on_resupply":
        return FIRST_PHASE  # Only the supplies at the next round's start will count.
    return SECOND_PHASE_DUE  # Even if a trade refills the supply before then.


def for_new_round(rules: Rules, phase: Phase, sides: Iterable[Side]) -> Phase:
    """SB-18: the phase of a new round, for both players, given that of the last."""
    if rules.second_phase_end == "on_resupply":
        return SECOND_PHASE if any(not side.supply for side in sides) else FIRST_PHASE
    # It begins with the round after a supply first ran empty, and lasts.
    return SECOND_PHASE if phase in (SECOND_PHASE_DUE, SECOND_PHASE) else FIRST_PHASE


def supply_emptied(state: State, log: Log) -> Round:
    """Return this round, once the acting player has placed the last die of their supply."""
    phase = once_a_supply_is_empty(state.rules, state._round.phase)
    if log is not None:
        log.append(SupplyEmptied("SB-18", state._actor))
        report_change(state, phase, log)
    return attrs.evolve(state._round, phase=phase)


def report_change(state: State, phase: Phase, log: list[Event]) -> None:
    is_active = phase is SECOND_PHASE
    if is_active != state.second_phase:
        log.append(SecondPhaseChanged("SB-18", is_active))
