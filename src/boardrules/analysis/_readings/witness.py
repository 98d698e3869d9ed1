"""Where do two sets of rules first differ?"""

from collections.abc import Callable, Iterator, Sequence
from itertools import cycle, islice
from random import Random
from typing import Any, Generic, NamedTuple

import attrs

from boardrules._core.errors import IllegalActionError, ValidationError
from boardrules._core.game import A, ActionOfGame, AnyGame, RulesOf, RulesOfGame, S, StateOfGame
from boardrules._core.language import quote
from boardrules._core.numbers import pick
from boardrules._core.options import values_of
from boardrules._core.rules import house_name
from boardrules._registry import game_of_rules, support_of
from boardrules.analysis._readings.check import Branch, branch
from boardrules.records._files import StrPath, write_file
from boardrules.records._header import HOUSE_KEY, option_texts
from boardrules.records._record import Record
from boardrules.records._transcript import Transcript

_ROLLS_PROBED = 40


def game_for(base: object, changed: object) -> AnyGame:
    game = game_of_rules(base)
    if game is not game_of_rules(changed):
        raise ValidationError(
            f"expected two Rules of one game, not {quote(base)} and {quote(changed)}"
        )
    return game


def label(rules: object, other: object) -> str:
    """Name a set of rules by what it has and the other lacks."""
    ours, theirs = (
        option_texts(side) + ([] if house_name(side) else [(HOUSE_KEY, "none")])
        for side in (rules, other)
    )
    differing = {
        key for key, text in ours + theirs if ours.count((key, text)) != theirs.count((key, text))
    }
    return ", ".join(f"{key}={text}" for key, text in ours if key in differing) or "the same rules"


def differ(game: AnyGame, base: StateOfGame, changed: StateOfGame) -> bool:
    """Whether a legal action, the odds of a roll, the score or the result differs."""
    support = support_of(game)
    return bool(
        base.outcome != changed.outcome
        or game.score(base) != game.score(changed)
        or base.to_move != changed.to_move
        or game.legal_actions(base) != game.legal_actions(changed)
        or (base.is_chance and support.dice_due(base) != support.dice_due(changed))
    )


def ends_otherwise(one: StateOfGame, other: StateOfGame) -> bool:
    """Whether both games are over, and not with the same winner or both drawn."""
    ends = one.outcome, other.outcome
    return all(ends) and len({(end.winner, end.is_draw) for end in ends}) == 2


def expectations(game: AnyGame, base: StateOfGame, changed: StateOfGame) -> list[str]:
    """Return ``expect`` lines that hold for ``changed``, and not all for ``base``.

    There is none for a difference in the odds alone, which a record cannot assert.
    """
    if not differ(game, base, changed):
        return []
    lines: list[str] = []
    if not (base.outcome or changed.outcome):
        for word, here, there in (("legal", changed, base), ("illegal", base, changed)):
            rolls = (action for action, _ in islice(game.chance_outcomes(here), _ROLLS_PROBED))
            only_here = (a for a in game.legal_actions(here) or rolls if game.why_illegal(there, a))
            lines = lines or [f"expect {word} {action}" for action in islice(only_here, 1)]
    pair = game.score(changed)
    if pair != game.score(base):
        lines.append(f"expect {support_of(game).score_name} {pair[0]} {pair[1]}")
    outcome = changed.outcome
    if outcome != base.outcome:
        if outcome:
            lines += [
                f"expect winner {outcome.winner or 'none'}",
                f"expect reason {outcome.reason}",
            ]
        else:
            lines.append("expect legal concede p1")  # The way to say that a game is not over.
    return lines


Pair = tuple[StateOfGame, StateOfGame]
"""The same moment under the base rules and under the changed ones."""

_LONGEST_WALK = 1000
_CHOICES_WEIGHED = 4
_STEPS_BACK = range(2, 13)


class Trail(NamedTuple):
    """A way from a position, or from a new game, to a difference."""

    position: str | None
    actions: tuple[ActionOfGame, ...]
    expectations: list[str]


