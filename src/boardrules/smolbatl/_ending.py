"""How a game of Smol Batl ends (SB-21 to SB-25)."""

from boardrules._core._concede import Concede
from boardrules._core._outcome import Outcome
from boardrules._core._player import Player
from boardrules.smolbatl._side import Side
from boardrules.smolbatl._state import Reason, Round, State, make_state
from boardrules.smolbatl._steps import OVER

ENDING_CLAUSES: dict[str, str] = {
    Reason.KNOCKOUT: "SB-21",
    Reason.DOUBLE_KNOCKOUT: "SB-22",
    Reason.CONCESSION: "SB-23",
    Reason.STALEMATE: "SB-24",
    Reason.ROUND_LIMIT: "SB-25",
}


def judge(state: State, life: tuple[int, int], *, harmless: bool) -> Outcome | None:
    """Return the outcome, if any, of this round's battle leaving the players with ``life``."""
    if life[0] <= 0 or life[1] <= 0:
        reason = Reason.DOUBLE_KNOCKOUT if max(life) <= 0 else Reason.KNOCKOUT
        if life[0] != life[1]:
            return Outcome(Player.P1 if life[0] > life[1] else Player.P2, reason)
        leader = state._actor
        winners = {"draw": None, "leader_wins": leader, "follower_wins": leader.opponent}
        return Outcome(winners[state.rules.double_knockout], reason)
    if harmless and not (_has_dice(state._sides[0]) or _has_dice(state._sides[1])):
        return Outcome(None, Reason.STALEMATE)
    if state._round.number == state.rules.round_limit:
        return Outcome(None, Reason.ROUND_LIMIT, is_cut_short=True)
    return None


def _has_dice(side: Side) -> bool:
    return bool(side.supply) or any(side.dice)


def finished(state: State, life: tuple[int, int], outcome: Outcome) -> State:
    # A second phase that was only due never comes.
    last = Round(state.round, state.leader, "yes" if state.second_phase else "no", life)
    return make_state(state.rules, last, state._sides, OVER, (), outcome)


def concede(state: State, action: Concede) -> State:
    return finished(state, state.life, Outcome(action.player.opponent, Reason.CONCESSION))
