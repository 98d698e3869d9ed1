"""One path behind "may I", "do it" and "what happened", so that they cannot disagree."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import combinations, pairwise
from typing import TypeVar

import attrs

from boardrules._core.errors import (
    BaseRefusalCode,
    Illegal,
    IllegalActionError,
    Refusal,
    forbidden,
    refusal,
)
from boardrules._core.events import Concede, Event, game_ended
from boardrules._core.language import Message, all_of, message, one_of, quote, quoted, suggestion
from boardrules._core.player import Player
from boardrules._core.rules import forbidden_by, house_rule, require_rules, rules_or
from boardrules._core.voice import Voice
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
from boardrules.smolbatl._clauses import RefusalCode as Code
from boardrules.smolbatl._events import StepSkipped, narrate
from boardrules.smolbatl._odds import dice_to_roll
from boardrules.smolbatl._pieces import FIELDS, FRONT_FIELDS, TRAINING, Die, Field, crossed, named
from boardrules.smolbatl._rulebook import (
    allowed,
    battle,
    is_asked,
    next_step,
    play,
    set_up,
    training_is_open,
)
from boardrules.smolbatl._rules import DEFAULT_RULES, Rules, faces_of, owned_dice
from boardrules.smolbatl._state import (
    ASSIGN,
    BATTLE,
    FOLLOWER,
    LEADER,
    PLACE,
    REROLL,
    RESPOND,
    SECOND_PHASE,
    TRAIN,
    State,
    Step,
    Table,
    state_of,
)

R = TypeVar("R", bound=Rules)

_AUTOMATED_ROUNDS = 200


def walk_round(table: Table, rules: Rules) -> tuple[State, tuple[Table, ...]]:
    """Go on to the next step that is asked. Also return the table at each step on the way.

    A reroll is always asked, so this ends.
    """
    passed: tuple[Table, ...] = ()
    while True:
        decisions = offer(table, rules)
        if decisions and rules._restricts:
            decisions = allowed(state_of(rules, table, decisions))
        if is_asked(table, decisions):
            return state_of(rules, table, decisions), passed
        passed += (table,)
        table = battle(table, rules) if table.step is BATTLE else next_step(table, table.side)


def settle(table: Table, rules: Rules) -> State:
    """Take the steps that need no action."""
    return walk_round(table, rules)[0]


def settle_with_events(table: Table, rules: Rules) -> tuple[State, tuple[Event, ...]]:
    state, passed = walk_round(table, rules)
    events: list[Event] = []
    for before, after in pairwise([*passed, state._table]):
        if before.step is BATTLE:
            events += narrate(before, None, after, rules)
        elif before.step is not TRAIN:  # Training is optional, so having none is no event.
            skipped = state_of(rules, before, offer(before, rules))
            offered = skipped._legal_actions
            ruling = forbidden_by(rules, skipped, offered[0]) if offered else None
            events.append(StepSkipped("SB-20", before.side.player, before.step, house_rule=ruling))
    return state, (*events, game_ended(state.outcome)) if state.outcome else tuple(events)


def _played(state: State, action: Action) -> Table:
    """Play an action on the rulebook, or refuse it in words."""
    State._require(state)
    rules = state.rules
    try:
        table = play(state._table, action, rules)
    except Illegal as illegal:
        raise IllegalActionError(_refusal(illegal, state, action)) from None
    is_decision = rules._restricts and state.to_move and type(action) is not Concede
    if is_decision and action not in state._legal_actions:
        clause, ruling = _BY_STEP[state.step]._clause, forbidden_by(rules, state, action)
        raise IllegalActionError(forbidden(Code.HOUSE_RULE, clause, ruling, action))
    return table


def new_game(rules: Rules | None = None) -> State:
    """Start a game.

    Both boards are empty, and the draw for the first leader is due (SB-1, SB-3). To start from
    the middle of a game, use :func:`parse_position`.

    :param rules: The options and house rules to play by. ``None`` means the defaults.
    :returns: The first state. It carries the rules, and so does every state after it.
    :raises ValidationError: If ``rules`` is not this game's :class:`Rules`.

    >>> from boardrules import smolbatl
    >>> state = smolbatl.new_game(smolbatl.Rules(life=12))
    >>> state.life, state.is_chance
    ((12, 12), True)
    """
    rules = rules_or(rules, DEFAULT_RULES)
    return settle(set_up(rules), rules)


def with_limits(rules: R, *, start: State | None = None) -> R:
    """Return rules under which a game between bots is sure to end.

    Players can stall forever in Smol Batl (SB-25). Call this before you run a loop that nobody
    watches.

    :param rules: The rules to limit.
    :param start: The state that play will start from. ``None`` means a new game.
    :returns: Rules of the same class, whose ``round_limit`` allows 200 rounds from ``start``.
        Rules that already have a limit come back unchanged.
    :raises ValidationError: If ``rules`` is not this game's :class:`Rules`.

    >>> from boardrules import smolbatl
    >>> smolbatl.with_limits(smolbatl.Rules())
    smolbatl.Rules(round_limit=200)
    """
    if require_rules(rules, Rules).round_limit is not None:
        return rules
    start = start or new_game(rules)
    State._require(start)
    rounds_played = start.round - 1
    return attrs.evolve(rules, round_limit=rounds_played + _AUTOMATED_ROUNDS)


def legal_actions(state: State) -> tuple[Action, ...]:
    """List the decisions that the player to move can choose from.

    A roll is not a decision: get one from :func:`sample_chance`. Conceding is legal until the
    game ends, and is never listed.

    :returns: Each distinct decision once, in a fixed order. Dice that look alike count as one.
        The tuple is empty while a roll is due, and after the end.

    >>> from boardrules import smolbatl
    >>> state = smolbatl.parse_position("step: assign")
    >>> [str(action) for action in smolbatl.legal_actions(state)]
    ['assign sword', 'assign arrow', 'assign training']
    """
    State._require(state)
    return state._legal_actions


def apply(state: State, action: Action) -> State:
    """Play an action, and return the next state.

    The engine then takes every step that needs no action, such as the battle. Use
    :func:`transition` if you also want to tell the players what happened.

    :param state: The state to play from. It does not change, so keep it to undo the action.
    :param action: A decision, a roll or a concession.
    :returns: The next state that waits for an action, or the final state.
    :raises IllegalActionError: If the rules forbid the action. The error's ``refusal`` says
        why.
    :raises HouseRuleError: If a house rule raises, or gives an answer that is not allowed.

    >>> from boardrules import smolbatl
    >>> state = smolbatl.apply(smolbatl.new_game(), smolbatl.parse_action("start p2"))
    >>> smolbatl.status(state)
    'p2 must place a die'
    """
    return walk_round(_played(state, action), state.rules)[0]


def transition(state: State, action: Action) -> tuple[State, tuple[Event, ...]]:
    """Play an action, and return the next state with the events that led to it.

    Use the events for a log or an animation. :func:`apply` gives the same state, and is faster.

    :param state: The state to play from. It does not change.
    :param action: A decision, a roll or a concession.
    :returns: The next state, and the events in order, those of automatic steps included. The
        ``str`` of an event is a line for the players. If the game ends, the last event is a
        :class:`~boardrules.GameEnded`.
    :raises IllegalActionError: If the rules forbid the action. The error's ``refusal`` says
        why.
    :raises HouseRuleError: If a house rule raises, or gives an answer that is not allowed.

    >>> from boardrules import smolbatl
    >>> state, events = smolbatl.transition(smolbatl.new_game(), smolbatl.parse_action("start p2"))
    >>> [(event.clause, str(event)) for event in events]
    [('SB-3', 'round 1 begins, and p2 leads')]
    """
    table = _played(state, action)
    after, automatic = settle_with_events(table, state.rules)
    return after, (*narrate(state._table, action, table, state.rules), *automatic)


def why_illegal(state: State, action: Action) -> Refusal | None:
    """Explain why an action is not allowed, without playing it.

    Use this to gray out a button or to show a tooltip. :func:`apply` raises the same refusal.

    :param state: The state in which the action would be played.
    :param action: Any action of this game, a roll or a concession included.
    :returns: The refusal, with a stable ``code`` (a :class:`RefusalCode`) and its ``clause``,
        or ``None`` if the action is legal.

    >>> from boardrules import smolbatl
    >>> action = smolbatl.parse_action("place red sword")
    >>> refusal = smolbatl.why_illegal(smolbatl.new_game(), action)
    >>> print(refusal.code, refusal.clause)
    draw_due SB-3
    >>> print(refusal)
    a roll for the first leader is due: enter the result, as in 'start p1' (SB-3)
    """
    try:
        apply(state, action)
    except IllegalActionError as error:
        return error.refusal
    return None


_DONE = (Done(),)
_ASSIGNMENTS = tuple(map(Assign, FIELDS))
_REROLLS = tuple(map(Reroll, combinations(FIELDS, 2)))


_DUTIES = {
    Step.PLACE: message("{player} must place a die"),
    Step.ASSIGN: message("{player} must assign a field"),
    Step.RESPOND: message("{player} must respond in the {field} field"),
    Step.REROLL: message("{player} must pick two fields to reroll"),
    Step.TRAIN: message("{player} must promote, trade or say done"),
}


def status(state: State, *, voice: Voice = Voice()) -> str:
    """Say in one line who must do what, or how the game ended.

    :func:`explain` gives a longer answer that teaches the rule.

    :param voice: The language and the players' names. The default is English, with p1 and p2.
    :returns: A line for the players. Its wording may change, so a program should read the
        state's attributes instead.

    >>> from boardrules import Voice, smolbatl
    >>> state = smolbatl.parse_position("step: place")
    >>> smolbatl.status(state, voice=Voice(names=("Ada", "Ben")))
    'Ada must place a die'
    """
    State._require(state)
    return voice.say(state.outcome or duty(state))


def duty(state: State) -> Message:
    if state.step == Step.START:
        return message("the first leader must be drawn")
    if state.step == Step.ROLL:
        fields = all_of(state.picked)
        return message("{player} must roll the {fields} fields", player=state.roller, fields=fields)
    if state.step == Step.PLACE and state.second_phase:
        return message("{player} must place or move a die", player=state.to_move)
    kinds = set(map(type, state._legal_actions))
    if state.step == Step.TRAIN and Move in kinds:  # SB-12
        if kinds == {Move, Done}:
            return message("{player} must move a die or say done", player=state.to_move)
        return message("{player} must promote, trade, move a die or say done", player=state.to_move)
    return _DUTIES[state.step].about(player=state.to_move, field=state.assigned)


def score(state: State) -> tuple[int, int]:
    """Return the two numbers that a scoreboard shows.

    This is ``state.life``, under a name that both games share. To learn who won, read
    ``state.outcome``.

    :returns: The life of p1 and of p2.

    >>> from boardrules import smolbatl
    >>> smolbatl.score(smolbatl.new_game())
    (20, 20)
    """
    State._require(state)
    return state.life


_BY_STEP = {
    Step.PLACE: Code.MUST_PLACE,
    Step.ASSIGN: Code.MUST_ASSIGN,
    Step.RESPOND: Code.MUST_RESPOND,
    Step.REROLL: Code.MUST_REROLL,
    Step.TRAIN: Code.MUST_TRAIN,
}
_BY_KIND = {
    Start: Code.ALREADY_STARTED,
    Roll: Code.NO_ROLL_DUE,
    Promote: Code.NO_TRAINING,
    Trade: Code.NO_TRAINING,
    Done: Code.NO_TRAINING,
}


def _refusal(illegal: Illegal, state: State, action: Action) -> Refusal:
    """Turn the rulebook's "no" into the refusal that helps a player most."""
    code, table, rules, player = illegal.code, state._table, state.rules, state._player
    match code, action:
        case Code.NO_TRAINING, _:  # The training is asked for SB-12's move alone.
            said = message("a die trains only right after its field is rolled; {due}")
            return refusal(code, "SB-10", said.about(due=duty(state)))
        case Code.NOT_AN_ACTION, _:
            is_too_late = (table.role, table.step) == (FOLLOWER, REROLL)
            late = refusal_in_training(state, action) if is_too_late else None
            return late or _out_of_step(state, action)
        case Code.MOVE_IN_PLACE, _ if table.step is TRAIN:
            return refusal(code, "SB-12")
        case Code.NOT_IN_SUPPLY, Place(name):
            return unknown_die(rules, player, name) or refusal(
                code, player=player, name=named(name)
            )
        case Code.NOT_IN_FIELD, Move(die) | Promote(die) | Trade(die):
            field = action.source if isinstance(action, Move) else TRAINING
            missing = refusal(code, player=player, die=die, field=field)
            return unknown_die(rules, player, die.name) or missing
        case Code.WRONG_FIELD, _:
            return refusal(code, player=player, field=table.assigned)
        case Code.FIELD_FULL | Code.TOKENS_FULL, Place() | Move() | Promote() | Trade():
            return refusal(code, player=player, field=action.target)
        case Code.FIRST_PHASE, _:
            return refusal(code, player=player)
        case Code.ASSIGNMENT_BOUND, _:
            return refusal(code, player=player, field=table.placed)
        case Code.ASSIGNMENT_BLOCKED, Assign(field):
            return refusal(code, player=player.opponent, field=field)
        case Code.REROLL_BOUND | Code.FIELD_NOT_PICKED, _:
            return refusal(
                code, None, player=player, fields=all_of(table.picked), **illegal.details
            )
        case Code.WRONG_DICE, _:
            field = illegal.details["field"]
            dice = table.side[field]._names or message("it has none")
            return refusal(code, player=player, field=field, dice=dice)
        case Code.NO_SUCH_FACE, _:
            return no_such_face(rules, illegal.details["die"])
        case Code.CROSS_PROMOTED, Promote(die):
            trains = Rules.may_promote(rules, Die(die.name, "s"))
            code = Code.CROSS_PROMOTED if trains else Code.SPECIAL_PROMOTED
            return _by_ruling(rules, "may_promote", die, code, message("promoted"))
        case Code.NOT_A_DOUBLE, Trade(die):
            return _by_ruling(rules, "may_trade", die, code, message("traded"))
        case Code.SPECIAL_TRADED | Code.NO_SPARE_TOKEN, Trade(die):
            return refusal(code, player=player, die=die, color=named(die.name, "token"))
    return refusal(code)


