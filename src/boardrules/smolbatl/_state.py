"""A moment in a game of Smol Batl, as a caller sees it."""

from collections import Counter

import attrs

from boardrules._core import BaseState, Outcome, Player, as_player
from boardrules.smolbatl._model.actions import Action
from boardrules.smolbatl._model.pieces import Color, Die, Field, Slot, as_field
from boardrules.smolbatl._model.side import Side
from boardrules.smolbatl._model.steps import (
    FIRST_PHASE,
    FOLLOWER,
    LEADER,
    REROLL,
    ROLL,
    SECOND_PHASE,
    SECOND_PHASE_DUE,
    TRAIN,
    Phase,
    Step,
)
from boardrules.smolbatl._model.table import Table, Turn, acting_side, sides_by_player
from boardrules.smolbatl._rulebook.placing import must_assign_placed_field
from boardrules.smolbatl._rulebook.rerolling import must_follow_leaders_pick
from boardrules.smolbatl._rules import Rules, owned_dice

BETWEEN_THE_ROLLS = ((LEADER, TRAIN), (FOLLOWER, REROLL))


def phase_of(turn: Turn, rules: Rules) -> Phase:
    if turn.second_phase:
        return SECOND_PHASE
    is_due = turn.a_supply_ran_empty and rules.second_phase_end == "never"
    return SECOND_PHASE_DUE if is_due else FIRST_PHASE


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
    :ivar outcome: How the game ended, or ``None`` while it runs.
    :ivar is_chance: Whether a roll is due. The draw for the first leader counts as a roll.

    >>> from boardrules import Player, smolbatl
    >>> state = smolbatl.apply(smolbatl.new_game(), smolbatl.Start(Player.P2))
    >>> print(state.to_move, state.step, state.life[Player.P1])
    p2 place 20
    """

    rules: Rules
    _table: Table
    outcome: Outcome | None
    is_chance: bool
    _legal_actions: tuple[Action, ...]

    def _compared(self) -> tuple[object, ...]:
        """Leave out the choices that bind nobody, so that states which play alike are equal."""
        round, turn, leader, follower = self._table
        choices = self.placed, self.assigned, self.picked
        return self.rules, round, turn.role, turn.step, self._phase, choices, leader, follower

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, State):
            return NotImplemented
        # `check` swaps the rules of states, and then only their actions tell their readings apart.
        return self._compared() == other._compared() and self._legal_actions == other._legal_actions

    def __hash__(self) -> int:
        return hash(self._compared())

    @property
    def _turn(self) -> Turn:
        return self._table[1]

    @property
    def _player(self) -> Player:
        """Whose step it is. A step that is nobody's counts as the leader's."""
        return acting_side(self._table).player

    @property
    def _phase(self) -> Phase:
        return phase_of(self._turn, self.rules)

    def _side(self, player: Player) -> Side:
        return sides_by_player(self._table)[as_player(player)]

    @property
    def step(self) -> Step:
        """What the state waits for."""
        return self._table[1].step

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
        return self._table[0].life

    @property
    def round(self) -> int:
        """The round's number, from 1. A finished game keeps its last."""
        return self._table[0].number

    @property
    def leader(self) -> Player | None:
        """The player who acts first in this round. ``None`` before the first leader is drawn."""
        round, _, leader, _ = self._table
        return leader.player if round.has_leader else None

    @property
    def second_phase(self) -> bool:
        """Whether the second phase is on, in which players may move dice (SB-18)."""
        return self._turn.second_phase

    @property
    def second_phase_due(self) -> bool:
        """Whether the second phase is sure to begin with the next round (SB-18)."""
        return self._phase is SECOND_PHASE_DUE

    @property
    def placed(self) -> Field | None:
        """The field where the leader's die just went, if they must now assign that field.

        Only ``assignment="same_field"`` binds them so. Otherwise this is ``None``.
        """
        binds = self._turn.placed and must_assign_placed_field(self.rules)
        return self._turn.placed if binds else None

    @property
    def assigned(self) -> Field | None:
        """The field where the follower must put a die now, or ``None`` at any other step."""
        return self._turn.assigned

    @property
    def picked(self) -> tuple[Field, ...]:
        """The two fields whose roll is due. At other steps the tuple is empty.

        Under ``follower_reroll="same_fields"`` it keeps the leader's pair until the follower
        has picked.
        """
        turn = self._turn
        if (turn.role, turn.step) in BETWEEN_THE_ROLLS:
            return turn.picked if must_follow_leaders_pick(self.rules) else ()
        return turn.picked if turn.step is ROLL else ()

    def dice(self, player: Player, field: Field) -> tuple[Die, ...]:
        """Return the dice in one of a player's fields.

        :param player: The owner of the board.
        :param field: The field to look at.
        :returns: The dice with the faces that they show, sorted.
        :raises ValidationError: If there is no such player or field.

        >>> from boardrules import Player, smolbatl
        >>> state = smolbatl.parse_position("p1 sword: red:ss +red")
        >>> state.dice(Player.P1, smolbatl.Field.SWORD)
        (Die(name='red', face='ss'),)
        """
        return self._side(player)[as_field(field)].dice

    def tokens(self, player: Player, field: Field) -> tuple[Color, ...]:
        """Return the tokens in one of a player's fields.

        :param player: The owner of the board.
        :param field: The field to look at.
        :returns: The color of each token, sorted. Tokens that lie under dice are included.
        :raises ValidationError: If there is no such player or field.

        >>> from boardrules import Player, smolbatl
        >>> state = smolbatl.parse_position("p1 sword: red:ss +red")
        >>> print(*state.tokens(Player.P1, smolbatl.Field.SWORD))
        red
        """
        return self._side(player)[as_field(field)].tokens

    def supply(self, player: Player) -> tuple[str, ...]:
        """Return the dice that a player can still place.

        :param player: The owner of the dice.
        :returns: The name of each die, sorted. A die in the supply shows no face.
        :raises ValidationError: If there is no such player.

        >>> from boardrules import Player, smolbatl
        >>> smolbatl.new_game(smolbatl.Rules(red_dice=2, green_dice=1)).supply(Player.P1)
        ('green', 'red', 'red')
        """
        return self._side(player).supply

    def removed(self, player: Player) -> tuple[str, ...]:
        """Return a player's dice that have left the game, as under ``traded_die="removed"``.

        :param player: The owner of the dice.
        :returns: The name of each die, sorted.
        :raises ValidationError: If there is no such player.

        >>> from boardrules import Player, smolbatl
        >>> smolbatl.parse_position("p1 removed: red").removed(Player.P1)
        ('red',)
        """
        side = self._side(player)
        in_play = Counter(side.supply) + Counter(die.name for dice in side.dice for die in dice)
        return tuple((Counter(owned_dice(self.rules, player)) - in_play).elements())

    def spare_tokens(self, player: Player) -> tuple[Color, ...]:
        """Return the tokens that a player can still get by trading.

        :param player: The owner of the tokens.
        :returns: The color of each token that is not on the board, sorted.
        :raises ValidationError: If there is no such player.

        >>> from boardrules import Player, smolbatl
        >>> state = smolbatl.parse_position("p1 sword: +red", smolbatl.Rules(tokens=2))
        >>> print(*state.spare_tokens(Player.P1))
        green green red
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
