"""How long some questions take: ``python -m tests.benchmarks.find``."""

from time import perf_counter

from boardrules import analysis, smalte, smolbatl

QUESTIONS = [
    (smolbatl, {"condition": "p1.sword.dice >= 7"}),
    (smolbatl, {"condition": "p1.dice + p1.supply != 8"}),
    (smolbatl, {"condition": "reason == stalemate"}),
    (smolbatl, {"condition": "p1.damage > 28"}),
    (smolbatl, {"condition": "second_phase and round < 9"}),
    (smolbatl, {"condition": "p1.tokens >= 12"}),
    (smolbatl, {"condition": "p1.damage >= 20"}),
    (smolbatl, {"condition": "reason == knockout"}),
    (smolbatl, {"condition": "second_phase"}),
    (smolbatl, {"most": "p1.damage", "within": 8}),
    (smalte, {"condition": "over"}),
    (smalte, {"condition": "reason == points"}),
    (smalte, {"most": "p1.points"}),
]

if __name__ == "__main__":
    for game, question in QUESTIONS:
        began, found = perf_counter(), analysis.find(game.Rules(), **question)
        print(f"{perf_counter() - began:4.1f} s  {game.TITLE}: {found.summary}", flush=True)
