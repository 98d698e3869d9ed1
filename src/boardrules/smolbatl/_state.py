"""A moment in a game: the table that the rulebook sees, and the state that a caller gets."""

from collections import Counter
from collections.abc import Callable
from enum import StrEnum
from typing import TYPE_CHECKING

import attrs

from boardrules._core.events import Outcome
from boardrules._core.game import BaseState
from boardrules._core.player import Player, as_player
from boardrules._core.speed import maker
from boardrules.smolbatl._actions import Action, Decisions
from boardrules.smolbatl._pieces import (
    TRAINING,
    Color,
    Die,
    Field,
    Side,
    Slot,
    as_field,
)
from boardrules.smolbatl._rules import Rules, owned_dice


class Step(StrEnum):
    """The part of a round that a state waits at: the value of :attr:`State.step`.

    A round goes through ``PLACE``, ``ASSIGN`` and ``RESPOND``. The leader and then the follower
    each go through ``REROLL``, ``ROLL`` and ``TRAIN``. ``BATTLE`` ends the round. The engine
    skips a step that offers nothing to do (SB-20).
    """

    START = "start"
    """The draw for the first leader (SB-3)."""
    PLACE = "place"
    """The leader places or moves a die (SB-5, SB-19)."""
    ASSIGN = "assign"
    """The leader names a field (SB-6)."""
    RESPOND = "respond"
    """The follower places or moves a die there (SB-7, SB-19)."""
    REROLL = "reroll"
    """A player picks two fields (SB-9)."""
    ROLL = "roll"
    """The dice in those fields are rolled (SB-9)."""
    TRAIN = "train"
    """That player promotes, trades, moves a die if the rules allow, or is done (SB-10 to SB-12)."""
    BATTLE = "battle"
    """The battle (SB-14). It needs no action, so no state rests here."""
    OVER = "over"
    """The game has ended."""


START, PLACE, ASSIGN, RESPOND, REROLL, ROLL, TRAIN, BATTLE, OVER = Step


class Role(StrEnum):
    LEADER = "leader"
    FOLLOWER = "follower"


LEADER, FOLLOWER = Role


class Phase(StrEnum):
    """Where a game stands with SB-18. The values are those of a position's ``second_phase``."""

    FIRST = "no"
    SECOND_DUE = "next_round"
    SECOND = "yes"


FIRST_PHASE, SECOND_PHASE_DUE, SECOND_PHASE = Phase


@attrs.frozen(weakref_slot=False)
class Round:
    """What seldom changes within a round."""

    number: int
    life: tuple[int, int]
    """p1's and p2's."""
    phase: Phase
    has_leader: bool = True
    """Whether the first leader has been drawn. Until then p1 sits in the leader's place."""
    outcome: Outcome | None = None


@attrs.frozen(weakref_slot=False)
class Table:
    """Everything that the rules look at, at one moment of a game."""

    round: Round
    role: Role
    """Who takes the step. A step that is nobody's counts as the leader's."""
    step: Step
    leader: Side
    follower: Side
    placed: Field | None = None
    """Where the step before put a die."""
    assigned: Field | None = None
    """The field that the step before named."""
    picked: tuple[Field, ...] = ()
    """The fields of the round's latest reroll, in board order."""

    @property
    def side(self) -> Side:
        """The pieces of the player who takes the step."""
        return self.leader if self.role is LEADER else self.follower

    @property
    def sides(self) -> tuple[Side, Side]:
        """p1's and p2's."""
        leader, follower = self.leader, self.follower
        return (leader, follower) if leader.player < follower.player else (follower, leader)

    def with_phase(self, phase: Phase) -> "Table":
        return attrs.evolve(self, round=attrs.evolve(self.round, phase=phase))

    def with_side(self, side: Side) -> "Table":
        leader, follower = (side, self.follower) if self.role is LEADER else (self.leader, side)
        return table_of(self.round, self.role, self.step, leader, follower, None, None, self.picked)


