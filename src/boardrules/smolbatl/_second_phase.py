"""When the second phase begins and ends (SB-18)."""

from boardrules._core._events import Log
from boardrules._core._player import Player
from boardrules.smolbatl._events import SecondPhaseChanged, SupplyEmptied
from boardrules.smolbatl._rules import Rules
from boardrules.smolbatl._state import Round, SecondPhase, State, advance


def once_emptied(rules: Rules, phase: SecondPhase) -> SecondPhase:
    """Return the phase for the rest of a round in which a supply has run empty."""
    if phase == "yes" or rules.second_phase_start == "immediately":
        return "yes"
    # Under on_resupply only the next round's start counts, so there is nothing to remember.
    return "next_round" if rules.second_phase_end == "never" else "no"


def after_supply_emptied(state: State, player: Player, log: Log) -> State:
    phase = once_emptied(state.rules, state._round.second_phase)
    if log is not None:
        log.append(SupplyEmptied("SB-18", player))
    report_change(state, phase, log)
    if phase == state._round.second_phase:
        return state
    this_round = Round(state.round, state.leader, phase, state.life)
    return advance(state, None, state._named, stages=0, new_round=this_round)


def for_next_round(state: State) -> SecondPhase:
    if state.rules.second_phase_end == "never":
        return "no" if state._round.second_phase == "no" else "yes"
    return "no" if state._sides[0].supply and state._sides[1].supply else "yes"


def report_change(state: State, phase: SecondPhase, log: Log) -> None:
    if log is not None and state.second_phase != (phase == "yes"):
        log.append(SecondPhaseChanged("SB-18", phase == "yes"))
