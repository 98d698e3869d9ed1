"""A game between people who are not trusted: who may send what, and who rolls."""

import hashlib
import hmac
import re
import secrets
from functools import partial
from itertools import islice
from random import Random
from typing import Generic

import attrs

from boardrules._core.errors import BoardRulesError, MatchError, NotationError, ValidationError
from boardrules._core.events import Concede
from boardrules._core.game import A, ActionOfGame, Immutable, RulesOrState, S, StateOfGame
from boardrules._core.language import fault, quote
from boardrules._core.numbers import whole
from boardrules._core.player import Player
from boardrules._core.rules import BaseRules
from boardrules._registry import ROLL_KINDS, game_of, is_state, start_of
from boardrules.records._header import changed_options
from boardrules.records._hosting import Hosting
from boardrules.records._record import AnyRecord, Record, RecordStep
from boardrules.records._typed import FORFEIT_BY_PLAYER, interpret

_MOST_DIGITS = 4300  # Python writes no longer number.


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

    def named(self, version: object) -> "_Version | None":
        """Find the link that a version begins with, if its steps stand."""
        found = re.match(r"([0-9]{1,9})-[0-9a-f]+", version) if isinstance(version, str) else None
        link = self.back(int(found[1])) if found else None
        return link if found and str(link) == found[0] else None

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


def _key(seed: int | str) -> bytes:
    return str(seed).encode(errors="backslashreplace")


def _commitment(seed: int | str, step: int) -> str:
    """A plain hash will not do: for a seed of over 64 bytes, that is the very key of the dice."""
    return hmac.digest(_key(seed), f"commitment {step}".encode(), "sha256").hex()


def _roll(seed: int | str, number: int, state: StateOfGame) -> ActionOfGame:
    """Each roll is keyed by its number, so no take-back redraws it. The manual states all this."""
    rng = Random(0)
    rng.seed(hmac.digest(_key(seed), f"roll {number}".encode(), "sha256"), version=2)
    return game_of(state).sample_chance(state, rng)


def _as_seed(seed: object) -> int | str:
    number = whole(seed)
    if seed and isinstance(seed, str):
        return seed
    if number is None or abs(number) >= 10**_MOST_DIGITS:
        wanted = f"a whole number of up to {_MOST_DIGITS:,} digits, or text that is not empty"
        raise ValidationError(f"seed: expected {wanted}")
    return number


def _require_its_dice(record: AnyRecord, seed: int | str, sent: object) -> None:
    stated, step, _ = record._hosting
    if sent is not None and sent != stated:
        raise MatchError(fault("wrong_commitment", "the record lacks the commitment that was sent"))
    if stated is None:
        return
    if stated != _commitment(seed, step):
        raise MatchError(
            fault("wrong_seed", "the seed does not fit the commitment")
            if sent
            else fault("wrong_seed", "give the record's own seed, or go on with new_dice=True")
        )
    for link in reversed([*islice(record._newest_first(), max(0, record._count - step))]):
        is_roll = isinstance(link.action, ROLL_KINDS)
        if is_roll and link.action != _roll(seed, link.roll_count - 1, record._before(link)):
            place = {"number": link.count, "found": str(link.action)}
            raise MatchError(
                fault("altered_roll", "action {number}, {found}, is not the seed's roll", **place)
            )


