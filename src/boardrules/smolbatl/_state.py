"""A moment in a game of Smol Batl."""

from collections import Counter
from enum import StrEnum
from typing import NamedTuple

import attrs

from boardrules._core import BaseState, Outcome, Player, as_player, mixed, rules_or, thawed
from boardrules.smolbatl._actions import Action
from boardrules.smolbatl._pieces import INDEX, Color, Die, Field, as_field
from boardrules.smolbatl._rules import DEFAULT_RULES, Rules, owned_dice
from boardrules.smolbatl._side import Side
from boardrules.smolbatl._steps import (
    FIRST_PHASE,
    ORDER,
    ROLL,
    SECOND_PHASE,
    SECOND_PHASE_DUE,
    START,
    Phase,
    Stage,
    Step,
)

_P1 = Player.P1


class Reason(StrEnum):
    """Why a game of Smol Batl ended."""

    KNOCKOUT = "knockout"
    """One player is out of life (SB-21)."""
    DOUBLE_KNOCKOUT = "double_knockout"
    """Both players are out of life, whether or not it is a draw (SB-22)."""
    CONCESSION = "concession"
    """A player gave up (SB-23)."""
    STALEMATE = "stalemate"
    """Nothing can change any more (SB-24)."""
    ROUND_LIMIT = "round_limit"
    """The game was cut short (SB-25)."""


class Slot(NamedTuple):
    """One place in a field, for drawing (SB-13)."""

    die: Die | None
    """The die in it."""
    token: Color | None
    """The token in it, which lies under any die."""


@attrs.frozen(weakref_slot=False)
class Round:
    """What seldom changes within a round, grouped so that states share it."""

    number: int
    leader: Player | None
    phase: Phase
    life: tuple[int, int]


@attrs.frozen(init=False, repr=False, weakref_slot=False, match_args=False)
class State(BaseState):
    """A moment in a game.

    Get one from ``new_game``, ``apply``, ``parse_position`` or ``with_rules``. It has no
    constructor, so ``attrs.evolve`` raises ``BoardRulesError``.
    """

    rules: Rules
    """The readings and components in force."""
    _round: Round
    step: Step
    """What the state waits for."""
    # Whose step it is, their pieces, and the other player's. Nobody's steps count as the leader's.
    _actor: Player
    _own: Side
    _other: Side
    placed: Field | None
    """Where the leader's die went, while ``assignment=same_field`` binds them to name it."""
    assigned: Field | None
    """The field where the follower must respond now."""
    # The two fields of the roll that is due.
    _rolling: tuple[Field, ...]
    # The two that the leader rolled, for as long as `follower_reroll=same_fields` binds to them.
    _leaders_pick: tuple[Field, ...]
    outcome: Outcome | None
    """How the game ended, or ``None`` while it runs."""
    is_chance: bool = attrs.field(eq=False)
    """Whether a roll is due. The draw for the first leader counts as one."""
    # Compared, since `check` tells states of different readings apart after swapping their rules.
    _legal_actions: tuple[Action, ...] = attrs.field(hash=False)

    @property
    def _sides(self) -> tuple[Side, Side]:
        return (self._own, self._other) if self._actor is _P1 else (self._other, self._own)

    @property
    def to_move(self) -> Player | None:
        """Who must decide. ``None`` when a roll is due or the game is over."""
        return None if self.is_chance or self.outcome else self._actor

    @property
    def roller(self) -> Player | None:
        """Whose roll is due, if one is. p1 makes the draw for the first leader."""
        return self._actor if self.is_chance else None

    @property
    def life(self) -> tuple[int, int]:
        """Each player's life. It may end below 0."""
        return self._round.life

    @property
    def round(self) -> int:
        """The round's number, from 1. A finished game keeps its last."""
        return self._round.number

    @property
    def leader(self) -> Player | None:
        """Who has the initiative in this round. ``None`` before the draw."""
        return self._round.leader

    @property
    def second_phase(self) -> bool:
        """Whether dice may be moved (SB-18)."""
        return self._round.phase is SECOND_PHASE

    @property
    def second_phase_due(self) -> bool:
        """Whether the second phase is sure to begin with the next round (SB-18)."""
        return self._round.phase is SECOND_PHASE_DUE

    @property
    def picked(self) -> tuple[Field, ...]:
        """The two fields being rolled, or those that bind the follower under ``same_fields``."""
        return self._rolling or self._leaders_pick

    def dice(self, player: Player, field: Field) -> tuple[Die, ...]:
        """Return the dice in a field, sorted."""
        return self._sides[as_player(player)].dice_in(as_field(field))

    def tokens(self, player: Player, field: Field) -> tuple[Color, ...]:
        """Return the color of each token in a field, sorted."""
        return self._sides[as_player(player)].tokens[INDEX[as_field(field)]]

    def supply(self, player: Player) -> tuple[str, ...]:
        """Return the name of each unused die, sorted."""
        return self._sides[as_player(player)].supply

    def removed(self, player: Player) -> tuple[str, ...]:
        """Return the name of each die that has left the game, sorted."""
        side = self._sides[as_player(player)]
        in_play = Counter(side.supply) + Counter(die.name for dice in side.dice for die in dice)
        return tuple((Counter(owned_dice(self.rules, player)) - in_play).elements())

    def spare_tokens(self, player: Player) -> tuple[Color, ...]:
        """Return the color of each unused token, sorted."""
        side, owned = self._sides[as_player(player)], self.rules.tokens
        return tuple(c for c in sorted(Color) for _ in range(owned - side.tokens_on_board(c)))

    def slots(self, player: Player, field: Field) -> tuple[Slot, ...]:
        """Lay a field out for drawing (SB-13).

        Dice fill it from the first slot and tokens from the last, so a token lies under a die
        only when no slot is empty.
        """
        dice, tokens = self.dice(player, field), self.tokens(player, field)
        empty = (None,) * self.rules.slots
        return tuple(map(Slot, dice + empty[len(dice) :], empty[len(tokens) :] + tokens))