class Lockstep:
    def __init__(self, game: AnyGame, base: object, changed: object, rng: Random) -> None:
        self.game, self.rng = game, rng
        self._rules = base, changed
        self.is_after_results = False
        """Whether only a step that ends both games, with different results, counts."""
        self.positions = 0
        """How many the walks have looked at, which bounds a search without a clock."""

    def start(self, position: str | None) -> Pair | None:
        try:
            base, changed = (
                self.game.new_game(rules)
                if position is None
                else self.game.parse_position(position, rules)
                for rules in self._rules
            )
        except ValidationError:
            return None
        return base, changed

    def step(self, pair: Pair, action: ActionOfGame) -> Pair | None:
        try:
            return self.game.apply(pair[0], action), self.game.apply(pair[1], action)
        except IllegalActionError:
            return None

    def shows(self, pair: Pair) -> list[str]:
        """Return the ``expect`` lines of a difference that counts."""
        counts = not self.is_after_results or ends_otherwise(*pair)
        return expectations(self.game, *pair) if counts else []

    def _aligned(self, pair: Pair) -> Pair | None:
        """Forget a difference that does not count, so that the last step alone makes the next."""
        if not self.is_after_results or any(state.outcome for state in pair):
            return pair
        try:
            is_apart = differ(self.game, *pair)
            return (self.game.with_rules(pair[1], self._rules[0]), pair[1]) if is_apart else pair
        except ValidationError:
            return None

    def any_action(self, pair: Pair) -> ActionOfGame:
        state = pair[1]
        if state.is_chance:
            return self.game.sample_chance(state, self.rng)
        return pick(self.game.legal_actions(state), self.rng)

    def styles(self) -> Sequence[Callable[[StateOfGame], object] | None]:
        """Ways to prefer a next state. Blind play, the first, hardly sees a long or level game."""

        def prolonging(state: StateOfGame) -> object:
            return state.outcome is None

        def leveling(state: StateOfGame) -> object:
            first, second = self.game.score(state)
            return state.outcome is None, -abs(first - second)

        return None, leveling, None, prolonging

    # Any: a style's preferences need only be comparable with each other.
    def walk(self, style: Callable[[StateOfGame], Any] | None) -> Trail | None:
        """Play one game, and return its trail if the rules differ.

        With a style, it backs up from an ending and tries others: endings are where the rare
        differences lie, and reaching one is most of the work.
        """
        first = self.start(None)
        assert first is not None
        path: list[tuple[ActionOfGame, Pair]] = [(None, first)]
        for _ in range(_LONGEST_WALK):
            pair = path[-1][1]
            lines = self.shows(pair)
            if lines and self.is_after_results:
                return Trail(self.game.format_position(path[-2][1][1]), (path[-1][0],), lines)
            if lines:
                return Trail(None, tuple(action for action, _ in path[1:]), lines)
            choices = (
                []
                if pair[1].outcome
                else list(self._choices(pair, _CHOICES_WEIGHED if style else 1))
            )
            if choices and style:
                choices.sort(key=lambda c: (self._ends_apart(c[1]), style(c[1][1])))
            if choices:
                path.append(choices[-1])
            elif style:
                del path[max(1, len(path) - pick(_STEPS_BACK, self.rng)) :]
            else:
                break
        return None

    def _choices(self, pair: Pair, count: int) -> Iterator[tuple[ActionOfGame, Pair]]:
        self.positions += count
        for _ in range(count):
            action = self.any_action(pair)
            after = self.step(pair, action)
            if after and (aligned := self._aligned(after)):
                yield action, aligned

    def _ends_apart(self, pair: Pair) -> bool:
        return (
            ends_otherwise(*pair) if self.is_after_results else pair[0].outcome != pair[1].outcome
        )

    def retrace(self, position: str | None, actions: Sequence[ActionOfGame]) -> Trail | None:
        """Follow actions from another start, passing over or rerolling those that fail."""
        pair = self.start(position)
        if pair is None or (position is not None and expectations(self.game, *pair)):
            return None  # The difference should happen in the record, where it is narrated.
        taken = []
        for action in actions:
            after = self.step(pair, action)
            if after is None and pair[1].is_chance:
                action = self.any_action(pair)
                after = self.step(pair, action)
            if after:
                pair = after
                taken.append(action)
                if lines := self.shows(pair):
                    return Trail(position, tuple(taken), lines)
        return None


_ATTEMPTS = 3
# Work is counted in steps and not in seconds, so that the answer is the same on any machine.
_MOST_STEPS, _STEPS_TO_PARSE = 40_000, 10

Candidate = tuple[str | None, Sequence[object]]


def size(trail: Trail) -> tuple[int, int]:
    marks = (trail.position or "").replace(".", "").split()
    return len(trail.actions), len(marks)


def shrink(lockstep: Lockstep, trail: Trail) -> Trail:
    """Take the first simpler candidate that still differs, until there is none or work runs out."""
    budget, candidates = _MOST_STEPS, _candidates(lockstep, trail)
    while budget > 0 and (candidate := next(candidates, None)):
        for _ in range(_ATTEMPTS):  # Rolls that no longer apply are drawn anew.
            budget -= _STEPS_TO_PARSE + len(candidate[1])
            found = lockstep.retrace(*candidate)
            if found and size(found) < size(trail):
                trail, candidates = found, _candidates(lockstep, found)
                break
    return trail


def _candidates(lockstep: Lockstep, trail: Trail) -> Iterator[Candidate]:
    game, actions = lockstep.game, trail.actions
    pairs = [lockstep.start(trail.position)]
    for action in actions[:-1]:
        pairs.append(pairs[-1] and lockstep.step(pairs[-1], action))
    # Start later. Either side's position may hold a key that only its own rules need.
    for index in range(len(pairs) - 1, 0, -1):
        for position in dict.fromkeys(map(game.format_position, pairs[index] or ())):
            yield position, actions[index:]
    for position in _barer(trail.position or ""):
        yield position, actions
    for index, pair in enumerate(pairs[: len(actions)]):
        before, after = actions[:index], actions[index + 1 :]
        yield trail.position, before + after
        for other in game.legal_actions(pair[1]) if pair and after else ():
            yield trail.position, (*before, other, *after)