@attrs.frozen(init=False, repr=False, match_args=False, getstate_setstate=False)
class Match(Immutable, Generic[S, A]):
    """A game that a host keeps for two people, and that refuses all it was not told to allow.

    The match makes every roll, so its state awaits a decision or is over. It is immutable: each
    method returns a new match, and a refusal changes nothing.

    :param start: The rules of a new game, a state, or a record to go on from.
    :param seed: Decides every roll. ``None`` draws a secret one of 256 bits. To restore a match,
        give its record and its seed. A number and its text are the same seed.
    :param commitment: The one that a player was sent. The record must have it. With the seed that
        the host reveals at the end, this checks every roll.
    :param new_dice: Whether to go on from a match's record without its seed, and without a check.
    :ivar record: The game so far, with the commitment. It is safe to send to the players.
    :ivar seed: Whoever knows it knows the dice to come. Store it, and send it only after the end.
    :raises MatchError: If the record has a commitment, and the seed or a roll does not fit it.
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

    def __init__(
        self,
        start: RulesOrState[S, A] | Record[S, A],
        *,
        seed: int | str | None = None,
        commitment: str | None = None,
        new_dice: bool = False,
    ) -> None:
        if not (is_state(start) or isinstance(start, BaseRules | Record)):
            raise ValidationError(f"expected Rules, a state or a Record, not {quote(start)}")
        record: AnyRecord = start if isinstance(start, Record) else Record(start_of(start))
        seed = secrets.token_hex(32) if seed is None else _as_seed(seed)
        if commitment is not None or not new_dice:
            _require_its_dice(record, seed, commitment)
        stated, step, take_backs = record._hosting
        step = record._count if new_dice or not stated else min(step, record._count)
        record = record._hosted(Hosting(_commitment(seed, step), step, take_backs))
        self._fill(record, seed, _version_of(record))

    def _fill(self, record: Record[S, A], seed: int | str, version: _Version) -> "Match[S, A]":
        while record.state.is_chance:
            roll = _roll(seed, record.roll_count, record.state)
            record, version = record.play(roll), version.after(roll)
        object.__setattr__(self, "record", record)
        object.__setattr__(self, "seed", seed)
        object.__setattr__(self, "_version", version)
        return self

    def _with(self, record: Record[S, A], version: _Version) -> "Match[S, A]":
        return object.__new__(type(self))._fill(record, self.seed, version)

    def _back_to(self, earlier: Record[S, A]) -> "Match[S, A]":
        _, step, take_backs = earlier._hosting
        step = min(step, earlier._count)
        hosting = Hosting(_commitment(self.seed, step), step, take_backs + 1)
        return self._with(earlier._hosted(hosting), self._version.back(earlier._count))

    @property
    def state(self) -> S:
        """The state now. It is safe to send to the players."""
        return self.record.state

    @property
    def version(self) -> str:
        """A short text that stands for the match as it is now. It never comes back."""
        return self._version_at(self._version)

    def _version_at(self, link: _Version) -> str:
        _, step, take_backs = self.record._hosting
        # A record without a commitment keeps the version that its host stored beside it.
        is_as_stored = link.count <= step and not take_backs
        return str(link) if is_as_stored else f"{link}-{take_backs}-{self.commitment[:12]}"

    @property
    def commitment(self) -> str:
        """64 hex digits that fix the dice without telling them. Send it to the players."""
        return str(self.record._hosting.commitment)

    @property
    def rolls_from(self) -> int:
        """How many actions came before those whose rolls the commitment covers."""
        return self.record._hosting.step

    def _admit(self, player: object, version: object, *, may_be_late: bool = False) -> None:
        if not isinstance(player, Player):  # Not even 0 or 1, which could be a user's id.
            raise MatchError(fault("not_a_player", "only the two players can act in this game"))
        link = self._version.named(version) if may_be_late else self._version
        if link is None or version != self._version_at(link):
            raise MatchError(fault("stale_version", "the game has moved on; look at it again"))

    def play(self, action: A | str, *, by: Player | None, version: str | None) -> "Match[S, A]":
        """Play what a player sent, and make any rolls that follow.

        :param action: A decision or a concession, or text as :func:`interpret` reads it.
        :param by: The sender's seat. Anything but a :class:`Player` is a spectator.
        :param version: The version that the sender saw. A concession may cross a move, so for that
            any version since the last take-back will do.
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
        self._admit(by, version, may_be_late=True)
        try:
            action = interpret(self.state, action, by=by) if isinstance(action, str) else action
        except NotationError as error:
            self._admit(by, version)
            if error.code not in ("forfeit_by_player", "action_too_long"):
                self._require_turn(by)  # Advice on the other's move would only mislead.
            raise
        self._admit(by, version, may_be_late=isinstance(action, Concede))
        if isinstance(action, ROLL_KINDS):
            raise MatchError(fault("roll_by_player", "the match rolls the dice itself"))
        if isinstance(action, Concede):
            if action.is_forfeit:
                raise MatchError(FORFEIT_BY_PLAYER)
            if action.player is not by:
                raise MatchError(fault("not_your_concession", "you can only concede for yourself"))
        else:
            self._require_turn(by)
        return self._played(action)

    def _require_turn(self, player: Player | None) -> None:
        if (mover := self.state.to_move) not in (None, player):
            raise MatchError(fault("not_your_turn", "it is {player}'s turn", player=mover))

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

    def reopen(self, *, version: str | None) -> "Match[S, A]":
        """Withdraw a forfeit, and nothing else. Only the host calls this.

        :param version: The version at which the host decided so.
        :returns: The match as it stood before the forfeit, under a new version.
        :raises MatchError: If the version is stale, or the last action is no forfeit.

        >>> from boardrules import Match, Player, smalte
        >>> match = Match(smalte.Rules())
        >>> over = match.forfeit(Player.P1, version=match.version)
        >>> over.reopen(version=over.version).state == match.state
        True
        """
        self._admit(Player.P1, version)
        if not self._is_forfeited:
            raise MatchError(fault("nothing_to_reopen", "the game did not end by a forfeit"))
        return self._back_to(self.record.undo())

    @property
    def _is_forfeited(self) -> bool:
        last = self.record._last and self.record._last.action
        return isinstance(last, Concede) and last.is_forfeit

    def take_back(
        self, player: Player, *, version: str | None, agreed: bool = False
    ) -> "Match[S, A]":
        """Go back to before a player's last decision. The same decision then meets the same roll.

        :param player: Who wants to decide again.
        :param version: The version that they saw.
        :param agreed: Whether the opponent agrees. That is needed once a roll, the opponent's
            decision or the end has followed.
        :returns: The match as it stood then, under a new version.
        :raises MatchError: For a spectator, a stale version, a player who has made no decision, a
            lack of agreement, or a game that ended by a forfeit.

        >>> from boardrules import Match, Player, smalte
        >>> match = Match(smalte.Rules())
        >>> later = match.play("c3", by=Player.P1, version=match.version)
        >>> later.take_back(Player.P1, version=later.version, agreed=True).state == match.state
        True
        """
        self._admit(player, version)
        if self._is_forfeited:
            raise MatchError(fault("forfeit_stands", "only the host can withdraw a forfeit"))
        try:
            earlier = self.record.undo(to=player)
        except BoardRulesError:
            cause = fault("nothing_to_take_back", "{player} has made no decision", player=player)
            raise MatchError(cause) from None
        if (earlier._count + 1 < self._version.count or self.state.outcome) and agreed is not True:
            raise MatchError(
                fault("needs_agreement", "{player} must agree to that", player=player.opponent)
            )
        return self._back_to(earlier)

    def steps_since(self, version: str) -> tuple[RecordStep[S, A], ...]:
        """Tell a client what it has missed.

        :param version: The last version that the client saw.
        :returns: The steps after that version, in order, with their events.
        :raises MatchError: If that version's steps were taken back, or are not this game's. Send
            such a client the whole record.

        >>> from boardrules import Match, Player, smalte
        >>> match = Match(smalte.Rules(), seed=1)
        >>> later = match.play("c3", by=Player.P1, version=match.version)
        >>> [type(step.action).__name__ for step in later.steps_since(match.version)]
        ['Paint', 'Roll']
        """
        at = self._version.named(version)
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
