"""A game between people who are not trusted: who may send what, and who rolls."""

import hashlib
import hmac
import secrets
from functools import partial
from random import Random
from typing import Generic, overload

import attrs

import boardrules.smalte as smalte
import boardrules.smolbatl as smolbatl
from boardrules._core.errors import BoardRulesError, MatchError, ValidationError
from boardrules._core.events import Concede
from boardrules._core.game import A, ActionOfGame, Immutable, S
from boardrules._core.language import fault, quote, split_words
from boardrules._core.notation import action_text
from boardrules._core.numbers import whole
from boardrules._core.player import Player
from boardrules._core.rules import BaseRules
from boardrules._registry import ROLL_KINDS, game_of_rules, is_state
from boardrules.records._grammar import FORFEIT_BY_PLAYER, interpret
from boardrules.records._header import changed_options
from boardrules.records._record import AnyRecord, Record, RecordStep


@attrs.frozen(eq=False, repr=False)
class _Version:
    """A chain of hashes, one for each action. Hosts store them, so they must never change."""

    previous: "_Version | None"
    count: int
    digest: bytes

    def after(self, action: object) -> "_Version":
        digest = hashlib.sha256(self.digest + str(action).encode()).digest()
        return _Version(self, self.count + 1, digest)

    def back(self, count: int) -> "_Version":
        found = self
        while found.previous and found.count > count:
            found = found.previous
        return found

    def __str__(self) -> str:
        return f"{self.count}-{self.digest[:10].hex()}"


def _version_of(record: AnyRecord) -> _Version:
    game, start = record.game, record.start
    # Options at their defaults are left out, so that a new option changes no version.
    lines = [game.NAME, *sorted(changed_options(game, start.rules)), game.format_position(start)]
    version = _Version(None, 0, hashlib.sha256("\n".join(lines).encode()).digest())
    for action in record.actions:
        version = version.after(action)
    return version


