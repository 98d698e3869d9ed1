"""What the library's code for both games needs of Smol Batl, beyond its public API."""

from boardrules._core.game import Support
from boardrules.smolbatl._actions import VERBS, Action, Done, Move, Promote, Trade
from boardrules.smolbatl._clauses import Reason
from boardrules.smolbatl._encoding import bounds, decisions, observe
from boardrules.smolbatl._odds import dice_to_roll
from boardrules.smolbatl._pieces import Color, Field
from boardrules.smolbatl._play import refusal_in_training
from boardrules.smolbatl._position import KEYS, Setup, build, describe, open_position
from boardrules.smolbatl._rules import faces_of
from boardrules.smolbatl._state import State
from boardrules.smolbatl._view import table

_STEPS = "place", "assign", "respond", "reroll", "train"
_TERMS = {
    "SB-1": "counter, basic, optional, setup, prepare, supply, equipment, select, start life, "
    "many, health, hp, contain",
    "SB-2": "side, symbol, blank, printed, distribution",
    "SB-3": "initiative, starting player, random draw, begin, first, toss, determine, start",
    "SB-4": "full, capacity, fit, maximum, limit, room, space, seventh",
    "SB-5": "initiative, free slot, placement, top token, deploy",
    "SB-6": "initiative, determine, where opponent, dictate, force, tell, choose, send, full, "
    "specify",
    "SB-7": "specified field, opponent places, answer, which die, told",
    "SB-8": "blank, flip, reset, keep face, lose face, cross symbol, turned",
    "SB-9": "throw, select, two fields, without dice, procedure, again, only one",
    "SB-10": "promotion, front field, immediately, anything other, special, graduate",
    "SB-11": "chip, get +1, removed, exchange, swap, convert, buy, get token, earn, double symbol,"
    " run out, game board",
    "SB-12": "possible, may move, after reroll, several, multiple, more than one, shift, "
    "reposition, rearrange",
    "SB-13": "free slot, available, under dice, beneath, covered, permanent, forever",
    "SB-14": "stop, opposing, opposite, interact, against, facing, versa, defensive, attacking "
    "die, reduce, potential, fight, combat, wrong field",
    "SB-15": "passive, unblockable, +1, matching, different field color, blocked, alone, lone, "
    "without die",
    "SB-16": "summed, total, exceed, remaining, value, calculation, simultaneous, same time, "
    "excess, leftover, extra, carry, heal, hit, nothing happens",
    "SB-17": "take turns, initiative, becomes, swap, alternate, next round, continue, change, lead",
    "SB-18": "exhaust, run out, no dice left, last die, changes, placement phase, start",
    "SB-19": "existing, bring, new die, unused, already, play, which die, any field",
    "SB-20": "pass, stuck, cannot, impossible, nowhere, all full, no room",
    "SB-21": "surviving, winner, victory, zero, dead, die, kill, win, life points, game ends",
    "SB-22": "simultaneous, fewer negative, both, tie, same time, together, zero, dead, lose all",
    "SB-23": "resign, surrender, quit, give up, timeout, clock",
    "SB-24": "deadlock, stuck, nobody",
    "SB-25": "forever, endless, infinite, maximum, long, many rounds",
}


def _dice_due(state: State) -> object:
    return tuple(tuple(faces_of(state.rules)[d.name] for d in dice) for dice in dice_to_roll(state))


SUPPORT: Support[State, Action] = Support(
    credit="From the short rules, version 1.0, that its makers publish at "
    "dicethelion.com/pravidla. They give neither the faces of the dice nor the special dice.",
    verbs=VERBS,
    position_keys=KEYS,
    words=(*Field, *Color),
    terms=_TERMS,
    setup=Setup,
    describe=describe,
    build=build,
    table=table,
    decisions=decisions,
    observe=observe,
    bounds=bounds,
    dice_due=_dice_due,
    length=lambda state: state.round,
    length_unit="rounds",
    cut_short_by=Reason.ROUND_LIMIT,
    score_name="life",
    score_clause="SB-16",
    turn_clause="SB-4",
    winning_clause="SB-21",
    open_position=open_position,
    passing_action=Done(),
    passing_move=Move,
    out_of_step=[*(f"must_{step}" for step in _STEPS), "no_training", "no_roll_due", "roll_due"],
    late_refusal=refusal_in_training,
    optional_actions=(Promote, Trade, Done),
)
