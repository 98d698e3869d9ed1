"""How does play change with an option?"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Executor
from functools import partial
from itertools import islice, product
from math import prod
from typing import Generic, Unpack

import attrs

from boardrules._core.errors import ReplayError, ValidationError
from boardrules._core.game import A, RulesOfGame, RulesOrState, S, StateOfGame
from boardrules._core.language import quote, unknown
from boardrules._core.options import domains_of, values_of
from boardrules._core.work import Progress, run
from boardrules._registry import game_of, game_of_rules, start_of
from boardrules.analysis._measuring.figures import Seating
from boardrules.analysis._measuring.intervals import ResultRow
from boardrules.analysis._measuring.simulate import (
    RUN_COLUMNS,
    Keywords,
    Run,
    Runs,
    Settings,
    Simulation,
)
from boardrules.analysis._measuring.trial import AUTO
from boardrules.bots import Bot
from boardrules.records._header import option_texts, parse_options

MOST_SETTINGS = 1000
Setting = Mapping[str, int | str | None]
_COLUMNS = ("figure", "value", "low", "high", *RUN_COLUMNS)


@attrs.frozen
class Sweep(Generic[S, A]):
    """How the game plays at each setting of some options, as :func:`sweep` measured it.

    :param settings: For each combination, the value of each option that was varied. The last option
        changes fastest. Special dice are given as a header spells them.
    :param simulations: The result for each setting, in the same order.
    :param is_complete: ``False`` if play was interrupted, so that games or settings are missing.
    """

    settings: tuple[Setting, ...] = attrs.field(hash=False)
    simulations: tuple[Simulation[S, A], ...]
    is_complete: bool = True

    def rows(self) -> list[ResultRow]:
        """Give the figures as a table, which ``pandas.DataFrame`` and ``csv.DictWriter`` take.

        :returns: One dict for each setting and figure. Its keys are the options that were varied,
            and then those of :meth:`Simulation.rows`.
        """
        pairs = zip(self.settings, self.simulations, strict=True)
        return [{**setting, **row} for setting, simulation in pairs for row in simulation.rows()]


def sweep(
    start: RulesOrState[S, A],
    options: Mapping[str, Iterable[object]],
    *,
    p1: str | Bot = AUTO,
    p2: str | Bot = AUTO,
    swap_seats: bool = False,
    executor: Executor | None = None,
    progress: Progress | None = None,
    **settings: Unpack[Keywords],
) -> Sweep[S, A]:
    """Run :func:`simulate` on every combination of some options' values.

    Every setting is checked before the first game. Each one uses the same seed, and so gives what
    :func:`simulate` would give for its rules.

    :param start: The rules to vary, house rules included, or a state from which every game goes on.
        A state keeps its pieces and its life, so every setting must allow those.
    :param options: The values to try for each option. A value is given as ``Rules`` takes it, or as
        a header spells it. ``p1_special`` and ``p2_special`` take one die each, such as
        ``"hero x s s a a ss"``, or ``"none"``. There may be up to 1,000 combinations.
    :param p1: Who plays p1, as in :func:`simulate`.
    :param p2: Who plays p2.
    :param swap_seats: Whether the two bots change seats in every other game.
    :param executor: A pool to share the games out to, or ``None`` to play them in this process.
    :param progress: A function to call with the number of games just finished, or ``None``.
    :param settings: ``games``, ``precision``, ``seed``, ``keep``, ``keep_only`` and ``count``, as
        in :func:`simulate`. Each holds for one setting at a time.
    :returns: The settings, and a simulation for each.
    :raises ValidationError: For an unknown option, a bad or repeated value, too many combinations,
        or whatever :func:`simulate` refuses.
    :raises BoardRulesError: If a bot raises, or chooses an illegal action.
    :raises Interrupted: At Ctrl-C, with the settings so far.

    >>> from boardrules import analysis, smalte
    >>> rules = smalte.Rules(rows=2, columns=2)
    >>> result = analysis.sweep(rules, {"tie": ["draw", "first_wins"]}, games=20)
    >>> [simulation.figures["draws"].value > 0 for simulation in result.simulations]
    [True, False]
    """
    first, how = start_of(start), Settings(swap_seats=swap_seats, **settings)
    game = game_of(first)
    is_new = first == game.new_game(first.rules)
    start_under = game.new_game if is_new else partial(game.with_rules, first)
    job = SweepJob(first.rules, options, start_under, (p1, p2), how)
    return run(job, executor, progress)


class SweepJob(Runs):
    def __init__(
        self,
        base: RulesOfGame,
        options: Mapping[str, Iterable[object]],
        start_under: Callable[[RulesOfGame], StateOfGame],
        bots: Seating,
        settings: Settings,
    ) -> None:
        self._settings, states = zip(*_settings_of(base, options, start_under), strict=True)
        super().__init__([Run([state], [bots], settings) for state in states], settings)

    def result(self) -> Sweep | None:
        done = tuple(one.simulation() for one in self.played)
        return Sweep(self._settings[: len(done)], done, self.is_complete) if done else None


def label_of(setting: Mapping[str, object]) -> str:
    return ", ".join(f"{key}={spelled(value)}" for key, value in setting.items())


def spelled(value: object) -> str:
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)


def _settings_of(
    base: RulesOfGame,
    options: Mapping[str, Iterable[object]],
    start_under: Callable[[RulesOfGame], StateOfGame],
) -> Iterator[tuple[Setting, StateOfGame]]:
    """Yield each combination, with the state that its games start from."""
    grid, seen = _grid(base, options), set()
    for values in product(*grid.values()):
        given = dict(zip(grid, values, strict=True))
        try:
            rules = _changed(base, given)
            state = start_under(rules)
        except (ValidationError, ReplayError) as error:
            raise ValidationError(f"the setting {label_of(given)}: {error}") from None
        setting = {key: _value_in(rules, key) for key in grid}
        if rules in seen:
            raise ValidationError(f"the setting {label_of(setting)} is given twice")
        seen.add(rules)
        yield setting, state


def _grid(rules: RulesOfGame, options: Mapping[str, Iterable[object]]) -> dict[str, list[object]]:
    if not (isinstance(options, Mapping) and options):
        raise ValidationError(
            f"expected the values to try for each option, such as {{'life': [10, 20]}}, not "
            f"{quote(options)}"
        )
    domains = domains_of(rules.__class__)
    known = [key for name, domain in domains.items() for key in {name, *domain.keys(name)}]
    grid = {}
    for key, values in options.items():
        if key not in known:
            raise ValidationError(unknown(key, "option", known))
        if key in _COLUMNS:
            raise ValidationError(f"{key}: a sweep's rows use that name; rename the option")
        is_list = isinstance(values, Iterable) and not isinstance(values, str)
        grid[key] = list(islice(values, MOST_SETTINGS + 1)) if is_list else []
        if not grid[key]:
            raise ValidationError(f"{key}: expected a list of values to try, not {quote(values)}")
    if prod(map(len, grid.values())) > MOST_SETTINGS:
        raise ValidationError(
            f"a sweep has up to {MOST_SETTINGS:,} settings; vary fewer options, or fewer values"
        )
    return grid


def _changed(base: RulesOfGame, given: Mapping[str, object]) -> RulesOfGame:
    cls, keywords, texts = base.__class__, values_of(base), []
    for key, value in given.items():
        if key in keywords and not isinstance(value, str):
            keywords[key] = value
        else:
            texts.append(f"{key}={spelled(value)}")
    return cls(**parse_options(game_of_rules(base), texts, keywords, house_rules=cls))


def _value_in(rules: RulesOfGame, key: str) -> int | str | None:
    """Return an option's value in a form that fits a table's cell."""
    value = getattr(rules, key, ())
    if isinstance(value, int | str | None):
        return value
    if domain := domains_of(rules.__class__).get(key):  # The special dice of both players.
        return "; ".join(map("=".join, domain.write(key, value)))
    return dict(option_texts(rules))[key]
