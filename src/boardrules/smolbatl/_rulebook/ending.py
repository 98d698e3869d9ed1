"""How a game of Smol Batl ends (SB-21 to SB-25)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from boardrules._core import Concede, Outcome, Player
from boardrules.smolbatl._model.steps import OVER, Reason
from boardrules.smolbatl._model.table import Table, new_turn
from boardrules.smolbatl._rulebook.battle import life_after_battle

if TYPE_CHECKING:  # Its rulings call this module.
    from boardrules.smolbatl._rules import Rules


def is_knocked_out(life: int) -> bool:
    """SB-21: after the battle, a player at 0 life or less loses."""
    return life <= 0


def judge(table: Table, life: tuple[int, int], rules: Rules, was_harmless: bool) -> Outcome | None:
    """Return the outcome, if any, of the table's battle leaving the players with ``life``."""
    round, turn, leader, follower = table
    p1_life, p2_life = life
    p1_is_out, p2_is_out = is_knocked_out(p1_life), is_knocked_out(p2_life)
    if p1_is_out and p2_is_out:  # SB-22: the standard ruling is below.
        winner = rules.double_knockout_winner(life, leader.player)
        return Outcome(winner, Reason.DOUBLE_KNOCKOUT, clause="SB-22")
    if p1_is_out or p2_is_out:  # SB-21
        return Outcome(Player.P2 if p1_is_out else Player.P1, Reason.KNOCKOUT, clause="SB-21")
    # SB-24: no damage, and neither player has a die left, on the board or in supply.
    is_still = was_harmless and not (leader.has_dice() or follower.has_dice())
    # A house rule's battle may depend on who leads, so it must be harmless either way.
    if is_still and life_after_battle((round, turn, follower, leader), rules) == life:
        return Outcome(None, Reason.STALEMATE, clause="SB-24")
    # SB-25: the last round's battle has ended nothing. That is no draw.
    if round.number == rules.round_limit:
        winner = rules.round_limit_winner(life)  # Nobody, by the standard ruling.
        return Outcome(winner, Reason.ROUND_LIMIT, is_cut_short=winner is None, clause="SB-25")
    return None


def double_knockout_winner(life: tuple[int, int], leader: Player, rules: Rules) -> Player | None:
    """SB-22: the standard ruling. If both are out, the one with more life wins."""
    p1_life, p2_life = life
    if p1_life != p2_life:
        return Player.P1 if p1_life > p2_life else Player.P2
    on_equal_life = {"draw": None, "leader_wins": leader, "follower_wins": leader.opponent}
    return on_equal_life[rules.double_knockout]


def concede(table: Table, action: Concede) -> Table:
    """SB-23: either player may concede, and the other wins."""
    round, _, _, _ = table
    outcome = Outcome(action.player.opponent, Reason.CONCESSION, clause="SB-23")
    return finish(table, round.life, outcome)


def finish(table: Table, life: tuple[int, int], outcome: Outcome) -> Table:
    """End the game. It keeps its last round's number and phase."""
    round, turn, leader, follower = table
    last_round = round._replace(life=life, outcome=outcome)
    return last_round, new_turn(OVER, turn.second_phase, a_supply_ran_empty=False), leader, follower
