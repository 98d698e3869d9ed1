"""Simulate a game at several values of some options, and say which are fair."""

import argparse
import csv
import io
import re
from collections.abc import Iterable, Sequence

from boardrules._cli import files, flags, inputs
from boardrules._cli.output import conclude, print_table, print_wrapped, problem_of
from boardrules._cli.processes import undisturbed, workers
from boardrules._cli.terminal import progress_bar, warn
from boardrules._core.errors import BoardRulesError, Problem, ValidationError
from boardrules._core.language import as_name, counted, printable, quote
from boardrules._core.notation import parse_number
from boardrules._core.options import values_of
from boardrules._registry import get_game
from boardrules.analysis import Simulation, Sweep
from boardrules.analysis import _data as data
from boardrules.analysis import _wording as report
from boardrules.analysis._simulate import prepare
from boardrules.analysis._sweep import Setting, settings_of, spelled

_RANGE = re.compile(r"(-?\d+) *(?:\.\.|-) *(-?\d+)(?: *: *(\d+))?")
_STANDARD_OUTPUT = "-"
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    flags.add_simulation(
        parser,
        "options with several values to try, such as life=10,20,30, or life=10..30:5 for a range "
        "in steps of 5; an option with one value holds for every setting",
        bot="expert",
    )
    parser.add_argument(
        "--csv",
        nargs="?",
        const=_STANDARD_OUTPUT,
        metavar="FILE",
        help="save every figure of every setting as CSV; with no FILE, print only the CSV",
    )


def run(args: argparse.Namespace) -> int:
    if args.game and "=" in args.game:
        args.game, args.options = None, [args.game, *args.options]
    grid, args.options = _split(args.options)
    transcript, options = inputs.opening(args, args.start, "--from")
    base = transcript.replay(**options).state.rules
    found = settings_of(base, grid, lambda rules: transcript.replay(**values_of(rules)).state)
    settings, states = zip(*found, strict=True)
    for name in (args.p1, args.p2):
        inputs.find_bot(name)
    games, keep = flags.games_of(args), flags.keep_of(args)
    how = args.p1, args.p2, games, args.seed, args.precision, args.swap_seats, keep, args.keep_only
    jobs = [prepare(state, *how) for state in states]
    _require_files(args)

    done: list[Simulation] = []
    total = None if args.precision else games * len(jobs)
    try:
        with workers(min(args.jobs, games)) as executor, progress_bar(total) as progress:
            for job in jobs:
                done.append(job(executor, progress))
    except KeyboardInterrupt:
        if done:
            _conclude(settings, done, [], args)
        raise
    except BoardRulesError as error:
        if not done:
            raise
        return _conclude(settings, done, [problem_of(error)], args)
    return _conclude(settings, done, [], args)


def _split(words: Sequence[str]) -> tuple[dict[str, Iterable[object]], list[str]]:
    """Part the options that vary from those with one value."""
    grid: dict[str, Iterable[object]] = {}
    fixed = []
    for word in words:
        name, _, text = word.partition("=")
        if as_name(name) in grid:
            raise ValidationError(f"{as_name(name)}: given twice; list its values with commas")
        if "," in text or _RANGE.fullmatch(text.strip()):
            parts = [_values(part.strip()) for part in text.split(",") if part.strip()]
            grid[as_name(name)] = (
                value for part in parts for value in part
            )  # A range may be huge.
        else:
            fixed.append(word)
    if twice := grid.keys() & {as_name(word.partition("=")[0]) for word in fixed}:
        raise ValidationError(f"{min(twice)}: given twice; list its values with commas")
    if not grid:
        raise ValidationError("nothing to vary; give an option several values, as in life=10,20")
    return grid, fixed


def _values(text: str) -> Iterable[object]:
    if not (found := _RANGE.fullmatch(text)):
        return [text]
    first, last, step = (parse_number(number) for number in found.groups("1"))
    if first > last or not step:
        raise ValidationError(f"{quote(text)}: a range goes upward, in steps of 1 or more")
    return range(first, last + 1, step)


def _require_files(args: argparse.Namespace) -> None:
    if args.csv == _STANDARD_OUTPUT:
        if args.json:
            args.usage_error("--csv needs a FILE beside --json")
    elif "=" in (args.csv or ""):
        args.usage_error(f"--csv took {args.csv!r} for its file; give the options before it")
    else:
        files.require_place_for(args.csv)
    files.require_chart(args.plot)
    files.require_folder(args.save_games)


@undisturbed()
def _conclude(
    settings: tuple[Setting, ...],
    done: Sequence[Simulation],
    unsaved: list[Problem],
    args: argparse.Namespace,
) -> int:
    """Save and print the settings that are done, however play ended."""
    result = Sweep(settings[: len(done)], tuple(done))
    if len(done) < len(settings):
        warn(f"Stopped after {len(done):,} of {counted(len(settings), 'setting')}.")
    if args.csv not in (None, _STANDARD_OUTPUT):
        unsaved += files.save_text(args.csv, _as_csv(result))
    unsaved += files.save_chart(args.plot, result)
    games = {
        f"setting-{setting}-game-{number}": record
        for setting, simulation in enumerate(result.simulations, 1)
        for number, record in enumerate(simulation.records, 1)
    }
    saved = files.save_games(args.save_games, games, unsaved)
    if args.csv == _STANDARD_OUTPUT:
        print(_as_csv(result), end="")
    elif not args.json:
        _print(result)
    rest = {"is_complete": len(done) == len(settings), "saved_games": saved}
    return conclude(unsaved, data.of_sweep(result) | rest if args.json else None)


def _as_csv(result: Sweep) -> str:
    def cell(value: float | str | None) -> float | str:
        if isinstance(value, str):  # A spreadsheet would run some texts as formulas.
            return "'" * value.startswith(_FORMULA_STARTS) + value
        return spelled(value) if value is None or isinstance(value, bool) else value

    rows, text = result.rows(), io.StringIO()
    lines: list[Iterable[float | str | None]] = [rows[0], *(row.values() for row in rows)]
    csv.writer(text, lineterminator="\n").writerows(map(cell, line) for line in lines)
    return text.getvalue()


def _print(result: Sweep) -> None:
    scores = [report.scores_of(simulation.figures) for simulation in result.simulations]
    names = list({name: None for found in scores for name in found})
    rows = [[*result.settings[0], *(report.title(name, None) for name in names)]]
    for setting, found in zip(result.settings, scores, strict=True):
        marked = (
            report.spell(found.get(name), None) + " *" * report.is_uneven(found.get(name))
            for name in names
        )
        rows.append([*map(spelled, setting.values()), *marked])
    print_table(rows)
    print()
    print_wrapped(f"{report.SCORE_MEANING} A * marks a 95% interval that leaves out 50%.")
    title = get_game(result.simulations[0].game).TITLE
    print_wrapped(printable(f"{title}. {report.describe_sweep(result)}"))
