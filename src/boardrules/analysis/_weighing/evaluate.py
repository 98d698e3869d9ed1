"""Who stands better, and which move is best? Every figure is exact, or measured by play."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache, partial
from math import ceil, floor, inf
from random import Random
from typing import Generic, Literal, NamedTuple

import attrs

import boardrules.smalte as smalte
from boardrules._core.game import A, ActionOfGame, GameState, RulesOfGame, StateOf, StateOfGame
from boardrules._core.language import counted
from boardrules._core.numbers import counted_from, seed_of
from boardrules._core.player import Player
from boardrules._core.rules import house_name
from boardrules._registry import game_of, game_of_rules
from boardrules.analysis._measuring.figures import Seating, play_out
from boardrules.analysis._measuring.intervals import (
    Estimate,
    Sums,
    Z,
    half_width,
    half_width_of_lead,
    z_for,
)
from boardrules.analysis._measuring.simulate import MOST_GAMES, as_precision, limited
from boardrules.analysis._measuring.trial import (
    AUTO,
    TRIAL_WORK,
    bot_for_workers,
    choose_bots,
    cost_of_action,
)
from boardrules.analysis._measuring.wording import seated
from boardrules.bots import Bot, TrainedBot
from boardrules.bots._evaluation import best_first
from boardrules.bots._network import Network
from boardrules.bots._players import decide, load_bot, name_of
from boardrules.bots._search import ExactSearch, OutOfReach, is_won, score_of
from boardrules.bots._trained import shipped

Method = Literal["exact", "playouts"]
UNKNOWN = "unknown"
BUDGET, PRECISION = 400_000, 0.05
_MOST_RIVALS = 3
_ACTION = 30
"""What an action of a playout takes of a budget. A state of an exact search takes 1."""
_LOPSIDED = 0.005


def percent(chance: float | Fraction) -> str:
    """Write an exact chance, and never round it to nothing or to certainty."""
    if 0 < chance < 0.001 or 0.999 < chance < 1:
        return "under 0.1%" if chance < 0.001 else "over 99.9%"
    return f"{float(chance):.1%}"


def _range(score: float, low: float, high: float) -> str:
    """Round an interval outward. An end that reaches 0% or 100% is left open."""
    digits = int(high - low < 0.02)
    step = 100 * 10**digits
    least, most = max(0, min(step - 1, floor(low * step))), min(step, max(1, ceil(high * step)))
    mid, start, end = (f"{100 * x:.{digits}f}" for x in (score, least / step, most / step))
    if most == step:
        return f"over {start}%" if least else UNKNOWN
    return f"{mid}% ({start} to {end})" if least else f"under {end}%"


class Measure(NamedTuple):
    """p1's score in one state. Only an exact one is a ``Fraction``."""

    score: Fraction | float = 0.5
    error: float = 0.5
    games: Sequence[float] = ()

    @classmethod
    def of(cls, games: Sequence[float]) -> "Measure":
        error = half_width(Sums.of(games))
        if error >= 1:
            return cls(games=games)
        return cls(max(0.0, min(1.0, sum(games) / len(games))), error, games)

    @property
    def method(self) -> Method:
        return "exact" if isinstance(self.score, Fraction) else "playouts"

    def chances(self) -> tuple[str, str]:
        """Give p1's and p2's in words."""
        score = self.score
        if isinstance(score, Fraction):
            p1, p2 = (
                f"{percent(own)} ({own})" if 0 < own < 1 else f"{own * 100}%"
                for own in (score, 1 - score)
            )
            return p1, p2
        low, high = score - self.error, score + self.error
        return _range(score, low, high), _range(1 - score, 1 - high, 1 - low)

    def lead(self, other: "Measure", player: Player, z: float = Z) -> Estimate:
        """Say how much better this is for a player than the other, game by game."""
        sign = 1 if player is Player.P1 else -1
        gap, margin = sign * float(self.score - other.score), 0.0
        if self.error and other.error:
            margin = half_width_of_lead(self.games, other.games, z)
        elif self.error or other.error:
            margin = half_width(Sums.of((self if self.error else other).games), z)
        return Estimate(gap, max(-1.0, gap - margin), min(1.0, gap + margin))


