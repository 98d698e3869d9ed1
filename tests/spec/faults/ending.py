"""Faults in how a game of Smol Batl ends (SB-21 to SB-25)."""

from functools import wraps

import attrs

from boardrules import Player
from boardrules._errors import Illegal
from boardrules.smolbatl import Concede, Reason, RefusalCode, Rules, Step
from boardrules.smolbatl._model.pieces import TRAINING
from boardrules.smolbatl._model.side import Side
from boardrules.smolbatl._model.steps import FOLLOWER, Phase
from boardrules.smolbatl._model.table import sides_by_player
from boardrules.smolbatl._rulebook import battle, ending
from boardrules.smolbatl._rulebook import round as rounds
from boardrules.smolbatl._state import phase_of
from tests.spec.faults.planting import altered, fault
from tests.spec.faults.tables import with_dice


def judging(clause, reason):
    """Declare a fault as a function that changes each outcome with this reason."""

    def declare(change):
        @fault(clause, ending.judge)
        @wraps(change)
        def _(judge, table, life, rules, was_harmless):
            outcome = judge(table, life, rules, was_harmless)
            if outcome and outcome.reason is reason:
                return change(outcome, table, life, rules)
            return outcome

    return declare


def has_dice(table):
    return any(side.has_dice() for side in sides_by_player(table))


def is_last_round(table, rules):
    round, *_ = table
    return round.number == rules.round_limit


@fault("SB-21", ending.judge)
def _(judge, table, life, rules, was_harmless):
    """a player left at exactly 0 life in the last round of a round limit is not knocked out"""
    if min(life) == 0 < max(life) and is_last_round(table, rules):
        life = 1, 1
    return judge(table, life, rules, was_harmless)


@judging("SB-21", Reason.KNOCKOUT)
def _(outcome, table, life, rules):
    """a knockout is a draw when the survivor has no die left and the loser has one"""
    with_a_die = [side.player for side in sides_by_player(table) if side.has_dice()]
    return (
        attrs.evolve(outcome, winner=None) if with_a_die == [outcome.winner.opponent] else outcome
    )


@fault("SB-22", Rules.double_knockout_winner)
def _(double_knockout_winner, rules, life, leader):
    """under follower_wins, equal life below 0 goes to p2 even when p2 leads"""
    if rules.double_knockout == "follower_wins" and life[0] == life[1] < 0:
        return Player.P2
    return double_knockout_winner(rules, life, leader)


@fault("SB-22", Rules.double_knockout_winner)
def _(double_knockout_winner, rules, life, leader):
    """a double knockout goes to the wrong player when both are at -2 or less"""
    return double_knockout_winner(rules, life[::-1] if max(life) <= -2 else life, leader)


@judging("SB-22", Reason.DOUBLE_KNOCKOUT)
def _(outcome, table, life, rules):
    """a double knockout with unequal life in the last round of a round limit goes to that round's
    leader
    """
    _, _, leader, _ = table
    if life[0] != life[1] and is_last_round(table, rules):
        return attrs.evolve(outcome, winner=leader.player)
    return outcome


@judging("SB-22", Reason.DOUBLE_KNOCKOUT)
def _(outcome, table, life, rules):
    """a double knockout on equal life in an even round goes by the roles of the first round"""
    round, _, leader, follower = table
    first_leader = leader if round.number % 2 else follower
    return attrs.evolve(outcome, winner=rules.double_knockout_winner(life, first_leader.player))


@judging("SB-22", Reason.DOUBLE_KNOCKOUT)
def _(outcome, table, life, rules):
    """a drawn double knockout in the round of the limit is marked as cut short"""
    return attrs.evolve(outcome, is_cut_short=outcome.is_draw and is_last_round(table, rules))


@fault("SB-23", rounds.play)
def _(play, table, action, rules):
    """the leader may not concede while the follower trains"""
    _, turn, leader, _ = table
    if (turn.role, turn.step) == (FOLLOWER, Step.TRAIN) and action == Concede(leader.player):
        raise Illegal(RefusalCode.NOT_AN_ACTION)
    return play(table, action, rules)


@fault("SB-23", rounds.play)
def _(play, table, action, rules):
    """a player may still concede after the game was cut short"""
    round, *_ = table
    if isinstance(action, Concede) and round.outcome and round.outcome.is_cut_short:
        return ending.concede(table, action)
    return play(table, action, rules)


@fault("SB-24", Side.has_dice)
def _(has_dice, side):
    """special dice on the training ground do not count as dice left, so a harmless battle is a
    stalemate
    """
    return has_dice(with_dice(side, TRAINING, [d for d in side.training.dice if not d.is_special]))


@fault("SB-24", ending.judge)
def _(judge, table, life, rules, was_harmless):
    """a stalemate in the last round of a round limit is reported as cut short"""
    return judge(table, life, rules, was_harmless and not is_last_round(table, rules))


@fault("SB-24", ending.judge)
def _(judge, table, life, rules, was_harmless):
    """with no dice left, a battle whose tokens hurt both players equally is a stalemate"""
    round, *_ = table
    is_even = round.life[0] - life[0] == round.life[1] - life[1] > 0
    return judge(table, life, rules, was_harmless or is_even)


@judging("SB-24", Reason.STALEMATE)
def _(outcome, table, life, rules):
    """under follower_wins, a stalemate on equal life goes to the follower"""
    _, _, _, follower = table
    if rules.double_knockout == "follower_wins" and life[0] == life[1]:
        return attrs.evolve(outcome, winner=follower.player)
    return outcome


@fault("SB-24", ending.judge)
def _(judge, table, life, rules, was_harmless):
    """under with_dice, the stalemate is missed when idle tokens outnumber the defense that faces
    them
    """
    if was_harmless and rules.attack_tokens == "with_dice" and not has_dice(table):
        was_harmless = (
            battle.life_after_battle(table, altered(rules, attack_tokens="passive")) == life
        )
    return judge(table, life, rules, was_harmless)


@judging("SB-25", Reason.ROUND_LIMIT)
def _(outcome, table, life, rules):
    """the round limit is missed when a supply first runs empty in that round"""
    _, turn, _, _ = table
    return None if phase_of(turn, rules) is Phase.SECOND_DUE else outcome


@judging("SB-25", Reason.ROUND_LIMIT)
def _(outcome, table, life, rules):
    """the round limit gives a draw when no die is left but tokens still deal damage"""
    return attrs.evolve(outcome, is_cut_short=has_dice(table))
