"""The battle, and the turn to the next round (SB-14 to SB-17)."""

from boardrules._core._events import Log
from boardrules._core._player import OPPONENT, PLAYERS, Player
from boardrules.smolbatl import _second_phase as second_phase
from boardrules.smolbatl._attack import Attack
from boardrules.smolbatl._ending import finished, judge
from boardrules.smolbatl._events import Attacked, LifeLost, RoundStarted
from boardrules.smolbatl._pieces import ARROW, FRONT_FIELDS, SWORD, Color, Dice, Field
from boardrules.smolbatl._rules import Rules
from boardrules.smolbatl._state import Round, State, actor
from boardrules.smolbatl._steps import PLACE

# SB-14, SB-15: for each front field, the symbol and the token that attack from it. The same two
# defend in the field that it faces.
FRONTS = {SWORD: ("s", Color.RED, ARROW), ARROW: ("a", Color.GREEN, SWORD)}


def symbols(dice: Dice, symbol: str) -> int:
    return "".join([die.face for die in dice]).count(symbol)


def resolve(rules: Rules, dice: int, tokens: int, defense: int) -> tuple[int, int]:
    """Return the attacking tokens that count, and the damage (SB-15, SB-16)."""
    if rules.attack_tokens == "unblockable":
        return tokens, max(0, dice - defense) + tokens
    if rules.attack_tokens == "with_dice" and dice == 0:
        tokens = 0
    return tokens, max(0, dice + tokens - defense)


def _attack(state: State, attacker: Player, field: Field) -> Attack:
    symbol, color, facing = FRONTS[field]
    own, other = state._sides[attacker], state._sides[OPPONENT[attacker]]
    dice = symbols(own.dice_in(field), symbol)
    defense = symbols(other.dice_in(facing), symbol) + other.tokens_in(facing).count(color)
    tokens, damage = resolve(state.rules, dice, own.tokens_in(field).count(color), defense)
    unblockable = state.rules.attack_tokens == "unblockable"
    return Attack(attacker, field, dice, tokens, defense, damage, unblockable)


def battle(state: State) -> tuple[Attack, ...]:
    """Return the four attacks as the boards stand: p1's swords and arrows, then p2's."""
    return tuple([_attack(state, player, field) for player in PLAYERS for field in FRONT_FIELDS])


def end_round(state: State, log: Log) -> State:
    attacks, before = battle(state), state.life
    # SB-16: all four land together.
    life = (
        before[0] - attacks[2].damage - attacks[3].damage,
        before[1] - attacks[0].damage - attacks[1].damage,
    )
    if log is not None:
        log += [Attacked("SB-16", attack) for attack in attacks]
        log += [LifeLost("SB-16", p, before[p], life[p]) for p in PLAYERS if life[p] != before[p]]

    if outcome := judge(state, life, harmless=life == before):
        return finished(state, life, outcome)

    number, leader = state.round + 1, OPPONENT[actor(state)]  # SB-17
    phase = second_phase.for_next_round(state)
    if log is not None:
        log.append(RoundStarted("SB-17", number, leader))
    second_phase.report_change(state, phase, log)
    return State(state.rules, Round(number, leader, phase, life), state._sides, PLACE, (), None)
