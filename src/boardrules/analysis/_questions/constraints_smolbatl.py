"""The rules of Smol Batl once more, as constraints for Z3."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

import z3
from z3 import And, If, Implies, Not, Or

import boardrules.smolbatl as smolbatl
from boardrules._core.game import ActionOfGame
from boardrules._core.player import PLAYERS, Player
from boardrules._core.rules import house_rule
from boardrules.analysis._questions.condition import Term
from boardrules.analysis._questions.constraints import (
    NOBODY,
    Model,
    Read,
    Step,
    code_of,
    ending,
    total,
)
from boardrules.smolbatl import Color, Die, Field
from boardrules.smolbatl._pieces import ARROW, FACING, FRONT_FIELDS, SWORD, TRAINING, crossed
from boardrules.smolbatl._rulebook import ORDER
from boardrules.smolbatl._rules import faces_of, owned_dice
from boardrules.smolbatl._state import (
    ASSIGN,
    FOLLOWER,
    LEADER,
    PLACE,
    REROLL,
    RESPOND,
    ROLL,
    SECOND_PHASE_DUE,
    START,
    TRAIN,
    Role,
)

Part = tuple[Role, smolbatl.Step]
"""A step of a round's ``ORDER``."""


class Side(NamedTuple):
    """How many a player has of each thing."""

    life: Term
    supply: Mapping[str, Term]
    dice: Mapping[tuple[Field, Die], Term]
    tokens: Mapping[tuple[Field, Color], Term]

    def dice_in(self, *fields: Field, name: str | None = None) -> Term:
        pairs = self.dice.items()
        return total(n for (f, die), n in pairs if f in fields and name in (None, die.name))

    def owns(self, name: str) -> Term:
        return self.supply[name] + self.dice_in(*Field, name=name)

    def tokens_of(self, color: Color) -> Term:
        return total(self.tokens[field, color] for field in Field)

    def pieces(self) -> Term:
        """Count the dice and the tokens on the board."""
        return total([*self.dice.values(), *self.tokens.values()])

    def symbols(self, field: Field, symbol: str) -> Term:
        counts = ((die.face.count(symbol), n) for (f, die), n in self.dice.items() if f is field)
        return total(each * n for each, n in counts)


class Position(NamedTuple):
    leader: Side
    follower: Side
    p1_leads: Term
    second_phase: Term


