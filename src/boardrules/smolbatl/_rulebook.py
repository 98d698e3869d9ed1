"""The rules of Smol Batl, as pure functions, in the order of play.

A function takes the table and returns the next one, or raises ``Illegal``. The legal decisions are
those that their function accepts. A method of ``rules``, such as ``rules.may_trade``, is a ruling,
which a house rule may override. Its standard answer is the body of that method, in ``_rules.py``.
A ``Table`` holds a ``Side`` for each player: their fields and their supply. No rule hides in them.
``changed_by`` decides nothing: it names a house rule that changed an answer.
"""

from collections.abc import Callable, Sized
from itertools import pairwise
from typing import Any

from attrs import evolve

from boardrules._core.errors import HouseRuleError, Illegal
from boardrules._core.events import Concede, Outcome
from boardrules._core.player import Player
from boardrules._core.rules import changed_by, house_rule
from boardrules.smolbatl._actions import (
    Action,
    Assign,
    Decisions,
    Done,
    Move,
    Place,
    Promote,
    Reroll,
    Roll,
    Start,
    Trade,
)
from boardrules.smolbatl._clauses import Reason
from boardrules.smolbatl._clauses import RefusalCode as Code
from boardrules.smolbatl._pieces import (
    ARROW,
    EMPTY,
    FRONT_FIELDS,
    SWORD,
    THIRD_FIELD,
    TRAINING,
    Color,
    Dice,
    Die,
    Field,
    Side,
    are_same_dice,
    crossed,
)
from boardrules.smolbatl._rules import Rules, owned_dice
from boardrules.smolbatl._state import (
    ASSIGN,
    BATTLE,
    FIRST_PHASE,
    FOLLOWER,
    LEADER,
    OVER,
    PLACE,
    REROLL,
    RESPOND,
    ROLL,
    SECOND_PHASE,
    SECOND_PHASE_DUE,
    START,
    TRAIN,
    Phase,
    Round,
    State,
    Step,
    Table,
    table_of,
)

# The round

ORDER = (
    (LEADER, START),  # Before the first round only.
    (LEADER, PLACE),
    (LEADER, ASSIGN),
    (FOLLOWER, RESPOND),
    # SB-9: the leader rerolls and trains first,
    (LEADER, REROLL),
    (LEADER, ROLL),
    (LEADER, TRAIN),
    # and then the follower does both.
    (FOLLOWER, REROLL),
    (FOLLOWER, ROLL),
    (FOLLOWER, TRAIN),
    (LEADER, BATTLE),
    (LEADER, OVER),  # Or else the next round begins.
)
NEXT = dict(pairwise(ORDER))


# The start


def set_up(rules: Rules) -> Table:
    """SB-1: each player has full life and an empty board, with all their dice in the supply."""
    p1, p2 = (Side(p, EMPTY, EMPTY, EMPTY, owned_dice(rules, p)) for p in Player)
    round = Round(1, (rules.life, rules.life), FIRST_PHASE, has_leader=False)
    return Table(round, LEADER, START, p1, p2)


def start(table: Table, action: Start, rules: Rules) -> Table:
    """SB-3: a draw picks the first leader."""
    leader, follower = table.sides[action.leader], table.sides[action.leader.opponent]
    return Table(evolve(table.round, has_leader=True), LEADER, PLACE, leader, follower)


# Placing


def place(table: Table, action: Place, rules: Rules) -> Table:
    """SB-5, SB-7: put any die from the supply in a field. SB-8: it is turned to a cross."""
    side, target = table.side, action.target
    if action.name not in side.supply:
        raise Illegal(Code.NOT_IN_SUPPLY)
    require_target(table, target, rules)
    side = side.place_die(crossed(action.name), target)
    if not side.supply:  # SB-18: that was the last die. Only placing takes one from a supply.
        table = table.with_phase(phase_once_a_supply_is_empty(table.round.phase, rules))
    return next_step(table, side, placed=target)


def move(table: Table, action: Move, rules: Rules) -> Table:
    """SB-19: in the second phase, a die may move to another field. SB-8: it turns to a cross."""
    side, die, source, target = table.side, action.die, action.source, action.target
    if table.round.phase is not SECOND_PHASE:
        raise Illegal(Code.FIRST_PHASE)
    require_movable(side, action)
    require_target(table, target, rules)
    return next_step(table, side.move_die(die, source, target, crossed(die.name)), placed=target)


def require_movable(side: Side, action: Move) -> None:
    """SB-12, SB-19: the die lies where it is taken from, and goes to another field."""
    if action.die not in side[action.source].dice:
        raise Illegal(Code.NOT_IN_FIELD)
    if action.source is action.target:
        raise Illegal(Code.MOVE_IN_PLACE)


