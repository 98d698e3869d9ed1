"""Faults in picking fields and rolling them (SB-9)."""

from collections import Counter
from fractions import Fraction
from math import factorial, prod

import attrs

from boardrules import smolbatl
from boardrules.smolbatl import Roll, Start, Step, Trade
from boardrules.smolbatl._model.pieces import FIELDS, TRAINING
from boardrules.smolbatl._model.table import changed
from boardrules.smolbatl._rulebook import board, rerolling
from boardrules.smolbatl._rulebook import round as rounds
from tests.spec.faults.planting import fault, wrapped
from tests.spec.faults.tables import accepting


def freed_if_forgotten(pick_fields, side, action, turn, rules):
    if turn is forgetting_the_pick(turn):
        turn = changed(turn, picked=action.fields)
    return pick_fields(side, action, turn, rules)


def forgetting_the_pick(turn):
    """A pick that no longer binds the follower is kept backward, since training still reads it."""
    return changed(turn, picked=tuple(field for field in FIELDS[::-1] if field in turn.picked))


def piles(result):
    """The dice of each field in a result of ``chance_outcomes`` or of ``field_odds``."""
    if isinstance(result, Start):
        return []
    return [result.sword, result.arrow, result.training] if isinstance(result, Roll) else [result]


@fault("SB-9", rounds.play, also={rerolling.pick_fields: freed_if_forgotten})
def _(play, table, action, rules):
    """under same_fields, the follower picks freely after the leader trades a die for a token on the
    training ground
    """
    round, turn, *sides = play(table, action, rules)
    if isinstance(action, Trade) and action.target is TRAINING:
        turn = forgetting_the_pick(turn)
    return round, turn, *sides


@fault("SB-9", rerolling.pick_fields)
def _(pick_fields, side, action, turn, rules):
    """under same_fields, the follower picks freely when the leader picked two empty fields"""
    turn = freed_if_forgotten(pick_fields, side, action, turn, rules)
    return turn if rerolling.has_dice_to_roll(side, turn) else forgetting_the_pick(turn)


@accepting("SB-9", rerolling.pick_fields)
def _(pick_fields, side, action, turn, rules):
    """under same_fields, the follower's pick of another pair is accepted when it rolls the same
    dice
    """
    holding_dice = {field for field in FIELDS if side[field].dice}
    if holding_dice & set(action.fields) == holding_dice & set(turn.picked) != set():
        turn = changed(turn, picked=action.fields)
    return pick_fields(side, action, turn, rules)


@fault("SB-9", rerolling.roll)
def _(roll, side, action, turn, rules):
    """a roll may name the field that was left out, if it repeats the faces that lie there"""
    (left_out,) = set(FIELDS) - set(turn.picked)
    if getattr(action, left_out) == side[left_out].dice:
        action = attrs.evolve(action, **{left_out: ()})
    return roll(side, action, turn, rules)


@fault("SB-9", rerolling.roll)
def _(roll, side, action, turn, rules):
    """a roll may leave a whole field as it lies, even with a cross on a die that has none"""
    lying = [set(side[f].dice) for f in turn.picked if getattr(action, f) == side[f].dice]

    def unless_lying(require_faces, dice, rules):
        require_faces(set() if dice in lying else dice, rules)

    with wrapped(board.require_faces, unless_lying):
        return roll(side, action, turn, rules)


@fault("SB-9", smolbatl.sample_chance)
def _(sample_chance, state, rng):
    """in a sampled roll, two like special dice in one field always show the same face"""

    def matched(dice):
        faces = {die.name: die for die in dice if die.is_special}
        return [faces.get(die.name, die) for die in dice]

    drawn = sample_chance(state, rng)
    return Roll(*map(matched, piles(drawn))) if isinstance(drawn, Roll) else drawn


@fault("SB-9", smolbatl.chance_outcomes, smolbatl.field_odds)
def _(odds, *question):
    """five like dice or more in one field are too likely to show the same face"""
    for result, chance in odds(*question):
        counts = [count for dice in piles(result) for count in Counter(dice).values()]
        yield result, chance * prod(factorial(n) // factorial(min(n, 4)) for n in counts)


@fault("SB-9", smolbatl.field_odds)
def _(field_odds, state, player, field):
    """while a roll is due, the odds of the roller's third field are certain of the faces that lie
    there
    """
    if state.step is Step.ROLL and player == state.roller and field not in state.picked:
        return iter([(state.dice(player, field), Fraction(1))])
    return field_odds(state, player, field)
