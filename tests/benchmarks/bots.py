"""How strong and how fast the bots are, and how well stated chances match results.

``python -m tests.benchmarks.bots [PART ...]``, where the parts are those at the end of this file.
"""

import sys
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain, product
from random import Random
from statistics import fmean, stdev
from time import process_time

from boardrules import GameState, Outcome, Player, analysis, bots, game_of, smalte, smolbatl
from boardrules.bots import Bot
from boardrules.bots._luck import luck_of
from boardrules.bots._search import score_of
from boardrules.bots._trained import shipped, value_by
from boardrules.bots._training import calibration_error, is_held_out

FIRST_SEED = 1_000_000
STARTS = smalte.new_game(), smolbatl.new_game(smolbatl.Rules(round_limit=200))


def play_out(state: GameState, seats: Sequence[Bot], seed: int) -> Outcome:
    game, rng = game_of(state), Random(seed)
    while state.outcome is None:
        mover = state.to_move
        action = game.sample_chance(state, rng) if mover is None else seats[mover](state, rng)
        state = game.apply(state, action)
    return state.outcome


def drawn_start(game, seed: int) -> GameState:
    """Draw rules apart from training: grids that it leaves out, and dice from another recipe."""
    rng = Random(f"{seed} benchmark rules")
    options = {
        option.name: rng.choice(option.values) for option in game.OPTIONS if option.is_reading
    }
    if game is smalte:
        sizes = [size for size in product(range(4, 8), repeat=3) if is_held_out(*size)]
        rows, columns, colors = rng.choice(sizes)
        return smalte.new_game(smalte.Rules(rows=rows, columns=columns, colors=colors, **options))

    def faces(sure: str, others: str) -> str:
        return " ".join([sure, *rng.choices(others.split(), k=5)])

    special = [
        [
            smolbatl.SpecialDie(f"{player}-{n}", faces(rng.choice("sa"), "x x x s a ss aa sa"))
            for n in range(rng.randint(0, 2))
        ]
        for player in Player
    ]
    rules = smolbatl.Rules(
        life=rng.randint(10, 30),
        red_faces=faces("s", "x x x x s s s ss ss sa"),
        green_faces=faces("a", "x x x x a a a aa aa sa"),
        special_dice=special,
        round_limit=200,
        **options,
    )
    return smolbatl.new_game(rules)


def handicapped_start(seed: int) -> smolbatl.State:
    """Under drawn rules, give each player any life up to the full, and up to two tokens a field."""
    rules, rng = drawn_start(smolbatl, seed).rules, Random(f"{seed} handicap")
    lines = [f"leader: {rng.choice(['p1', 'p2'])}"]
    for player in Player:
        lines.append(f"{player} life: {rng.randint(1, rules.life)}")
        for field in "sword", "arrow":
            if tokens := rng.choices(["+red", "+green"], k=rng.choice([0, 0, 1, 2])):
                lines.append(f"{player} {field}: {' '.join(tokens)}")
    return smolbatl.parse_position("\n".join(lines), rules)


def scores(start: GameState, bot: Bot, opponent: Bot, seeds: range) -> list[float]:
    """Score the bot's games, as p1 on even seeds and as p2 on odd ones."""
    seatings = (bot, opponent), (opponent, bot)
    winners = ((play_out(start, seatings[s % 2], s).winner, Player(s % 2)) for s in seeds)
    return [0.5 if winner is None else float(winner is seat) for winner, seat in winners]


def wins_against_random(start: GameState, bot: Bot, seeds: range) -> int:
    return scores(start, bot, bots.random, seeds).count(1)


def report(
    name: str, start: GameState | Callable[[int], GameState], bot: Bot, opponent: Bot, games: int
) -> None:
    """Play pairs of games with the seats swapped. ``start`` may draw a state for each pair."""
    times: list[float] = []

    def timed(state: GameState, rng: Random) -> object:
        began = process_time()
        action = bot(state, rng)
        times.append(process_time() - began)
        return action

    found = []
    for seed in range(FIRST_SEED, FIRST_SEED + games, 2):
        state = start(seed) if callable(start) else start
        found.append(fmean(scores(state, timed, opponent, range(seed, seed + 2))))
    print(
        f"{game_of(state).TITLE}: {name} scored {fmean(found):.1%} "
        f"(±{196 * stdev(found) / len(found) ** 0.5:.1f}) against {opponent.__name__} "
        f"in {games:,} games, at {1000 * fmean(times):.2f} ms of CPU a decision"
    )


