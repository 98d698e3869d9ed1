"""How strong the bots are: ``python -m tests.benchmarks.bots [PART ...]``.

The parts are those at the end of this file. Scores have the luck of the rolls taken out.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from pathlib import Path
from random import Random
from statistics import fmean, median, stdev
from time import perf_counter

from boardrules import Player, analysis, bots, get_game, smalte, smolbatl
from boardrules._registry import start_of
from boardrules.analysis._measuring.simulate import limited
from boardrules.analysis._measuring.trial import choose_bots
from boardrules.analysis._measuring.wording import spell
from boardrules.bots._training import is_held_out
from docs.examples import gallery, house_rules
from tests.benchmarks.misleading import MISLEADING
from tests.benchmarks.release import COMMIT, released
from tests.helpers import ROOT
from tests.house_rules.examples import DUD, POISONED

SEED = 1_000_000
HEAVY = smolbatl.Rules(red_faces="ss ss sss sss ssss ssss")
TABLE = DUD, POISONED, HEAVY, gallery.SquaresScore(rows=4, columns=4)
GALLERY = (
    *(
        cls()
        for cls in (
            gallery.SquareLoses,
            gallery.SquaresScore,
            gallery.FourInALine,
            gallery.EdgesFirst,
        )
    ),
    *(
        gallery.LoserLeads(),
        gallery.MostLifeWins(round_limit=6),
        gallery.Capped(cap=2),
        gallery.PooledDefense(),
    ),
    *(house_rules.Diagonals(), house_rules.ThreeOfAColor(), house_rules.HardPromotion()),
    house_rules.Snipers(special_dice=((house_rules.SNIPER,),) * 2),
    house_rules.Healers(special_dice=((house_rules.HEALER,),) * 2),
)
OPTIONAL_DICE = "x x x x x s", "x x x s a sa", "x s a ss aa sa", "x x x x x aaaaaa"


def drawn_start(game, seed):
    """Draw from the whole range of every option: sizes that training leaves out, and other dice."""
    rng = Random(f"{seed} benchmark rules")
    options = {o.name: rng.choice(o.values) for o in game.OPTIONS if o.is_reading}
    if game is smalte:
        sizes = product(range(2, 13), range(2, 13), range(2, 10))
        rows, columns, colors = rng.choice([size for size in sizes if is_held_out(*size)])
        return smalte.new_game(smalte.Rules(rows=rows, columns=columns, colors=colors, **options))

    def faces(symbols):
        most = rng.randint(1, 6)
        sizes = [rng.randint(1, most), *(rng.randint(0, most) for _ in range(5))]
        return " ".join("".join(sorted(rng.choices(symbols, k=n))[::-1]) or "x" for n in sizes)

    special = [
        [smolbatl.SpecialDie(f"{player}-{n}", faces("sa")) for n in range(rng.randint(0, 2))]
        for player in Player
    ]
    red_dice = rng.randint(0, 8)
    rules = smolbatl.Rules(
        life=round(1000 ** rng.random()),
        slots=rng.randint(1, 12),
        red_dice=red_dice,
        green_dice=rng.randint(not red_dice, 8),
        tokens=rng.randint(0, 36),
        red_faces=faces(rng.choice(["s", "s", "sssa"])),
        green_faces=faces(rng.choice(["a", "a", "aaas"])),
        special_dice=special,
        **options,
    )
    return smolbatl.new_game(rules)


def against(start, bot="auto", opponent="careful", simulate=analysis.simulate, **how):
    result = simulate(start, p1=bot, p2=opponent, swap_seats=True, seed=SEED, **how)
    return result, result.figures["first_bot_score_adjusted"]


def report(rules, *players, games=100):
    result, score = against(rules, *players, executor=POOL, games=games, precision=1e-6)
    print(f"{rules!r:.70}: {result.p1} scored {spell(score, None)} in {result.games:,} games")


def defaults():
    for game in smalte, smolbatl:
        report(game.Rules(), "careful", "random", games=400)
        report(game.Rules(), games=1500)


def one_draw(name, seed):
    start = drawn_start(get_game(name), seed)
    result, score = against(start, games=30, precision=1e-6)
    return score.value, result.p1 != "expert"


def drawn(draws_of=((smalte, 40), (smolbatl, 60))):
    for game, draws in draws_of:
        found = list(POOL.map(one_draw, [game.NAME] * draws, range(SEED, SEED + draws)))
        scores = sorted(score for score, _ in found)
        print(
            f"{game.TITLE}, 30 games under each of {draws} drawn rules: {fmean(scores):.1%} "
            f"±{196 * stdev(scores) / draws**0.5:.1f}; "
            f"the worst tenth {fmean(scores[: draws // 10]):.1%}; "
            f"another bot than expert had a seat in {sum(other for _, other in found)}"
        )


def hard():
    for rules in *TABLE, *GALLERY:
        report(rules)
    for rules in DUD, POISONED:
        score = analysis.simulate(rules, seed=SEED, executor=POOL).figures["p1_score_adjusted"]
        print(f"{rules!r:.70}: by default, p1 scores {spell(score, None)}")


def misleading():
    for rules in MISLEADING:
        report(rules)


def optional_dice():
    for faces in OPTIONAL_DICE:
        rules = smolbatl.Rules(special_dice=((smolbatl.SpecialDie("own", faces),), ()))
        result = analysis.simulate(rules, p1="careful", p2="careful", seed=SEED, executor=POOL)
        print(f"careful scores {spell(result.figures['p1_score_adjusted'], None)} with {faces}")


def trial():
    times = []
    for rules in *TABLE, *GALLERY:
        began = perf_counter()
        choose_bots(limited(start_of(rules)), ("auto", "auto"), SEED, POOL)
        times.append(perf_counter() - began)
    print(f"A trial took {median(times):.1f} s at the median, and {max(times):.1f} s at most")


def saved():
    """A bot that a release saved plays as well as it did there."""
    samples = ROOT.glob("tests/release/samples/format-[12]-s*-bot.json")
    experts = Path(released("bots").__file__).parent.glob("trained/*.json")
    for path in *sorted(samples), *sorted(experts):
        old = released("bots").TrainedBot.load(path)
        new = bots.TrainedBot.load(path)
        how = {"precision": 1e-6, "games": 200}
        then = against(old.rules, old, simulate=released("analysis").simulate, **how)[1]
        now = against(new.rules, new, **how)[1]
        print(f"{path.name}: {spell(now, None)}, and at {COMMIT} {spell(then, None)}")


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
    with ProcessPoolExecutor() as POOL:
        for part in defaults, drawn, hard, misleading, optional_dice, trial, saved, false_alarms:
            if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
                part()
