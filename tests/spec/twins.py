"""One game, played on the engine and on the model at once. A disagreement names its clause."""

import pickle
from copy import copy
from functools import lru_cache
from itertools import product

from boardrules import IllegalActionError, Player, smalte, smolbatl
from tests.spec.models.smalte import Smalte, name_of
from tests.spec.models.smolbatl import FIELDS, FRONT, SmolBatl, odds_of, write_roll

CONCESSIONS = ("concede p1", "concede p2")
MOST_DICE_TO_ENUMERATE = 3
SEATS = {str(player): player for player in Player}


class Disagreement(AssertionError):
    """Its message starts with the clause."""


def text_or_none(value):
    return None if value is None else str(value)


def sorted_text(values):
    return sorted([str(value) for value in values if value is not None])


@lru_cache(maxsize=4096)
def parsed(game, text):
    return game.parse_action(text)


class Twins:
    """A subclass gives ``views``, a dict for each twin, and the clause to ``blame`` for a key."""

    game = None

    def __init__(self, rules, position=None, set_up=None):
        """Start a new game, or give the engine a ``position`` and ``set_up`` the model alike."""
        self.model = self.new_model({o.name: getattr(rules, o.name) for o in self.game.OPTIONS})
        self.rules, self.position, self.history = rules, position, ()
        if position is None:
            self.state = self.game.new_game(rules)
        else:
            self.state = self.game.parse_position(position, rules)
            set_up(self.model)
        self.compare()

    def story(self):
        return "\n".join([repr(self.rules), self.position or "a new game", *self.history])

    def agree(self, clause, subject, engine, model):
        if engine != model:
            found = f"on {subject}, the engine has {engine} and the model {model}"
            raise Disagreement(f"{clause}: {found}\n{self.story()}")

    def compare(self):
        engine, model = self.views()
        if engine != model:
            key = next(key for key in model if engine[key] != model[key])
            self.agree(self.blame(key, engine, model), key, engine[key], model[key])

    def with_turns(self, engine, model):
        """Add what both games show. It goes last, since the table explains most of it."""
        state, end = self.state, self.state.outcome
        engine["outcome"] = end and (text_or_none(end.winner), end.reason, end.is_cut_short)
        ending = self.model.outcome
        model["outcome"] = ending and (*ending, ending[1] == "round_limit")
        engine["legal actions"] = sorted_text(self.game.legal_actions(state))
        model["legal actions"] = sorted(self.model.legal())
        engine["turn"] = text_or_none(state.to_move), text_or_none(state.roller), state.is_chance
        model["turn"] = self.model.to_move, self.model.roller, bool(self.model.roller)
        return engine, model

    def offer(self, text):
        """Return the engine's next state, or ``None`` if both twins refuse the action."""
        try:
            after = self.game.apply(self.state, parsed(self.game, text))
        except IllegalActionError:
            after = None
        if (after is not None) != self.model.accepts(text):
            self.agree(self.clause_of(text), f"accepting {text!r}", after is not None, not after)
        return after

    def play(self, text):
        after = self.offer(text)
        assert after, f"both twins refuse {text!r}\n{self.story()}"
        return self._advance(text, after)

    def _advance(self, text, after):
        self.last_clause = self.clause_of(text)
        self.state, self.history = after, (*self.history, text)
        self.model.play(text)
        self.compare()
        return self

    def try_each(self, texts):
        """Offer each action here, and return new twins after each one that is legal."""
        saved, branches = pickle.dumps(self.model), []
        for text in texts:
            if after := self.offer(text):
                branch = copy(self)
                branch.model = pickle.loads(saved)
                branches.append(branch._advance(text, after))
        return branches

    def compare_odds(self):
        listed = sorted((str(a), chance) for a, chance in self.game.chance_outcomes(self.state))
        odds = self.model.odds()
        self.agree(self.clause_of(min(odds, default="roll")), "odds", listed, sorted(odds.items()))


class SmalteTwins(Twins):
    game = smalte
    new_model = Smalte
    last_clause = "SM-1"

    def views(self):
        state, model = self.state, self.model
        return self.with_turns(
            {
                "grid": [pips for row in state.grid for pips in row],
                "rolled": state.rolled,
                "points": state.points,
            },
            {
                "grid": list(model.grid.values()),
                "rolled": model.rolled,
                "points": (model.received["p1"], model.received["p2"]),
            },
        )

    def clause_of(self, text):
        return {"roll": "SM-3", "paint": "SM-4", "concede": "SM-10"}[text.split()[0]]

    def blame(self, key, engine, model):
        reasons = {view["outcome"][1] for view in (engine, model) if view["outcome"]}
        if key == "points":
            return "SM-7" if "square" in reasons else "SM-5"
        if key == "outcome" and "concession" not in reasons:
            is_level = len(set(model["points"])) == 1
            return "SM-6" if "square" in reasons else "SM-9" if is_level else "SM-8"
        return {"turn": "SM-2", "legal actions": "SM-4"}.get(key, self.last_clause)

    def compare_forecasts(self):
        self.compare_odds()
        if self.model.rolled:
            self.compare_winning_cells([self.model.rolled])

    def compare_winning_cells(self, colors=()):
        model = self.model
        for color in colors or range(1, self.rules.colors + 1):
            wins = [name_of(cell) for cell in model.empty_cells() if model.would_win(cell, color)]
            listed = list(map(str, smalte.winning_cells(self.state, color)))
            self.agree("SM-6", f"winning cells for {color}", listed, wins)


