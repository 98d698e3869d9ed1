"""The rules of both games once more, as constraints for Z3. Tests hold them to the engine.

One step is a paint of Smalte, or a whole round of Smol Batl. A ruling with few inputs is asked for
each of them, so a house rule that overrides it needs nothing here.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import product
from math import prod
from typing import NamedTuple

import z3
from z3 import And, If, Implies, Not, Or

import boardrules.smalte as smalte
import boardrules.smolbatl as smolbatl
from boardrules._core.errors import ValidationError
from boardrules._core.game import ActionOfGame, RulesOfGame
from boardrules._core.player import PLAYERS, Player
from boardrules._core.rules import house_rule
from boardrules.analysis._questions.condition import Quantities, Term
from boardrules.smalte._rules import layout_of
from boardrules.smolbatl import Color, Die, Field
from boardrules.smolbatl._pieces import ARROW, FACING, FRONT_FIELDS, SWORD, TRAINING, crossed
from boardrules.smolbatl._rules import faces_of, owned_dice

Read = Callable[[Term], int]
"""Gives a term's value in the game that Z3 found."""

_MOST_INPUTS = 10_000
_NOBODY = -1


class Step(NamedTuple):
    after: Term
    """The position, from which the next step goes on."""
    constraints: list[Term]
    quantities: Quantities
    actions: Callable[[Read], Iterable[ActionOfGame]]
    """A ``done`` among them may be needless."""


def total(terms: Iterable[Term]) -> Term:
    """Add numbers up, and count true as 1."""
    return z3.Sum([z3.IntVal(0), *(If(t, 1, 0) if z3.is_bool(t) else t for t in terms)])


def _code(winner: Player | None) -> int:
    return _NOBODY if winner is None else int(winner)


def _ending(winner: Term, reasons: Mapping[str, Term]) -> dict[str, Term]:
    over, is_cut_short = Or(*reasons.values()), reasons.get("round_limit", False)
    found = {"over": over, "drawn": And(over, winner == _NOBODY, Not(is_cut_short))}
    found |= {f"winner == {player}": And(over, winner == int(player)) for player in PLAYERS}
    return found | {f"reason == {reason}": And(holds) for reason, holds in reasons.items()}


class _Game:
    def __init__(self, rules: RulesOfGame, *too_wide: str) -> None:
        self.rules = rules
        self._tables: dict[str, tuple[list[Term], Term]] = {}
        if ruling := house_rule(rules, *too_wide):
            raise self._refusal(ruling)

    def _refusal(self, ruling: str | None) -> ValidationError:
        return ValidationError(
            f"find cannot follow the house rule {ruling}, since it has too many inputs to list"
        )

    def _table(self, ruling: str, ask: Callable[..., int], *inputs: tuple[Term, range]) -> Term:
        """Ask a ruling once for every input. Each range holds all that a game can reach."""
        if prod(len(values) for _, values in inputs) > _MOST_INPUTS:
            raise self._refusal(house_rule(self.rules, ruling) or ruling)

        def choose(*given: int) -> Term:
            if len(given) == len(inputs):
                return z3.IntVal(ask(*given))
            term, (_, values) = slots[len(given)], inputs[len(given)]
            found = previous = choose(*given, values[0])
            for value in values[1:]:
                if not (answer := choose(*given, value)).eq(previous):
                    found, previous = If(term >= value, answer, found), answer
            return found

        if ruling not in self._tables:
            slots = [z3.FreshInt() for _ in inputs]
            self._tables[ruling] = slots, choose()
        slots, table = self._tables[ruling]
        return z3.substitute(table, *zip(slots, (term for term, _ in inputs), strict=True))


# Smalte


class Grid(NamedTuple):
    painted: Sequence[Term]
    points: tuple[Term, Term]


