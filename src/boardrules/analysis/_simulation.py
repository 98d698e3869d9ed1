"""The work that one worker does: a run of seeded games, reduced to sums."""

from collections import Counter
from random import Random

from boardrules._core._game import AnyGame, StateOfGame
from boardrules._registry import support_of
from boardrules.analysis._parting import differ, game_for
from boardrules.bots._lookup import Bot, load_bot
from boardrules.bots._seat import decide

Tally = Counter[tuple[str, str, str]]
"""Keyed by figure, side (``base``, ``changed`` or ``both``) and the name of the sum."""


def figure_names(game: AnyGame) -> list[str]:
    endings = [f"ended_by_{r}" for r in game.Reason if r != support_of(game).cut_short_by]
    return ["came_into_play", "starter_wins", "draws", "length", *endings, "cut_short"]


def simulate(base: object, changed: object, bot: str | Bot, seed: int, numbers: range) -> Tally:
    game, tally = game_for(base, changed), Tally()
    player = load_bot(bot) if isinstance(bot, str) else bot
    for number in numbers:
        first = _play(game, base, changed, player, f"{seed} {number}")
        second = _play(game, changed, base, player, f"{seed} {number}")
        for side, figures in (("base", first), ("changed", second)):
            for name, value in figures.items():
                tally.update(
                    {
                        (name, side, "size"): 1,
                        (name, side, "total"): value,
                        (name, side, "squares"): value**2,
                    }
                )
        for name in first.keys() & second.keys():
            a, b = first[name], second[name]
            sums = {"size": 1, "base": a, "changed": b, "products": a * b}
            tally.update({(name, "both", key): value for key, value in sums.items()})
    return tally


def _play(game: AnyGame, rules: object, other: object, bot: Bot, seed: str) -> dict[str, int]:
    # Two streams, so that a bot's extra draw does not shift the dice.
    dice, choices = Random(f"{seed} dice"), Random(f"{seed} bot")
    state, starter = game.new_game(rules), None
    shadow: StateOfGame = game.new_game(other)  # None once the rules have parted.
    while True:
        if shadow and differ(game, state, shadow):
            shadow = None
        if state.outcome:
            break
        starter = starter or state.to_move
        action = game.sample_chance(state, dice) if state.is_chance else decide(bot, state, choices)
        state = game.apply(state, action)
        shadow = shadow and game.apply(shadow, action)

    outcome, support = state.outcome, support_of(game)
    figures = {"came_into_play": int(shadow is None), "cut_short": int(outcome.is_cut_short)}
    if not outcome.is_cut_short:
        figures |= {f"ended_by_{reason}": int(reason == outcome.reason) for reason in game.Reason}
        figures |= {
            "starter_wins": int(outcome.winner == starter),
            "draws": int(outcome.is_draw),
            "length": support.length(state),
        }
    return figures
