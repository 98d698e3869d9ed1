"""Smol Batl, written from its clauses alone. Slow and plain on purpose; shares no engine code.

Every die and slot is an object of its own, as on a real table.
"""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, product

OPPONENT = {"p1": "p2", "p2": "p1"}
FIELDS = ("sword", "arrow", "training")
FRONT = ("sword", "arrow")
COLORS = ("red", "green")
FACING = {"sword": "arrow", "arrow": "sword"}
SYMBOL = {"sword": "s", "arrow": "a"}
TOKEN = {"sword": "red", "arrow": "green"}


@dataclass(eq=False)
class Die:
    name: str
    faces: list
    face: str = "x"
    just_rolled: bool = False

    def __str__(self):
        return f"{self.name}:{self.face}"


@dataclass
class Slot:  # SB-4
    die: Die | None = None
    token: str | None = None


class Side:
    """All that one player owns (SB-1)."""

    def __init__(self, options, special_dice):
        self.life = options["life"]
        self.supply = [Die(name, faces.split()) for name, faces in special_dice]
        for color in COLORS:
            for _ in range(options[f"{color}_dice"]):
                self.supply.append(Die(color, options[f"{color}_faces"].split()))
        self.removed = []
        self.spare_tokens = list(COLORS) * options["tokens"]
        self.board = {field: [Slot() for _ in range(options["slots"])] for field in FIELDS}

    def dice(self, *fields):
        return [slot.die for field in fields for slot in self.board[field] if slot.die]

    def tokens(self, field):
        return [slot.token for slot in self.board[field] if slot.token]

    def symbols(self, field, symbol):  # SB-2
        return sum(die.face.count(symbol) for die in self.dice(field))

    def room_for_die(self, field):  # SB-5
        return any(slot.die is None for slot in self.board[field])

    def room_for_token(self, field):
        return any(slot.token is None for slot in self.board[field])

    def take_from_supply(self, name):
        die = next(die for die in self.supply if die.name == name)
        self.supply.remove(die)
        return die

    def lift(self, text, field):
        slot = next(slot for slot in self.board[field] if slot.die and str(slot.die) == text)
        die, slot.die = slot.die, None
        return die

    def put(self, die, field, face="x"):  # SB-8
        die.face = face
        next(slot for slot in self.board[field] if slot.die is None).die = die

    def put_token(self, color, field):  # SB-13
        self.spare_tokens.remove(color)
        free = [slot for slot in self.board[field] if slot.token is None]
        empty = [slot for slot in free if slot.die is None]
        (empty or free)[0].token = color