def _barer(position: str) -> Iterator[str]:
    """Yield the position with a line dropped, or a word dropped or turned into an empty cell."""
    lines = [line.split() for line in position.splitlines()]

    def with_line(index: int, words: list[str]) -> str:
        return "".join(
            " ".join(w) + "\n" for w in [*lines[:index], words, *lines[index + 1 :]] if w
        )

    for index in range(len(lines)):
        yield with_line(index, [])
    for index, words in enumerate(lines):
        for place in range(len(words)):
            for blank in [[]] if ":" in "".join(words) else [[], ["."]]:
                yield with_line(index, [*words[:place], *blank, *words[place + 1 :]])


_POSITIONS = 100_000
_TRAILS = 3


@attrs.frozen
class Witness(Generic[S]):
    """A short record that holds under the changed rules, and not under the base rules.

    It shows that the two differ. :func:`find_witness` searches for one.

    :param text: The record file, with the changed rules in its header.
    :param body: The file's position, actions and ``expect`` lines alone.
    :param base: How the actions go under the base rules.
    :param changed: How they go under the changed rules.
    """

    text: str
    body: str
    base: Branch[S]
    changed: Branch[S]

    @property
    def changes_result(self) -> bool:
        """Whether its actions end the game under both sets of rules, with different results."""
        states = self.base.state, self.changed.state
        return all(states) and ends_otherwise(*states)

    def save(self, path: StrPath) -> None:
        """Write the witness as a record file, to replay or to share.

        :param path: The file to create or replace. A failure leaves any old file whole.
        :raises OSError: If the file cannot be written, or is read-only.
        """
        write_file(path, self.text.encode())


@attrs.frozen
class Search(Generic[S]):
    """What :func:`find_witness` found, and how far it looked.

    :param witness: The shortest witness found, or ``None``. Finding none does not show that there
        is none.
    :param games: How many games were played under both sets of rules at once. Some are random, and
        some are kept long or level.
    :param positions: How many states were compared.
    """

    witness: Witness[S] | None
    games: int
    positions: int


def find_witness(base: RulesOf[S, A], changed: RulesOf[S, A], *, seed: int = 0) -> Search[S]:
    """Search for a short record on which two sets of rules differ in a legal action or a result.

    Where the change alters the score, the search prefers a game that ends under both sets of rules
    with different results. It looks at about 100,000 states at most, and shortens what it finds.
    To learn how much the difference matters, use :func:`compare`.

    :param base: The rules to measure from.
    :param changed: Other rules of the same game.
    :param seed: Decides the games that are tried. The same arguments give the same answer.
    :returns: The witness, if one was found, and the size of the search.
    :raises ValidationError: Unless both are rules of one game.

    >>> from boardrules import analysis, smalte
    >>> base = smalte.Rules(rows=2, columns=2)
    >>> changed = smalte.Rules(rows=2, columns=2, tie="first_wins")
    >>> print(analysis.find_witness(base, changed).witness.body, end="")
    position
    1 4
    . 3
    rolled: 4
    end
    paint a2
    expect winner p1
    expect reason points
    """
    game = game_for(base, changed)
    lockstep = Lockstep(game, base, changed, Random(f"{seed} witness"))
    styles, games = cycle(lockstep.styles()), 0

    def shortest(trails: int) -> Witness | None:
        """Shrinking can get stuck, so a few trails compete."""
        nonlocal games
        found: list[tuple[tuple[int, int], Witness]] = []
        while len(found) < trails and lockstep.positions < _POSITIONS:
            games += 1
            if trail := lockstep.walk(next(styles)):
                trail = shrink(lockstep, trail)
                lockstep.positions += 1  # A difference at the very start takes no step.
                if witness := _confirmed(game, base, changed, trail):
                    found.append((size(trail), witness))
        return min(found, key=lambda f: (not f[1].changes_result, f[0]))[1] if found else None

    best = shortest(_TRAILS)
    if best and not best.changes_result and f"expect {support_of(game).score_name}" in best.body:
        lockstep.is_after_results = True
        best = shortest(1) or best
    return Search(best, games, lockstep.positions)


def _confirmed(
    game: AnyGame, base: RulesOfGame, changed: RulesOfGame, trail: Trail
) -> Witness | None:
    """Write the trail as a file, and replay it both ways as a user will."""
    position = "" if trail.position is None else f"position\n{trail.position}end\n"
    played = position + "".join(f"{action}\n" for action in trail.actions)
    body = played + "".join(f"{line}\n" for line in trail.expectations)
    header = Record(game.new_game(changed)).dumps()
    claim = f"# This holds under {label(changed, base)}, and not under {label(base, changed)}."
    text = f"{claim}\n{header}\n{body}"

    def both_ways(text: str) -> tuple[Branch, Branch]:
        transcript = Transcript.loads(text, house_rules=[type(changed)])
        under_base = branch(
            label(base, changed), transcript, values_of(base) | {HOUSE_KEY: type(base)}
        )
        return under_base, branch(label(changed, base), transcript, {})

    under_base, under_changed = both_ways(text)
    if under_changed.fault or not under_base.fault:
        return None
    return Witness(text, body, *both_ways(header + played))
