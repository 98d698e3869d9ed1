"""What bots choose, and the figures that come of it. The frozen files depend on each word here.

The expert is left out, since it may get stronger.
"""

from random import Random

from boardrules import analysis, smalte, smolbatl
from tests.house_rules.examples import Diagonals, HardPromotion
from tests.release.games import DOUBLES, GAMES, HERO, play

SMALL = {"rows": 3, "columns": 4, "colors": 4}
CROWDED = {"life": 9, "slots": 2, "red_dice": 2, "green_dice": 2, "tokens": 1, **DOUBLES}
DWINDLING = {"red_dice": 1, "green_dice": 0, "traded_die": "removed", "attack_tokens": "with_dice"}
SIMULATIONS = {
    "smalte": smalte.Rules(),
    "smalte small": smalte.Rules(rows=2, columns=3, colors=2),
    "smalte diagonals": Diagonals(**SMALL),
    "smol-batl": smolbatl.Rules(),
    "smol-batl crowded": smolbatl.Rules(**CROWDED, special_dice=((HERO,), ())),
    "smol-batl dwindling": smolbatl.Rules(**DWINDLING, round_limit=15),
}
COMPARISONS = {
    "smalte": (smalte.Rules(**SMALL), smalte.Rules(**SMALL, cluster_points="per_neighbor")),
    "smol-batl": (smolbatl.Rules(life=6), HardPromotion(life=6, assignment="same_field")),
}


def moves(bot, name):
    """The bot's move in each third position of the seeded games: ``seed action-number move``."""
    for seed in range(16):
        for number, state in enumerate(play(name, seed).states):
            if number % 3 == seed % 3 and len(GAMES[name].legal_actions(state)) > 1:
                yield f"{seed} {number} {bot(state, Random(number))}"


def figures():
    """Each figure's value, by a name that says where it is from."""
    found = {}
    for label, rules in SIMULATIONS.items():
        result = analysis.simulate(rules, p1="careful", p2="random", games=20, seed=1)
        found |= {f"simulate {label} {name}": one for name, one in result.figures.items()}
    for label, sides in COMPARISONS.items():
        for bot in ("careful", "random"):
            for figure in analysis.compare(*sides, bot=bot, games=20, seed=2).figures:
                for side in ("base", "changed", "difference"):
                    found[f"compare {label} {bot} {figure.name} {side}"] = getattr(figure, side)
    return {name: estimate and estimate.value for name, estimate in found.items()}