def refusal_in_training(state: State, action: Action) -> Refusal | None:
    """Say what rule the leader's action would have broken in the training that has just ended."""
    if isinstance(action, Move | Promote | Trade) and state.step in (REROLL, PLACE):
        table = attrs.evolve(state._table, role=LEADER, step=TRAIN, picked=(TRAINING,))
        try:
            play(table, action, state.rules)
        except Illegal as illegal:
            if illegal.code is not Code.NOT_IN_FIELD:  # Else it may be the other player's die.
                return _refusal(illegal, state_of(state.rules, table, ()), action)
    return None


def no_such_face(rules: Rules, die: Die) -> Refusal:
    faces = one_of(dict.fromkeys(side.face for side in faces_of(rules)[die.name]))
    return refusal(Code.NO_SUCH_FACE, name=named(die.name), faces=faces, face=quoted(die.face))


def unknown_die(rules: Rules, player: Player, name: str) -> Refusal | None:
    owned = owned_dice(rules, player)
    if name in owned:
        return None
    return refusal(Code.UNKNOWN_DIE, player=player, name=quoted(name), hint=suggestion(name, owned))


def _out_of_step(state: State, action: object) -> Refusal:
    """Refuse something that is no action of the step."""
    if state.outcome:
        return refusal(Code.GAME_OVER, state.outcome.clause, outcome=state.outcome)
    if not isinstance(action, Action):
        return refusal(Code.NOT_AN_ACTION, thing=quote(action))
    if state.step == Step.START:
        return refusal(Code.DRAW_DUE)
    if state.step == Step.ROLL:
        faces = faces_of(state.rules)
        example = Roll(*([faces[die.name][0] for die in dice] for dice in dice_to_roll(state)))
        return refusal(Code.ROLL_DUE, player=state.roller, example=str(example))
    code = _BY_KIND.get(type(action), _BY_STEP[state.step])
    return refusal(code, due=duty(state), player=state.to_move, step=str(state.step))


