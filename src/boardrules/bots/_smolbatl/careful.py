"""Careful play in Smol Batl: every choice is scored in points of life."""

from collections import Counter
from collections.abc import Sequence
from random import Random

import boardrules.smolbatl as smolbatl
from boardrules._core import Player
from boardrules.bots._random import pick
from boardrules.bots._smolbatl.damage import expected_damage
from boardrules.smolbatl import Action, Field, Promote, Reroll, Roll, State, Step, Trade
from boardrules.smolbatl._support import FRONT_FIELDS, faces_of, must_follow_leaders_pick

_VICTORY = 1e6

# These weights are judgment, checked by play.
_HORIZON = 3.0
"""How many later battles count."""
_AGGRESSION = 1.25
"""Damage dealt over damage taken. Above 1, so that two careful bots do not both dig in."""
_TOKEN = 0.2
"""A front token's worth per battle beyond its damage today, as no assignment can move it."""
_IN_SUPPLY, _IN_TRAINING = 0.3, 0.2
"""A waiting die's worth per battle."""
_PROMOTION, _TRADE = 1.0, 3.0
"""What the chance to promote or to trade a die is worth, over all later battles."""


def choose(state: State, actions: Sequence[Action], rng: Random) -> Action:
    me = state.to_move
    assert me is not None
    # Rounded, so that the order of a sum never breaks a tie.
    scores = [round(_score(state, action, me), 9) for action in actions]
    best = max(scores)
    return pick([a for a, score in zip(actions, scores, strict=True) if score == best], rng)


def _score(state: State, action: Action, me: Player) -> float:
    if isinstance(action, Reroll):
        # Not applied: with no dice to roll, that could go straight on to the battle.
        theirs = _their_roll(state, me, action.fields)
        return _battle(state, me, action.fields, theirs) + _training_gain(state, action, me)
    after = smolbatl.apply(state, action)
    if state.step is Step.TRAIN:
        return _after_training(state, after, me)
    if state.step is Step.ASSIGN and after.step is Step.RESPOND:
        replies = smolbatl.legal_actions(after)
        return min(_prospects(smolbatl.apply(after, reply), me) for reply in replies)
    return _prospects(after, me)


def _their_roll(state: State, me: Player, picked: tuple[Field, ...]) -> tuple[Field, ...]:
    """Guess the fields that the opponent will yet roll in this round."""
    if me != state.leader:
        return ()
    return picked if must_follow_leaders_pick(state.rules) else FRONT_FIELDS


def _battle(
    state: State,
    me: Player,
    mine: tuple[Field, ...],
    theirs: tuple[Field, ...],
    *,
    is_later: bool = False,
) -> float:
    """Score one battle, with these fields yet to be rolled."""
    dealt = expected_damage(state, me, mine, theirs, is_later=is_later)
    taken = expected_damage(state, me.opponent, theirs, mine, is_later=is_later)
    return _AGGRESSION * dealt - taken


def _prospects(state: State, me: Player) -> float:
    """Score a typical later battle, and the pieces that will count in time."""
    score = _battle(state, me, FRONT_FIELDS, FRONT_FIELDS, is_later=True)
    for player, sign in ((me, 1), (me.opponent, -1)):
        score += sign * _IN_SUPPLY * len(state.supply(player))
        score += sign * _IN_TRAINING * len(state.dice(player, Field.TRAINING))
    return score


def _after_training(before: State, after: State, me: Player) -> float:
    if after.outcome and after.outcome.winner:
        return _VICTORY if after.outcome.winner == me else -_VICTORY
    if after.outcome or after.round > before.round:
        # The follower's last step brings on the battle, so its damage is known.
        dealt, taken = (before.life[p] - after.life[p] for p in (me.opponent, me))
        battle = _AGGRESSION * dealt - taken
    else:
        battle = _battle(after, me, (), _their_roll(before, me, before.picked))
    tokens = sum(len(after.tokens(me, field)) for field in FRONT_FIELDS)
    return battle + _HORIZON * (_prospects(after, me) + _TOKEN * tokens)


def _training_gain(state: State, reroll: Reroll, me: Player) -> float:
    """Estimate what rolling the training ground earns, by asking what each side would allow."""
    trainees = state.dice(me, Field.TRAINING)
    if not trainees or Field.TRAINING not in reroll.fields:
        return 0.0
    rolling, faces = smolbatl.apply(state, reroll), faces_of(state.rules)
    # Dice train one by one, so it is enough to turn them all to their first side, and so on.
    results = Counter(zip(*(faces[die.name] for die in trainees), strict=True))
    # A roll must also cover the pair's other field, whose faces do not matter here.
    front = reroll.fields[0]
    rest = {front.value: [faces[die.name][0] for die in state.dice(me, front)]}
    total = 0.0
    for dice, ways in results.items():
        offers = smolbatl.legal_actions(smolbatl.apply(rolling, Roll(training=dice, **rest)))
        gains = {offer.die: _PROMOTION for offer in offers if isinstance(offer, Promote)}
        gains |= {offer.die: _TRADE for offer in offers if isinstance(offer, Trade)}
        total += ways * sum(gains.get(die, 0.0) for die in dice)
    return total / results.total()
