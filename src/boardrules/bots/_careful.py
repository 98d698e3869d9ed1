"""Careful play, by rules of thumb.

In Smalte it seeks a square, then safety, then the points. In Smol Batl it scores every choice in
points of life.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from random import Random
from statistics import fmean

import boardrules.smalte as smalte
import boardrules.smolbatl as smolbatl
from boardrules._core.numbers import pick
from boardrules._core.player import Player, replaced
from boardrules._core.rules import house_rule
from boardrules.bots._battle import mean_battle
from boardrules.smalte._pieces import EMPTY
from boardrules.smalte._play import completing_cells
from boardrules.smalte._rulebook import squares_end_the_game
from boardrules.smalte._support import colors_of
from boardrules.smolbatl import Field
from boardrules.smolbatl._pieces import FRONT_FIELDS
from boardrules.smolbatl._rules import faces_of

_VICTORY = 1e6

# These weights are judgment, checked by play.
_HORIZON = 3.0
"""How many later battles count."""
_AGGRESSION = 1.25
"""Damage dealt over damage taken. Above 1, so that two careful bots do not both dig in."""
_TOKEN = 0.2
"""A front token's worth per battle beyond its damage today, as no assignment can move it."""
_IN_SUPPLY, _IN_TRAINING = 0.3, 0.2
"""A waiting die's worth per battle. In training, that is a default die's."""
_PROMOTION, _TRADE = 1.0, 3.0
"""What the chance to promote or to trade a die is worth, over all later battles."""


def in_smalte(state: smalte.State, paints: Sequence[smalte.Paint], rng: Random) -> smalte.Paint:
    me, rolled = state.to_move, state.rolled
    assert me is not None
    assert rolled is not None
    if squares := smalte.winning_cells(state, rolled):
        return smalte.Paint(pick(squares, rng))

    colors = range(1, state.rules.colors + 1)
    cost = _final_cost if colors_of(state).count(EMPTY) == 2 else _points_cost

    # Counting winning colors is the slow part, so each paint first gets a lower bound: a color
    # that wins now still wins afterward, unless its only cell is the one painted. These two
    # rulings can tell the players apart, and then there is no such bound.
    is_bounded = not house_rule(state.rules, "allows", "square_winner")
    winning = [smalte.winning_cells(state, color) for color in colors if is_bounded]
    threats = [cells for cells in winning if cells]
    candidates = []
    for paint in paints:
        after = smalte.apply(state, paint)
        if not after.outcome:  # There is a choice of cells, so only a losing square ends the game.
            at_least = len(threats) - threats.count((paint.cell,))
            candidates.append(((at_least, cost(after, me), rng.random()), paint, after))
    candidates.sort(key=lambda candidate: candidate[0])

    best, choice = (len(colors) + 1, 0.0, 0.0), paints[0]
    for bound, paint, after in candidates:
        if bound >= best:
            break
        rank = (sum(1 for color in colors if smalte.winning_cells(after, color)), *bound[1:])
        if rank < best:
            best, choice = rank, paint
    return choice


def _points_cost(state: smalte.State, me: Player) -> float:
    rules, lead = state.rules, state.points[me.opponent] - state.points[me]
    if rules.full_grid_winner(replaced((0, 0), me.opponent, 1)) == me:  # Giving points wins.
        return -lead
    if house_rule(rules, "square_points") and not squares_end_the_game(rules):
        colors = range(1, rules.colors + 1)
        return lead + sum(_best_square(state, color, me.opponent) for color in colors) / len(colors)
    return lead


def _best_square(state: smalte.State, color: int, player: Player) -> int:
    """Return the most points that the next player could earn by squares with this roll."""
    ends = (
        smalte.apply(smalte.apply(state, smalte.Roll(color)), smalte.Paint(cell))
        for cell in completing_cells(state, color)
    )
    return max((end.points[player] - state.points[player] for end in ends), default=0)


def _final_cost(state: smalte.State, me: Player) -> float:
    """Count the last roll's losing colors less its winning ones. Only here can ``tie`` matter."""
    winners = []
    for roll, _ in smalte.chance_outcomes(state):
        rolled = smalte.apply(state, roll)
        outcome = smalte.apply(rolled, *smalte.legal_actions(rolled)).outcome
        assert outcome is not None
        winners.append(outcome.winner)
    return winners.count(me.opponent) - winners.count(me)


