"""The trial by which ``auto`` chooses who plays."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from functools import partial

import boardrules.smalte as smalte
import boardrules.smolbatl as smolbatl
from boardrules._core.game import RulesOfGame, StateOfGame
from boardrules._core.options import options_of
from boardrules._core.player import PLAYERS, Player, replaced
from boardrules._core.rules import house_name, house_rule
from boardrules._core.work import in_order
from boardrules.analysis._measuring.figures import Playing, Seating, play_out
from boardrules.analysis._measuring.intervals import Sums, half_width
from boardrules.bots import Bot, TrainedBot, careful, expert
from boardrules.bots._evaluation import for_p1
from boardrules.bots._plans import Planner, plans_for
from boardrules.bots._players import load_for
from boardrules.bots._search import score_of

AUTO = "auto"
_RIVALS = ("careful", "random")
_GAMES_A_TASK, _GAMES_A_LOOK = 5, 10
_MOST_TRIAL_GAMES, TRIAL_WORK = 240, 80_000
_CLEAR, _CLEAR_AT_LAST = 2.5, 1.65
"""In standard errors. Early looks are many, so they ask for more than the last: 95% one-sided."""
_WORTH_FINDING, _WORTH_A_TRIAL = 0.01, 0.05
_GAMES_FOR_PLANS, _MOST_PLANS = 30, 2
_DISTANT_LIMIT = 200
_USUAL_CELLS, _USUAL_DICE, _USUAL_LIVES = 48, 8, range(10, 101)
_COSTLY_RULINGS = "allows", "attack", "damage_taken", "life_after_battle", "square_winner"
_COST_OF_A_RULING = 4

Play = Callable[[StateOfGame, Seating, str], tuple[float, int]]


def _longest(rules: RulesOfGame) -> int:
    """In actions. A weak bot may stall for 200 rounds, which would tell no more."""
    return int(300 + 6 * getattr(rules, "life", 0))


def _judged(start: StateOfGame, seating: Seating, seed: str) -> tuple[float, int]:
    return play_out(start, seating, seed, _longest(start.rules))


def _roughly(start: StateOfGame, seating: Seating, seed: str) -> tuple[float, int]:
    """Judging the luck would take most of the time, so the lead in life steadies the score."""
    playing = Playing(start, seating, seed, with_luck=False)
    while not playing.state.outcome and playing.steps < _longest(start.rules):
        action = playing.choose()
        playing.advance(action, smolbatl.apply(playing.state, action))
    end = playing.state
    lead = max(-1, min(1, (end.life[0] - end.life[1]) / start.rules.life))
    return (float(score_of(end.outcome)) if end.outcome else 0.5) + lead / 2, playing.steps


def _play_each(
    play: Play, start: StateOfGame, seating: Seating, seeds: list[str]
) -> list[tuple[float, int]]:
    return [play(start, seating, seed) for seed in seeds]


def play_alike(
    sides: Sequence[tuple[StateOfGame, Seating]],
    seeds: list[str],
    executor: Executor | None,
    play: Play = _judged,
) -> tuple[list[list[float]], int]:
    """Play each side on the same dice. Return p1's scores, and the actions taken."""
    parts = [seeds[n : n + _GAMES_A_TASK] for n in range(0, len(seeds), _GAMES_A_TASK)]
    tasks = (partial(_play_each, play, *side, part) for side in sides for part in parts)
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
    """Whether there is no house rule, and the components are the default ones, but for life."""
    free = "life", "round_limit"
    components = (o for o in options_of(type(rules)) if not o.is_reading and o.name not in free)
    is_usual = all(getattr(rules, option.name) == option.default for option in components)
    limit = getattr(rules, "round_limit", None) or _DISTANT_LIMIT
    is_usual &= limit >= _DISTANT_LIMIT and getattr(rules, "life", 20) in _USUAL_LIVES
    return is_usual and not house_name(rules)


def cost_of_action(rules: RulesOfGame) -> float:
    """Say about how many times longer an action takes than under the default rules."""
    if isinstance(rules, smalte.Rules):
        return max(1, int(rules.rows * rules.columns) / _USUAL_CELLS)
    dice: int = rules.red_dice + rules.green_dice + max(map(len, rules.special_dice))
    return max(1, dice / _USUAL_DICE)