def require_target(table: Table, target: Field, rules: Rules) -> None:
    """SB-5: the leader uses any field with room for a die. SB-7: the follower, the assigned one."""
    # SB-20: without an assignment no field will do, and so there is no response.
    if table.role is FOLLOWER and target is not table.assigned:
        raise Illegal(Code.WRONG_FIELD)
    if not has_room(table.side[target].dice, rules):
        raise Illegal(Code.FIELD_FULL)


def has_room(pieces: Sized, rules: Rules) -> bool:
    """SB-4: a slot holds one die and one token, so neither takes room from the other."""
    return len(pieces) < rules.slots


def assign(table: Table, action: Assign, rules: Rules) -> Table:
    """SB-6: the leader names a field, one in which the follower can respond."""
    field, where_own_die_went = action.target, table.placed
    if rules.assignment == "same_field" and field is not where_own_die_went:
        raise Illegal(Code.ASSIGNMENT_BOUND)
    if rules.blocked_assignment == "forbidden" and not can_respond(table, field, rules):
        raise Illegal(Code.ASSIGNMENT_BLOCKED)
    return next_step(table, table.leader, assigned=field)


def can_respond(table: Table, field: Field, rules: Rules) -> bool:
    """SB-6: the follower could put a die in the field."""
    follower = table.follower
    if not has_room(follower[field].dice, rules):
        return False
    if follower.supply:  # SB-7: they could place one.
        return True
    # SB-19: in the second phase, they could move one there from another field.
    others = [other for other in Field if other is not field]
    return table.round.phase is SECOND_PHASE and any(follower[other].dice for other in others)


# Rerolling


def reroll(table: Table, action: Reroll, rules: Rules) -> Table:
    """SB-9: the player picks exactly two of their three fields, empty ones allowed."""
    first, second = action.fields
    if first is second:
        raise Illegal(Code.FIELD_PICKED_TWICE)
    if table.role is FOLLOWER and rules.follower_reroll == "same_fields":
        leaders_pick = table.picked
        if first not in leaders_pick or second not in leaders_pick:
            raise Illegal(Code.REROLL_BOUND)
    return next_step(table, table.side, picked=action.fields)


def roll(table: Table, action: Roll, rules: Rules) -> Table:
    """SB-9: all dice in the two picked fields are rolled. Other dice keep their faces."""
    side = table.side
    results = {SWORD: action.sword, ARROW: action.arrow, TRAINING: action.training}
    left_out = THIRD_FIELD[table.picked]
    if results[left_out]:
        raise Illegal(Code.FIELD_NOT_PICKED, field=left_out)
    rolled = side.replace_dice(table.picked, results)
    for field in table.picked:
        if not are_same_dice(rolled[field], side[field]):
            raise Illegal(Code.WRONG_DICE, field=field)
        require_faces(results[field], rules)
    return next_step(table, rolled)


def require_faces(dice: Dice, rules: Rules) -> None:
    """SB-2: a rolled die shows one of its six faces."""
    if not rules._results.issuperset(dice):
        raise Illegal(Code.NO_SUCH_FACE, die=min(set(dice) - rules._results))


# Training


def promote(table: Table, action: Promote, rules: Rules) -> Table:
    """SB-10: move a die from the training ground to either front field with room."""
    side, die, target = table.side, action.die, action.target
    require_trainee(table, die, rules)
    if not rules.may_promote(die):  # A red or green die that shows no cross.
        raise Illegal(Code.CROSS_PROMOTED)
    if target not in FRONT_FIELDS:
        raise Illegal(Code.NOT_FRONT_FIELD)
    if not has_room(side[target].dice, rules):
        raise Illegal(Code.FIELD_FULL)
    return table.with_side(side.move_die(die, TRAINING, target, rules.promoted(die)))


def trade(table: Table, action: Trade, rules: Rules) -> Table:
    """SB-11: take a double off the board, and put an unused token of its color in any field."""
    side, die, target = table.side, action.die, action.target
    require_trainee(table, die, rules)
    if die.is_special:
        raise Illegal(Code.SPECIAL_TRADED)
    if not rules.may_trade(die):  # It shows a double.
        raise Illegal(Code.NOT_A_DOUBLE)
    color = Color(die.name)
    if side.tokens_on_board(color) == rules.tokens:  # Without an unused token there is no trade.
        raise Illegal(Code.NO_SPARE_TOKEN)
    if not has_room(side[target].tokens, rules):  # SB-13: a token may go under a die.
        raise Illegal(Code.TOKENS_FULL)
    side = side.remove_die(die, TRAINING).add_token(color, target)
    if rules.traded_die == "supply":  # Under `removed` the die leaves the game.
        side = side.add_to_supply(die.name)
    return table.with_side(side)


