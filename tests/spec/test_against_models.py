"""The engine and an independent model play the same games, and must agree after every action.

The model chooses each action, so nothing that the engine forgets to list can go unplayed.
"""

from itertools import combinations
from random import Random

import pytest
from hypothesis import note, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    precondition,
    rule,
    run_state_machine_as_test,
)

from boardrules import IllegalActionError, Player, smalte, smolbatl
from tests.helpers import clause
from tests.spec.model_smalte import Smalte, cell_of, name_of
from tests.spec.model_smolbatl import FIELDS, FRONT, SmolBatl, odds_of, write_roll
from tests.spec.strategies import smalte_rules, smolbatl_rules

GENERATORS = st.integers(0, 2**32).map(Random)
CONCESSIONS = ("concede p1", "concede p2")
MOST_DICE_TO_ENUMERATE = 3


def text_or_none(value):
    return None if value is None else str(value)


def sorted_text(values):
    return sorted(str(value) for value in values if value is not None)


def options_of(game, rules):
    return {option.name: getattr(rules, option.name) for option in game.OPTIONS}


def assert_same_odds(listed, expected):
    assert sorted((str(action), chance) for action, chance in listed) == sorted(expected.items())


class Comparison(RuleBasedStateMachine):
    """What both games share. Every rule plays on, so no choice of rules leaves a machine idle."""

    game = None

    def begin(self, rules):
        self.state = self.game.new_game(rules)
        self.model = self.new_model(rules)
        self.history = []
        self.compare()

    def teardown(self):
        if hasattr(self, "history"):
            note(self.story())

    def story(self):
        return "\n".join([repr(self.state.rules), *self.history])

    def is_running(self):
        return not self.model.outcome

    def play(self, text):
        self.history.append(text)
        assert self.model.accepts(text)
        self.state = self.game.apply(self.state, self.game.parse_action(text))
        self.model.play(text)
        self.compare()

    def offer(self, text):
        action = self.game.parse_action(text)
        accepted = self.model.accepts(text)
        assert (self.game.why_illegal(self.state, action) is None) == accepted, text
        if not accepted:
            with pytest.raises(IllegalActionError):
                self.game.apply(self.state, action)

    def compare(self):
        state, model = self.state, self.model
        outcome = state.outcome and (text_or_none(state.outcome.winner), state.outcome.reason)
        assert outcome == model.outcome
        assert text_or_none(state.to_move) == model.to_move
        assert text_or_none(state.roller) == model.roller
        assert state.is_chance == bool(model.roller)
        assert sorted_text(self.game.legal_actions(state)) == sorted(model.legal())
        self.compare_table()

    def play_on(self, rng, style, actions):
        for _ in range(actions):
            if rng.random() < 0.001:
                self.play(rng.choice(CONCESSIONS))
            elif style == "random" and self.model.roller:
                self.play(str(self.game.sample_chance(self.state, rng)))
            else:
                self.play(self.choose(rng, style))
            if self.model.outcome or rng.random() < 0.2:
                for text in (*CONCESSIONS, *self.doubtful_actions(rng)):
                    self.offer(text)
            if self.model.outcome:
                return


class SmalteComparison(Comparison):
    game = smalte

    def new_model(self, rules):
        return Smalte(options_of(smalte, rules))

    @initialize(rules=smalte_rules())
    def first_game(self, rules):
        self.begin(rules)

    @precondition(lambda self: not self.is_running())
    @rule(rules=smalte_rules())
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
        return any(not model.would_win(cell, int(word)) for cell in self.empty_cells())

    def empty_cells(self):
        return [cell for cell, color in self.model.grid.items() if color is None]

    def doubtful_actions(self, rng):
        options = self.model.options
        for _ in range(3):
            yield f"roll {rng.randint(1, 9)}"
            row = rng.randrange(min(options["rows"] + 1, 12))
            column = rng.randrange(min(options["columns"] + 1, 12))
            yield f"paint {name_of((row, column))}"

    def compare_table(self):
        state, model = self.state, self.model
        rows, columns = range(model.options["rows"]), range(model.options["columns"])
        assert state.grid == tuple(tuple(model.grid[r, c] for c in columns) for r in rows)
        assert state.rolled == model.rolled
        assert state.points == (model.received["p1"], model.received["p2"])
        assert_same_odds(smalte.chance_outcomes(state), model.odds())
        if model.rolled:
            winning = [name_of(c) for c in self.empty_cells() if model.would_win(c, model.rolled)]
            assert sorted_text(smalte.winning_cells(state, model.rolled)) == sorted(winning)


