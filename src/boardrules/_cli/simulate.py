"""Let bots play many games, and report how fair the game is and how it ends."""

import argparse
from collections.abc import Callable, Mapping, Sequence

from boardrules._cli import files, flags, inputs
from boardrules._cli.output import conclude, print_table, print_wrapped, problem_of
from boardrules._cli.processes import undisturbed, workers
from boardrules._cli.terminal import progress_bar, warn
from boardrules._core.errors import BoardRulesError, Problem
from boardrules._core.language import counted, printable
from boardrules._registry import get_game
from boardrules.analysis import Simulation
from boardrules.analysis import _data as data
from boardrules.analysis import _wording as wording
from boardrules.analysis._compare import Panel
from boardrules.analysis._figures import unit_of
from boardrules.analysis._simulate import Run
from boardrules.analysis._sweep import Sweep
from boardrules.records._record import AnyRecord

_FEW_GAMES = 20
_ALWAYS_SHOWN = ("p1_wins", "p2_wins", "die_")
_GROUPS = {"action": "actions", "die": "dice", "field": "fields", "clause": "came up in"}

_Finish = Callable[[Sequence[Run], list[Problem]], int]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    flags.add_simulation(parser, "options of the rules, such as rows=4 or life=10")
    flags.add_all(parser, "also print what never happened, and how often each clause came up")


def run(args: argparse.Namespace) -> int:
    transcript, options = inputs.game_to_go_on(args, args.start, "--from")
    bots = inputs.bot_name(args.p1), inputs.bot_name(args.p2)
    job = Run([transcript.replay(**options).state], [bots], flags.settings_of(args))
    files.require_chart(args.plot)
    files.require_folder(args.save_games)

    def finish(done: Sequence[Run], unsaved: list[Problem]) -> int:
        result = job.simulation()
        if not args.json:
            _print(result, is_whole=args.all)
        kept = {f"game-{number}": record for number, record in enumerate(result.records, 1)}
        return save_and_conclude(args, result, kept, data.of_simulation(result), unsaved)

    return play_runs([job], args, finish)


def play_runs(
    runs: Sequence[Run],
    args: argparse.Namespace,
    finish: _Finish,
    *,
    always: bool = False,
) -> int:
    """Play the runs in turn, and ``finish`` with what is done, however play ends.

    A command that has something to show without any game asks for that ``always``.
    """
    settings, unsaved = runs[0].settings, []
    total = None if settings.goal else (settings.games or 0) * len(runs)
    is_little = total is not None and total <= _FEW_GAMES  # Workers would take longer to start.
    try:
        with (
            workers(args.jobs or (1 if is_little else None)) as executor,
            progress_bar(total) as progress,
        ):
            for job in runs:
                job.play(executor, progress)
    except KeyboardInterrupt:
        if (done := [job for job in runs if job.totals.games]) or always:
            finish_partly(finish, done)
        raise
    except BoardRulesError as error:
        if runs[0].stopped_by == "interrupt":
            raise
        unsaved.append(problem_of(error))
    with undisturbed():
        return finish([job for job in runs if job.stopped_by != "interrupt"], unsaved)


def finish_partly(finish: _Finish, done: Sequence[Run]) -> None:
    with undisturbed():
        warn("Interrupted, so the results are partial.")
        finish(done, [])


def save_and_conclude(
    args: argparse.Namespace,
    result: Simulation | Panel | Sweep | None,
    games: Mapping[str, AnyRecord],
    as_data: dict[str, object],
    unsaved: list[Problem],
) -> int:
    unsaved += files.save_chart(args.plot, result)
    saved = files.save_games(args.save_games, games, unsaved)
    return conclude(unsaved, as_data | {"saved_games": saved} if args.json else None)


def _print(result: Simulation, *, is_whole: bool) -> None:
    game = get_game(result.game)
    for sentence in wording.fairness(result.figures, result.p1):
        print_wrapped(printable(sentence))
    print()
    print_wrapped(printable(f"{game.TITLE}. {wording.describe_simulation(result)}"))
    groups: dict[str, list[list[str]]] = {head: [] for head in ("results", *_GROUPS.values())}
    for name, figure in result.figures.items():
        is_news = figure.value > 0 and not name.startswith("clause_")
        if is_whole or is_news or name.startswith(_ALWAYS_SHOWN) or wording.is_score(name):
            unit = unit_of(game, name)
            row = [wording.title(name, unit), wording.spell(figure, unit)]
            groups[_GROUPS.get(name.partition("_")[0], "results")].append(row)
    for head, rows in groups.items():
        if rows:
            print()
            print_table([[head, "with its 95% interval"], *rows])
    print()
    hidden = len(result.figures) - sum(map(len, groups.values()))
    more = f" --all shows {counted(hidden, 'more row')}." if hidden else ""
    print_wrapped(f"{wording.SCORE_MEANING} {wording.FINISHED_ONLY}{more}")