class Playouts:
    """Games from several states, within one budget. Games of one number meet the same dice."""

    def __init__(self, seating: Seating, seed: object, budget: float) -> None:
        self.seating, self.seed, self.left = seating, seed, budget
        self._played: dict[tuple[StateOfGame, int], float] = {}

    def game(self, start: StateOfGame, number: int) -> float:
        if (start, number) not in self._played:
            cost = _ACTION * cost_of_action(start.rules)
            score, steps = play_out(start, self.seating, f"{self.seed} {number}", self.left / cost)
            self.left -= steps * cost
            if self.left < 0:
                raise OutOfReach
            self._played[start, number] = score
        return self._played[start, number]

    def until(self, precision: float, start_of: Callable[[int], StateOfGame]) -> Measure:
        games, sums = list[float](), Sums()
        with suppress(OutOfReach):
            while half_width(sums) > precision and len(games) < MOST_GAMES:
                games.append(self.game(start_of(len(games)), len(games)))
                sums = sums.plus(Sums.of(games[-1:]))
        return Measure.of(games)


@lru_cache(maxsize=16)
def _tried(rules: RulesOfGame, budget: int) -> Seating:
    """Only under a house rule can the choice move a score far, so only there is the trial whole."""
    start = limited(game_of_rules(rules).new_game(rules))
    work = TRIAL_WORK * min(1, budget / BUDGET) if house_name(rules) else budget / _ACTION
    return choose_bots(start, (AUTO, AUTO), 0, None, min(work, TRIAL_WORK))


def seating_for(bot: str | Bot, rules: RulesOfGame, budget: int) -> Seating:
    return _tried(rules, budget) if bot == AUTO else (bot, bot)


def names_of(seating: Seating) -> str:
    p1, p2 = map(name_of, seating)
    return seated(p1, p2, "")


def guide(seating: Seating, state: StateOfGame) -> Network:
    """Return the network that picks what is worth playing out."""
    bot = seating[0]
    return (bot if isinstance(bot, TrainedBot) else shipped(game_of(state).NAME))._network


@attrs.frozen
class Choice(Generic[A]):
    """One legal decision in an :class:`Evaluation`.

    If it was neither solved nor played out, all but its ``action`` is ``None``.

    :param action: The decision.
    :param score: p1's expected score after it, from 0 to 1, whoever decides.
    :param rank: Its place among the decisions, from 1. Those that cannot be told apart share a
        rank, so one is best only if no other has rank 1.
    :param chances: p1's and p2's chances after it, in words as in an :class:`Evaluation`.
    :param cost: How much worse it is for its player than the first choice, on the same dice. It is
        ``None`` for the first choice.
    """

    action: A
    score: Fraction | float | None
    rank: int | None
    chances: tuple[str, str] | None
    cost: Estimate | None = None


@attrs.frozen
class Evaluation(Generic[A]):
    """Who stands better in a state, as :func:`evaluate` found it.

    :param method: ``exact`` for a search to the end, or ``playouts`` for games that bots played on.
    :param score: p1's expected score, from 0 to 1. p2's is the rest. An exact score is a
        :class:`~fractions.Fraction`.
    :param choices: The legal decisions, the best for the player to move first. There are none if a
        roll is due or the game is over.
    :param error: Half the width of the score's 95% interval. It is 0 when exact.
    :param basis: What the score rests on, in words.
    :param chances: p1's and p2's scores in words, for people. They read ``41.9% (6517/15552)`` when
        exact, and ``52% (47 to 57)`` or ``over 96%`` by playouts. If too few games were finished,
        they read ``unknown``, and both ``score`` and ``error`` are 0.5.
    """

    method: Method
    score: Fraction | float
    choices: tuple[Choice[A], ...]
    error: float
    basis: str
    chances: tuple[str, str]


