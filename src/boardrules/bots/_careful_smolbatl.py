"""Careful play in Smol Batl: every choice is scored in points of life."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

import boardrules.smolbatl as smolbatl
from boardrules._core.player import PLAYERS, Player
from boardrules._core.rules import house_rule
from boardrules.bots._random import pick
from boardrules.smolbatl import (
    Action,
    Color,
    Die,
    Field,
    Pieces,
    Promote,
    Reroll,
    Roll,
    Rules,
    State,
    Step,
    Trade,
)
from boardrules.smolbatl._pieces import FACING, FRONT_FIELDS
from boardrules.smolbatl._rules import faces_of, forces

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
    return picked if state.rules.follower_reroll == "same_fields" else FRONT_FIELDS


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


_MOST_KEPT_APART = 40
_SAMPLES = 18
"""A multiple of 6, so that each die shows each side equally often."""


class _Front(NamedTuple):
    """A field's dice that will stay, the names of those to be rolled, and its tokens."""

    lying: tuple[Die, ...]
    rolling: tuple[str, ...]
    tokens: tuple[Color, ...]


def expected_damage(
    state: State,
    attacker: Player,
    rolling: tuple[Field, ...],
    other_rolling: tuple[Field, ...],
    *,
    is_later: bool = False,
) -> float:
    """Return what ``attacker`` deals once they and their opponent have rolled these fields.

    Either player may lead a battle that ``is_later`` than this round's. The result is exact, unless
    a house rule on the whole battle makes a difference.
    """
    total = 0.0
    for field, facing in FACING.items():
        attacking = _front(state, attacker, field, field in rolling)
        defending = _front(state, attacker.opponent, facing, facing in other_rolling)
        total += _mean_damage(state.rules, field, attacking, defending)
    if house_rule(state.rules, "damage_taken"):
        picks = {attacker: rolling, attacker.opponent: other_rolling}
        boards = tuple(tuple(_front(state, p, f, f in picks[p]) for f in Field) for p in PLAYERS)
        leaders = PLAYERS if is_later or state.leader is None else (state.leader,)
        sampled = _sampled_damage(state.rules, attacker.opponent, boards, leaders)
        total = total if sampled is None else sampled
    if house_rule(state.rules, "life_after_battle"):
        return _mean_loss(state, attacker.opponent, total, other_rolling)
    return total


@lru_cache(maxsize=8192)
def _sampled_damage(
    rules: Rules,
    player: Player,
    boards: tuple[tuple[_Front, ...], ...],
    leaders: tuple[Player, ...],
) -> float | None:
    """Average ``damage_taken`` over some rolls, or return ``None`` if it changes none of them.

    Two whole boards have too many results to list. The rolls are the same for every call, so that
    luck does not decide between two actions.
    """
    p1, p2 = (
        zip(
            *(_samples(rules, p, *pair) for pair in zip(Field, boards[p], strict=True)), strict=True
        )
        for p in PLAYERS
    )
    total, differs = 0, False
    for both in zip(p1, p2, strict=True):
        rolled = tuple(dict(zip(Field, board, strict=True)) for board in both)
        taken = [rules.damage_taken(player, rolled, leader) for leader in leaders]
        total += sum(taken)
        differs = differs or set(taken) != {Rules.damage_taken(rules, player, rolled, player)}
    return total / (_SAMPLES * len(leaders)) if differs else None


@lru_cache(maxsize=8192)
def _samples(rules: Rules, player: Player, field: Field, front: _Front) -> tuple[Pieces, ...]:
    rng = Random(f"{player} {field}")
    rolls = [
        sorted(faces_of(rules)[name] * (_SAMPLES // 6), key=lambda _: rng.random())
        for name in front.rolling
    ]
    return tuple(
        Pieces(tuple(sorted([*front.lying, *(sides[n] for sides in rolls)])), front.tokens)
        for n in range(_SAMPLES)
    )


def _mean_loss(state: State, player: Player, damage: float, rolling: tuple[Field, ...]) -> float:
    """Estimate what the damage costs under a house rule, as if each die acted by itself."""
    rules, life, blow = state.rules, state.life[player], round(damage)
    dice = tuple(state.dice(player, field) for field in Field)
    now = rules.life_after_battle(life, blow, dice)
    loss = damage + life - blow - now
    for index, field in enumerate(Field):
        for place, die in enumerate(dice[index] if field in rolling else ()):
            for side in (sides := faces_of(rules)[die.name]):
                pile = tuple(sorted((*dice[index][:place], side, *dice[index][place + 1 :])))
                turned = (*dice[:index], pile, *dice[index + 1 :])
                loss -= (rules.life_after_battle(life, blow, turned) - now) / len(sides)
    return loss


def _front(state: State, player: Player, field: Field, is_rolled: bool) -> _Front:
    dice, tokens = state.dice(player, field), state.tokens(player, field)
    if is_rolled:
        return _Front((), tuple([die.name for die in dice]), tokens)
    return _Front(dice, (), tokens)


@lru_cache(maxsize=32768)
def _mean_damage(rules: Rules, field: Field, attacking: _Front, defending: _Front) -> float:
    attacks, defenses = _results(rules, field, attacking), _results(rules, field, defending)
    total = sum(
        ways * other_ways * rules.attack(field, attack, defense)
        for attack, ways in attacks
        for defense, other_ways in defenses
    )
    return total / (sum(ways for _, ways in attacks) * sum(ways for _, ways in defenses))


@lru_cache(maxsize=8192)
def _results(rules: Rules, field: Field, front: _Front) -> tuple[tuple[Pieces, int], ...]:
    """List what a field may come to hold, with the ways to get it.

    One result stands for all that bring the same forces to the attack from ``field``. A house rule
    may tell those apart, so then each is kept, as long as they are few.
    """
    if not front.rolling:
        return ((Pieces(front.lying, front.tokens), 1),)
    examples: dict[object, Pieces] = {}
    ways = Counter[object]()
    before = _results(rules, field, front._replace(rolling=front.rolling[1:]))
    keeps_apart = house_rule(rules, "attack") and len(before) <= _MOST_KEPT_APART
    for others, count in before:
        for side in faces_of(rules)[front.rolling[0]]:
            pieces = Pieces(tuple(sorted((side, *others.dice))), front.tokens)
            kind = pieces.dice if keeps_apart else forces(field, pieces, pieces)
            examples.setdefault(kind, pieces)
            ways[kind] += count
    return tuple((examples[kind], count) for kind, count in ways.items())
