"""How a game of Smol Batl ends (SB-21 to SB-25)."""

from typing import TypeVar

import attrs

from boardrules._core import Concede, Outcome, Player, require_rules
from boardrules.smolbatl._rules import Rules
from boardrules.smolbatl._state import Reason, State, make_round, make_state, new_game
from boardrules.smolbatl._steps import FIRST_PHASE, OVER, SECOND_PHASE

R = TypeVar("R", bound=Rules)

_AUTOMATED_ROUNDS = 200


def is_knocked_out(life: int) -> bool:
    """SB-21: after the battle, a player at 0 life or less loses."""
    return life <= 0


def judge(state: State, life: tuple[int, int], *, was_harmless: bool) -> Outcome | None:
    """Return the outcome, if any, of this round's battle leaving the players with ``life``."""
    p1_is_out, p2_is_out = is_knocked_out(life[0]), is_knocked_out(life[1])
    if p1_is_out and p2_is_out:
        assert state.leader is not None  # The first leader is chosen before any battle (SB-3).
        winner = state.rules.double_knockout_winner(life, state.leader)
        ruled = state.rules._departure("double_knockout_winner", life, state.leader)
        return Outcome(winner, Reason.DOUBLE_KNOCKOUT, clause="SB-22", house_rule=ruled)
    if p1_is_out or p2_is_out:
        return Outcome(Player.P2 if p1_is_out else Player.P1, Reason.KNOCKOUT, clause="SB-21")
    # SB-24: no damage, and neither player has a die left, on the board or in supply.
    if was_harmless and not (state._own.has_dice() or state._other.has_dice()):
        return Outcome(None, Reason.STALEMATE, clause="SB-24")
    # SB-25: the last round's battle has ended nothing. That is no draw.
    if state._round.number == state.rules.round_limit:
        return Outcome(None, Reason.ROUND_LIMIT, is_cut_short=True, clause="SB-25")
    return None


def concede(state: State, action: Concede) -> State:
    """SB-23: either player may concede at any moment, and the other wins."""
    outcome = Outcome(action.player.opponent, Reason.CONCESSION, clause="SB-23")
    return finished(state, state.life, outcome)


def finished(state: State, life: tuple[int, int], outcome: Outcome) -> State:
    # The game keeps its last round's number and phase. A second phase that was due never comes.
    phase = SECOND_PHASE if state.second_phase else FIRST_PHASE
    last_round = make_round(state.round, state.leader, phase, life)
    return make_state(state.rules, last_round, state._sides, OVER, outcome=outcome)


def with_limits(rules: R, *, start: State | None = None) -> R:
    """Return rules under which automated play is sure to end (SB-25).

    Rules with no ``round_limit`` get one that allows 200 rounds, from that of ``start`` if given.
    """
    if require_rules(rules, Rules).round_limit is not None:
        return rules
    State._require(start := start or new_game(rules))
    rounds_played = start.round - 1
    return attrs.evolve(rules, round_limit=rounds_played + _AUTOMATED_ROUNDS)
