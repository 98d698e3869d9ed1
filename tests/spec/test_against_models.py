"""The engine and an independent model play the same games, and must agree after every action.

The model chooses each action, so nothing that the engine forgets to list can go unplayed.
"""

from itertools import combinations
from random import Random

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    precondition,
    rule,
    run_state_machine_as_test,
)

from boardrules import Player, smalte, smolbatl, testing
from tests.spec.models.smalte import cell_of, name_of
from tests.spec.models.smolbatl import FIELDS, FRONT, write_roll
from tests.spec.twins import CONCESSIONS, Disagreement, SmalteTwins, SmolBatlTwins

GENERATORS = st.integers(0, 2**32).map(Random)


class Comparison(RuleBasedStateMachine):
    """What both games share. Every rule plays on, so no choice of rules leaves a machine idle."""

    def begin(self, rules):
        self.twins = self.new_twins(rules)
        self.model = self.twins.model

    def is_running(self):
        return not self.model.outcome

    def play(self, text):
        self.twins.play(text).compare_forecasts()

    def play_on(self, rng, style, actions):
        for _ in range(actions):
            if rng.random() < 0.001:
                self.play(rng.choice(CONCESSIONS))
            elif style == "random" and self.model.roller:
                self.play(str(self.twins.game.sample_chance(self.twins.state, rng)))
            else:
                self.play(self.choose(rng, style))
            if self.model.outcome or rng.random() < 0.2:
                for text in (*CONCESSIONS, *self.doubtful_actions(rng)):
                    self.twins.offer(text)
            if self.model.outcome:
                return


class SmalteComparison(Comparison):
    new_twins = SmalteTwins

    @initialize(rules=testing.rules(smalte.Rules))
    def first_game(self, rules):
        self.begin(rules)

    @precondition(lambda self: not self.is_running())
    @rule(rules=testing.rules(smalte.Rules))
    def next_game(self, rules):
        self.begin(rules)

    @precondition(Comparison.is_running)
    @rule(
        rng=GENERATORS,
        style=st.sampled_from(["avoid squares", "random"]),
        actions=st.integers(1, 60),
    )
    def play_some(self, rng, style, actions):
        self.play_on(rng, style, actions)

    def choose(self, rng, style):
        model = self.model
        choices = model.legal() or list(model.odds())
        rng.shuffle(choices)
        if style == "random":
            return choices[0]
        return next((text for text in choices if self.avoids_a_square(text)), choices[0])

    def avoids_a_square(self, text):
        model = self.model
        verb, word = text.split()
        if verb == "paint":
            return not model.would_win(cell_of(word), model.rolled)
        return any(not model.would_win(cell, int(word)) for cell in model.empty_cells())

    def doubtful_actions(self, rng):
        options = self.model.options
        for _ in range(3):
            yield f"roll {rng.randint(1, 9)}"
            row = rng.randrange(min(options["rows"] + 1, 12))
            column = rng.randrange(min(options["columns"] + 1, 12))
            yield f"paint {name_of((row, column))}"


# Each style plays the first of its words that some legal action contains, most of the time.
STYLES = {
    "trade": ("trade", "training"),
    "promote": ("promote", "training"),
    "attack": ("red sword", "green arrow", "reroll sword arrow"),
    "crowd": ("trade", "place", "sword"),
    "random": (),
}