BETWEEN_THE_ROLLS = ((LEADER, TRAIN), (FOLLOWER, REROLL))


table_of = maker(Table)


@attrs.frozen(init=False, repr=False, eq=False, weakref_slot=False, match_args=False)
class State(BaseState):
    """One moment of a game: an immutable value that can be compared, hashed and pickled.

    Get a state from :func:`new_game`, :func:`apply`, :func:`parse_position` or
    :func:`with_rules`. The class has no constructor, so ``attrs.evolve`` raises
    :class:`~boardrules.BoardRulesError`. A state keeps no history. For that, use a
    :class:`~boardrules.Record`.

    A pair such as :attr:`life` holds p1's value and then p2's. A :class:`~boardrules.Player`
    can index it.

    :ivar rules: The :class:`Rules` in force.

    >>> from boardrules import Player, smolbatl
    >>> state = smolbatl.apply(smolbatl.new_game(), smolbatl.Start(Player.P2))
    >>> print(state.to_move, state.step, state.life[Player.P1])
    p2 place 20
    """

    rules: Rules
    _table: Table
    _legal_actions: Decisions

    if TYPE_CHECKING:

        @property
        def _types(self) -> tuple["State", Action]: ...

    def _compared(self) -> tuple[object, ...]:
        """Leave out the choices that bind nobody, so that states which play alike are equal."""
        table, round = self._table, self._table.round
        moment = round.number, round.life, round.has_leader, round.outcome, table.role, table.step
        choices = self._phase, self.placed, self.assigned, self.picked
        return self.rules, moment, choices, table.leader, table.follower

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, State):
            return NotImplemented
        # `check` swaps the rules of states, and then only their actions tell their readings apart.
        return self._compared() == other._compared() and self._legal_actions == other._legal_actions

    def __hash__(self) -> int:
        return hash(self._compared())

    @property
    def _phase(self) -> Phase:
        """Under ``on_resupply`` no second phase is sure to come, since a trade may avert it."""
        phase = self._table.round.phase
        is_unsure = phase is SECOND_PHASE_DUE and self.rules.second_phase_end == "on_resupply"
        return FIRST_PHASE if is_unsure else phase

    @property
    def _player(self) -> Player:
        """Whose step it is. A step that is nobody's counts as the leader's."""
        return self._table.side.player

    def _side(self, player: Player) -> Side:
        return self._table.sides[as_player(player)]

    @property
    def step(self) -> Step:
        """What the state waits for."""
        return self._table.step

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, or ``None`` while it runs."""
        return self._table.round.outcome

    @property
    def is_chance(self) -> bool:
        """Whether a roll is due. The draw for the first leader counts as a roll."""
        return self._table.step is ROLL or self._table.step is START

    @property
    def to_move(self) -> Player | None:
        """Who must decide. ``None`` when a roll is due or the game is over."""
        return None if self.is_chance or self.outcome else self._player

    @property
    def roller(self) -> Player | None:
        """The player whose roll is due, or ``None``. p1 makes the draw for the first leader."""
        return self._player if self.is_chance else None

    @property
    def life(self) -> tuple[int, int]:
        """The life of p1 and of p2. It may end below 0."""
        return self._table.round.life

    @property
    def round(self) -> int:
        """The round's number, from 1. A finished game keeps its last."""
        return self._table.round.number

    @property
    def leader(self) -> Player | None:
        """The player who acts first in this round. ``None`` before the first leader is drawn."""
        return self._table.leader.player if self._table.round.has_leader else None

    @property
    def second_phase(self) -> bool:
        """Whether the second phase is on, in which players may move dice (SB-18)."""
        return self._table.round.phase is SECOND_PHASE

    @property
    def second_phase_due(self) -> bool:
        """Whether the second phase is sure to begin with the next round (SB-18)."""
        return self._phase is SECOND_PHASE_DUE

    @property
    def placed(self) -> Field | None:
        """The field where the leader's die just went, if they must now assign that field.

        Only ``assignment="same_field"`` binds them so. Otherwise this is ``None``.
        """
        binds = self._table.step is ASSIGN and self.rules.assignment == "same_field"
        return self._table.placed if binds else None

    @property
    def assigned(self) -> Field | None:
        """The field where the follower must put a die now, or ``None`` at any other step."""
        return self._table.assigned

    @property
    def picked(self) -> tuple[Field, ...]:
        """The two fields whose roll is due. At other steps the tuple is empty.

        Under ``follower_reroll="same_fields"`` it keeps the leader's pair until the follower
        has picked. Under ``other_moves="one"`` it keeps the two front fields during a training
        in which, because they were rolled, no die can be promoted or traded.
        """
        table = self._table
        is_unrolled = table.step is TRAIN and TRAINING not in table.picked
        if is_unrolled and self.rules.training_window == "just_rolled":  # SB-10
            return table.picked
        if (table.role, table.step) in BETWEEN_THE_ROLLS:
            return table.picked if self.rules.follower_reroll == "same_fields" else ()
        return table.picked if table.step is ROLL else ()

    def dice(self, player: Player, field: Field) -> tuple[Die, ...]:
        """Return the dice in one of a player's fields.

        :param player: The owner of the board.
        :param field: The field to look at.
        :returns: The dice with the faces that they show, sorted.
        :raises ValidationError: If there is no such player or field.
        """
        return self._side(player)[as_field(field)].dice

    def tokens(self, player: Player, field: Field) -> tuple[Color, ...]:
        """Return the tokens in one of a player's fields.

        :param player: The owner of the board.
        :param field: The field to look at.
        :returns: The color of each token, sorted. Tokens that lie under dice are included.
        :raises ValidationError: If there is no such player or field.
        """
        return self._side(player)[as_field(field)].tokens

    def supply(self, player: Player) -> tuple[str, ...]:
        """Return the dice that a player can still place.

        :param player: The owner of the dice.
        :returns: The name of each die, sorted. A die in the supply shows no face.
        :raises ValidationError: If there is no such player.
        """
        return self._side(player).supply

    def removed(self, player: Player) -> tuple[str, ...]:
        """Return a player's dice that have left the game, as under ``traded_die="removed"``.

        :param player: The owner of the dice.
        :returns: The name of each die, sorted.
        :raises ValidationError: If there is no such player.
        """
        side = self._side(player)
        in_play = Counter(side.supply) + Counter(die.name for dice in side.dice for die in dice)
        return tuple((Counter(owned_dice(self.rules, player)) - in_play).elements())

    def spare_tokens(self, player: Player) -> tuple[Color, ...]:
        """Return the tokens that a player can still get by trading.

        :param player: The owner of the tokens.
        :returns: The color of each token that is not on the board, sorted.
        :raises ValidationError: If there is no such player.
        """
        side, owned = self._side(player), self.rules.tokens
        return tuple(c for c in sorted(Color) for _ in range(owned - side.tokens_on_board(c)))

    def slots(self, player: Player, field: Field) -> tuple[Slot, ...]:
        """Lay out one of a player's fields for drawing (SB-13).

        Dice fill the field from the first slot, and tokens from the last. So a token lies under
        a die only when no slot is empty. The layout never affects play.

        :param player: The owner of the board.
        :param field: The field to look at.
        :returns: Every slot of the field in order, the empty ones included.
        :raises ValidationError: If there is no such player or field.

        >>> from boardrules import Player, smolbatl
        >>> state = smolbatl.parse_position("p1 sword: red:ss +red", smolbatl.Rules(slots=3))
        >>> for slot in state.slots(Player.P1, smolbatl.Field.SWORD):
        ...     print(slot.die, slot.token)
        red:ss None
        None None
        None red
        """
        dice, tokens = self.dice(player, field), self.tokens(player, field)
        empty = (None,) * self.rules.slots
        return tuple(map(Slot, dice + empty[len(dice) :], empty[len(tokens) :] + tokens))


state_of: Callable[[Rules, Table, Decisions], State] = maker(State)
