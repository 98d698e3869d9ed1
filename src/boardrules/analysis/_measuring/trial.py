"""The trial by which ``auto`` chooses who plays."""

from collections.abc import Sequence
from concurrent.futures import Executor
from functools import partial
from math import inf

import boardrules.smalte as smalte
from boardrules._core.game import RulesOfGame, StateOfGame
from boardrules._core.options import options_of
from boardrules._core.player import PLAYERS, replaced
from boardrules._core.rules import house_name
from boardrules._core.work import in_order
from boardrules.analysis._measuring.figures import Seating, play_out
from boardrules.analysis._measuring.intervals import Sums, half_width
from boardrules.bots import Bot, TrainedBot
from boardrules.bots._evaluation import for_p1
from boardrules.bots._players import load_for

AUTO = "auto"
_RIVALS = ("careful", "random")
_GAMES_A_TASK, _TASKS_A_LOOK = 5, 2
_MOST_TRIAL_GAMES, _MOST_TRIAL_ACTIONS = 240, 60_000
_CLEAR, _CLEAR_AT_LAST = 2.5, 1.65
"""In standard errors. Early looks are many, so they ask for more than the last: 95% one-sided."""
_WORTH_FINDING = 0.01
_DISTANT_LIMIT = 200
_USUAL_CELLS, _USUAL_DICE = 48, 8


def _play_each(start: StateOfGame, seating: Seating, seeds: list[str]) -> list[tuple[float, int]]:
    return [play_out(start, seating, seed) for seed in seeds]


def play_alike(
    sides: Sequence[tuple[StateOfGame, Seating]], seeds: list[str], executor: Executor | None
) -> tuple[list[list[float]], int]:
    """Play each side on the same dice. Return p1's adjusted scores, and the actions taken."""
    parts = [seeds[n : n + _GAMES_A_TASK] for n in range(0, len(seeds), _GAMES_A_TASK)]
    tasks = (partial(_play_each, *side, part) for side in sides for part in parts)
    games = [game for part in in_order(executor, tasks) for game in part]
    scores = [score for score, _ in games]
    by_side = [scores[n : n + len(seeds)] for n in range(0, len(scores), len(seeds))]
    return by_side, sum(steps for _, steps in games)


def bot_for_workers(bot: str | Bot, rules: RulesOfGame) -> str | Bot:
    """Check a bot. A worker can import a name, but may not see our files."""
    if bot == AUTO:
        return bot
    found = load_for(bot, rules)
    return found if isinstance(found, TrainedBot) else bot


def _is_familiar(rules: RulesOfGame) -> bool:
    """Whether the components are the default ones, and there is no house rule."""
    components = (
        o for o in options_of(type(rules)) if not o.is_reading and o.name != "round_limit"
    )
    is_usual = all(getattr(rules, option.name) == option.default for option in components)
    limit = getattr(rules, "round_limit", None) or _DISTANT_LIMIT
    return is_usual and limit >= _DISTANT_LIMIT and not house_name(rules)


def cost_of_action(rules: RulesOfGame) -> float:
    """Say about how many times longer an action takes than under the default rules."""
    if isinstance(rules, smalte.Rules):
        return max(1, int(rules.rows * rules.columns) / _USUAL_CELLS)
    dice: int = rules.red_dice + rules.green_dice + max(map(len, rules.special_dice))
    return max(1, dice / _USUAL_DICE)


def choose_bots(
    start: StateOfGame, given: Seating, seed: object, executor: Executor | None, most: float = inf
) -> Seating:
    """Give each seat of ``auto`` to the expert, unless another bot clearly does better there.

    Given the ``most`` actions to spend, games that are too long for a first look get no trial.
    """
    first, second = ("expert" if bot == AUTO else bot for bot in given)
    usual: Seating = first, second
    chosen = usual
    seats = [] if _is_familiar(start.rules) else [seat for seat in PLAYERS if given[seat] == AUTO]
    gains = {(seat, name): Sums() for seat in seats for name in _RIVALS}
    games, actions, is_last = 0, 0.0, False
    each = most / cost_of_action(start.rules) / (_GAMES_A_TASK * _TASKS_A_LOOK * (1 + len(gains)))
    if gains and most < inf and play_out(start, usual, f"{seed} trial", each)[1] > each:
        return usual
    while gains and not is_last:
        numbers = range(games, games + _GAMES_A_TASK * _TASKS_A_LOOK)
        games = numbers.stop
        sides = [(start, usual), *((start, replaced(usual, *rival)) for rival in gains)]
        (base, *others), steps = play_alike(sides, [f"{seed} trial {n}" for n in numbers], executor)
        actions += steps * cost_of_action(start.rules)
        is_last = games >= _MOST_TRIAL_GAMES or actions >= min(most, _MOST_TRIAL_ACTIONS)
        for (seat, name), scores in zip([*gains], others, strict=True):
            pairs = zip(scores, base, strict=True)
            new = Sums.of([for_p1(seat, own) - for_p1(seat, other) for own, other in pairs])
            gain = gains[seat, name] = gains[seat, name].plus(new)
            if gain.total / games + half_width(gain) < _WORTH_FINDING:
                del gains[seat, name]
        for seat in {seat for seat, _ in gains}:
            own = {name: gain for (place, name), gain in gains.items() if place is seat}
            best = max(own, key=lambda name: own[name].total)
            margin = half_width(own[best], _CLEAR_AT_LAST if is_last else _CLEAR)
            if own[best].total / games > margin:
                chosen = replaced(chosen, seat, best)
                gains = {rival: gain for rival, gain in gains.items() if rival[0] is not seat}
    return chosen
