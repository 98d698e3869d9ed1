"""What is counted in one game, and what those counts come to over many."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import inf
from random import Random

import boardrules.smalte as smalte
import boardrules.smolbatl as smolbatl
from boardrules._core.events import Event
from boardrules._core.game import ActionOfGame, AnyGame, StateOfGame, clauses_applied
from boardrules._core.player import Player
from boardrules._core.rules import BaseRules, house_rule
from boardrules._registry import ACTION_KINDS, game_of, support_of
from boardrules.analysis import _intervals as intervals
from boardrules.analysis._intervals import Estimate, Sums
from boardrules.analysis._witness import differ
from boardrules.bots import Bot
from boardrules.bots._luck import luck_of
from boardrules.bots._players import decide
from boardrules.bots._search import score_of
from boardrules.records._json import type_name

Tally = Counter[tuple[str, tuple[float | None, ...]]]
"""How many seeds gave a figure these values, one to a side. A game that does not count is None."""

PER_GAME = "per game"
SCORES = ("p1_score", "starter_score", "first_bot_score")


def ending_names(game: AnyGame, *rules: BaseRules) -> list[str]:
    # The limit only cuts games short, unless a house rule names a winner there (SB-25).
    is_won = any(house_rule(side, "round_limit_winner") for side in rules)
    endings = [f"ended_by_{r}" for r in game.Reason if is_won or r != support_of(game).cut_short_by]
    return ["starter_wins", "draws", "length", *endings, "cut_short"]


def detail_names(game: AnyGame) -> list[str]:
    actions = (f"action_{type_name(kind)}" for kind in ACTION_KINDS[game.NAME])
    return [*actions, *(f"clause_{clause.id}" for clause in game.CLAUSES)]


def unit_of(game: AnyGame, name: str) -> str | None:
    if name == "length":
        return support_of(game).length_unit
    return PER_GAME if name.startswith("action_") else None


def most_of(rules: BaseRules, name: str) -> float:
    """Return the most that a length or a count can be in one game."""
    if name in ("action_start", "action_concede"):
        return 1
    if isinstance(rules, smalte.Rules):
        return rules.rows * rules.columns
    limit = rules.round_limit if isinstance(rules, smolbatl.Rules) and name == "length" else None
    return limit or inf


def _clauses(events: Sequence[Event], after: StateOfGame) -> Iterator[str]:
    for event in events:
        yield event.clause
        attack = event.attack if isinstance(event, smolbatl.Attacked) else None
        if attack and after.tokens(attack.attacker, attack.field):
            yield "SB-15"


def play(
    start: StateOfGame,
    bots: Sequence[Bot],
    seed: str,
    shadow: StateOfGame,
    *,
    is_swapped: bool,
    with_luck: bool,
) -> tuple[dict[str, float], list[ActionOfGame]]:
    """Play a game out. A ``shadow`` under other rules follows it, up to the first difference."""
    # Separate streams, so that an extra draw does not shift the dice.
    dice, choices, samples = (Random(f"{seed} {use}") for use in ("dice", "bot", "luck"))
    seats = bots[::-1] if is_swapped else bots
    game, state, starter = game_of(start), start, None
    actions, clauses, luck, starters_luck = [], set[str](), 0.0, 0.0
    while True:
        if shadow and differ(game, state, shadow):
            shadow = None
        if state.outcome:
            break
        starter = starter or state.to_move
        if state.is_chance:
            action = game.sample_chance(state, dice)
        else:
            action = decide(seats[state.to_move], state, choices)
        before, (state, events) = state, game.transition(state, action)
        if with_luck and before.is_chance:
            luck += (gain := luck_of(before, action, state, samples))
            starters_luck += _signed(starter, gain)
        shadow = shadow and game.apply(shadow, action)
        actions.append(action)
        clauses.update(_clauses(events, state))

    figures = _figures_of(state, starter, actions, clauses)
    figures["came_into_play"] = int(shadow is None)
    first_bot = Player.P2 if is_swapped else Player.P1
    lucks = luck, starters_luck, _signed(first_bot, luck)
    for score, player, gain in zip(SCORES, (Player.P1, starter, first_bot), lucks, strict=True):
        figures[f"{score} luck"] = gain
        if player is not None and not state.outcome.is_cut_short:
            figures[score] = 0.5 + _signed(player, float(score_of(state.outcome)) - 0.5)
    return figures, actions


def _signed(player: Player | None, gain: float) -> float:
    """Turn a gain of p1's into the player's."""
    return 0 if player is None else gain if player is Player.P1 else -gain


def _figures_of(
    state: StateOfGame, starter: Player | None, actions: Iterable[ActionOfGame], cited: set[str]
) -> dict[str, float]:
    game, outcome = game_of(state), state.outcome
    kinds, clauses = Counter(map(type, actions)), clauses_applied(game.CLAUSES, cited)
    figures: dict[str, float] = {"cut_short": int(outcome.is_cut_short)}
    counts = [kinds[kind] for kind in ACTION_KINDS[game.NAME]]
    counts += [int(clause.id in clauses) for clause in game.CLAUSES]
    figures |= zip(detail_names(game), counts, strict=True)
    if not outcome.is_cut_short:
        figures |= {f"ended_by_{reason}": int(reason == outcome.reason) for reason in game.Reason}
        figures |= {f"{player}_wins": int(outcome.winner is player) for player in Player}
        figures |= {
            "starter_wins": int(starter is not None and outcome.winner is starter),
            "draws": int(outcome.is_draw),
            "length": support_of(game).length(state),
        }
    return figures


def add_games(tally: Tally, names: Iterable[str], games: Sequence[Mapping[str, float]]) -> None:
    """Count one seed's games, one to a side."""
    tally.update((name, tuple(game.get(name) for game in games)) for name in names)


def sums_of(tally: Tally, name: str, side: int = 0) -> Sums:
    rows = (
        (count, count * x, count * x * x)
        for (figure, values), count in tally.items()
        if figure == name and (x := values[side]) is not None
    )
    return Sums(*map(sum, zip(*rows, strict=True)))


def estimate(sums: Sums, unit: str | None, most: float, z: float = intervals.Z) -> Estimate | None:
    if unit is None:
        return intervals.rate(sums, z)
    return (intervals.count if unit == PER_GAME else intervals.mean)(sums, z, float(most))