def _by_ruling(
    rules: Rules, ruling: str, die: Die, code: BaseRefusalCode, trained: Message
) -> Refusal:
    """Keep the standard code if its reason holds, and its message if that holds for every die."""
    if name := house_rule(rules, ruling):
        standard, own = getattr(Rules, ruling), getattr(rules, ruling)
        dice = [die for kind, sides in faces_of(rules).items() for die in (*sides, crossed(kind))]
        asked = [other for other in dice if ruling == "may_promote" or not other.is_special]
        found = refusal(Code.HOUSE_RULE, code._clause, ruling=name, die=die, trained=trained)
        if standard(rules, die):
            return found
        if any(own(other) and not standard(rules, other) for other in asked):
            return attrs.evolve(found, code=code)
    return refusal(code, die=die)


def offer(table: Table, rules: Rules) -> Decisions:
    """List the decisions that the rulebook accepts, by trying each candidate on it.

    A trick for speed: the answers are kept, which makes random play 5.5 times as fast. A key holds
    all that its list depends on, and a test checks that.
    """
    step, kept = table.step, rules._cache
    key: object
    if step is REROLL:
        key = table.role, table.picked
        return kept.get(key) or _accepted(key, _REROLLS, table, rules)
    if step is PLACE or step is RESPOND:
        return _places_and_moves(table, rules)
    if step is ASSIGN:
        side = table.follower
        counts = len(side.sword.dice), len(side.arrow.dice), len(side.training.dice)
        key = table.placed, table.round.phase, not side.supply, *counts
        return kept.get(key) or _accepted(key, _ASSIGNMENTS, table, rules)
    return _training(table, rules) if step is TRAIN else ()


