"""Does the difference between two sets of rules matter?"""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, wait
from functools import partial

import attrs

from boardrules._core._errors import ValidationError
from boardrules._core._numbers import whole
from boardrules._core._words import quote
from boardrules._registry import support_of
from boardrules.analysis import _intervals as intervals
from boardrules.analysis._intervals import Estimate, PairedSums, Sums
from boardrules.analysis._parting import R, game_for, label
from boardrules.analysis._simulation import Tally, figure_names, simulate
from boardrules.bots._lookup import BUILT_IN, Bot, load_bot
from boardrules.records._header import changed_options

_GAMES_A_TASK = 20
_TASKS_IN_FLIGHT = 256


@attrs.frozen
class Figure:
    """One measure under both sets of rules. An estimate is ``None`` if too few games count."""

    name: str
    """``came_into_play``, ``starter_wins``, ``draws``, ``length``, ``cut_short``, or ``ended_by_``
    and a reason. Games cut short count only toward ``came_into_play`` and ``cut_short``."""
    unit: str | None
    """What ``length`` counts. ``None`` for a rate."""
    base: Estimate | None
    """Under the base rules."""
    changed: Estimate | None
    """Under the changed rules."""
    difference: Estimate | None
    """Changed minus base."""

    @property
    def is_within_noise(self) -> bool:
        """Whether the games leave it open that there is no difference."""
        return self.difference is None or self.difference.low <= 0 <= self.difference.high


@attrs.frozen
class Comparison:
    """The answer of ``compare``."""

    game: str
    """The game's name."""
    base: str
    """What sets the base rules apart, such as ``tie=draw``."""
    changed: str
    """What sets the changed rules apart."""
    shared: tuple[str, ...]
    """The other options that are not at their defaults, any round limit included."""
    games: int
    """How many were played under each."""
    bot: str
    """Who played both seats. The figures describe this bot's play, not people's."""
    seed: int
    """With the rules and the bot, it decides every game."""
    caveat: str | None
    """Says so if either side's die faces are the assumed ones."""
    figures: tuple[Figure, ...]
    """The measures."""


def compare(
    base: R,
    changed: R,
    *,
    games: int = 1000,
    bot: str | Bot = "careful",
    seed: int = 0,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
) -> Comparison:
    """Let a bot play ``games`` games under each set of rules, on the same seeds.

    ``bot`` is a function, a built-in bot's name or ``module:function``. Smol Batl gets a limit of
    200 rounds if it has none. The figures are the same with any ``executor`` and without one.
    ``progress`` is called with the number of games just finished on each side.

    :raises ValidationError: for rules of two games, an unknown bot, or ``games`` below 1.
    """
    game = game_for(base, changed)
    support = support_of(game)
    if (count := whole(games)) is None or count < 1:
        raise ValidationError(f"games is a whole number from 1 up, not {quote(games)}")
    games, seed = count, seed if (number := whole(seed)) is None else number
    name = _name_of(bot)
    first, second = game.with_limits(base), game.with_limits(changed)

    tally = Tally()
    for done, part in _run(partial(simulate, first, second, bot, seed), games, executor):
        tally.update(part)
        if progress:
            progress(done)

    theirs = changed_options(game, second)
    caveats = dict.fromkeys(filter(None, map(game.caveat, (first, second))))
    return Comparison(
        game=game.NAME,
        base=label(first, second),
        changed=label(second, first),
        shared=tuple(option for option in changed_options(game, first) if option in theirs),
        games=games,
        bot=name,
        seed=seed,
        caveat=" ".join(caveats) or None,
        figures=tuple(
            _figure(n, support.length_unit if n == "length" else None, tally)
            for n in figure_names(game)
        ),
    )


def _name_of(bot: str | Bot) -> str:
    if isinstance(bot, str):
        load_bot(bot)  # A wrong name fails here, not in a worker.
        return bot
    if not callable(bot):
        raise ValidationError(f"expected a bot or its name, not {quote(bot)}")
    own_name = f"{bot.__module__}:{getattr(bot, '__qualname__', type(bot).__name__)}"
    return next((name for name, known in BUILT_IN.items() if known is bot), own_name)


def _run(
    task: Callable[[range], Tally], games: int, executor: Executor | None
) -> Iterator[tuple[int, Tally]]:
    """Yield each task's size and sums. Few are in flight, so memory does not grow with games."""
    pending: deque[tuple[int, Future[Tally]]] = deque()
    try:
        for start in range(0, games, _GAMES_A_TASK):
            numbers = range(start, min(games, start + _GAMES_A_TASK))
            if executor is None:
                yield len(numbers), task(numbers)
                continue
            pending.append((len(numbers), executor.submit(task, numbers)))
            if len(pending) == _TASKS_IN_FLIGHT:
                done, future = pending.popleft()
                yield done, _awaited(future)
        for done, future in pending:
            yield done, _awaited(future)
    finally:
        for _, future in pending:
            future.cancel()


def _awaited(future: Future[Tally]) -> Tally:
    # In short waits, since a signal can slip past a long one.
    while not future.done():
        wait([future], timeout=0.2)
    return future.result()


def _figure(name: str, unit: str | None, tally: Tally) -> Figure:
    first, second = (
        Sums(*(tally[name, side, key] for key in Sums._fields)) for side in ("base", "changed")
    )
    base, changed = map(intervals.mean if unit else intervals.rate, (first, second))
    if base is None or changed is None:
        return Figure(name, unit, base, changed, None)
    pairs = PairedSums(*(tally[name, "both", key] for key in PairedSums._fields))
    return Figure(
        name,
        unit,
        base,
        changed,
        intervals.difference(base, changed, first.spread * second.spread, pairs),
    )
