"""How long some questions take: ``python -m tests.benchmarks.find``."""

from time import perf_counter

from boardrules import analysis, smalte, smolbatl

QUESTIONS = [
    (smolbatl, {"condition": "reason == knockout"}),
    (smolbatl, {"condition": "p1.tokens >= 5"}),
    (smolbatl, {"condition": "second_phase"}),
    (smolbatl, {"most": "p1.damage", "within": 8}),
    (smalte, {"condition": "over"}),
    (smalte, {"condition": "reason == points"}),
]

if __name__ == "__main__":
    for game, question in QUESTIONS:
        began, found = perf_counter(), analysis.find(game.Rules(), **question)
        print(f"{perf_counter() - began:4.1f} s  {game.TITLE}, {question}: {found.summary}")