class SmolBatl(Model):
    def __init__(self, state: smolbatl.State, context: z3.Context) -> None:
        super().__init__(state, context)
        rules = state.rules
        owned = [owned_dice(rules, player) for player in PLAYERS]
        self._names = sorted({*owned[0], *owned[1]})
        self._dice = sorted({d for n in self._names for d in (crossed(n), *faces_of(rules)[n])})
        self._most_tokens = min(rules.slots, rules.tokens)
        self._most_symbols = min(rules.slots, max(map(len, owned))) * max(
            len(die.face) for die in self._dice
        )
        self._may_forbid = bool(house_rule(rules, "allows"))
        self._found: list[Term] = []
        p1, p2 = self._first_sides = [self._side_of(player) for player in PLAYERS]
        # SB-3: before the draw, either player may lead.
        p1_leads = self.flag(None if state.leader is None else state.leader is Player.P1)
        sides = _either(p1_leads, p1, p2), _either(p1_leads, p2, p1)
        self.start = Position(*sides, p1_leads, self.flag(state.second_phase))

    def _side_of(self, player: Player) -> Side:
        state, number = self.state, self.number
        return Side(
            number(state.life[player]),
            {name: number(state.supply(player).count(name)) for name in self._names},
            {(f, d): number(state.dice(player, f).count(d)) for f, d in product(Field, self._dice)},
            {(f, c): number(state.tokens(player, f).count(c)) for f, c in product(Field, Color)},
        )

    def _counts(self, keys: Iterable[Term]) -> dict[Term, Term]:
        counts = {key: self.number() for key in keys}
        self._found += (count >= 0 for count in counts.values())
        return counts

    def _if_able(self, is_taken: Term, is_able: Term) -> None:
        """SB-20: a step is skipped if it has no legal action. A house rule may forbid them all."""
        self._found.append(Implies(is_taken, is_able) if self._may_forbid else is_taken == is_able)

    def _marked(self, *fields: Field | None) -> dict[Field, Term]:
        return {field: self.flag(field in fields) for field in Field}

    def step(self, before: Position, played: Term) -> Step:
        rules, table, self._found = self.rules, self.state._table, []
        leader, follower, p1_leads, second_phase = before
        begins_at_once = rules.second_phase_start == "immediately"
        # The first round goes on from the state's own step, and from the choices that it holds.
        is_first = before is self.start
        to_come = ORDER[ORDER.index((table.role, table.step)) if is_first else 1 :]
        is_due = self.flag(is_first and table.round.phase is SECOND_PHASE_DUE)
        placed, assigned = self._marked(table.placed), self._marked(table.assigned)
        parts: list[Term] = []

        if (LEADER, PLACE) in to_come:  # SB-5: the leader places or moves a die.
            can_place = Or(*(self._can_put(leader, field, second_phase) for field in Field))
            leader, placed, is_due, placing = self._put(leader, second_phase)
            self._if_able(Or(*placed.values()), can_place)
            second_phase = Or(second_phase, And(begins_at_once, is_due))  # SB-18
            parts.append(placing)

        can_respond = {field: self._can_put(follower, field, second_phase) for field in Field}
        if (LEADER, ASSIGN) in to_come:  # SB-6: the leader assigns a field.
            may_assign = [
                And(
                    Or(rules.assignment == "free", placed[field]),
                    Or(rules.blocked_assignment == "skip", can_respond[field]),
                )
                for field in Field
            ]
            assigned = {field: self.flag() for field in Field}
            self._found += map(Implies, assigned.values(), may_assign)
            self._found.append(total(assigned.values()) <= 1)
            self._if_able(Or(*assigned.values()), Or(*may_assign))
            parts.append(lambda read: (smolbatl.Assign(f) for f in Field if read(assigned[f])))

        if (FOLLOWER, RESPOND) in to_come:  # SB-7: the follower responds there.
            follower, responded, is_also_due, responding = self._put(follower, second_phase)
            for field in Field:
                self._if_able(responded[field], And(assigned[field], can_respond[field]))
            is_due = Or(is_due, is_also_due)
            second_phase = Or(second_phase, And(begins_at_once, is_due))  # SB-18
            parts.append(responding)

        # SB-9: the leader rerolls and trains first, and then the follower.
        picked = self._marked(*table.picked)
        if (LEADER, TRAIN) in to_come:
            leader, picked, leading = self._reroll_and_train(leader, LEADER, to_come)
            parts.append(leading)
        follower, also_picked, following = self._reroll_and_train(follower, FOLLOWER, to_come)
        if rules.follower_reroll == "same_fields" and (FOLLOWER, REROLL) in to_come:
            self._found += (picked[field] == also_picked[field] for field in Field)

        # SB-16: all four attacks land together.
        dealt, taken = self._damage(leader, follower), self._damage(follower, leader)
        lives = self._life(leader, taken), self._life(follower, dealt)
        is_harmless = And(lives[0] == leader.life, lives[1] == follower.life)
        leader, follower = leader._replace(life=lives[0]), follower._replace(life=lives[1])
        now = Position(leader, follower, p1_leads, second_phase)
        round = self.number(self.state.round + played)
        quantities = {"round": round, "second_phase": second_phase}
        own, other = _counted(leader) | {"damage": dealt}, _counted(follower) | {"damage": taken}
        for name in own:
            quantities[f"p1.{name}"] = If(p1_leads, own[name], other[name])
            quantities[f"p2.{name}"] = If(p1_leads, other[name], own[name])
        life = quantities["p1.life"], quantities["p2.life"]
        quantities |= self._judge(now, life, is_harmless, round)

        def actions(read: Read) -> Iterator[ActionOfGame]:
            if (LEADER, START) in to_come:
                yield smolbatl.Start(Player.P1 if read(p1_leads) else Player.P2)
            for part in *parts, following:
                yield from part(read)

        return Step(self._next_round(now, life, is_due), self._found, quantities, actions)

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

    def _reroll_and_train(
        self, side: Side, role: Role, to_come: Sequence[Part]
    ) -> tuple[Side, Term, Term]:
        rules, picks, rolls = self.rules, (role, REROLL) in to_come, (role, ROLL) in to_come
        # SB-9: the dice of exactly two fields are rolled, and the others keep their faces.
        picked, rolled = self._marked(*self.state._table.picked), side.dice
        if picks:
            picked = {field: self.flag() for field in Field}
            self._found.append(total(picked.values()) == 2)
        if rolls:
            rolled = self._counts(side.dice)
            shown = side._replace(dice=rolled)
            for f, name in product(Field, self._names):
                self._found.append(shown.dice_in(f, name=name) == side.dice_in(f, name=name))
            for (field, die), count in rolled.items():
                self._found.append(Or(picked[field], count == side.dice[field, die]))
                if die not in faces_of(rules)[die.name]:  # SB-2: not every die has a cross.
                    self._found.append(Implies(picked[field], count == 0))

        # SB-10, SB-11: any number of dice may be promoted or traded (SB-12).
        promoted = self._counts(product(filter(rules.may_promote, self._dice), FRONT_FIELDS))
        doubles = (die for die in self._dice if not die.is_special and rules.may_trade(die))
        traded = self._counts(product(doubles, Field))
        trained = [*promoted.values(), *traded.values()]
        is_open = Or(picked[TRAINING], rules.training_window == "any_round")
        self._found.append(Or(is_open, self.number(total(trained)) == 0))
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
            self._found.append(after.tokens_of(color) <= rules.tokens)

        moved: dict[Term, Term] = {}
        if rules.other_moves == "one":
            after, moved = self._end_with_a_move(after)

        def actions(read: Read) -> Iterator[ActionOfGame]:
            fields = [field for field in Field if read(picked[field])]
            if picks:
                yield smolbatl.Reroll((fields[0], fields[1]))
            faces = {
                field: tuple(d for d in self._dice for _ in range(read(rolled[field, d])))
                for field in fields
            }
            if rolls and any(faces.values()):
                yield smolbatl.Roll(*(faces.get(field, ()) for field in Field))
            for kind, counts in (smolbatl.Promote, promoted), (smolbatl.Trade, traded):
                yield from (kind(*key) for key, n in counts.items() for _ in range(read(n)))
            yield next(
                (smolbatl.Move(*key) for key, n in moved.items() if read(n)), smolbatl.Done()
            )

        return after, picked, actions

    def _end_with_a_move(self, side: Side) -> tuple[Side, dict[Term, Term]]:
        """SB-12: up to one die goes from a front field to another field. SB-8: it shows a cross."""
        ways = product(self._dice, FRONT_FIELDS, Field)
        moved, dice = self._counts(way for way in ways if way[1] is not way[2]), dict(side.dice)
        self._found.append(total(moved.values()) <= 1)
        for (die, source, target), count in moved.items():
            dice[source, die] -= count
            dice[target, crossed(die.name)] += count
        after = side._replace(dice=self._named(dice))
        self._found += (after.dice_in(field) <= self.rules.slots for field in Field)  # SB-4
        return after, moved

    def _named(self, terms: Mapping[Term, Term]) -> dict[Term, Term]:
        """Give each count a variable of its own, which is never below 0."""
        counts = self._counts(terms)
        self._found += (counts[key] == term for key, term in terms.items())
        return counts

    def _forces(self, dice: Term, tokens: Term, defense: Term) -> list[tuple[Term, range]]:
        symbols, most_tokens = self._most_symbols, self._most_tokens
        ranges = range(symbols + 1), range(most_tokens + 1), range(symbols + most_tokens + 1)
        return [*zip((dice, tokens, defense), ranges, strict=True)]

    def _damage(self, attacker: Side, defender: Side) -> Term:
        """SB-14: each front field attacks the one that faces it. SB-15: tokens add to both."""
        rules, dealt = self.rules, []
        if house_rule(rules, "attack", "damage_taken"):
            return self.free(0, None)
        for field, symbol, color in (SWORD, "s", Color.RED), (ARROW, "a", Color.GREEN):
            dice, tokens = attacker.symbols(field, symbol), attacker.tokens[field, color]
            defense = (
                defender.symbols(FACING[field], symbol) + defender.tokens[FACING[field], color]
            )
            forces = self._forces(dice, tokens, defense)
            if house_rule(rules, "damage"):
                dealt.append(self.ruling("damage", rules.damage, (0, None), *forces))
                continue
            if house_rule(rules, name := "tokens_that_count"):
                tokens = self.ruling(name, rules.tokens_that_count, (0, None), *forces[:2])
            elif rules.attack_tokens == "with_dice":
                tokens = If(dice == 0, 0, tokens)
            if rules.attack_tokens == "unblockable":
                dealt.append(If(dice > defense, dice - defense, 0) + tokens)
            else:  # SB-16: damage is what the defense does not block.
                dealt.append(If(dice + tokens > defense, dice + tokens - defense, 0))
        return total(dealt)

    def _life(self, side: Side, damage: Term) -> Term:
        if house_rule(self.rules, "life_after_battle"):
            return self.free(None, self.rules.life)
        return side.life - damage

    def _by_life(self, ruling: str, ask: Term, now: Position, life: Term, lives: range) -> Term:
        """Tabulate a ruling that takes the leader and both lives, and names a player or nobody."""

        def answer(seat: int, *pair: int) -> int:
            return code_of(ask(PLAYERS[seat], pair))

        inputs = (If(now.p1_leads, 0, 1), range(2)), (life[0], lives), (life[1], lives)
        return self.ruling(ruling, answer, (NOBODY, 1), *inputs)

    def _judge(self, now: Position, life: Term, is_harmless: Term, round: Term) -> dict[str, Term]:
        rules, sides = self.rules, (now.leader, now.follower)
        p1_is_out, p2_is_out = life[0] <= 0, life[1] <= 0  # SB-21
        is_running = And(Not(p1_is_out), Not(p2_is_out))
        dice = total(n for side in sides for n in (*side.supply.values(), *side.dice.values()))
        is_stalemate = And(is_running, dice == 0, is_harmless)  # SB-24
        if house_rule(rules, "damage_taken"):  # It must be harmless with the other leader too.
            is_stalemate = And(is_stalemate, self.flag())
        is_last = self.flag(False) if rules.round_limit is None else round == rules.round_limit
        reasons = {
            "knockout": p1_is_out != p2_is_out,
            "double_knockout": And(p1_is_out, p2_is_out),
            "stalemate": is_stalemate,
            "round_limit": And(is_last, is_running, Not(is_stalemate)),  # SB-25
        }
        winner = If(is_running, NOBODY, If(p1_is_out, 1, 0))
        winner = If(reasons["double_knockout"], self._tiebreak(now, life), winner)
        if rules.round_limit and house_rule(rules, ruling := "round_limit_winner"):
            ask, lives = lambda _, pair: rules.round_limit_winner(pair), range(1, rules.life + 1)
            winner = If(
                reasons["round_limit"], self._by_life(ruling, ask, now, life, lives), winner
            )
        return ending(winner, reasons)

    def _tiebreak(self, now: Position, life: Term) -> Term:
        """SB-22: if both are out, more life wins, and equal life goes by ``double_knockout``."""
        rules = self.rules

        def ask(leader: Player, pair: tuple[int, int]) -> Player | None:
            winner: Player | None = rules.double_knockout_winner(pair, leader)
            return winner

        if not house_rule(rules, "double_knockout_winner"):
            level = If(now.p1_leads, *(code_of(ask(leader, (0, 0))) for leader in PLAYERS))
            return If(life[0] > life[1], 0, If(life[0] < life[1], 1, level))
        # The table reaches as low as the standard battle does. A house rule's may go lower.
        lives = range(1 - 2 * (self._most_symbols + self._most_tokens), 1)
        listed = self._by_life("double_knockout_winner", ask, now, life, lives)
        if not house_rule(rules, "life_after_battle", *rules._chain):
            return listed
        return If(And(life[0] >= lives[0], life[1] >= lives[0]), listed, self.free(NOBODY, 1))

    def _next_round(self, now: Position, life: Term, is_due: Term) -> Position:
        rules, (leader, follower, p1_leads, second_phase) = self.rules, now
        second_phase = Or(second_phase, is_due)  # SB-18: it begins once it is due, and lasts.
        if rules.second_phase_end == "on_resupply":
            second_phase = Or(*(total(side.supply.values()) == 0 for side in (leader, follower)))
        if not house_rule(rules, "next_leader"):  # SB-17: the roles switch.
            return Position(follower, leader, Not(p1_leads), second_phase)
        lives = range(1, rules.life + 1)
        then = self._by_life("next_leader", rules.next_leader, now, life, lives) == 0
        stays = then == p1_leads
        sides = _either(stays, leader, follower), _either(stays, follower, leader)
        return Position(*sides, then, second_phase)

    def any_position(self) -> Position:
        def side(like: Side) -> Side:
            parts: Term = like[1:]
            return Side(self.number(), *({key: self.number() for key in part} for part in parts))

        leader, follower = map(side, self._first_sides)
        return Position(leader, follower, self.flag(), self.flag())

    def guesses(self, position: Position, played: Term) -> Iterator[Term]:
        p1_leads, second_phase = position.p1_leads, position.second_phase
        for leads, first in zip((p1_leads, Not(p1_leads)), self._first_sides, strict=True):
            roles = (self._of_a_side(side, first, second_phase, played) for side in position[:2])
            yield from (If(leads, *either) for either in zip(*roles, strict=True))
        yield from (second_phase, Not(second_phase))
        fewest = min(len(self.state.supply(player)) for player in PLAYERS)
        yield Implies(second_phase, played >= fewest)
        if self.state.leader is not None:
            yield (p1_leads == self.start.p1_leads) == (played % 2 == 0)
        if self.rules.round_limit:
            yield self.state.round + played <= self.rules.round_limit

    def _of_a_side(
        self, side: Side, first: Side, second_phase: Term, played: Term
    ) -> Iterator[Term]:
        """Guess at one player's pieces. ``first`` is how they began."""
        rules = self.rules
        yield from (side.life >= 1, side.life <= rules.life, side.life <= first.life)
        for count in *side.supply.values(), *side.dice.values(), *side.tokens.values():
            yield from (count >= 0, count == 0)
        yield from (side.tokens[key] >= count for key, count in first.tokens.items())
        for field in Field:
            yield side.dice_in(field) <= rules.slots
            yield total(side.tokens[field, color] for color in Color) <= rules.slots
        for name in self._names:
            lost = first.owns(name) - side.owns(name)
            yield from (lost == 0, lost >= 0)
            if name in [*Color]:
                tokens = side.tokens_of(Color(name))
                yield from (tokens <= rules.tokens, lost == tokens - first.tokens_of(Color(name)))
        # A round adds one piece to a board, and the first may have done so already.
        added, supply = side.pieces() - first.pieces(), total(side.supply.values())
        for rounds in played, played - 1:
            yield from (added <= rounds, Or(second_phase, added == rounds))
            yield supply >= total(first.supply.values()) - rounds
        yield Or(second_phase, supply > 0)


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
