"""Simple plans for Smol Batl. The bots look one step ahead, and some abilities take two."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import combinations_with_replacement, product
from random import Random
from statistics import fmean
from typing import NamedTuple

import attrs

import boardrules.smolbatl as smolbatl
from boardrules._core.language import listed
from boardrules._core.numbers import pick
from boardrules._core.player import PLAYERS, Player
from boardrules._core.rules import house_rule, standard_values, with_options
from boardrules.bots._evaluation import best_first
from boardrules.bots._trained import shipped
from boardrules.smolbatl import Action, Color, Field, Move, Pieces, Place, Promote, Reroll, Trade
from boardrules.smolbatl._pieces import FRONT_FIELDS, TRAINING, pieces_of
from boardrules.smolbatl._rules import faces_of, owned_dice

_BOARDS, _MOST_PAIRS, _WORTH_A_LOOK = 24, 4, 0.1


class Goal(NamedTuple):
    """A piece that is wanted in a field."""

    name: str
    field: Field
    is_token: bool = False

    def __str__(self) -> str:
        return f"{f'a {self.name} token' if self.is_token else self.name} in {self.field}"


@attrs.frozen
class Planner:
    """It puts its pieces in place first, and keeps them there. Its bot does the rest."""

    bot: Callable[[smolbatl.State, Random], Action]
    goals: tuple[Goal, ...]

    def __str__(self) -> str:
        return f"{self.bot.__name__}, placing {listed(dict.fromkeys(self.goals), 'and')} first"

    def __call__(self, state: smolbatl.State, rng: Random) -> Action:
        me, legal = state.to_move, smolbatl.legal_actions(state)
        assert me is not None
        held = Counter(Goal(die.name, f) for f in Field for die in state.dice(me, f))
        held.update(Goal(color, f, True) for f in Field for color in state.tokens(me, f))
        wanted = Counter(self.goals)
        # SB-11: a token comes from a die of its color on the training ground.
        trainees = [Goal(goal.name, TRAINING) for goal in wanted - held if goal.is_token]
        wanted.update(trainees)
        lacking = wanted - held

        def is_harmless(action: Action) -> bool:
            match action:
                case Place(name):
                    needed = sum(n for g, n in lacking.items() if g.name == name and not g.is_token)
                    return _reached(action) in lacking or state.supply(me).count(name) > needed
                case Move(die) | Promote(die) | Trade(die):
                    left = Goal(die.name, getattr(action, "source", TRAINING))
                    is_due = isinstance(action, Trade) and _reached(action) in lacking
                    return is_due or held[left] > wanted[left]
                case Reroll(fields):
                    return TRAINING in fields or not any(held[goal] for goal in trainees)
            return True

        harmless = [*filter(is_harmless, legal)] or legal
        for goal, action in product(lacking, harmless):
            if _reached(action) == goal:
                return action
        if (own := self.bot(state, rng)) in harmless:
            return own
        ranked = (option.action for option in best_first(shipped(smolbatl.NAME)._network, state))
        return next((action for action in ranked if action in harmless), own)


def _reached(action: Action) -> Goal | None:
    match action:
        case Place(name, target):
            return Goal(name, target)
        case Move() | Promote() | Trade():
            return Goal(action.die.name, action.target, isinstance(action, Trade))
    return None


def plans_for(rules: smolbatl.Rules, player: Player) -> list[tuple[Goal, ...]]:
    """List each way to place the special dice, and the pairs that a house rule rewards."""
    special = Counter(die.name for die in rules.special_dice[player])
    ways = ([(Goal(name, field),) * count for field in Field] for name, count in special.items())
    plans = [sum(parts, ()) for parts in product(*ways) if parts]
    if house_rule(rules, "attack", "damage_taken", "life_after_battle"):
        plans += _rewarded_pairs(rules, player)
    return [*dict.fromkeys(plans)]


def _rewarded_pairs(rules: smolbatl.Rules, player: Player) -> list[tuple[Goal, ...]]:
    """Find the pairs that gain more together than apart, by asking the rules about some battles."""
    owned = Counter(owned_dice(rules, player))
    standard = with_options(smolbatl.Rules(), standard_values(rules))
    names = sorted(owned, key=lambda name: name in [*Color])  # Special dice come first.
    pieces = [Goal(name, field) for name in names for field in Field]
    pieces += (Goal(c.value, f, True) for c in Color if owned[c] and rules.tokens for f in Field)

    def gain(*goals: Goal) -> float:
        battles = [_battle(rules, player, goals, number) for number in range(_BOARDS)]
        return fmean(_lead(rules, player, *b) - _lead(standard, player, *b) for b in battles)

    alone, none = {goal: gain(goal) for goal in pieces}, gain()
    together = {
        (a, b): gain(a, b) - alone[a] - alone[b] + none
        for a, b in combinations_with_replacement(pieces, 2)
        if a.name != b.name or a.is_token or b.is_token or owned[a.name] > 1
    }
    best = sorted(together, key=together.__getitem__, reverse=True)[:_MOST_PAIRS]
    return [pair for pair in best if together[pair] > _WORTH_A_LOOK]


_Boards = Sequence[dict[Field, Pieces]]


def _battle(
    rules: smolbatl.Rules, player: Player, goals: Sequence[Goal], number: int
) -> tuple[_Boards, Player]:
    """Add some pieces to one of a few fixed boards, and give them with the leader."""
    rng, faces, boards = Random(number), faces_of(rules), []
    for side in PLAYERS:
        names = [name for name in owned_dice(rules, side) if name in [*Color]]
        board = dict.fromkeys(Field, Pieces())
        count = rng.randint(0, 2) if side is player else rng.randint(2, 5)
        for _ in range(min(rules.slots, count)):
            field = pick(FRONT_FIELDS, rng)
            board[field] = _with(board[field], (pick(faces[pick(names, rng)], rng),), ())
        boards.append(board)
    for n, goal in enumerate(goals):
        # A piece shows the same face with a partner and without, unless that is its twin.
        side_up = pick(faces[goal.name], Random(f"{number} {goal} {goals[:n].count(goal)}"))
        more = ((), (Color(goal.name),)) if goal.is_token else ((side_up,), ())
        boards[player][goal.field] = _with(boards[player][goal.field], *more)
    return boards, PLAYERS[number % 2]


def _with(pieces: Pieces, dice: tuple[smolbatl.Die, ...], tokens: tuple[Color, ...]) -> Pieces:
    return pieces_of(tuple(sorted(pieces.dice + dice)), tuple(sorted(pieces.tokens + tokens)))


def _lead(rules: smolbatl.Rules, player: Player, boards: _Boards, leader: Player) -> int:
    """Give the player's lead after a battle. Both start at half life, so that healing shows."""
    lives = [
        rules.life_after_battle(
            (rules.life + 1) // 2,
            rules.damage_taken(side, boards, leader),
            tuple(pieces.dice for pieces in boards[side].values()),
        )
        for side in PLAYERS
    ]
    return lives[player] - lives[player.opponent]