def _places_and_moves(table: Table, rules: Rules) -> Decisions:
    """Whole boards seldom recur, so the supply and each field are kept apart."""
    side, slots = table.side, rules.slots
    sword, arrow, training = side.sword.dice, side.arrow.dice, side.training.dice
    key = table.step, table.assigned, len(sword) < slots, len(arrow) < slots, len(training) < slots
    found = _for_pile(key, side.supply, None, table, rules)
    if table.round.phase is SECOND_PHASE:
        for source, dice in zip(FIELDS, side.dice, strict=True):
            found += _for_pile(key, dice, source, table, rules)
    return found


def _training(table: Table, rules: Rules) -> Decisions:
    side, slots = table.side, rules.slots
    sword, arrow, training = side.sword, side.arrow, side.training
    room = len(sword.dice) < slots, len(arrow.dice) < slots
    found: Decisions = ()
    if training.dice and training_is_open(table.picked, rules):
        key = room, sword.tokens, arrow.tokens, training.tokens
        found = _for_pile(key, training.dice, None, table, rules)
    if rules.other_moves != "none":
        for source in FRONT_FIELDS:
            all_room = TRAIN, *room, len(training.dice) < slots
            found += _for_pile(all_room, side[source].dice, source, table, rules)
    return found + _DONE


def _for_pile(
    key: object, dice: tuple[str | Die, ...], source: Field | None, table: Table, rules: Rules
) -> Decisions:
    """Gather what is accepted for each die. The answer for one does not depend on the others."""
    found: Decisions | None = rules._cache.get((key, dice, source))
    if found is None:
        found = ()
        for die in dict.fromkeys(dice):
            found += _accepted((key, die, source), _candidates(die, source), table, rules)
        rules._cache.keep((key, dice, source), found)
    return found


def _candidates(die: str | Die, source: Field | None) -> Iterator[Action]:
    """Yield all that could be done with a die: from the supply, from a field, or in training."""
    if isinstance(die, str):
        return (Place(die, target) for target in FIELDS)
    if source:
        return (Move(die, source, target) for target in FIELDS)
    return (kind(die, target) for kind in (Promote, Trade) for target in FIELDS)


def _accepted(key: object, candidates: Iterable[Action], table: Table, rules: Rules) -> Decisions:
    found: Decisions | None = rules._cache.get(key)
    if found is None:
        found = ()
        for action in candidates:
            with suppress(Illegal):
                play(table, action, rules)
                found += (action,)
        rules._cache.keep(key, found)
    return found
