"""Let bots play many games, and report how fair the game is and how it ends."""

import argparse

from boardrules._cli import files, flags, inputs
from boardrules._cli.output import conclude, print_table, print_wrapped
from boardrules._cli.processes import workers
from boardrules._cli.terminal import progress_bar
from boardrules._core.language import counted, printable
from boardrules._registry import get_game
from boardrules.analysis import Simulation
from boardrules.analysis import _data as data
from boardrules.analysis import _wording as report
from boardrules.analysis._figures import unit_of
from boardrules.analysis._simulate import prepare

_ALWAYS_SHOWN = ("p1_wins", "p2_wins")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    flags.add_simulation(parser, "options of the rules, such as rows=4 or life=10", bot="careful")
    flags.add_all(parser, "also print what never happened, and how often each clause came up")


def run(args: argparse.Namespace) -> int:
    transcript, options = inputs.opening(args, args.start, "--from")
    start = transcript.replay(**options).state
    for name in (args.p1, args.p2):
        inputs.find_bot(name)
    games, keep = flags.games_of(args), flags.keep_of(args)
    job = prepare(
        start,
        args.p1,
        args.p2,
        games,
        args.seed,
        args.precision,
        args.swap_seats,
        keep,
        args.keep_only,
    )
    files.require_chart(args.plot)
    files.require_folder(args.save_games)
    total = None if args.precision else games
    with workers(min(args.jobs, games)) as executor, progress_bar(total) as progress:
        result = job(executor, progress)
    if not args.json:
        _print(result, is_whole=args.all)
    unsaved = files.save_chart(args.plot, result)
    kept = {f"game-{number}": record for number, record in enumerate(result.records, 1)}
    saved = {"saved_games": files.save_games(args.save_games, kept, unsaved)}
    return conclude(unsaved, data.of_simulation(result) | saved if args.json else None)


def _print(result: Simulation, *, is_whole: bool) -> None:
    game = get_game(result.game)
    for sentence in report.fairness(result.figures, result.p1):
        print_wrapped(printable(sentence))
    print()
    print_wrapped(printable(f"{game.TITLE}. {report.describe_simulation(result)}"))
    groups: dict[str, list[list[str]]] = {"": [], "action_": [], "clause_": []}
    for name, figure in result.figures.items():
        is_news = figure.value > 0 and not name.startswith("clause_")
        if is_whole or is_news or name in _ALWAYS_SHOWN or report.is_score(name):
            unit = unit_of(game, name)
            row = [report.title(name, unit), report.spell(figure, unit)]
            groups.get(name[: len("action_")], groups[""]).append(row)
    for head, rows in zip(("results", "actions", "came up in"), groups.values(), strict=True):
        if rows:
            print()
            print_table([[head, "with its 95% interval"], *rows])
    print()
    hidden = len(result.figures) - sum(map(len, groups.values()))
    more = f" --all shows {counted(hidden, 'more row')}." if hidden else ""
    print_wrapped(f"{report.SCORE_MEANING} Games cut short count toward no other result.{more}")