def work_of(actions: int, rules: RulesOfGame) -> float:
    """Count actions as so many of the default rules'. No clock is asked, so a seed repeats."""
    is_costly = house_rule(rules, *_COSTLY_RULINGS)
    return actions * (_COST_OF_A_RULING if is_costly else 1) * cost_of_action(rules)


def _screened(
    start: StateOfGame, seat: Player, seed: object, executor: Executor | None, most: float
) -> list[Bot]:
    """Let ``careful`` try each plan, drop the worse half, and so on. The expert tries the best."""
    if not isinstance(start, smolbatl.State):
        return []
    gains, games, work = dict.fromkeys(plans_for(start.rules, seat), 0.0), 0, 0.0
    usual: Seating = "careful", "careful"
    while gains and games < _GAMES_FOR_PLANS and work < most:
        seatings = [usual, *(replaced(usual, seat, Planner(careful, plan)) for plan in gains)]
        seeds = [f"{seed} plans {games + n}" for n in range(_GAMES_A_LOOK)]
        sides = [(start, seating) for seating in seatings]
        (base, *others), steps = play_alike(sides, seeds, executor, _roughly)
        games, work = games + _GAMES_A_LOOK, work + steps * cost_of_action(start.rules)
        for plan, scores in zip(gains, others, strict=True):
            gains[plan] += (sum(scores) - sum(base)) * (1 if seat is Player.P1 else -1)
        kept = sorted(gains, key=gains.__getitem__, reverse=True)
        gains = {plan: gains[plan] for plan in kept[: max(_MOST_PLANS, len(kept) // 2)]}
    best = [plan for plan, gain in gains.items() if gain / games > _WORTH_A_TRIAL]
    return [Planner(expert, plan) for plan in best[:_MOST_PLANS]]


def choose_bots(
    start: StateOfGame,
    given: Seating,
    seed: object,
    executor: Executor | None,
    most: float = TRIAL_WORK,
) -> Seating:
    """Give each seat of ``auto`` to the expert, unless another bot or a plan clearly does better.

    With less than the usual work to spend, games that are too long for a first look get no trial.
    """
    rules, (first, second) = start.rules, ("expert" if bot == AUTO else bot for bot in given)
    usual: Seating = first, second
    seats = [] if _is_familiar(rules) else [seat for seat in PLAYERS if given[seat] == AUTO]
    each = most / work_of(_GAMES_A_LOOK * (1 + len(seats) * len(_RIVALS)), rules)
    if not seats or (most < TRIAL_WORK and play_out(start, usual, f"{seed} trial", each)[1] > each):
        return usual
    gains: dict[tuple[Player, str | Bot], Sums] = {}
    for seat in seats:
        rivals: list[str | Bot] = [*_RIVALS, *_screened(start, seat, seed, executor, most / 8)]
        gains |= {(seat, rival): Sums() for rival in rivals}
    chosen, games, work, is_last = usual, 0, 0.0, False
    while gains and not is_last:
        seeds = [f"{seed} trial {games + n}" for n in range(_GAMES_A_LOOK)]
        sides = [(start, usual), *((start, replaced(usual, *rival)) for rival in gains)]
        (base, *others), steps = play_alike(sides, seeds, executor)
        games, work = games + _GAMES_A_LOOK, work + work_of(steps, rules)
        is_last = games >= _MOST_TRIAL_GAMES or work >= most
        for (seat, rival), scores in zip([*gains], others, strict=True):
            pairs = zip(scores, base, strict=True)
            new = Sums.of([for_p1(seat, own) - for_p1(seat, other) for own, other in pairs])
            gain = gains[seat, rival] = gains[seat, rival].plus(new)
            # One that is behind with a third of the work done would hardly end clearly ahead.
            is_behind = gain.total < 0 and work >= most / 3
            if is_behind or gain.total / games + half_width(gain) < _WORTH_FINDING:
                del gains[seat, rival]
        for seat in {seat for seat, _ in gains}:
            own = {rival: gain for (place, rival), gain in gains.items() if place is seat}
            best = max(own, key=lambda rival: own[rival].total)
            margin = half_width(own[best], _CLEAR_AT_LAST if is_last else _CLEAR)
            # Two plans may both be clear, and one of them much the better.
            is_early = sum(map(callable, own)) > 1 and games < _GAMES_FOR_PLANS and not is_last
            if own[best].total / games > margin and not is_early:
                chosen = replaced(chosen, seat, best)
                gains = {rival: gain for rival, gain in gains.items() if rival[0] is not seat}
    return chosen
