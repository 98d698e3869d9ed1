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
    """A moment in a game.

    Get one from ``new_game``, ``apply``, ``parse_position`` or ``with_rules``. It has no
    constructor, so ``attrs.evolve`` raises ``BoardRulesError``.
    """

    rules: Rules
    """The readings and components in force."""
    _table: Table
    outcome: Outcome | None
    """How the game ended, or ``None`` while it runs."""
    is_chance: bool
    """Whether a roll is due. The draw for the first leader counts as one."""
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
        """Whose roll is due, if one is. p1 makes the draw for the first leader."""
        return self._player if self.is_chance else None

    @property
    def life(self) -> tuple[int, int]:
        """Each player's life. It may end below 0."""
        return self._table[0].life

    @property
    def round(self) -> int:
        """The round's number, from 1. A finished game keeps its last."""
        return self._table[0].number

    @property
    def leader(self) -> Player | None:
        """Who has the initiative in this round. ``None`` before the draw."""
        round, _, leader, _ = self._table
        return leader.player if round.has_leader else None

    @property
    def second_phase(self) -> bool:
        """Whether dice may be moved (SB-18)."""
        return self._turn.second_phase

    @property
    def second_phase_due(self) -> bool:
        """Whether the second phase is sure to begin with the next round (SB-18)."""
        return self._phase is SECOND_PHASE_DUE

    @property
    def placed(self) -> Field | None:
        """Where the leader's die went, while ``assignment=same_field`` binds them to name it."""
        binds = self._turn.placed and must_assign_placed_field(self.rules)
        return self._turn.placed if binds else None

    @property
    def assigned(self) -> Field | None:
        """The field where the follower must respond now."""
        return self._turn.assigned

    @property
    def picked(self) -> tuple[Field, ...]:
        """The two fields being rolled, or those that bind the follower under ``same_fields``."""
        turn = self._turn
        if (turn.role, turn.step) in BETWEEN_THE_ROLLS:
            return turn.picked if must_follow_leaders_pick(self.rules) else ()
        return turn.picked if turn.step is ROLL else ()

    def dice(self, player: Player, field: Field) -> tuple[Die, ...]:
        """Return the dice in a field, sorted."""
        return self._side(player)[as_field(field)].dice

    def tokens(self, player: Player, field: Field) -> tuple[Color, ...]:
        """Return the color of each token in a field, sorted."""
        return self._side(player)[as_field(field)].tokens

    def supply(self, player: Player) -> tuple[str, ...]:
        """Return the name of each unused die, sorted."""
        return self._side(player).supply

    def removed(self, player: Player) -> tuple[str, ...]:
        """Return the name of each die that has left the game, sorted."""
        side = self._side(player)
        in_play = Counter(side.supply) + Counter(die.name for dice in side.dice for die in dice)
        return tuple((Counter(owned_dice(self.rules, player)) - in_play).elements())

    def spare_tokens(self, player: Player) -> tuple[Color, ...]:
        """Return the color of each unused token, sorted."""
        side, owned = self._side(player), self.rules.tokens
        return tuple(c for c in sorted(Color) for _ in range(owned - side.tokens_on_board(c)))

    def slots(self, player: Player, field: Field) -> tuple[Slot, ...]:
        """Lay a field out for drawing (SB-13).

        Dice fill it from the first slot and tokens from the last, so a token lies under a die
        only when no slot is empty.
        """
        dice, tokens = self.dice(player, field), self.tokens(player, field)
        empty = (None,) * self.rules.slots
        return tuple(map(Slot, dice + empty[len(dice) :], empty[len(tokens) :] + tokens))
