"""Faults in the order of a round and in the second phase (SB-17, SB-18, SB-20)."""

from functools import wraps

from boardrules.smolbatl import Done, Move, Place, Rules, Step, Trade
from boardrules.smolbatl._model.pieces import TRAINING, crossed
from boardrules.smolbatl._rulebook import round as rounds
from tests.spec.faults.planting import altered, fault, wrapped
from tests.spec.faults.tables import is_full


def not_switching(clause):
    """Declare a fault as a test for the rounds after which the leader stays."""

    def declare(leader_stays):
        @fault(clause, rounds.end_round)
        @wraps(leader_stays)
        def _(end_round, table, rules):
            _, turn, leader, follower = table
            round, new_turn, *_ = after = end_round(table, rules)
            stays = leader_stays(
                leader, follower, (turn.second_phase, new_turn.second_phase), rules
            )
            return (round, new_turn, leader, follower) if stays else after

    return declare


@not_switching("SB-17")
def _(leader, follower, phases, rules):
    """the roles do not switch when the follower has no die left"""
    return not follower.has_dice()


@not_switching("SB-17")
def _(leader, follower, phases, rules):
    """the roles do not switch when a resupply ends the second phase"""
    was_second_phase, is_second_phase = phases
    return was_second_phase and not is_second_phase


@not_switching("SB-17")
def _(leader, follower, phases, rules):
    """the roles do not switch when every slot of both boards holds a die"""
    return all(is_full(dice, rules) for dice in leader.dice + follower.dice)


@fault("SB-18", rounds.play)
def _(play, table, action, rules):
    """a supply whose last die is a special one, placed on the training ground, does not bring the
    second phase
    """
    if isinstance(action, Place) and crossed(action.name).is_special and action.target is TRAINING:
        with wrapped(rounds.after_supply_runs_empty, lambda _, turn, rules: turn):
            return play(table, action, rules)
    return play(table, action, rules)


@fault("SB-18", rounds.starts_in_second_phase)
def _(starts_in_second_phase, turn, leader, follower, rules):
    """a second phase that is due does not begin if trades have left both supplies with two dice or
    more
    """
    if not turn.second_phase and min(len(leader.supply), len(follower.supply)) >= 2:
        return False
    return starts_in_second_phase(turn, leader, follower, rules)


@fault("SB-18", rounds.starts_in_second_phase)
def _(starts_in_second_phase, turn, leader, follower, rules):
    """under immediately and on_resupply together, the second phase does not end when both supplies
    are refilled
    """
    if turn.second_phase and rules.second_phase_start == "immediately":
        return True
    return starts_in_second_phase(turn, leader, follower, rules)


@fault("SB-18", rounds.starts_in_second_phase)
def _(starts_in_second_phase, turn, leader, follower, rules):
    """under on_resupply, a supply with only special dice left counts as empty"""
    has_no_plain_die = any({"red", "green"}.isdisjoint(side.supply) for side in (leader, follower))
    if rules.second_phase_end == "on_resupply" and has_no_plain_die:
        return True
    return starts_in_second_phase(turn, leader, follower, rules)


@fault("SB-18", rounds.after_supply_runs_empty)
def _(after_supply_runs_empty, turn, rules):
    """under on_resupply, immediately does not switch the second phase on within a round"""
    if rules.second_phase_end == "on_resupply":
        rules = altered(rules, second_phase_start="next_round")
    return after_supply_runs_empty(turn, rules)


@fault("SB-18", rounds.starts_in_second_phase)
def _(starts_in_second_phase, turn, leader, follower, rules):
    """under never, the second phase ends when trades have put every die back in its supply"""
    are_back = all(side.supply and not any(side.dice) for side in (leader, follower))
    if turn.second_phase and are_back:
        return False
    return starts_in_second_phase(turn, leader, follower, rules)


@fault("SB-20", rounds.is_asked)
def _(is_asked, turn, side, decisions):
    """training is skipped when the only thing legal is a single trade"""
    return is_asked(turn, side, decisions) and list(map(type, decisions)) != [Trade, Done]


@fault("SB-20", rounds.is_asked)
def _(is_asked, turn, side, decisions):
    """training is asked, with only done to say, when a die could be promoted but has no room"""
    if turn.step is Step.TRAIN and TRAINING in turn.picked:
        return is_asked(turn, side, decisions) or any(map(Rules().may_promote, side.training.dice))
    return is_asked(turn, side, decisions)


@fault("SB-20", rounds.is_asked)
def _(is_asked, turn, side, decisions):
    """a respond step whose one legal action is the move of a special die is skipped"""
    match decisions:
        case [Move(die)] if die.is_special and turn.step is Step.RESPOND:
            return False
    return is_asked(turn, side, decisions)