class SmolBatlComparison(Comparison):
    new_twins = SmolBatlTwins

    @initialize(rules=testing.rules(smolbatl.Rules))
    def first_game(self, rules):
        self.begin(rules)

    def is_worth_playing(self):
        """A game need not end (SB-25), so a long one makes way for the next."""
        return self.is_running() and len(self.twins.history) < 250

    @precondition(lambda self: not self.is_worth_playing())
    @rule(rules=testing.rules(smolbatl.Rules))
    def next_game(self, rules):
        self.begin(rules)

    @precondition(is_worth_playing)
    @rule(rng=GENERATORS, style=st.sampled_from(list(STYLES)), actions=st.integers(20, 100))
    def play_some(self, rng, style, actions):
        self.play_on(rng, style, actions)

    def choose(self, rng, style):
        if self.model.step == "roll":
            return write_roll(self.throw(rng, loaded=style == "trade"))
        choices = sorted(self.model.legal() or self.model.odds())
        for word in STYLES[style]:
            preferred = [text for text in choices if word in text]
            if preferred and rng.random() < 0.9:
                return rng.choice(preferred)
        return rng.choice(choices)

    def throw(self, rng, loaded=False):
        """Roll the dice that are due; loaded dice keep the richest of a dozen faces."""
        return [
            (field, die.name, max(rng.choices(die.faces, k=12 if loaded else 1), key=len))
            for field, die in self.model.dice_to_roll()
        ]

    def doubtful_actions(self, rng):
        """Yield actions of every kind, mostly about pieces that are on the table."""
        side = self.model.side
        field, other = rng.sample(FIELDS, 2)
        name = rng.choice(["red", "green", "hero", "sword"])
        face = rng.choice(["x", "s", "a", "ss", "aa", "sa"])
        stray = f"{name}:{face}"
        yield from ("done", "start p1", "start p2", f"place {name} {field}")
        yield from (f"assign {field}" for field in FIELDS)
        yield from (f"reroll {first} {second}" for first, second in combinations(FIELDS, 2))
        yield from (f"place {name} {other}" for name in sorted({die.name for die in side.supply}))
        for die in sorted({stray, *map(str, side.dice(field))}):
            yield f"move {die} {field} {other}"
        for die in sorted({stray, *map(str, side.dice("training"))}):
            yield f"promote {die} {rng.choice(FRONT)}"
            yield f"trade {die} {field}"
        throw = self.throw(rng)
        yield write_roll([*throw, (field, name, face)])
        if throw:
            (its_field, its_name, its_face), *rest = rng.sample(throw, len(throw))
            yield write_roll([*rest, (field, its_name, its_face)])
            yield write_roll([*rest, (its_field, name, its_face)])
            yield write_roll([*rest, (its_field, its_name, face)])
            if rest:
                yield write_roll(rest)


def test_smalte_agrees_with_its_model():
    run_state_machine_as_test(SmalteComparison, settings=settings(stateful_step_count=15))


def test_smol_batl_agrees_with_its_model():
    run_state_machine_as_test(SmolBatlComparison, settings=settings(stateful_step_count=7))


@pytest.mark.parametrize("style", STYLES)
def test_smol_batl_agrees_with_its_model_in_the_first_rounds_at_a_tiny_table(style):
    """Equal knockouts and supplies refilled in the round they ran out are rare at larger tables."""
    rng = Random(style)
    for _ in range(40):
        rules = smolbatl.Rules(
            life=1,
            slots=rng.randint(1, 2),
            red_dice=1,
            green_dice=rng.randint(0, 1),
            tokens=rng.randint(1, 2),
            **{o.name: rng.choice(o.values) for o in smolbatl.OPTIONS if o.is_reading},
        )
        comparison = SmolBatlComparison()
        comparison.begin(rules)
        comparison.play_on(rng, style, actions=30)


def p1_on_a_tie(rules, *facts):
    return smolbatl.Rules.double_knockout_winner(rules, *facts) or Player.P1


@pytest.mark.parametrize(
    ("clause", "ruling", "answer"),
    [
        ("SM-5", "points_given", lambda _, touching: 0),
        ("SM-6", "is_square", lambda _, colors: False),
        ("SM-8", "full_grid_winner", lambda _, points: None),
        ("SB-8", "promoted", lambda _, die: die),
        ("SB-10", "may_promote", lambda _, die: False),
        ("SB-11", "may_trade", lambda _, die: False),
        ("SB-16", "life_after_battle", lambda _, life, damage, dice: life),
        ("SB-22", "double_knockout_winner", p1_on_a_tie),
    ],
)
def test_a_disagreement_names_its_clause(clause, ruling, answer):
    if clause.startswith("SM"):
        machine, game, options = SmalteComparison(), smalte, {"rows": 2, "columns": 3, "colors": 4}
    else:
        machine, game, options = SmolBatlComparison(), smolbatl, {"life": 1}
    wrong = type("Wrong", (game.Rules,), {ruling: answer})(**options)

    def play_games():
        for seed in range(500):
            machine.begin(wrong)
            machine.play_on(Random(seed), "random", actions=100)

    with pytest.raises(Disagreement, match=f"^{clause}: "):
        play_games()
