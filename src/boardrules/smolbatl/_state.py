"""A moment in a game of Smol Batl."""

from collections import Counter
from enum import StrEnum
from typing import Literal, NamedTuple

import attrs

from boardrules._core._immutable import Immutable, thawed
from boardrules._core._options import rules_or
from boardrules._core._outcome import Outcome
from boardrules._core._player import Player, as_player
from boardrules.smolbatl._actions import Action
from boardrules.smolbatl._pieces import FIELDS, INDEX, Color, Die, Field, as_field
from boardrules.smolbatl._rules import DEFAULT_RULES, Rules, owned_dice
from boardrules.smolbatl._side import Side, spare
from boardrules.smolbatl._steps import ASSIGN, CHANCE_STAGES, OVER, RESPOND, STAGES, START, Step

SecondPhase = Literal["no", "next_round", "yes"]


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
    second_phase: SecondPhase
    life: tuple[int, int]


@attrs.frozen(repr=False, weakref_slot=False, match_args=False)
class State(Immutable):
    """A moment in a game. Get one from ``new_game``, ``apply`` or ``parse_position``."""

    rules: Rules
    """The readings and components in force."""
    _round: Round
    _sides: tuple[Side, Side]
    _stage: int
    # The field or pair that an earlier step named, for as long as it binds someone.
    _named: tuple[Field, ...]
    outcome: Outcome | None
    """How the game ended, or ``None`` while it runs."""
    # The rest follows from the above, and is stored because every step asks for it.
    is_chance: bool = attrs.field(eq=False)
    """Whether a roll is due. The draw for the first leader counts as one."""
    _actor: Player = attrs.field(eq=False)
    _own: Side = attrs.field(eq=False)
    # Compared, since `check` tells states of different readings apart after swapping their rules.
    _decisions: tuple[Action, ...] = attrs.field(hash=False)

    @property
    def to_move(self) -> Player | None:
        """Who must decide. ``None`` when a roll is due or the game is over."""
        return None if self.is_chance or self._stage == OVER else self._actor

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
        return self._round.second_phase == "yes"

    @property
    def second_phase_due(self) -> bool:
        """Whether the second phase is sure to begin with the next round (SB-18)."""
        return self._round.second_phase == "next_round"

    @property
    def step(self) -> Step:
        """What the state waits for."""
        return STAGES[self._stage].step

    @property
    def placed(self) -> Field | None:
        """Where the leader's die went, while ``assignment=same_field`` binds them to name it."""
        return self._named[0] if self._stage == ASSIGN and self._named else None

    @property
    def assigned(self) -> Field | None:
        """The field where the follower must respond now."""
        return self._named[0] if self._stage == RESPOND else None

    @property
    def picked(self) -> tuple[Field, ...]:
        """The two fields being rolled, or those that bind the follower under ``same_fields``."""
        return self._named if self._stage > RESPOND else ()

    def dice(self, player: Player, field: Field) -> tuple[Die, ...]:
        """Return the dice in a field, sorted."""
        return self._sides[as_player(player)].dice[INDEX[as_field(field)]]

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
        return spare(self._sides[as_player(player)].tokens, self.rules.tokens)

    def slots(self, player: Player, field: Field) -> tuple[Slot, ...]:
        """Lay a field out for drawing (SB-13).

        Dice fill it from the first slot and tokens from the last, so a token lies under a die
        only when no slot is empty.
        """
        dice, tokens = self.dice(player, field), self.tokens(player, field)
        empty = (None,) * self.rules.slots
        return tuple(map(Slot, dice + empty[len(dice) :], empty[len(tokens) :] + tokens))

    def __repr__(self) -> str:
        from boardrules.smolbatl._position import format_position

        return f"smolbatl.parse_position({format_position(self)!r}, {self.rules!r})"

    def _repr_svg_(self) -> str:
        """Show the state as a picture in a notebook."""
        from boardrules.smolbatl._svg import draw_svg

        return draw_svg(self)


_blank = thawed(State)
_P1 = Player.P1
# By leader and stage: the player whose step it is.
_ACTORS: dict[Player | None, list[Player]] = {
    leader: [(leader or _P1).opponent if stage.by_follower else leader or _P1 for stage in STAGES]
    for leader in (None, *Player)
}


def advance(
    state: State,
    side: Side | None = None,
    named: tuple[Field, ...] = (),
    stages: int = 1,
    new_round: Round | None = None,
) -> State:
    """Move down the round's table, with the acting player's side or the round if they changed."""
    sides = state._sides
    if side is not None:
        sides = (side, sides[1]) if state._actor is _P1 else (sides[0], side)
    blank = _blank()
    blank.rules = state.rules
    blank._round = this_round = new_round or state._round
    blank._sides = sides
    blank._stage = stage = state._stage + stages
    blank._named = named
    blank.outcome = state.outcome
    blank.is_chance = stage in CHANCE_STAGES
    blank._actor = actor = _ACTORS[this_round.leader][stage]
    blank._own = sides[0] if actor is _P1 else sides[1]
    blank._decisions = ()
    blank.__class__ = State
    after: State = blank
    return after


def make_state(
    rules: Rules,
    this_round: Round,
    sides: tuple[Side, Side],
    stage: int,
    named: tuple[Field, ...] = (),
    outcome: Outcome | None = None,
) -> State:
    unfinished = State(rules, this_round, sides, stage, named, outcome, False, _P1, sides[0], ())
    return advance(unfinished, None, named, stages=0)  # Works out the derived fields.


def new_game(rules: Rules | None = None) -> State:
    """Return the empty table, before the draw for the first leader (SB-1, SB-3)."""
    rules = rules_or(rules, DEFAULT_RULES)
    empty = ((), (), ())
    sides = (
        Side(empty, empty, owned_dice(rules, Player.P1), FIELDS),
        Side(empty, empty, owned_dice(rules, Player.P2), FIELDS),
    )
    return make_state(rules, Round(1, None, "no", (rules.life, rules.life)), sides, START)


def position_key(state: State) -> int:
    """Return a key for transposition tables, the same in every process.

    It is a large int for a ``dict``: hash it before you cut it down to a few bits.
    Two states under the same rules have the same key exactly when they are equal but for the
    round's number. With a ``round_limit`` the number counts too.
    """
    number = state.round if state.rules.round_limit else ""
    parts = [
        f"{number} {state.leader} {state._round.second_phase} {state.life}",
        f"{state._stage} {' '.join(state._named)} {state.outcome}",
    ]
    for side in state._sides:
        parts += [" ".join(map(":".join, dice)) for dice in side.dice]
        parts += map(" ".join, (*side.tokens, side.supply))
    return int.from_bytes("/".join(parts).encode())