def require_trainee(table: Table, die: Die, rules: Rules) -> None:
    """SB-10, SB-11: the die lies on the training ground, and may train now."""
    if die not in table.side.training.dice:
        raise Illegal(Code.NOT_IN_FIELD)
    if not training_is_open(table.picked, rules):
        raise Illegal(Code.NO_TRAINING)


def training_is_open(rolled: tuple[Field, ...], rules: Rules) -> bool:
    """SB-10, SB-11: dice train if the training ground was just rolled, or under ``any_round``."""
    return TRAINING in rolled or rules.training_window == "any_round"


def end_training(table: Table, action: Done, rules: Rules) -> Table:
    """SB-12: a player trains any number of dice, one at a time, or none. ``done`` ends it."""
    return next_step(table, table.side)


def end_with_a_move(table: Table, action: Move, rules: Rules) -> Table:
    """SB-12: under ``other_moves=one``, moving one die out of a front field ends it too."""
    side, die, source, target = table.side, action.die, action.source, action.target
    if rules.other_moves == "none":
        raise Illegal(Code.NO_OTHER_MOVE)
    require_movable(side, action)
    if source not in FRONT_FIELDS:
        raise Illegal(Code.NOT_FROM_FRONT)
    if not has_room(side[target].dice, rules):
        raise Illegal(Code.FIELD_FULL)
    return next_step(table, side.move_die(die, source, target, crossed(die.name)))  # SB-8


# The battle


def battle(table: Table, rules: Rules) -> Table:
    """Fight the battle. Unless that ends the game, the next round begins."""
    life = life_after_battle(table, rules)
    outcome = judge(table, life, rules)
    if outcome:
        return finish(table, life, outcome)
    round = Round(table.round.number + 1, life, phase_of_next_round(table, rules))
    leader, follower = table.leader, table.follower
    if rules.next_leader(leader.player, life) is follower.player:  # SB-17: the roles switch.
        leader, follower = follower, leader
    return Table(round, LEADER, PLACE, leader, follower)


def life_after_battle(table: Table, rules: Rules) -> tuple[int, int]:
    """SB-16: all four attacks land together, and no die is spent."""
    (p1, p2), (p1_life, p2_life) = table.sides, table.round.life
    boards, leader = (p1.board, p2.board), table.leader.player
    return (
        rules.life_after_battle(p1_life, rules.damage_taken(p1.player, boards, leader), p1.dice),
        rules.life_after_battle(p2_life, rules.damage_taken(p2.player, boards, leader), p2.dice),
    )


# The second phase


def a_supply_is_empty(table: Table) -> bool:
    return not table.leader.supply or not table.follower.supply


def phase_once_a_supply_is_empty(phase: Phase, rules: Rules) -> Phase:
    """SB-18: when either supply first runs empty, the second phase is due for both players."""
    if phase is SECOND_PHASE or rules.second_phase_start == "immediately":
        return SECOND_PHASE
    return SECOND_PHASE_DUE  # The rest of this round is played as in the first phase.


def phase_of_next_round(table: Table, rules: Rules) -> Phase:
    """SB-18: it begins with the round after it fell due, and lasts."""
    if rules.second_phase_end == "on_resupply":  # Then only the supplies as they are now count.
        return SECOND_PHASE if a_supply_is_empty(table) else FIRST_PHASE
    if table.round.phase is FIRST_PHASE:  # No supply has run empty yet.
        return FIRST_PHASE
    return SECOND_PHASE  # Even if a trade has refilled the supply since.


# The end


def is_knocked_out(life: int) -> bool:
    """SB-21: after the battle, a player at 0 life or less loses."""
    return life <= 0


def judge(table: Table, life: tuple[int, int], rules: Rules) -> Outcome | None:
    """Return the outcome, if any, of the table's battle leaving the players with ``life``."""
    p1_life, p2_life = life
    if is_knocked_out(p1_life) and is_knocked_out(p2_life):  # SB-22
        return tiebreak(life, table.leader.player, rules)
    if is_knocked_out(p1_life):
        return Outcome(Player.P2, Reason.KNOCKOUT, clause="SB-21")
    if is_knocked_out(p2_life):
        return Outcome(Player.P1, Reason.KNOCKOUT, clause="SB-21")
    if is_stalemate(table, rules):
        return Outcome(None, Reason.STALEMATE, clause="SB-24")
    if table.round.number == rules.round_limit:
        return at_the_limit(life, rules)
    return None