def evaluate(
    state: StateOf[GameState, A],
    *,
    seed: int = 0,
    budget: int | None = None,
    model: str | Bot | None = None,
    precision: float | None = None,
) -> Evaluation[A]:
    r"""Give p1's expected score in a state, and rank the legal decisions.

    The score is exact if a search reaches every end of the game within the budget. Otherwise bots
    play the position out, with the luck of the rolls taken out. The bot's own decision is played
    out, and up to three others on the same dice. To weigh a whole game, use :func:`review`.

    :param state: A state of either game.
    :param seed: Decides the dice of the playouts.
    :param budget: How much work to do. A state of the search counts 1, and an action of a playout
        about 30. The default of 400,000 takes a few seconds.
    :param model: The bot that plays the position out, given as to :func:`simulate`. ``None`` is
        ``auto``. Under a house rule it chooses as it does in :func:`simulate`, which takes longer.
    :param precision: How far the interval may reach to either side. The default is 0.05. If you
        give a precision and no budget, play goes on until it is reached.
    :returns: The score, the ranked decisions, and what they rest on.
    :raises ValidationError: For an unknown bot, or a number that is out of range.
    :raises BoardRulesError: If the bot raises, or chooses an illegal action.

    >>> from boardrules import analysis, smalte
    >>> state = smalte.parse_position("1 2 .\n3 . 3", smalte.Rules(rows=2, columns=3))
    >>> state = smalte.apply(state, smalte.Roll(4))
    >>> evaluation = analysis.evaluate(state)
    >>> evaluation.method, evaluation.score
    ('exact', Fraction(1, 1))
    """
    game, seed, precision = game_of(state), seed_of(seed), as_precision(precision)
    most = BUDGET if budget is None else counted_from(1, budget, "budget")
    bot = bot_for_workers(model or AUTO, state.rules)
    search = ExactSearch(state, most)
    with suppress(OutOfReach):
        return _solved(state, search)
    left = inf if precision and budget is None else max(search.left, most // 2)
    playouts = Playouts(seating_for(bot, state.rules, most), seed, left)
    start, goal = limited(state), precision or PRECISION
    if start.to_move is None:
        now, moves = playouts.until(goal, lambda number: start), dict[ActionOfGame, Measure]()
    else:
        now, moves = _played(start, playouts, goal)
    basis = f"{counted(len(now.games), 'game')} played on by {names_of(playouts.seating)}"
    if game is not smalte and (narrower := _bounded(start, now, most // 8)):
        now, basis = narrower, f"{basis}, and a search of this round"
        for action, move in moves.items():
            moves[action] = _bounded(game.apply(start, action), move, most // 8) or move
    choices = _ranked(state, moves)
    now = moves[choices[0].action] if moves else now
    return Evaluation("playouts", now.score, choices, now.error, basis, now.chances())


def _solved(state: StateOfGame, search: ExactSearch) -> Evaluation:
    game = game_of(state)
    options = {action: game.apply(state, action) for action in game.legal_actions(state)}
    moves = {a: Measure(score_of(s.outcome), 0.0) for a, s in options.items() if s.outcome}
    try:
        for action, after in options.items():
            moves[action] = Measure(search.score(after), 0.0)
    except OutOfReach:
        if not is_won(state, (move.score for move in moves.values())):
            raise
    choices = _ranked(state, moves)
    now = moves[choices[0].action] if choices else Measure(search.score(state), 0.0)
    basis = "a search to the end, with best play by both"
    return Evaluation("exact", now.score, choices, 0.0, basis, now.chances())


def _played(
    state: StateOfGame, playouts: Playouts, precision: float
) -> tuple[Measure, dict[ActionOfGame, Measure]]:
    """The best of many noisy scores is mostly luck, so the bot's own move is tried first."""
    apply, bot = partial(game_of(state).apply, state), load_bot(playouts.seating[state.to_move])

    def own(number: int) -> ActionOfGame:
        return decide(bot, state, Random(f"{playouts.seed} {number} move"))

    now, moves = playouts.until(precision, lambda number: apply(own(number))), {}
    if UNKNOWN in now.chances():
        return now, {}
    likely = (option.action for option in best_first(guide(playouts.seating, state), state))
    for action in [*dict.fromkeys([own(0), *likely])][: 1 + _MOST_RIVALS]:
        with suppress(OutOfReach):
            after = apply(action)
            if after.outcome:
                moves[action] = Measure(score_of(after.outcome), 0.0)
            else:
                moves[action] = Measure.of([playouts.game(after, n) for n in range(len(now.games))])
    return now, moves if own(0) in moves else {}


def _bounded(state: StateOfGame, found: Measure, budget: int) -> Measure | None:
    """A few games cannot show a chance of 99.9%, but the odds of winning in this round can."""
    if min(found.score, 1 - found.score) > _LOPSIDED:
        return None
    end = round(found.score)
    with suppress(OutOfReach):
        gap = abs(end - float(ExactSearch(state, budget, later=Fraction(1 - end)).score(state)))
        if 0 < gap < found.error:
            return found._replace(score=abs(end - gap / 2), error=gap / 2 * (1 + 1e-9))
    return None


def _ranked(state: StateOfGame, moves: Mapping[ActionOfGame, Measure]) -> tuple[Choice, ...]:
    """The moves that none of the rest clearly beats share a rank, and keep their order."""
    mover, z, rest, choices = state.to_move, z_for(len(moves) - 1), dict(moves), list[Choice]()
    while rest:
        tier = {
            action: own
            for action, own in rest.items()
            if all(other.lead(own, mover, z).low <= 0 for other in rest.values())
        }
        rank = len(choices) + 1
        for action, own in tier.items():
            cost = moves[choices[0].action].lead(own, mover) if choices else None
            choices.append(Choice(action, own.score, rank, own.chances(), cost))
            del rest[action]
    others = (action for action in game_of(state).legal_actions(state) if action not in moves)
    return *choices, *(Choice(action, None, None, None) for action in others)