_blank, _blank_round = thawed(State), thawed(Round)


def make_round(number: int, leader: Player | None, phase: Phase, life: tuple[int, int]) -> Round:
    blank = _blank_round()
    blank.number = number
    blank.leader = leader
    blank.phase = phase
    blank.life = life
    blank.__class__ = Round
    this_round: Round = blank
    return this_round


def go(
    state: State,
    to: Step,
    by: Player | None = None,
    side: Side | None = None,
    this_round: Round | None = None,
    placed: Field | None = None,
    assigned: Field | None = None,
    rolling: tuple[Field, ...] = (),
    leaders_pick: tuple[Field, ...] = (),
) -> State:
    """Go on to a step, which is the same player's unless it is ``by`` the other.

    ``side``, that of the player who has just acted, and ``this_round`` are given if they changed.
    A field or a pair of them is forgotten unless it is given again.
    """
    blank = _blank()
    blank.rules = state.rules
    blank._round = this_round or state._round
    blank.step = to
    if by is None or by is state._actor:
        blank._actor = state._actor
        blank._own = side or state._own
        blank._other = state._other
    else:
        blank._actor = by
        blank._own = state._other
        blank._other = side or state._own
    blank.placed = placed
    blank.assigned = assigned
    blank._rolling = rolling
    blank._leaders_pick = leaders_pick
    blank.outcome = state.outcome
    blank.is_chance = to is ROLL or to is START
    blank._legal_actions = ()
    blank.__class__ = State
    after: State = blank
    return after


def make_state(
    rules: Rules,
    this_round: Round,
    sides: tuple[Side, Side],
    step: Step,
    outcome: Outcome | None = None,
) -> State:
    """Build a state at a step of the leader's. Before the draw, that is p1."""
    table = _blank()
    table.rules, table._round, table.outcome = rules, this_round, outcome
    table._actor, (table._own, table._other) = _P1, sides
    return go(table, to=step, by=this_round.leader)


keep_legal_actions = vars(State)["_legal_actions"].__set__
"""Store a new state's legal actions, before anyone sees it."""


def new_game(rules: Rules | None = None) -> State:
    """Return the empty table, before the draw for the first leader (SB-1, SB-3)."""
    rules = rules_or(rules, DEFAULT_RULES)
    empty = ((), (), ())
    first, second = (Side(empty, empty, owned_dice(rules, player)) for player in Player)
    first_round = Round(1, None, FIRST_PHASE, (rules.life, rules.life))
    return make_state(rules, first_round, (first, second), START)


def position_key(state: State) -> int:
    """Return a key for transposition tables, the same in every process.

    It is a large int, for a ``dict``. For a table of fixed size, use ``position_hash``.
    Two states under the same rules have the same key exactly when they are equal but for the
    round's number. With a ``round_limit`` the number counts too.
    """
    State._require(state)
    number = state.round if state.rules.round_limit else ""
    stage = ORDER.index(Stage(state.step, state._actor is not (state.leader or _P1)))
    fields = state.placed or state.assigned or " ".join(state.picked)
    parts = [
        f"{number} {state.leader} {state._round.phase} {state.life}",
        f"{stage} {fields} {state.outcome}",
    ]
    for side in state._sides:
        parts += [" ".join(map(":".join, dice)) for dice in side.dice]
        parts += map(" ".join, (*side.tokens, side.supply))
    return int.from_bytes("/".join(parts).encode())


def position_hash(state: State) -> int:
    """Return 64 well-mixed bits of the ``position_key``, the same in every process.

    Any of its bits serve as an index. Two positions can share a hash, though hardly ever.
    """
    return mixed(position_key(state))
