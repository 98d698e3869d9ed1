"""Let bots play many games, and report how fair the game is and how it ends."""

import argparse

from boardrules._cli import files, flags, inputs
from boardrules._cli.output import conclude, print_table, print_wrapped
from boardrules._cli.running import carry_out
from boardrules._core.errors import Problem
from boardrules._core.language import counted, printable
from boardrules._registry import get_game
from boardrules.analysis import Simulation
from boardrules.analysis._measuring import SimulateJob, unit_of, wording

_ALWAYS_SHOWN = ("p1_wins", "p2_wins", "die_")
_GROUPS = {"action": "actions", "die": "dice", "field": "fields", "clause": "came up in"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    flags.add_simulation(parser, "options of the rules, such as rows=4 or life=10")
    flags.add_all(parser, "also print what never happened, and how often each clause came up")


def run(args: argparse.Namespace) -> int:
    transcript, options = inputs.game_to_go_on(args, args.start, "--from")
    bots = inputs.bot_name(args.p1), inputs.bot_name(args.p2)
    job = SimulateJob(transcript.replay(**options).state, bots, flags.settings_of(args))
    files.require_chart(args.plot)
    files.require_folder(args.save_games)

    def finish(result: Simulation, problems: list[Problem]) -> int:
        kept = {f"game-{number}": record for number, record in enumerate(result.records, 1)}
        saved = files.save_results(args, result, kept, problems)
        if args.json:
            return conclude(problems, wording.simulation_data(result) | saved)
        _print(result, is_whole=args.all)
        return conclude(problems, None)

    return carry_out(job, finish, args.jobs, little=flags.FEW_GAMES)


def _print(result: Simulation, *, is_whole: bool) -> None:
    game = get_game(result.game)
    for sentence in *wording.fairness(result.figures, result.p1), *wording.counts(result):
        print_wrapped(printable(sentence))
    print()
    print_wrapped(printable(f"{game.TITLE}. {wording.describe_simulation(result)}"))
    groups: dict[str, list[list[str]]] = {head: [] for head in ("results", *_GROUPS.values())}
    figures = wording.distinct(result.figures)
    for name, figure in figures.items():
        is_news = figure.value > 0 and not name.startswith("clause_")
        is_asked = name in result.counted or name.startswith(_ALWAYS_SHOWN)
        if is_whole or is_news or is_asked or wording.is_score(name):
            unit = unit_of(game, name)
            row = [wording.title(name, unit), wording.spell(figure, unit)]
            groups[_GROUPS.get(name.partition("_")[0], "results")].append(row)
    for head, rows in groups.items():
        if rows:
            print()
            print_table([[head, "with its 95% interval"], *rows])
    print()
    hidden = len(figures) - sum(map(len, groups.values()))
    more = f" --all shows {counted(hidden, 'more row')}." if hidden else ""
    print_wrapped(f"{wording.SCORE_MEANING} {wording.FINISHED_ONLY}{more}")