class SmolBatl:
    """``options`` is a dict; its ``special_dice`` holds (name, faces) pairs for each player."""

    def __init__(self, options):
        self.options = options
        self.sides = {
            player: Side(options, special_dice)
            for player, special_dice in zip(OPPONENT, options["special_dice"], strict=True)
        }
        self.round = 1
        self.second_phase = False
        self.a_supply_ran_empty = False
        self.leader = None
        self.step = "start"
        self.actor = "p1"
        self.last_filled = None  # the field that a die went to in this round
        self.assigned = None
        self.picked = None  # the two fields of the latest reroll
        self.outcome = None  # or (winner, reason)

    @property
    def side(self):
        return self.sides[self.actor]

    @property
    def follower(self):
        return OPPONENT[self.leader]

    @property
    def roller(self):
        return self.actor if self.step in ("start", "roll") else None

    @property
    def to_move(self):
        return None if self.roller or self.outcome else self.actor

    @property
    def life(self):
        return tuple(side.life for side in self.sides.values())

    @property
    def second_phase_due(self):  # SB-18
        is_sure = self.a_supply_ran_empty and self.options["second_phase_end"] == "never"
        return is_sure and not self.second_phase and not self.outcome

    @property
    def bindings(self):
        """The field that the leader must name, and the one where the follower must respond."""
        is_bound = self.step == "assign" and self.options["assignment"] == "same_field"
        return self.last_filled if is_bound else None, self.assigned

    @property
    def binding_pair(self):
        """The fields being rolled, or rolled ones while they bind the follower or the trainees."""
        between = (self.step, self.actor == self.leader) in (("train", True), ("reroll", False))
        binds = between and self.options["follower_reroll"] == "same_fields"
        if self.step == "train" and self.options["training_window"] == "just_rolled":
            binds = binds or self.picked == FRONT
        return self.picked if self.step == "roll" or binds else ()

    # What may be done

    def legal(self):
        match self.step:
            case "place":
                return {a for field in FIELDS for a in self.ways_into(field, self.side)}
            case "assign":
                return {f"assign {field}" for field in FIELDS if self.may_assign(field)}
            case "respond":
                return self.ways_into(self.assigned, self.side)
            case "reroll":  # SB-9
                pairs = combinations(FIELDS, 2)
                if self.actor != self.leader and self.options["follower_reroll"] == "same_fields":
                    pairs = [self.picked]
                return {f"reroll {first} {second}" for first, second in pairs}
            case "train":  # SB-12, SB-20
                training = self.promotions() | self.trades() | self.other_moves()
                return training | {"done"} if training else set()
        return set()

    def ways_into(self, field, side):
        if not side.room_for_die(field):
            return set()
        ways = {f"place {die.name} {field}" for die in side.supply}  # SB-5, SB-7
        if self.second_phase:  # SB-19
            for source in FIELDS:
                if source != field:
                    ways |= {f"move {die} {source} {field}" for die in side.dice(source)}
        return ways

    def may_assign(self, field):  # SB-6
        if self.options["assignment"] == "same_field" and field != self.last_filled:
            return False
        can_respond = bool(self.ways_into(field, self.sides[self.follower]))
        return can_respond or self.options["blocked_assignment"] == "skip"

    def trainees(self):
        any_round = self.options["training_window"] == "any_round"
        return [die for die in self.side.dice("training") if die.just_rolled or any_round]

    def promotions(self):  # SB-10
        return {
            f"promote {die} {field}"
            for die in self.trainees()
            if die.name in COLORS or self.options["special_training"] == "promote"
            if die.face != "x"
            for field in FRONT
            if self.side.room_for_die(field)
        }

    def trades(self):  # SB-11
        return {
            f"trade {die} {field}"
            for die in self.trainees()
            if die.name in COLORS and len(die.face) >= 2 and die.name in self.side.spare_tokens
            for field in FIELDS
            if self.side.room_for_token(field)
        }

    def other_moves(self):  # SB-12
        return {
            f"move {die} {source} {field}"
            for source in FRONT
            if self.options["other_moves"] == "one"
            for die in self.side.dice(source)
            for field in FIELDS
            if field != source and self.side.room_for_die(field)
        }

    def dice_to_roll(self):
        """List (field, die) for every die of the roll that is due."""
        fields = self.picked if self.step == "roll" else ()
        return [(field, die) for field in fields for die in self.side.dice(field)]

    def odds(self):
        if self.step == "start":  # SB-3
            return {"start p1": Fraction(1, 2), "start p2": Fraction(1, 2)}
        return odds_of(self.dice_to_roll()) if self.step == "roll" else {}

    def accepts(self, action):
        if action in ("concede p1", "concede p2"):  # SB-23
            return not self.outcome
        if self.step == "start":
            return action in self.odds()
        if self.step == "roll":
            return action.startswith("roll ") and self.could_roll(read_roll(action))
        return action in self.legal()

    def could_roll(self, results):
        unread = self.dice_to_roll()
        for field, name, face in results:
            fits = [(f, d) for f, d in unread if f == field and d.name == name and face in d.faces]
            if not fits:
                return False
            unread.remove(fits[0])
        return not unread

    # What it does

    def play(self, action):
        side = self.side
        match action.split():
            case ["concede", player]:  # SB-23
                self.finish(OPPONENT[player], "concession")
            case ["start", player]:  # SB-3
                self.leader = player
                self.ask("place", player)
            case ["place", name, field]:
                side.put(side.take_from_supply(name), field)
                if not side.supply:  # SB-18
                    self.a_supply_ran_empty = True
                    if self.options["second_phase_start"] == "immediately":
                        self.second_phase = True
                self.last_filled = field
                self.next_step()
            case ["move", die, source, field] if self.step == "train":  # SB-12
                side.put(side.lift(die, source), field)
                self.next_step()
            case ["move", die, source, field]:
                side.put(side.lift(die, source), field)
                self.last_filled = field
                self.next_step()
            case ["assign", field]:
                self.assigned = field
                self.next_step()
            case ["reroll", first, second]:
                self.picked = (first, second)
                self.next_step()
            case ["roll", *_]:  # SB-9
                for field, name, face in read_roll(action):
                    die = next(d for d in side.dice(field) if d.name == name and not d.just_rolled)
                    die.face, die.just_rolled = face, True
                self.next_step()
            case ["promote", text, field]:  # SB-10
                die = side.lift(text, "training")
                side.put(die, field, die.face if self.options["promoted_face"] == "kept" else "x")
                self.ask("train", self.actor)
            case ["trade", text, field]:  # SB-11
                die = side.lift(text, "training")
                (side.supply if self.options["traded_die"] == "supply" else side.removed).append(
                    die
                )
                side.put_token(die.name, field)
                self.ask("train", self.actor)
            case ["done"]:
                self.next_step()

    def ask(self, step, player):
        self.step, self.actor = step, player
        if not self.legal() and not self.dice_to_roll():  # SB-20
            self.next_step()

    def next_step(self):
        if self.step == "place":
            self.ask("assign", self.leader)
        elif self.step == "assign" and self.assigned:
            self.ask("respond", self.follower)
        elif self.step in ("assign", "respond"):
            self.assigned = self.last_filled = None
            self.ask("reroll", self.leader)
        elif self.step == "reroll":
            self.ask("roll", self.actor)
        elif self.step == "roll":
            self.ask("train", self.actor)
        else:
            for die in self.side.dice(*FIELDS) + self.side.supply:
                die.just_rolled = False
            if self.actor == self.leader:
                self.ask("reroll", self.follower)
            else:
                self.fight()

    def forces(self, player, field):
        attacker, defender = self.sides[player], self.sides[OPPONENT[player]]
        dice = attacker.symbols(field, SYMBOL[field])  # SB-14
        tokens = attacker.tokens(field).count(TOKEN[field])  # SB-15
        defense = defender.symbols(FACING[field], SYMBOL[field])
        defense += defender.tokens(FACING[field]).count(TOKEN[field])
        if self.options["attack_tokens"] == "with_dice" and not dice:
            tokens = 0
        return dice, tokens, defense

    def damage(self, player, field):
        dice, tokens, defense = self.forces(player, field)
        if self.options["attack_tokens"] == "unblockable":
            return max(dice - defense, 0) + tokens
        return max(dice + tokens - defense, 0)  # SB-16

    def fight(self):
        dealt = {p: sum(self.damage(p, field) for field in FRONT) for p in self.sides}
        for player, damage in dealt.items():  # SB-16
            self.sides[OPPONENT[player]].life -= damage
        life = {player: side.life for player, side in self.sides.items()}
        healthier = max(life, key=life.get)
        dice_left = any(side.supply or side.dice(*FIELDS) for side in self.sides.values())
        if max(life.values()) <= 0:  # SB-22
            on_tie = {"draw": None, "leader_wins": self.leader, "follower_wins": self.follower}
            tied = life["p1"] == life["p2"]
            winner = on_tie[self.options["double_knockout"]] if tied else healthier
            self.finish(winner, "double_knockout")
        elif min(life.values()) <= 0:  # SB-21
            self.finish(healthier, "knockout")
        elif not any(dealt.values()) and not dice_left:  # SB-24
            self.finish(None, "stalemate")
        elif self.round == self.options["round_limit"]:  # SB-25
            self.finish(None, "round_limit")
        else:
            self.next_round()

    def next_round(self):
        self.round += 1
        self.leader = self.follower  # SB-17
        if self.options["second_phase_end"] == "on_resupply":  # SB-18
            self.second_phase = any(not side.supply for side in self.sides.values())
        else:
            self.second_phase = self.a_supply_ran_empty
        self.ask("place", self.leader)

    def finish(self, winner, reason):
        self.outcome = (winner, reason)
        self.step, self.assigned = "over", None


def odds_of(dice):
    """Throw these (field, die) pairs one after another, in every possible way."""
    ways = Counter([()])
    for field, die in dice:
        before, ways = ways, Counter()
        for throw, face in product(before, die.faces):
            ways[tuple(sorted([*throw, (field, die.name, face)]))] += before[throw]
    return {write_roll(throw): Fraction(n, 6 ** len(dice)) for throw, n in ways.items()}


def write_roll(results):
    words = ["roll"]
    for field in FIELDS:
        dice = sorted(f"{name}:{face}" for where, name, face in results if where == field)
        if dice:
            words += [field, *dice]
    return " ".join(words)


def read_roll(action):
    """List (field, name, face) for every die that the action names."""
    results = []
    for word in action.split()[1:]:
        if word in FIELDS:
            field = word
        else:
            results.append((field, *word.split(":")))
    return results