class Smalte(_Game):
    """A cell is painted once, so each has one color for the whole game, painted or not yet."""

    def __init__(self, rules: smalte.Rules) -> None:
        super().__init__(rules, "allows")
        layout, die = layout_of(rules), range(1, rules.colors + 1)
        self._places, self._blocks = [*layout.places.values()], layout.blocks
        # SM-1, SM-3: any color may be rolled.
        self._colors = [{color: z3.FreshBool() for color in die} for _ in self._places]
        self.constraints = [z3.PbEq([(b, 1) for b in own.values()], 1) for own in self._colors]
        self._is_square = [self._square(block.offsets, rules) for block in self._blocks]
        self._touches = [
            {n: self._alike(place.offset, n) for n in place.neighbors.offsets}
            for place in self._places
        ]
        self.start = Grid([z3.BoolVal(False)] * len(self._places), (z3.IntVal(0), z3.IntVal(0)))

    def _alike(self, one: int, other: int) -> Term:
        return Or(*map(And, self._colors[one].values(), self._colors[other].values()))

    def _square(self, cells: Sequence[int], rules: smalte.Rules) -> Term:
        """SM-6: four cells of one color, or of four different colors."""
        if house_rule(rules, "is_square"):
            colors = [total(If(b, c, 0) for c, b in self._colors[n].items()) for n in cells]
            inputs = ((color, range(1, rules.colors + 1)) for color in colors)
            return self._table("is_square", lambda *four: int(rules.is_square(four)), *inputs) == 1
        pairs = [self._alike(a, b) for a, b in product(cells, cells) if a < b]
        return Or(And(*pairs), Not(Or(*pairs)))

    def step(self, before: Grid, turn: int) -> Step:
        rules, places = self.rules, self._places
        painter = PLAYERS[(turn - 1) % 2]  # SM-2: p1 starts, and turns alternate.
        # SM-4: the player paints one empty cell.
        here, painted = [z3.FreshBool() for _ in places], [z3.FreshBool() for _ in places]
        constraints = [z3.PbEq([(flag, 1) for flag in here], 1)]
        for now, was, then in zip(here, before.painted, painted, strict=True):
            constraints += Not(And(now, was)), then == Or(now, was)

        # SM-5: touching its own color gives the opponent points.
        touching = z3.FreshInt()
        most = max(map(len, self._touches))
        constraints += touching >= 0, touching <= most
        for now, touches in zip(here, self._touches, strict=True):
            alike = total(And(before.painted[n], same) for n, same in touches.items())
            constraints.append(Implies(now, touching == alike))
        given = self._table("points_given", rules.points_given, (touching, range(most + 1)))

        # SM-6: the squares that this paint completes.
        completed = [
            And(is_square, Or(*(here[n] for n in b.offsets)), *(painted[n] for n in b.offsets))
            for b, is_square in zip(self._blocks, self._is_square, strict=True)
        ]
        squares, counts = total(completed), range(max(len(p.blocks) for p in places) + 1)
        earned = self._table(
            "square_points", lambda n: n and rules.square_points(n), (squares, counts)
        )
        gains = (earned, given) if painter is Player.P1 else (given, earned)
        points = before.points[0] + gains[0], before.points[1] + gains[1]

        winner = _code(rules.square_winner(painter))
        by_square, is_full = And(winner != _NOBODY, Or(*completed)), turn == len(places)
        if is_full:  # SM-7: a square comes before the points.
            winner = If(by_square, winner, self._tiebreak(points, most, counts))
        reasons = {"square": by_square, "points": And(is_full, Not(by_square))}
        quantities = _ending(z3.IntVal(0) + winner, reasons) | {"turn": z3.IntVal(turn)}
        quantities |= {"squares": squares, "p1.points": points[0], "p2.points": points[1]}

        def actions(read: Read) -> Iterator[ActionOfGame]:
            (place,) = (place for place in places if read(here[place.offset]))
            yield from (smalte.Roll(c) for c, b in self._colors[place.offset].items() if read(b))
            yield smalte.Paint(place.cell)

        return Step(Grid(painted, points), constraints, quantities, actions)

    def _tiebreak(self, points: tuple[Term, Term], touching: int, squares: range) -> Term:
        """SM-8, SM-9: the standard ruling only compares the points."""
        rules = self.rules

        def winner(*pair: int) -> int:
            return _code(rules.full_grid_winner(pair))

        if not house_rule(rules, "full_grid_winner"):
            behind = If(points[0] < points[1], winner(0, 1), winner(0, 0))
            return If(points[0] > points[1], winner(1, 0), behind)
        gain = max(map(rules.points_given, range(touching + 1)))
        gain += max(map(rules.square_points, squares[1:]), default=0)
        reach = range(gain * (len(self._places) + 1) // 2 + gain + 1)
        return self._table("full_grid_winner", winner, (points[0], reach), (points[1], reach))


# Smol Batl


class Side(NamedTuple):
    """How many a player has of each thing."""

    life: Term
    supply: Mapping[str, Term]
    dice: Mapping[tuple[Field, Die], Term]
    tokens: Mapping[tuple[Field, Color], Term]

    def dice_in(self, *fields: Field, name: str | None = None) -> Term:
        pairs = self.dice.items()
        return total(n for (f, die), n in pairs if f in fields and name in (None, die.name))

    def symbols(self, field: Field, symbol: str) -> Term:
        counts = ((die.face.count(symbol), n) for (f, die), n in self.dice.items() if f is field)
        return total(each * n for each, n in counts if each)


class Table(NamedTuple):
    leader: Side
    follower: Side
    p1_leads: Term
    second_phase: Term


class SmolBatl(_Game):
    def __init__(self, rules: smolbatl.Rules) -> None:
        super().__init__(rules, "allows", "attack", "damage_taken", "life_after_battle")
        owned = [owned_dice(rules, player) for player in PLAYERS]
        self._names = sorted({*owned[0], *owned[1]})
        self._dice = sorted({d for n in self._names for d in (crossed(n), *faces_of(rules)[n])})
        self._most_symbols = min(rules.slots, max(map(len, owned))) * max(
            len(die.face) for die in self._dice
        )
        self.constraints: list[Term] = []
        self._found: list[Term] = []
        # SB-1: full life, an empty board, and all dice in the supply. SB-3: either may lead.
        p1_leads, zero = z3.FreshBool(), z3.IntVal(0)
        leader, follower = (
            Side(
                z3.IntVal(rules.life),
                {name: If(p1_leads, a.count(name), b.count(name)) for name in self._names},
                dict.fromkeys(product(Field, self._dice), zero),
                dict.fromkeys(product(Field, Color), zero),
            )
            for a, b in (owned, owned[::-1])
        )
        self.start = Table(leader, follower, p1_leads, z3.BoolVal(False))

    def _counts(self, keys: Iterable[Term]) -> dict[Term, Term]:
        counts = {key: z3.FreshInt() for key in keys}
        self._found += (count >= 0 for count in counts.values())
        return counts

    def step(self, before: Table, round: int) -> Step:
        rules, self._found = self.rules, []
        leader, follower, p1_leads, second_phase = before
        begins_at_once = rules.second_phase_start == "immediately"

        # SB-5, SB-20: the leader places or moves a die if they can.
        can_place = Or(*(self._can_put(leader, field, second_phase) for field in Field))
        leader, placed, is_due, placing = self._put(leader, second_phase)
        self._found.append(Or(*placed.values()) == can_place)
        second_phase = Or(second_phase, And(begins_at_once, is_due))  # SB-18

        # SB-6: the leader assigns a field if they can. SB-7: the follower responds there.
        can_respond = {field: self._can_put(follower, field, second_phase) for field in Field}
        may_assign = [
            And(
                Or(rules.assignment == "free", placed[field]),
                Or(rules.blocked_assignment == "skip", can_respond[field]),
            )
            for field in Field
        ]
        assigned = {field: z3.FreshBool() for field in Field}
        self._found += map(Implies, assigned.values(), may_assign)
        self._found.append(total(assigned.values()) == If(Or(*may_assign), 1, 0))
        follower, responded, is_also_due, responding = self._put(follower, second_phase)
        self._found += (responded[f] == And(assigned[f], can_respond[f]) for f in Field)
        is_due = Or(is_due, is_also_due)
        second_phase = Or(second_phase, And(begins_at_once, is_due))  # SB-18

        # SB-9: the leader rerolls and trains first, and then the follower.
        leader, picked, leading = self._reroll_and_train(leader)
        follower, also_picked, following = self._reroll_and_train(follower)
        if rules.follower_reroll == "same_fields":
            self._found += (picked[field] == also_picked[field] for field in Field)

        # SB-16: all four attacks land together.
        dealt, taken = self._damage(leader, follower), self._damage(follower, leader)
        leader = leader._replace(life=leader.life - taken)
        follower = follower._replace(life=follower.life - dealt)
        table = Table(leader, follower, p1_leads, second_phase)
        quantities = {"round": z3.IntVal(round), "second_phase": second_phase}
        own, other = _counted(leader) | {"damage": dealt}, _counted(follower) | {"damage": taken}
        for name in own:
            quantities[f"p1.{name}"] = If(p1_leads, own[name], other[name])
            quantities[f"p2.{name}"] = If(p1_leads, other[name], own[name])
        life = quantities["p1.life"], quantities["p2.life"]
        quantities |= self._judge(table, life, dealt + taken, round)

        def actions(read: Read) -> Iterator[ActionOfGame]:
            if round == 1:
                yield smolbatl.Start(Player.P1 if read(p1_leads) else Player.P2)
            yield from placing(read)
            yield from (smolbatl.Assign(field) for field in Field if read(assigned[field]))
            for part in responding, leading, following:
                yield from part(read)

        return Step(self._next_round(table, life, is_due), self._found, quantities, actions)

    def _can_put(self, side: Side, field: Field, second_phase: Term) -> Term:
        """SB-4: the field has room. SB-7, SB-19: there is a die to place, or one to move."""
        can_move = And(second_phase, side.dice_in(*(f for f in Field if f is not field)) > 0)
        has_a_die = Or(total(side.supply.values()) > 0, can_move)
        return And(side.dice_in(field) < self.rules.slots, has_a_die)

    def _put(self, side: Side, second_phase: Term) -> tuple[Side, Term, Term, Term]:
        """Place or move up to one die. Give the side, where it went, whether that emptied the
        supply, and the action."""
        arrives = self._counts(product(Field, self._names))
        placed, moved = self._counts(self._names), self._counts(side.dice)
        went = {field: total(arrives[field, n] for n in self._names) == 1 for field in Field}
        supply = {name: side.supply[name] - placed[name] for name in self._names}
        dice = {key: side.dice[key] - moved[key] for key in side.dice}
        self._found += (left >= 0 for left in (*supply.values(), *dice.values()))
        self._found.append(total(arrives.values()) <= 1)
        for name in self._names:
            leaves = total(n for (_, die), n in moved.items() if die.name == name)
            self._found.append(total(arrives[f, name] for f in Field) == placed[name] + leaves)
        for field in Field:
            leaves = total(n for (source, _), n in moved.items() if source is field)
            # SB-19: a die moves only in the second phase, and to another field.
            self._found.append(Implies(Or(Not(second_phase), went[field]), leaves == 0))
            self._found.append(Implies(went[field], side.dice_in(field) < self.rules.slots))  # SB-4
            for name in self._names:  # SB-8: it is turned to a cross.
                dice[field, crossed(name)] += arrives[field, name]

        def actions(read: Read) -> Iterator[ActionOfGame]:
            for target in (field for field in Field if read(went[field])):
                yield from (smolbatl.Place(name, target) for name, n in placed.items() if read(n))
                yield from (smolbatl.Move(d, f, target) for (f, d), n in moved.items() if read(n))

        is_emptied = And(total(placed.values()) == 1, total(supply.values()) == 0)
        return side._replace(supply=supply, dice=dice), went, is_emptied, actions

    def _reroll_and_train(self, side: Side) -> tuple[Side, Term, Term]:
        rules = self.rules
        # SB-9: the dice of exactly two fields are rolled, and the others keep their faces.
        picked, rolled = {field: z3.FreshBool() for field in Field}, self._counts(side.dice)
        self._found.append(total(picked.values()) == 2)
        shown = side._replace(dice=rolled)
        for field, name in product(Field, self._names):
            self._found.append(shown.dice_in(field, name=name) == side.dice_in(field, name=name))
        for (field, die), count in rolled.items():
            self._found.append(Or(picked[field], count == side.dice[field, die]))
            if die not in faces_of(rules)[die.name]:  # SB-2: not every die has a cross.
                self._found.append(Implies(picked[field], count == 0))

        # SB-10, SB-11: any number of dice may be promoted or traded (SB-12).
        promoted = self._counts(product(filter(rules.may_promote, self._dice), FRONT_FIELDS))
        doubles = (die for die in self._dice if not die.is_special and rules.may_trade(die))
        traded = self._counts(product(doubles, Field))
        is_open = Or(picked[TRAINING], rules.training_window == "any_round")
        self._found.append(Or(is_open, total([*promoted.values(), *traded.values()]) == 0))
        supply, dice, tokens = dict(side.supply), dict(rolled), dict(side.tokens)
        for (die, target), count in promoted.items():
            dice[TRAINING, die] -= count
            dice[target, rules.promoted(die)] += count  # SB-8
        for (die, target), count in traded.items():
            dice[TRAINING, die] -= count
            tokens[target, Color(die.name)] += count
            if rules.traded_die == "supply":
                supply[die.name] += count
        after = Side(side.life, self._named(supply), self._named(dice), self._named(tokens))
        for field in Field:  # SB-4, SB-13: a slot holds one die and one token.
            self._found.append(after.dice_in(field) <= rules.slots)
            self._found.append(total(after.tokens[field, color] for color in Color) <= rules.slots)
        for color in Color:  # SB-11: without an unused token there is no trade.
            self._found.append(total(after.tokens[field, color] for field in Field) <= rules.tokens)

        def actions(read: Read) -> Iterator[ActionOfGame]:
            first, second = (field for field in Field if read(picked[field]))
            yield smolbatl.Reroll((first, second))
            faces = {
                field: tuple(d for d in self._dice for _ in range(read(rolled[field, d])))
                for field in (first, second)
            }
            if any(faces.values()):
                yield smolbatl.Roll(*(faces.get(field, ()) for field in Field))
            for kind, counts in (smolbatl.Promote, promoted), (smolbatl.Trade, traded):
                yield from (kind(*key) for key, n in counts.items() for _ in range(read(n)))
            yield smolbatl.Done()

        return after, picked, actions

    def _named(self, terms: Mapping[Term, Term]) -> dict[Term, Term]:
        """Give each count a variable of its own, which is never below 0."""
        counts = self._counts(terms)
        self._found += (counts[key] == term for key, term in terms.items())
        return counts

    def _damage(self, attacker: Side, defender: Side) -> Term:
        """SB-14: each front field attacks the one that faces it. SB-15: tokens add to both."""
        rules, dealt = self.rules, []
        for field, symbol, color in (SWORD, "s", Color.RED), (ARROW, "a", Color.GREEN):
            dice, tokens = attacker.symbols(field, symbol), attacker.tokens[field, color]
            defense = (
                defender.symbols(FACING[field], symbol) + defender.tokens[FACING[field], color]
            )
            most, most_tokens = self._most_symbols, min(rules.slots, rules.tokens)
            inputs = (dice, range(most + 1)), (tokens, range(most_tokens + 1))
            if house_rule(rules, "damage"):
                blocking = defense, range(most + most_tokens + 1)
                dealt.append(self._table("damage", rules.damage, *inputs, blocking))
                continue
            if house_rule(rules, "tokens_that_count"):
                tokens = self._table("tokens_that_count", rules.tokens_that_count, *inputs)
            elif rules.attack_tokens == "with_dice":
                tokens = If(dice == 0, 0, tokens)
            if rules.attack_tokens == "unblockable":
                dealt.append(If(dice > defense, dice - defense, 0) + tokens)
            else:  # SB-16: damage is what the defense does not block.
                dealt.append(If(dice + tokens > defense, dice + tokens - defense, 0))
        return total(dealt)

    def _by_life(self, ruling: str, ask: Term, table: Table, life: Term, lives: range) -> Term:
        """Tabulate a ruling that takes the leader and both lives."""
        leader = If(table.p1_leads, 0, 1), range(2)

        def answer(seat: int, *pair: int) -> int:
            return _code(ask(PLAYERS[seat], pair))

        return self._table(ruling, answer, leader, (life[0], lives), (life[1], lives))

    def _judge(self, table: Table, life: Term, damage: Term, round: int) -> dict[str, Term]:
        rules, sides = self.rules, (table.leader, table.follower)
        p1_is_out, p2_is_out = life[0] <= 0, life[1] <= 0  # SB-21
        is_running = And(Not(p1_is_out), Not(p2_is_out))
        dice = total(n for side in sides for n in (*side.supply.values(), *side.dice.values()))
        is_stalemate = And(is_running, dice == 0, damage == 0)  # SB-24
        reasons = {
            "knockout": p1_is_out != p2_is_out,
            "double_knockout": And(p1_is_out, p2_is_out),
            "stalemate": is_stalemate,
            "round_limit": And(round == rules.round_limit, is_running, Not(is_stalemate)),  # SB-25
        }
        winner = If(is_running, _NOBODY, If(p1_is_out, 1, 0))
        winner = If(reasons["double_knockout"], self._tiebreak(table, life), winner)
        if round == rules.round_limit and house_rule(rules, ruling := "round_limit_winner"):
            ask, lives = lambda _, pair: rules.round_limit_winner(pair), range(1, rules.life + 1)
            winner = If(
                reasons["round_limit"], self._by_life(ruling, ask, table, life, lives), winner
            )
        return _ending(winner, reasons)

    def _tiebreak(self, table: Table, life: Term) -> Term:
        """SB-22: if both are out, more life wins, and equal life goes by ``double_knockout``."""
        rules = self.rules

        def ask(leader: Player, pair: tuple[int, int]) -> Player | None:
            winner: Player | None = rules.double_knockout_winner(pair, leader)
            return winner

        if house_rule(rules, "double_knockout_winner"):
            most, tokens = self._most_symbols, min(rules.slots, rules.tokens)
            forces = product(range(most + 1), range(tokens + 1), range(most + tokens + 1))
            lives = range(1 - 2 * max(1, *(rules.damage(*force) for force in forces)), 1)
            return self._by_life("double_knockout_winner", ask, table, life, lives)
        level = If(table.p1_leads, *(_code(ask(leader, (0, 0))) for leader in PLAYERS))
        return If(life[0] > life[1], 0, If(life[0] < life[1], 1, level))

    def _next_round(self, table: Table, life: Term, is_due: Term) -> Table:
        rules, (leader, follower, p1_leads, second_phase) = self.rules, table
        second_phase = Or(second_phase, is_due)  # SB-18: it begins once it is due, and lasts.
        if rules.second_phase_end == "on_resupply":
            second_phase = Or(*(total(side.supply.values()) == 0 for side in (leader, follower)))
        if not house_rule(rules, "next_leader"):  # SB-17: the roles switch.
            return Table(follower, leader, Not(p1_leads), second_phase)
        lives = range(1, rules.life + 1)
        then = self._by_life("next_leader", rules.next_leader, table, life, lives) == 0
        stays = then == p1_leads
        sides = _either(stays, leader, follower), _either(stays, follower, leader)
        return Table(*sides, then, second_phase)


def _either(condition: Term, one: Side, other: Side) -> Side:
    def pick(a: Term, b: Term) -> Term:
        return {key: If(condition, a[key], b[key]) for key in a}

    return Side(If(condition, one.life, other.life), *map(pick, one[1:], other[1:]))


def _counted(side: Side) -> dict[str, Term]:
    found = {"life": side.life, "supply": total(side.supply.values())}
    found |= {"dice": side.dice_in(*Field), "tokens": total(side.tokens.values())}
    for field in Field:
        found[f"{field}.dice"] = side.dice_in(field)
        found[f"{field}.swords"] = side.symbols(field, "s")
        found[f"{field}.arrows"] = side.symbols(field, "a")
        found |= {f"{field}.{color}_tokens": side.tokens[field, color] for color in Color}
    return found


def constraints_of(rules: RulesOfGame) -> Term:
    return Smalte(rules) if isinstance(rules, smalte.Rules) else SmolBatl(rules)