# Each style plays the first of its words that some legal action contains, most of the time.
STYLES = {
    "trade": ("trade", "training"),
    "promote": ("promote", "training"),
    "attack": ("red sword", "green arrow", "reroll sword arrow"),
    "crowd": ("trade", "place", "sword"),
    "random": (),
}


class SmolBatlComparison(Comparison):
    game = smolbatl

    def new_model(self, rules):
        special_dice = [[(die.name, die.faces) for die in dice] for dice in rules.special_dice]
        return SmolBatl(options_of(smolbatl, rules) | {"special_dice": special_dice})

    @initialize(rules=smolbatl_rules())
    def first_game(self, rules):
        self.begin(rules)

    def is_worth_playing(self):
        """A game need not end (SB-25), so a long one makes way for the next."""
        return self.is_running() and len(self.history) < 250

    @precondition(lambda self: not self.is_worth_playing())
    @rule(rules=smolbatl_rules())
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

    def compare_table(self):
        state, model = self.state, self.model
        assert state.step == model.step
        assert state.round == model.round
        assert state.second_phase == model.second_phase
        assert text_or_none(state.leader) == model.leader
        assert state.assigned == model.assigned
        for player in Player:
            self.compare_side(player, model.sides[str(player)])
        attacks = [(str(a.attacker), a.field, a.damage) for a in smolbatl.battle(state)]
        assert attacks == [(p, f, model.damage(p, f)) for p in model.sides for f in FRONT]
        self.compare_odds()

    def compare_side(self, player, side):
        state = self.state
        assert state.life[player] == side.life
        assert list(state.supply(player)) == sorted(die.name for die in side.supply)
        assert list(state.removed(player)) == sorted(die.name for die in side.removed)
        assert list(state.spare_tokens(player)) == sorted(side.spare_tokens)
        for field in FIELDS:
            dice, tokens = sorted_text(side.dice(field)), sorted(side.tokens(field))
            assert sorted_text(state.dice(player, field)) == dice
            assert list(state.tokens(player, field)) == tokens
            slots = state.slots(player, field)
            assert len(slots) == len(side.board[field])
            assert sorted_text(slot.die for slot in slots) == dice
            assert sorted_text(slot.token for slot in slots) == tokens

    def compare_odds(self):
        state, model = self.state, self.model
        due = model.dice_to_roll()
        if len(due) <= MOST_DICE_TO_ENUMERATE:
            assert_same_odds(smolbatl.chance_outcomes(state), model.odds())
        for field in FIELDS:
            dice = [(where, die) for where, die in due if where == field]
            if 0 < len(dice) <= MOST_DICE_TO_ENUMERATE:
                listed = [
                    (" ".join(["roll", field, *sorted_text(result)]), chance)
                    for result, chance in smolbatl.field_odds(state, state.roller, field)
                ]
                assert_same_odds(listed, odds_of(dice))


@clause(*(f"SM-{number}" for number in range(1, 11)))
def test_smalte_agrees_with_its_model():
    run_state_machine_as_test(SmalteComparison, settings=settings(stateful_step_count=15))


@clause(*(f"SB-{number}" for number in range(1, 26)))
def test_smol_batl_agrees_with_its_model():
    run_state_machine_as_test(SmolBatlComparison, settings=settings(stateful_step_count=7))


@clause("SB-18", "SB-22", "SB-24")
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
        try:
            comparison.play_on(rng, style, actions=30)
        except (AssertionError, IllegalActionError) as error:
            error.add_note(comparison.story())
            raise