def tiebreak(life: tuple[int, int], leader: Player, rules: Rules) -> Outcome:
    """SB-22: both are out. More life wins, and equal life is a draw by default."""
    winner = rules.double_knockout_winner(life, leader)  # In _rules.py. None is a draw.
    ruling = changed_by(rules, "double_knockout_winner", life, leader)
    return Outcome(winner, Reason.DOUBLE_KNOCKOUT, clause="SB-22", house_rule=ruling)


def is_stalemate(table: Table, rules: Rules) -> bool:
    """SB-24: neither player has a die left, on the board or in supply, and no damage is dealt."""
    if table.leader.has_dice or table.follower.has_dice:
        return False
    # A house rule's battle may depend on who leads, so it must be harmless either way.
    switched = evolve(table, leader=table.follower, follower=table.leader)
    return life_after_battle(table, rules) == life_after_battle(switched, rules) == table.round.life


def at_the_limit(life: tuple[int, int], rules: Rules) -> Outcome:
    """SB-25: nobody wins, by the standard ruling. The game is then cut short, which is no draw."""
    winner = rules.round_limit_winner(life)
    ruling = changed_by(rules, "round_limit_winner", life)
    return Outcome(
        winner, Reason.ROUND_LIMIT, is_cut_short=winner is None, clause="SB-25", house_rule=ruling
    )


def concede(table: Table, action: Concede, rules: Rules) -> Table:
    """SB-23: either player may concede, and the other wins."""
    reason = Reason.FORFEIT if action.is_forfeit else Reason.CONCESSION
    outcome = Outcome(action.player.opponent, reason, clause="SB-23")
    return finish(table, table.round.life, outcome)


def finish(table: Table, life: tuple[int, int], outcome: Outcome) -> Table:
    """End the game. It keeps its last round's number and phase, and nothing more is due."""
    phase = FIRST_PHASE if table.round.phase is SECOND_PHASE_DUE else table.round.phase
    round = evolve(table.round, life=life, phase=phase, outcome=outcome)
    return Table(round, LEADER, OVER, table.leader, table.follower)


# From step to step


def is_asked(table: Table, decisions: Decisions) -> bool:
    """SB-20: a step with no legal action is skipped. One with a single one is still asked."""
    if table.step is ROLL:  # A roll of no dice is skipped.
        side, (first, second) = table.side, table.picked
        return bool(side[first].dice or side[second].dice)
    if table.step is TRAIN:  # Only while something is legal beside `done`.
        return len(decisions) > 1
    return len(decisions) > 0 or table.step is START or table.step is OVER


def allowed(state: State) -> Decisions:
    """SB-20: a house rule may forbid decisions that the other rules offer, but never ``done``."""
    rules = state.rules
    found = tuple([a for a in state._legal_actions if type(a) is Done or rules.allows(state, a)])
    if not found and state.step is REROLL:
        raise HouseRuleError(
            f"the house rule {house_rule(rules, 'allows')} forbids every reroll, but a player "
            f"must pick two fields (SB-9), in {state!r}"
        )
    return found


def next_step(
    table: Table,
    side: Side,
    placed: Field | None = None,
    assigned: Field | None = None,
    picked: tuple[Field, ...] = (),
) -> Table:
    """End a step, which left its player's pieces as ``side``, and go one down the ``ORDER``.

    ``placed`` and ``assigned`` hold for the next step alone, and ``picked`` until the next reroll.
    """
    leader, follower = (side, table.follower) if table.role is LEADER else (table.leader, side)
    role, step = NEXT[table.role, table.step]
    return table_of(
        table.round, role, step, leader, follower, placed, assigned, picked or table.picked
    )


# What may be played at each step. SB-23: a player may concede at any moment before the end.
# Any: each function takes its own kind of action.
RULE_FOR: dict[Step, dict[type, Callable[[Table, Any, Rules], Table]]] = {
    START: {Start: start, Concede: concede},
    PLACE: {Place: place, Move: move, Concede: concede},
    ASSIGN: {Assign: assign, Concede: concede},
    RESPOND: {Place: place, Move: move, Concede: concede},
    REROLL: {Reroll: reroll, Concede: concede},
    ROLL: {Roll: roll, Concede: concede},
    TRAIN: {
        Promote: promote,
        Trade: trade,
        Move: end_with_a_move,
        Done: end_training,
        Concede: concede,
    },
    OVER: {},
}


def play(table: Table, action: Action, rules: Rules) -> Table:
    """Give an action to its rule."""
    rule = RULE_FOR[table.step].get(type(action))
    if rule is None:
        raise Illegal(Code.NOT_AN_ACTION)
    return rule(table, action, rules)