def careful():
    for start in STARTS:
        report("careful", start, bots.careful, bots.random, 1000)


def expert():
    # Smalte is mostly luck, so its small edge needs more games.
    for start, games in zip(STARTS, (20_000, 4000), strict=True):
        report("expert", start, bots.expert, bots.careful, games)


def drawn(games=(4000, 2000)):
    for game, count in zip((smalte, smolbatl), games, strict=True):
        start = partial(drawn_start, game)
        report("expert under drawn rules", start, bots.expert, bots.careful, count)


def readings(games=(1000, 400)):
    for game, count in zip((smalte, smolbatl), games, strict=True):
        for option in game.OPTIONS:
            for value in option.values[1:] if option.is_reading else ():
                start = game.new_game(game.with_limits(game.Rules(**{option.name: value})))
                name = f"expert under {option.name}={value}"
                report(name, start, bots.expert, bots.careful, count)


def forecast(start: GameState, opener: Bot, seed: int) -> tuple[analysis.Evaluation, float]:
    """Evaluate one position of a game between openers, and let the expert play it out."""
    seen: list[GameState] = []

    def watched(state: GameState, rng: Random) -> object:
        seen.append(state)
        return opener(state, rng)

    play_out(start, [watched] * 2, seed)
    state = Random(f"{seed} position").choice(seen)
    outcome = play_out(state, [bots.expert] * 2, FIRST_SEED + seed)
    return analysis.evaluate(state, budget=20_000), float(score_of(outcome))


def calibration(games=2000):
    for start, opener in product(STARTS, (bots.careful, bots.random)):
        found = (forecast(start, opener, seed) for seed in range(FIRST_SEED, FIRST_SEED + games))
        forecasts = [(stated.score, result) for stated, result in found if stated.method == "model"]
        print(
            f"{game_of(start).TITLE}, positions of {opener.__name__} play: {len(forecasts):,} "
            f"chances, off by {calibration_error(forecasts):.1%}"
        )
        for fifth in range(5):
            if own := [pair for pair in forecasts if min(4, int(5 * pair[0])) == fifth]:
                stated, results = map(fmean, zip(*own, strict=True))
                print(f"  {len(own):>5} stated {stated:.1%}, scored {results:.1%}")


def forecasts_of(start: GameState, seed: int) -> list[tuple[float, float]]:
    """Pair the expert's chance after each decision of its own game with the result.

    The luck of the later rolls is taken from the result, or noise would pass for the model's error.
    """
    state, game, rng, judge = start, game_of(start), Random(seed), Random(f"{seed} luck")
    stated, luck = [], 0.0
    while state.outcome is None:
        action = game.sample_chance(state, rng) if state.is_chance else bots.expert(state, rng)
        after = game.apply(state, action)
        if state.is_chance:
            luck += luck_of(state, action, after, judge)
        else:
            stated.append((value_by(shipped(game.NAME), after, searches=False), luck))
        state = after
    result = float(score_of(state.outcome))
    return [(chance, result - (luck - earlier)) for chance, earlier in stated]


def drawn_calibration():
    """Check the model's own chances: a handicap's at the start, and the others throughout."""
    for name, start, checked, games in (
        ("Smalte under drawn rules", partial(drawn_start, smalte), slice(-1), 400),
        ("Smol Batl under drawn rules", partial(drawn_start, smolbatl), slice(-1), 1000),
        ("Smol Batl from handicaps", handicapped_start, slice(1), 1000),
    ):
        seeds = range(FIRST_SEED, FIRST_SEED + games)
        played = [forecasts_of(start(seed), seed)[checked] for seed in seeds]
        error = calibration_error(chain.from_iterable(played))
        print(f"{name}: the chances in {games:,} games were off by {error:.1%}")


def false_alarms(runs=100):
    """With no tokens, swapping the colors' faces changes each game and nothing that matters."""
    shared, faces = (
        {"life": 5, "tokens": 0},
        {"red_faces": "x x a a a aa", "green_faces": "x x s s s ss"},
    )
    sides = smolbatl.Rules(**shared), smolbatl.Rules(**shared, **faces)
    results = (analysis.compare(*sides, games=200, bot="random", seed=seed) for seed in range(runs))
    alarms = sum(any(f.verdict == "differs" for f in result.figures) for result in results)
    print(f"{alarms} of {runs} comparisons of like rules showed a figure as differing")


if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    parts = careful, expert, drawn, readings, calibration, drawn_calibration, false_alarms
    for part in parts:
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
