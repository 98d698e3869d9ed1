"""Simulate a game at several values of some options, and say which are fair."""

import argparse
import csv
import io
import re
from collections.abc import Iterable, Sequence
from functools import partial

from boardrules._cli import files, flags, inputs
from boardrules._cli.output import conclude, print_table, print_wrapped
from boardrules._cli.running import carry_out
from boardrules._cli.terminal import warn
from boardrules._core.errors import Problem, ValidationError
from boardrules._core.language import as_name, counted, printable, quote
from boardrules._core.notation import parse_number
from boardrules._core.options import values_of
from boardrules._registry import get_game
from boardrules.analysis import Sweep
from boardrules.analysis._measuring import SweepJob, spelled, wording

_RANGE = re.compile(r"(-?\d+) *(?:\.\.|-) *(-?\d+)(?: *: *(\d+))?")
_STANDARD_OUTPUT = "-"
_FORMULA_STARTS = ("=", "+", "-", "@")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    flags.add_simulation(
        parser,
        "options with several values to try, such as life=10,20,30, or life=10..30:5 for a range "
        "in steps of 5; an option with one value holds for every setting",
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
    transcript, options = inputs.game_to_go_on(args, args.start, "--from")
    base = transcript.replay(**options).state.rules
    bots, how = (inputs.bot_name(args.p1), inputs.bot_name(args.p2)), flags.settings_of(args)
    job = SweepJob(base, grid, lambda rules: transcript.replay(**values_of(rules)).state, bots, how)
    _require_files(args)
    finish = partial(_finish, args, len(job.runs))
    return carry_out(job, finish, args.jobs, little=flags.FEW_GAMES, keeps_parts=True)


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
    found = _RANGE.fullmatch(text)
    if not found:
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


def _finish(args: argparse.Namespace, settings: int, result: Sweep, problems: list[Problem]) -> int:
    if not result.is_complete:
        complete = sum(one.stopped_by != "interrupt" for one in result.simulations)
        warn(f"Stopped after {complete:,} of {counted(settings, 'setting')}.")
    if args.csv and args.csv != _STANDARD_OUTPUT:
        # Without the byte-order mark, Excel would not read it as UTF-8.
        problems += files.save(args.csv, "\ufeff" + _as_csv(result))
    games = {
        f"setting-{setting}-game-{number}": record
        for setting, simulation in enumerate(result.simulations, 1)
        for number, record in enumerate(simulation.records, 1)
    }
    saved = files.save_results(args, result, games, problems)
    if args.csv == _STANDARD_OUTPUT:
        print(_as_csv(result), end="")
    elif not args.json:
        _print(result)
    return conclude(problems, wording.sweep_data(result) | saved if args.json else None)


def _as_csv(result: Sweep) -> str:
    def cell(value: float | str | None) -> float | str:
        if isinstance(value, str):  # A spreadsheet would run some texts as formulas.
            return "'" * value.lstrip().startswith(_FORMULA_STARTS) + printable(value)
        return spelled(value) if value is None or isinstance(value, bool) else value

    rows, text = result.rows(), io.StringIO()
    lines: list[Iterable[float | str | None]] = [rows[0], *(row.values() for row in rows)]
    csv.writer(text, lineterminator="\n").writerows(map(cell, line) for line in lines)
    return text.getvalue()


def _print(result: Sweep) -> None:
    print_table(wording.sweep_table(result))
    print()
    print_wrapped(
        f"{wording.SCORE_MEANING} Each has its 95% interval. A * marks one that differs from 50%, "
        "allowing for the number of settings."
    )
    title = get_game(result.simulations[0].game).TITLE
    print_wrapped(printable(f"{title}. {wording.describe_sweep(result)}"))
