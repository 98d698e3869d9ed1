"""Let bots play many games, and report the wins, lengths and endings."""

import argparse

from boardrules._cli import files, flags, inputs
from boardrules._cli.output import conclude, print_table, print_wrapped
from boardrules._cli.system.terminal import progress_bar
from boardrules._cli.system.workers import workers
from boardrules._language import printable
from boardrules._registry import get_game
from boardrules.analysis import Simulation, simulate
from boardrules.analysis._support import data, unit_of, wording


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", nargs="?", metavar="GAME", help="smalte or smol-batl")
    flags.add_options(parser, "options of the rules, such as rows=4 or life=10")
    for flag in ("--p1", "--p2"):
        parser.add_argument(
            flag,
            default="careful",
            metavar="BOT",
            help=f"who plays: {flags.BOTS} (default: careful)",
        )
    parser.add_argument(
        "--from", dest="start", metavar="FILE", help="start each game where this record ends"
    )
    flags.add_count(parser, "--games", "how many games to play", 1000)
    flags.add_house_rules(parser, "play with the house rules in this subclass of Rules")
    flags.add_seed(parser)
    flags.add_jobs(parser)
    flags.add_plot(parser)
    flags.add_json(parser)


def run(args: argparse.Namespace) -> int:
    transcript, options = inputs.opening(args, args.start, "--from")
    start = transcript.replay(**options).state
    for name in (args.p1, args.p2):
        inputs.find_bot(name)
    files.require_chart(args.plot)
    with workers(min(args.jobs, args.games)) as executor, progress_bar(args.games) as progress:
        seats = {"p1": args.p1, "p2": args.p2}
        result = simulate(
            start, **seats, games=args.games, seed=args.seed, executor=executor, progress=progress
        )
    if not args.json:
        _print(result)
    unsaved = files.save_chart(args.plot, result)
    return conclude(unsaved, data.fields(result) if args.json else None)


def _print(result: Simulation) -> None:
    game = get_game(result.game)
    print_wrapped(printable(f"{game.TITLE}. {wording.describe_simulation(result)}"))
    groups: dict[str, list[list[str]]] = {"": [], "action_": [], "clause_": []}
    for name, figure in result.figures.items():
        row = [wording.title(name, unit_of(game, name)), wording.spell(figure, unit_of(game, name))]
        groups.get(name[: len("action_")], groups[""]).append(row)
    for head, rows in zip(("results", "actions", "came up in"), groups.values(), strict=True):
        print()
        print_table([[head, "with its 95% interval"], *rows])
    print("\nGames cut short count toward no other result.")
