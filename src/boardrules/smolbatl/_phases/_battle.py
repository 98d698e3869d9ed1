"""The battle, and the turn to the next round (SB-14 to SB-17)."""

from collections.abc import Iterator

from boardrules._core import OPPONENT, PLAYERS, Event, Log, Player
from boardrules.smolbatl._attack import Attack, forces
from boardrules.smolbatl._events import Attacked, LifeLost, RoundStarted
from boardrules.smolbatl._phases import _second_phase as second_phase
from boardrules.smolbatl._phases._ending import finished, judge
from boardrules.smolbatl._pieces import ARROW, SWORD, Field, Pieces
from boardrules.smolbatl._rules import Rules
from boardrules.smolbatl._state import State, go, make_round
from boardrules.smolbatl._steps import PLACE

# SB-14: each sword field faces the other player's arrow field.
# SB-15: the training ground faces none, so nothing on it attacks or defends.
FACING = ((SWORD, ARROW), (ARROW, SWORD))


def fight(state: State, log: Log) -> State:
    this_round, life = state._round, life_after(state)
    before = this_round.life
    if log is not None:
        log += _story(state, life)
    if outcome := judge(state, life, was_harmless=life == before):
        return finished(state, life, outcome)

    # SB-17: the round ends, and the roles switch.
    number, leader = this_round.number + 1, OPPONENT[state._actor]
    phase = second_phase.for_new_round(state.rules, this_round.phase, (state._own, state._other))
    if log is not None:
        log.append(RoundStarted("SB-17", number, leader))
        second_phase.report_change(state, phase, log)
    return go(state, to=PLACE, by=leader, this_round=make_round(number, leader, phase, life))


def _story(state: State, life: tuple[int, int]) -> Iterator[Event]:
    attacks = battle(state)
    yield from (Attacked("SB-16", attack, house_rule=attack.house_rule) for attack in attacks)
    for player, before, after in zip(PLAYERS, state.life, life, strict=True):
        damage = sum(attack.damage for attack in attacks if attack.attacker is not player)
        dice = state._sides[player].dice
        ruled = state.rules._departure("life_after_battle", before, damage, dice)
        if after != before or ruled:
            yield LifeLost("SB-16", player, before, after, house_rule=ruled)


def life_after(state: State) -> tuple[int, int]:
    """SB-16: all four attacks land together, and no die is spent."""
    rules, life = state.rules, state._round.life
    p1, p2 = state._sides
    p1_front, p2_front = p1.front(), p2.front()
    to_p1 = to_p2 = 0
    for field, facing in FACING:
        to_p2 += rules.attack(field, p1_front[field], p2_front[facing])
        to_p1 += rules.attack(field, p2_front[field], p1_front[facing])
    return (
        rules.life_after_battle(life[0], to_p1, p1.dice),
        rules.life_after_battle(life[1], to_p2, p2.dice),
    )


def battle(state: State) -> tuple[Attack, ...]:
    """Return the four attacks as the boards stand: p1's swords and arrows, then p2's."""
    State._require(state)
    fronts = [side.front() for side in state._sides]
    return tuple(
        _account(state.rules, player, field, fronts[player][field], fronts[player.opponent][facing])
        for player in PLAYERS
        for field, facing in FACING
    )


def _account(
    rules: Rules, attacker: Player, field: Field, attacking: Pieces, defending: Pieces
) -> Attack:
    dice, tokens, defense = forces(field, attacking, defending)
    counted, damage = (
        rules.tokens_that_count(dice, tokens),
        rules.attack(field, attacking, defending),
    )
    ruled = None
    if rules._overridden and damage != Rules.damage(rules, dice, tokens, defense):
        ruled = rules._departure("damage", dice, tokens, defense) or rules._house_rule("attack")
    ruled = ruled or rules._departure("tokens_that_count", dice, tokens)
    unblockable = rules.attack_tokens == "unblockable"
    return Attack(
        attacker,
        field,
        dice,
        counted,
        defense,
        damage,
        unblockable,
        house_rule=ruled,
        idle_tokens=max(0, tokens - counted),
    )
