"""The battle, and the turn to the next round (SB-14 to SB-17)."""

from functools import lru_cache

from boardrules._core._events import Log
from boardrules._core._player import OPPONENT, PLAYERS, Player
from boardrules.smolbatl import _second_phase as second_phase
from boardrules.smolbatl._attack import Attack
from boardrules.smolbatl._ending import finished, judge
from boardrules.smolbatl._events import Attacked, LifeLost, RoundStarted
from boardrules.smolbatl._pieces import ARROW, SWORD, Color, Dice, Field
from boardrules.smolbatl._state import Round, State, advance
from boardrules.smolbatl._steps import PLACE

# SB-14, SB-15: for each front field, the symbol and the token that attack from it. The same two
# defend in the field that it faces.
FRONTS = {SWORD: ("s", Color.RED, ARROW), ARROW: ("a", Color.GREEN, SWORD)}


def symbols(dice: Dice, symbol: str) -> int:
    return "".join([die.face for die in dice]).count(symbol)


def resolve(attack_tokens: str, dice: int, tokens: int, defense: int) -> tuple[int, int]:
    """Return the attacking tokens that count, and the damage (SB-15, SB-16)."""
    if attack_tokens == "unblockable":
        return tokens, max(0, dice - defense) + tokens
    if attack_tokens == "with_dice" and dice == 0:
        tokens = 0
    return tokens, max(0, dice + tokens - defense)


@lru_cache(maxsize=16384)
def _strength(field: Field, dice: Dice, tokens: tuple[Color, ...]) -> tuple[tuple[int, int], int]:
    """Return a front field's attacking symbols and tokens, and its defense."""
    symbol, color, facing = FRONTS[field]
    defending_symbol, defending_color, _ = FRONTS[facing]
    defense = symbols(dice, defending_symbol) + tokens.count(defending_color)
    return (symbols(dice, symbol), tokens.count(color)), defense


@lru_cache(maxsize=8192)
def _attack(
    attacker: Player, field: Field, force: tuple[int, int], defense: int, attack_tokens: str
) -> Attack:
    tokens, damage = resolve(attack_tokens, *force, defense)
    return Attack(
        attacker, field, force[0], tokens, defense, damage, attack_tokens == "unblockable"
    )


def battle(state: State) -> tuple[Attack, ...]:
    """Return the four attacks as the boards stand: p1's swords and arrows, then p2's."""
    first, second = state._sides
    p1_swords, p1_sword_defense = _strength(SWORD, first.dice[0], first.tokens[0])
    p1_arrows, p1_arrow_defense = _strength(ARROW, first.dice[1], first.tokens[1])
    p2_swords, p2_sword_defense = _strength(SWORD, second.dice[0], second.tokens[0])
    p2_arrows, p2_arrow_defense = _strength(ARROW, second.dice[1], second.tokens[1])
    (p1, p2), reading = PLAYERS, state.rules.attack_tokens
    # SB-14: each sword field faces the other player's arrow field.
    return (
        _attack(p1, SWORD, p1_swords, p2_arrow_defense, reading),
        _attack(p1, ARROW, p1_arrows, p2_sword_defense, reading),
        _attack(p2, SWORD, p2_swords, p1_arrow_defense, reading),
        _attack(p2, ARROW, p2_arrows, p1_sword_defense, reading),
    )


def end_round(state: State, log: Log) -> State:
    attacks, before = battle(state), state._round.life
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

    number, leader = state._round.number + 1, OPPONENT[state._actor]  # SB-17
    phase = second_phase.for_next_round(state)
    if log is not None:
        log.append(RoundStarted("SB-17", number, leader))
    second_phase.report_change(state, phase, log)
    return advance(state, None, (), PLACE - state._stage, Round(number, leader, phase, life))
