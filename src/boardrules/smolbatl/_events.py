"""What can happen in Smol Batl, told from the table before a step and the table after."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

import attrs

from boardrules._core.events import Event
from boardrules._core.language import Message, all_of, message, plural
from boardrules._core.player import PLAYERS, Player
from boardrules._core.rules import changed_by, house_rule
from boardrules.smolbatl import _actions as actions
from boardrules.smolbatl._actions import Action
from boardrules.smolbatl._pieces import FACING, SWORD, TRAINING, Color, Die, Field, Side, named
from boardrules.smolbatl._rules import DEFAULT_RULES, Rules, forces
from boardrules.smolbatl._state import PLACE, SECOND_PHASE, TRAIN, State, Step, Table

_UNBLOCKABLE = Rules(attack_tokens="unblockable")


@attrs.frozen
class Attack:
    """What one front field does to the opponent in a battle (SB-14 to SB-16).

    Get attacks from :func:`battle`, or from :class:`Attacked` events.

    :ivar attacker: The player whose field attacks.
    :ivar field: The attacking field, sword or arrow.
    :ivar dice: How many attacking symbols the field's dice show. This is not the number of
        dice.
    :ivar tokens: How many attacking tokens count, under the reading ``attack_tokens``.
    :ivar defense: How many symbols and tokens in the facing field can block the attack.
    :ivar damage: The life that the attack costs the opponent.
    :ivar unblockable: Whether the tokens were added after the defense was subtracted.
    :ivar house_rule: The overridden ruling that changed the damage, such as ``Capped.damage``,
        or ``None`` if the standard arithmetic gives it.
    :ivar idle_tokens: How many attacking tokens do not count.
    """

    attacker: Player
    field: Field
    dice: int
    tokens: int
    defense: int
    damage: int
    unblockable: bool
    house_rule: str | None = attrs.field(default=None, kw_only=True, repr=False)
    idle_tokens: int = attrs.field(default=0, kw_only=True, eq=False, repr=False)

    @property
    def blocked(self) -> int:
        """How much of the attack the defense stopped, by the standard arithmetic."""
        standard = _UNBLOCKABLE if self.unblockable else DEFAULT_RULES
        return self.dice + self.tokens - standard.damage(self.dice, self.tokens, self.defense)


def battle(state: State) -> tuple[Attack, ...]:
    """Work out the four attacks of a battle between the boards as they stand (SB-14 to SB-16).

    Each sword field faces the other player's arrow field. Swords in a sword field attack, and
    swords in the facing arrow field block them. Arrows attack from the arrow field, and are
    blocked likewise. A red token counts as a sword, and a green token as an arrow.

    Use this for a preview, or to settle a dispute about a position from :func:`parse_position`.
    Nobody loses life here: :func:`apply` fights the real battle at the end of each round.
    To put an attack into words, wrap it in an :class:`Attacked` event, as the example does.

    :param state: A state at any step. Its readings and house rules apply.
    :returns: The attacks of p1's sword field, p1's arrow field, p2's sword field and p2's arrow
        field, in that order.

    >>> from boardrules import smolbatl
    >>> state = smolbatl.parse_position('''
    ... p1 sword: red:ss red:s +red
    ... p2 arrow: red:s green:aa
    ... ''')
    >>> attacks = smolbatl.battle(state)
    >>> [attack.damage for attack in attacks]
    [3, 0, 0, 2]
    >>> print(smolbatl.Attacked("SB-16", attacks[0]))
    p1's sword field: 3 swords + 1 token - 1 blocked in p2's arrow field = 3 damage
    """
    State._require(state)
    return attacks(state._table, state.rules)


def attacks(table: Table, rules: Rules) -> tuple[Attack, ...]:
    p1, p2 = table.sides
    found: list[Attack] = []
    for attacker, defender in (p1, p2), (p2, p1):
        pair = [_attack(attacker, defender, field, rules) for field in FACING]
        if ruling := house_rule(rules, "damage_taken"):
            total = rules.damage_taken(defender.player, (p1.board, p2.board), table.leader.player)
            pair = _adding_up_to(total, pair, ruling)
        found += pair
    return tuple(found)


def _adding_up_to(total: int, pair: list[Attack], ruling: str) -> list[Attack]:
    """Show a ruling on the whole battle in its two attacks. The stronger takes the difference."""
    weaker = min(reversed(pair), key=lambda attack: attack.damage)
    kept = min(weaker.damage, total)
    shares = [kept if attack is weaker else total - kept for attack in pair]
    return [
        attack if share == attack.damage else attrs.evolve(attack, damage=share, house_rule=ruling)
        for attack, share in zip(pair, shares, strict=True)
    ]


def _attack(attacker: Side, defender: Side, field: Field, rules: Rules) -> Attack:
    pieces = attacker[field], defender[FACING[field]]
    dice, tokens, defense = forces(field, *pieces)
    counted, damage = rules.tokens_that_count(dice, tokens), rules.attack(field, *pieces)
    ruling = None
    if house_rule(rules, "attack", "damage") and damage != Rules.damage(
        rules, dice, tokens, defense
    ):
        ruling = changed_by(rules, "damage", dice, tokens, defense) or house_rule(rules, "attack")
    return Attack(
        attacker.player,
        field,
        dice,
        counted,
        defense,
        damage,
        unblockable=rules.attack_tokens == "unblockable",
        house_rule=ruling or changed_by(rules, "tokens_that_count", dice, tokens),
        idle_tokens=max(0, tokens - counted),
    )


def account(attack: Attack) -> Message:
    """Tell an attack as a sum that adds up."""
    told = {"player": attack.attacker, "field": attack.field, "damage": attack.damage}
    if attack.house_rule:
        template = message("{player}'s {field} field: {damage} damage, by the house rule {ruling}")
        return template.about(**told, ruling=attack.house_rule)
    if attack.field == SWORD:
        total = plural("{count} sword", "{count} swords", attack.dice)
    else:
        total = plural("{count} arrow", "{count} arrows", attack.dice)
    if attack.tokens and not attack.unblockable:
        total = plural(
            "{total} + {count} token", "{total} + {count} tokens", attack.tokens, total=total
        )
    if attack.blocked:
        total = message(
            "{total} - {blocked} blocked in {opponent}'s {facing} field",
            total=total,
            blocked=attack.blocked,
            opponent=attack.attacker.opponent,
            facing=FACING[attack.field],
        )
    if attack.tokens and attack.unblockable:
        total = plural(
            "{total} + {count} unblockable token",
            "{total} + {count} unblockable tokens",
            attack.tokens,
            total=total,
        )
    said = message("{player}'s {field} field: {total} = {damage} damage").about(**told, total=total)
    if attack.idle_tokens:
        return plural(
            "{sum}; {count} token does not count with no attacking die",
            "{sum}; {count} tokens do not count with no attacking die",
            attack.idle_tokens,
            sum=said,
        )
    return said


_SKIPPED = {
    Step.PLACE: message("{player} has no die to put anywhere"),
    Step.ASSIGN: message("{player} has no field to assign"),
    Step.RESPOND: message("{player} makes no response"),
    Step.ROLL: message("{player} has no dice to roll there"),
}


@attrs.frozen
class RoundStarted(Event):
    """The event of a round beginning.

    :ivar number: The round's number, from 1.
    :ivar leader: The player who leads the round.
    """

    number: int
    leader: Player

    def _message(self) -> Message:
        return self._credited(self._filled(message("round {number} begins, and {leader} leads")))


@attrs.frozen
class DiePlaced(Event):
    """The event of a player putting a die from the supply on their board.

    :ivar player: Who placed the die.
    :ivar die: The die as it now lies, showing a cross.
    :ivar target: The field where the die went.
    """

    player: Player
    die: Die
    target: Field

    def _message(self) -> Message:
        return self._filled(message("{player} places {die} in the {target} field"))


@attrs.frozen
class DieMoved(Event):
    """The event of a player moving or promoting a die.

    The clause says which: SB-10 for a promotion, SB-12 for a move that ends a training, and SB-19
    for a move instead of a placement.

    :ivar player: Who moved the die.
    :ivar source: The field that the die left.
    :ivar target: The field where the die went.
    :ivar before: The die with the face that it showed in ``source``.
    :ivar after: The die with the face that it shows in ``target``.
    """

    player: Player
    source: Field
    target: Field
    before: Die
    after: Die

    def _message(self) -> Message:
        if self.clause == "SB-10":
            said = message(
                "{player} promotes {die} from {source} to {target}, where it shows {face}"
            )
        else:
            said = message("{player} moves {die} from {source} to {target}, where it shows {face}")
        return self._credited(self._filled(said.about(die=self.before, face=self.after.face)))


@attrs.frozen
class FieldAssigned(Event):
    """The event of the leader naming the field where the follower must put a die.

    :ivar player: The leader.
    :ivar target: The field of the follower's board.
    """

    player: Player
    target: Field

    def _message(self) -> Message:
        return self._filled(
            message("{player} assigns {opponent} the {target} field", opponent=self.player.opponent)
        )


@attrs.frozen
class FieldsPicked(Event):
    """The event of a player picking the fields to reroll.

    :ivar player: Who picked.
    :ivar fields: The two fields, in the order sword, arrow, training.
    """

    player: Player
    fields: tuple[Field, Field]

    def _message(self) -> Message:
        return self._filled(
            message("{player} picks the {fields} fields", fields=all_of(self.fields))
        )


@attrs.frozen
class DiceRolled(Event):
    """The event of the dice in one field getting new faces.

    :ivar player: Who rolled.
    :ivar field: The field that was rolled.
    :ivar before: The dice with their old faces.
    :ivar after: The same dice in the same order, with their new faces.
    """

    player: Player
    field: Field
    before: tuple[Die, ...]
    after: tuple[Die, ...]

    def _message(self) -> Message:
        dice = " ".join(map(str, self.after))
        return self._filled(message("{player} rolls {dice} in the {field} field", dice=dice))


@attrs.frozen
class DieTraded(Event):
    """The event of a player giving up a die in the training field for a token.

    :ivar player: Who traded.
    :ivar die: The die, with the face that it showed.
    :ivar token: The color of the token.
    :ivar target: The field where the token went.
    :ivar removed: Whether the die left the game. Otherwise it returned to the supply.
    """

    player: Player
    die: Die
    token: Color
    target: Field
    removed: bool

    def _message(self) -> Message:
        said = message("{player} trades {die} for a {token} token in the {target} field")
        trade = self._credited(self._filled(said.about(token=named(self.token, "token"))))
        if self.removed:
            return message("{trade}; the die leaves the game", trade=trade)
        return message("{trade}; the die returns to the supply", trade=trade)


@attrs.frozen
class TrainingEnded(Event):
    """The event of a player choosing to stop training, with :class:`Done` or a :class:`Move`.

    :ivar player: Who stopped.
    """

    player: Player

    def _message(self) -> Message:
        return self._filled(message("{player} stops training"))


@attrs.frozen
class StepSkipped(Event):
    """The event of the engine skipping a step that offered nothing to do.

    :ivar player: The player whose step it was.
    :ivar step: The step that was skipped: place, assign, respond or roll.
    """

    player: Player
    step: Step

    def _message(self) -> Message:
        return self._credited(_SKIPPED[self.step].about(player=self.player))


@attrs.frozen
class SupplyEmptied(Event):
    """The event of a player placing the last die of their supply.

    :ivar player: The player whose supply is now empty.
    """

    player: Player

    def _message(self) -> Message:
        return self._filled(message("{player}'s supply is empty"))


@attrs.frozen
class SecondPhaseChanged(Event):
    """The event of the second phase beginning or ending. In that phase, players may move dice.

    :ivar active: ``True`` if the phase began, and ``False`` if it ended.
    """

    active: bool

    def _message(self) -> Message:
        return (
            message("the second phase begins") if self.active else message("the second phase ends")
        )


@attrs.frozen
class Attacked(Event):
    """The event of one attack in a battle. Its ``str`` shows the arithmetic.

    :ivar attack: Who attacked from which field, and the numbers behind the damage.
    """

    attack: Attack

    def _message(self) -> Message:
        return account(self.attack)


@attrs.frozen
class LifeLost(Event):
    """The event of a battle changing a player's life. Under a house rule, life may also rise.

    :ivar player: The player whose life changed.
    :ivar before: The life before the battle.
    :ivar after: The life after the battle. It may be below 0.
    """

    player: Player
    before: int
    after: int

    def _message(self) -> Message:
        if self.house_rule:
            return self._credited(
                self._filled(message("{player}'s life goes from {before} to {after}"))
            )
        return self._filled(
            message("{player} loses {lost} life, leaving {after}", lost=self.before - self.after)
        )


T = TypeVar("T")


def narrate(before: Table, action: Action | None, after: Table, rules: Rules) -> Iterator[Event]:
    """Tell an action, or with none the battle."""
    yield from _action(before, action, after, rules) if action else _battle(before, after, rules)
    is_second = after.round.phase is SECOND_PHASE
    if is_second != (before.round.phase is SECOND_PHASE):
        yield SecondPhaseChanged("SB-18", is_second)


def _action(before: Table, action: Action, after: Table, rules: Rules) -> Iterator[Event]:
    old, player = before.side, before.side.player
    new = after.sides[player]
    match action:
        case actions.Reroll():
            yield FieldsPicked("SB-9", player, action.fields)
        case actions.Roll():
            for field in before.picked:
                if old[field].dice:
                    yield DiceRolled("SB-9", player, field, old[field].dice, new[field].dice)
        case actions.Assign():
            yield FieldAssigned("SB-6", player, action.target)
        case actions.Place(target=target):
            clause = "SB-5" if before.step is PLACE else "SB-7"
            yield DiePlaced(clause, player, _added(old[target].dice, new[target].dice), target)
            if not new.supply:
                yield SupplyEmptied("SB-18", player)
        case actions.Move(die, source, target):
            moved = _added(old[target].dice, new[target].dice)
            clause = "SB-12" if before.step is TRAIN else "SB-19"
            yield DieMoved(clause, player, source, target, die, moved)
            if before.step is TRAIN:
                yield TrainingEnded("SB-12", player)
        case actions.Promote(die, target):
            moved = _added(old[target].dice, new[target].dice)
            ruling = changed_by(rules, "may_promote", die) or changed_by(rules, "promoted", die)
            yield DieMoved("SB-10", player, TRAINING, target, die, moved, house_rule=ruling)
        case actions.Trade(die, target):
            token = _added(old[target].tokens, new[target].tokens)
            is_gone = new.supply == old.supply
            ruling = changed_by(rules, "may_trade", die)
            yield DieTraded("SB-11", player, die, token, target, is_gone, house_rule=ruling)
        case actions.Done():
            yield TrainingEnded("SB-12", player)
        case actions.Start():
            yield RoundStarted("SB-3", before.round.number, action.leader)


def _added(before: Sequence[T], after: Sequence[T]) -> T:
    """Find the piece that a sorted pile has gained."""
    return next((new for old, new in zip(before, after, strict=False) if new != old), after[-1])


def _battle(before: Table, after: Table, rules: Rules) -> Iterator[Event]:
    round, next_round = before.round, after.round
    fought = attacks(before, rules)
    yield from (Attacked("SB-16", attack, house_rule=attack.house_rule) for attack in fought)
    for player in PLAYERS:
        life, left = round.life[player], next_round.life[player]
        damage = sum(attack.damage for attack in fought if attack.attacker is not player)
        ruling = changed_by(rules, "life_after_battle", life, damage, before.sides[player].dice)
        if left != life or ruling:
            yield LifeLost("SB-16", player, life, left, house_rule=ruling)
    if next_round.outcome is None:
        ruling = changed_by(rules, "next_leader", before.leader.player, next_round.life)
        yield RoundStarted("SB-17", next_round.number, after.leader.player, house_rule=ruling)