def in_smolbatl(
    state: smolbatl.State, actions: Sequence[smolbatl.Action], rng: Random
) -> smolbatl.Action:
    me = state.to_move
    assert me is not None
    # Rounded, so that the order of a sum never breaks a tie.
    scores = [round(_score(state, action, me), 9) for action in actions]
    best = max(scores)
    return pick([a for a, score in zip(actions, scores, strict=True) if score == best], rng)


def _score(state: smolbatl.State, action: smolbatl.Action, me: Player) -> float:
    if isinstance(action, smolbatl.Reroll):
        # Not applied: with no dice to roll, that could go straight on to the battle.
        theirs = _their_roll(state, me, action.fields)
        return _battle(state, me, action.fields, theirs) + _training_gain(state, action, me)
    after = smolbatl.apply(state, action)
    if state.step is smolbatl.Step.TRAIN:
        return _with_best_ending(state, after, me)
    if state.step is smolbatl.Step.ASSIGN and after.step is smolbatl.Step.RESPOND:
        replies = smolbatl.legal_actions(after)
        return min(_prospects(smolbatl.apply(after, reply), me) for reply in replies)
    return _prospects(after, me)


def _their_roll(state: smolbatl.State, me: Player, picked: tuple[Field, ...]) -> tuple[Field, ...]:
    """Guess the fields that the opponent will yet roll in this round."""
    if me != state.leader:
        return ()
    return picked if state.rules.follower_reroll == "same_fields" else FRONT_FIELDS


def _battle(
    state: smolbatl.State,
    me: Player,
    mine: tuple[Field, ...],
    theirs: tuple[Field, ...],
    *,
    is_later: bool = False,
) -> float:
    """Score one battle, with these fields yet to be rolled."""
    taken, dealt = mean_battle(state.rules).losses(
        state._table, me, mine, theirs, is_later=is_later
    )
    return _AGGRESSION * dealt - taken


def _prospects(state: smolbatl.State, me: Player) -> float:
    """Score a typical later battle, and the pieces that will count in time."""
    score = _battle(state, me, FRONT_FIELDS, FRONT_FIELDS, is_later=True)
    for player, sign in ((me, 1), (me.opponent, -1)):
        score += sign * _IN_SUPPLY * len(state.supply(player))
        trainees = state.dice(player, Field.TRAINING)
        score += sign * _IN_TRAINING * sum(_promise(state.rules, die.name) for die in trainees)
    return score


@lru_cache(maxsize=64)
def _promise(rules: smolbatl.Rules, name: str) -> float:
    """Say what one roll of a die in training earns on average. For a default die it is 1."""

    def gain(side: smolbatl.Die) -> float:
        if not side.is_special and rules.may_trade(side):
            return _TRADE
        return _PROMOTION * rules.may_promote(side)

    return fmean(map(gain, faces_of(rules)[name]))


def _with_best_ending(before: smolbatl.State, after: smolbatl.State, me: Player) -> float:
    """SB-12's move ends a training, so a promotion or trade counts with a move that can follow."""
    actions = smolbatl.legal_actions(after) if after.step is smolbatl.Step.TRAIN else ()
    endings = [action for action in actions if isinstance(action, smolbatl.Move | smolbatl.Done)]
    if len(endings) > 1:
        best = max(_after_training(before, smolbatl.apply(after, end), me) for end in endings)
        if best > -_VICTORY:  # Else more training may yet save the game.
            return best
    return _after_training(before, after, me)


def _after_training(before: smolbatl.State, after: smolbatl.State, me: Player) -> float:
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


def _training_gain(state: smolbatl.State, reroll: smolbatl.Reroll, me: Player) -> float:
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
        offers = smolbatl.legal_actions(
            smolbatl.apply(rolling, smolbatl.Roll(training=dice, **rest))
        )
        gains = {offer.die: _PROMOTION for offer in offers if isinstance(offer, smolbatl.Promote)}
        gains |= {offer.die: _TRADE for offer in offers if isinstance(offer, smolbatl.Trade)}
        total += ways * sum(gains.get(die, 0.0) for die in dice)
    return total / results.total()