@attrs.frozen(init=False, repr=False, match_args=False, getstate_setstate=False)
class Match(Immutable, Generic[S, A]):
    """A game that a host keeps for two people, and that refuses all it was not told to allow.

    The match makes every roll, so its state awaits a decision or is over. It is immutable: each
    method returns a new match, and a refusal changes nothing.

    :param start: The rules of a new game, a state, or a record to go on from.
    :param seed: Decides every roll. ``None`` draws a secret one of 256 bits. To restore a match,
        give its record and its seed. A number and its text are the same seed.
    :ivar record: The game so far. It is safe to send to the players.
    :ivar seed: Whoever knows it knows the dice to come. Store it, and never send it.
    :raises ValidationError: If ``start`` or ``seed`` is of another kind, or the seed is empty.

    >>> from boardrules import Match, Player, smalte
    >>> match = Match(smalte.Rules())
    >>> later = match.play("c3", by=Player.P1, version=match.version)
    >>> later.state.to_move
    Player.P2
    >>> Match(later.record, seed=later.seed) == later
    True
    """

    record: Record[S, A]
    seed: int | str = attrs.field(eq=str)
    _version: _Version = attrs.field(eq=False, init=False)

    @overload
    def __init__(
        self: "Match[smalte.State, smalte.Action]",
        start: smalte.Rules | smalte.State,
        *,
        seed: int | str | None = None,
    ) -> None: ...
    @overload
    def __init__(
        self: "Match[smolbatl.State, smolbatl.Action]",
        start: smolbatl.Rules | smolbatl.State,
        *,
        seed: int | str | None = None,
    ) -> None: ...
    @overload
    def __init__(self, start: Record[S, A], *, seed: int | str | None = None) -> None: ...
    def __init__(self, start: object, *, seed: int | str | None = None) -> None:
        if isinstance(start, BaseRules):
            start = game_of_rules(start).new_game(start)
        record = Record(start) if is_state(start) else start
        if not isinstance(record, Record):
            raise ValidationError(f"expected Rules, a state or a Record, not {quote(start)}")
        if seed is None:
            seed = secrets.token_hex(32)
        elif not (seed and isinstance(seed, str)):
            seed = whole(seed)
        if seed is None:
            raise ValidationError("seed: expected a whole number, or text that is not empty")
        self._fill(record, seed, _version_of(record))

    def _fill(self, record: Record[S, A], seed: int | str, version: _Version) -> "Match[S, A]":
        """Make the rolls that are due. Each is keyed by its number, so no take-back redraws it."""
        key = str(seed).encode(errors="backslashreplace")
        while record.state.is_chance:
            rng = Random(hmac.digest(key, f"roll {record.roll_count}".encode(), "sha256"))
            roll = record.game.sample_chance(record.state, rng)
            record, version = record.play(roll), version.after(roll)
        object.__setattr__(self, "record", record)
        object.__setattr__(self, "seed", seed)
        object.__setattr__(self, "_version", version)
        return self

    def _with(self, record: Record[S, A], version: _Version) -> "Match[S, A]":
        return object.__new__(type(self))._fill(record, self.seed, version)

    @property
    def state(self) -> S:
        """The state now. It is safe to send to the players."""
        return self.record.state

    @property
    def version(self) -> str:
        """A short text that stands for the history so far. A take-back restores an older one."""
        return str(self._version)

    def _admit(self, player: object, version: object) -> None:
        if not isinstance(player, Player):  # Not even 0 or 1, which could be a user's id.
            raise MatchError(fault("not_a_player", "only the two players can act in this game"))
        if version != self.version:
            raise MatchError(fault("stale_version", "the game has moved on; look at it again"))

    def play(self, action: A | str, *, by: Player | None, version: str | None) -> "Match[S, A]":
        """Play what a player sent, and make any rolls that follow.

        :param action: A decision or a concession, or text as :func:`interpret` reads it.
        :param by: The sender's seat. Anything but a :class:`Player` is a spectator.
        :param version: The version that the sender saw.
        :returns: The match after it.
        :raises MatchError: For a spectator, a stale version, a roll, a forfeit, or the other
            player's decision or concession.
        :raises NotationError: If the text means no one action.
        :raises IllegalActionError: If the rules forbid the action.

        >>> from boardrules import Match, Player, smalte
        >>> match = Match(smalte.Rules())
        >>> match.play("c3", by=Player.P2, version=match.version)
        Traceback (most recent call last):
        boardrules.MatchError: it is p1's turn
        """
        self._admit(by, version)
        if isinstance(action, str):
            # A bare `concede` is the sender's own, whoever is to move.
            is_bare = split_words(action_text(action)) == ["concede"]
            action = interpret(self.state, f"concede {by}" if is_bare else action)
        if isinstance(action, ROLL_KINDS):
            raise MatchError(fault("roll_by_player", "the match rolls the dice itself"))
        mover = self.state.to_move
        if isinstance(action, Concede):
            if action.is_forfeit:
                raise MatchError(FORFEIT_BY_PLAYER)
            if action.player is not by:
                raise MatchError(fault("not_your_concession", "you can only concede for yourself"))
        elif mover not in (None, by):
            raise MatchError(fault("not_your_turn", "it is {player}'s turn", player=mover))
        return self._played(action)

    def _played(self, action: ActionOfGame) -> "Match[S, A]":
        return self._with(self.record.play(action), self._version.after(action))

    def forfeit(self, player: Player, *, version: str | None) -> "Match[S, A]":
        """End the game against a player, as when their time runs out. Only the host calls this.

        :param player: Who loses.
        :param version: The version at which the host decided so.
        :returns: The finished match.
        :raises MatchError: If the version is stale, as when the player has just moved.
        :raises IllegalActionError: If the game is over.

        >>> from boardrules import Match, Player, smalte
        >>> match = Match(smalte.Rules())
        >>> print(match.forfeit(Player.P1, version=match.version).state.outcome)
        p2 wins by forfeit
        """
        self._admit(player, version)
        return self._played(Concede(player, is_forfeit=True))

    def take_back(
        self, player: Player, *, version: str | None, agreed: bool = False
    ) -> "Match[S, A]":
        """Go back to before a player's last decision. The same decision then meets the same roll.

        :param player: Who wants to decide again.
        :param version: The version that they saw.
        :param agreed: Whether the opponent agrees. That is needed once a roll, the opponent's
            decision or the end has followed.
        :returns: The earlier match.
        :raises MatchError: For a spectator, a stale version, a player who has made no decision, or
            a lack of agreement.

        >>> from boardrules import Match, Player, smalte
        >>> match = Match(smalte.Rules())
        >>> later = match.play("c3", by=Player.P1, version=match.version)
        >>> later.take_back(Player.P1, version=later.version, agreed=True) == match
        True
        """
        self._admit(player, version)
        try:
            earlier = self.record.undo(to=player)
        except BoardRulesError:
            cause = fault("nothing_to_take_back", "{player} has made no decision", player=player)
            raise MatchError(cause) from None
        if (earlier._count + 1 < self._version.count or self.state.outcome) and agreed is not True:
            raise MatchError(
                fault("needs_agreement", "{player} must agree to that", player=player.opponent)
            )
        return self._with(earlier, self._version.back(earlier._count))

    def steps_since(self, version: str) -> tuple[RecordStep[S, A], ...]:
        """Tell a client what it has missed.

        :param version: The last version that the client saw.
        :returns: The steps after that version, in order, with their events.
        :raises MatchError: If that version was taken back, or is of another game. Send such a
            client the whole record.

        >>> from boardrules import Match, Player, smalte
        >>> match = Match(smalte.Rules(), seed=1)
        >>> later = match.play("c3", by=Player.P1, version=match.version)
        >>> [type(step.action).__name__ for step in later.steps_since(match.version)]
        ['Paint', 'Roll']
        """
        at: _Version | None = self._version
        while at and str(at) != version:
            at = at.previous
        if at is None:
            raise MatchError(
                fault("unknown_version", "this game has no such version; load it again")
            )
        return tuple(self.record._last_steps(self._version.count - at.count))

    def __reduce__(self) -> tuple[object, ...]:
        return partial(Match, seed=self.seed), (self.record,)

    def __repr__(self) -> str:
        status = self.state.outcome or "running"
        return f"<Match of {self.record.game.TITLE} at {self.version}: {status}>"