VERBS = {
    "start": "SB-3",
    "place": "SB-5",
    "assign": "SB-6",
    "reroll": "SB-9",
    "roll": "SB-9",
    "promote": "SB-10",
    "trade": "SB-11",
    "done": "SB-12",
    "move": "SB-19",
    "concede": "SB-23",
}
ENDINGS = {
    "concession": "SB-23",
    "double_knockout": "SB-22",
    "knockout": "SB-21",
    "stalemate": "SB-24",
    "round_limit": "SB-25",
}
KEYS = {"phase": "SB-18", "round": "SB-17", "bindings": "SB-6", "picked": "SB-9"}


def clause_at(step, text):
    verb = text.split()[0]
    return {("respond", "place"): "SB-7", ("train", "move"): "SB-12"}.get((step, verb), VERBS[verb])


def progress(view):
    """Order the moments of a game."""
    (number, leader), (mover, roller, _), step = view["round"], view["turn"], view["step"]
    follower_rolls = step in ("reroll", "roll", "train") and (mover or roller) != leader
    return number, follower_rolls or step == "over", list(smolbatl.Step).index(step)


class SmolBatlTwins(Twins):
    game = smolbatl
    last_clause = "SB-1"

    def new_model(self, options):
        special = [[(die.name, die.faces) for die in dice] for dice in options["special_dice"]]
        return SmolBatl(options | {"special_dice": special})

    def views(self):
        state, game = self.state, self.model
        engine, model = {}, {}
        for name, player in SEATS.items():
            side = game.sides[name]
            engine[name] = (
                [[*map(str, state.dice(player, f))] for f in FIELDS],
                [[*state.tokens(player, f)] for f in FIELDS],
                [*state.supply(player)],
            )
            model[name] = (
                [sorted_text(side.dice(f)) for f in FIELDS],
                [sorted(side.tokens(f)) for f in FIELDS],
                sorted([die.name for die in side.supply]),
            )
        for view, life, phase, whole in (
            (engine, state.life, (state.second_phase, state.second_phase_due), state),
            (model, game.life, (game.second_phase, game.second_phase_due), game),
        ):
            view["life"], view["phase"], view["step"] = life, phase, whole.step
            view["round"] = whole.round, text_or_none(whole.leader)
        engine["bindings"], model["bindings"] = (state.placed, state.assigned), game.bindings
        engine["picked"], model["picked"] = state.picked, game.binding_pair
        return self.with_turns(engine, model)

    def clause_of(self, text):
        return clause_at(self.model.step, text)

    def blame(self, key, engine, model):
        if key in SEATS:
            return self._blame_for_pieces(engine[key], model[key])
        if engine["outcome"] != model["outcome"] and engine["life"] == model["life"]:
            reasons = {view["outcome"][1] for view in (engine, model) if view["outcome"]}
            return next(clause for reason, clause in ENDINGS.items() if reason in reasons)
        behind, ahead = sorted((engine, model), key=progress)
        if key == "life" and behind["step"] in ("place", "over"):
            return "SB-16"
        if engine["round"] != model["round"] and behind["step"] == ahead["step"] == "place":
            return "SB-17"
        if progress(behind) != progress(ahead):  # One twin asks for what the other skipped.
            asked = [text for text in behind["legal actions"] if text != "done"]
            return clause_at(behind["step"], asked[0]) if asked else "SB-20"
        if key == "legal actions" and (apart := set(engine[key]) ^ set(model[key])):
            return clause_at(model["step"], min(apart))
        return KEYS.get(key, "SB-4")

    def _blame_for_pieces(self, engine, model):
        def without_faces(side):
            return [[die.partition(":")[0] for die in dice] for dice in side[0]], side[1:]

        was_turned = self.last_clause in ("SB-5", "SB-7", "SB-10", "SB-12", "SB-19")
        faces_differ = without_faces(engine) == without_faces(model)
        return "SB-8" if was_turned and faces_differ else self.last_clause

    def compare_components(self):
        state = self.state
        for name, player in SEATS.items():
            side = self.model.sides[name]
            removed = sorted(die.name for die in side.removed)
            self.agree("SB-11", "removed dice", [*state.removed(player)], removed)
            spare = sorted(side.spare_tokens)
            self.agree("SB-1", "spare tokens", [*state.spare_tokens(player)], spare)
            for field in FIELDS:
                dice, tokens = zip(*state.slots(player, field), strict=True)
                slots = len(side.board[field]), sorted_text(side.dice(field)), side.tokens(field)
                engine = len(dice), sorted_text(dice), sorted_text(tokens)
                self.agree("SB-13", "slots", engine, (*slots[:2], sorted(slots[2])))

    def compare_attacks(self):
        model = self.model
        attacks = {(str(a.attacker), a.field): a for a in smolbatl.battle(self.state)}
        for player, field in product(SEATS, FRONT):
            attack = attacks[player, field]
            has_tokens = any(side.tokens(f) for side in model.sides.values() for f in FRONT)
            self.agree(
                "SB-15" if has_tokens else "SB-14",
                f"{player}'s {field} attack",
                (attack.dice, attack.tokens, attack.defense, attack.damage),
                (*model.forces(player, field), model.damage(player, field)),
            )

    def compare_field_odds(self, most_dice=MOST_DICE_TO_ENUMERATE):
        for (name, player), field in product(SEATS.items(), FIELDS):
            dice = [(field, die) for die in self.model.sides[name].dice(field)]
            if len(dice) <= most_dice:
                listed = sorted(
                    (write_roll([(field, die.name, die.face) for die in result]), chance)
                    for result, chance in smolbatl.field_odds(self.state, player, field)
                )
                odds = sorted(odds_of(dice).items())
                self.agree("SB-9", f"odds in {name}'s {field}", listed, odds)

    def compare_forecasts(self):
        self.compare_components()
        self.compare_attacks()
        self.compare_field_odds()
        if len(self.model.dice_to_roll()) <= MOST_DICE_TO_ENUMERATE:
            self.compare_odds()
