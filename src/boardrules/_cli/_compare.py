"""Show where two sets of rules part, and whether it matters."""

import argparse
import sys
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

import attrs

from boardrules._cli._arguments import (
    add_house_rules,
    add_json,
    add_options,
    class_of_rules,
    find_bot,
    keep_old_file,
)
from boardrules._cli._branches import branch_data, print_branches
from boardrules._cli._output import HOLDS, complain, print_json, print_table, print_wrapped
from boardrules._cli._workers import MOST_JOBS, workers
from boardrules._core._errors import ValidationError
from boardrules._core._extras import extra
from boardrules._core._game import AnyGame
from boardrules._core._options import values_of
from boardrules._core._words import listed, parse_number, printable
from boardrules._registry import get_game
from boardrules.analysis._chart import SUFFIXES, plot
from boardrules.analysis._compare import Comparison, compare
from boardrules.analysis._parting import label
from boardrules.analysis._witness import Search, find_witness
from boardrules.analysis._wording import conditions, rows
from boardrules.records._files import require_writable
from boardrules.records._header import house_name, parse_options


def _at_least(lowest: int, highest: int | None = None) -> Callable[[str], int]:
    def count(text: str) -> int:
        if parse_number(text) < lowest:
            raise argparse.ArgumentTypeError(f"expected {lowest} or more")
        if highest and int(text) > highest:
            raise argparse.ArgumentTypeError(f"expected up to {highest}")
        return int(text)

    return count


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help="smalte or smol-batl")
    add_options(parser, "what the second side changes")
    parser.add_argument(
        "--base",
        nargs="+",
        action="extend",
        default=[],
        metavar="option=value",
        help="options for both sides",
    )
    parser.add_argument(
        "--games",
        type=_at_least(0),
        default=1000,
        metavar="N",
        help="games under each; 0 skips them (default: 1000)",
    )
    parser.add_argument(
        "--bot",
        default="careful",
        metavar="NAME",
        help="careful (the default), random or module:function",
    )
    parser.add_argument(
        "--seed", type=int, default=0, metavar="N", help="decides every result (default: 0)"
    )
    parser.add_argument(
        "--jobs",
        type=_at_least(1, MOST_JOBS),
        default=1,
        metavar="N",
        help="worker processes (default: 1)",
    )
    parser.add_argument("--witness", metavar="FILE", help="save the record on which the rules part")
    parser.add_argument("--plot", metavar="FILE", help=f"save a chart, as {listed(SUFFIXES)}")
    add_house_rules(parser, "the second side's subclass of Rules")
    add_json(parser)


def run(args: argparse.Namespace) -> int:
    game = get_game(args.game)
    if not (args.options or args.house_rules):
        raise ValidationError("give an option=value to change, before any --base, or --house-rules")
    shared = parse_options(game, args.base)
    base = game.Rules(**shared)
    changed = class_of_rules(game, args.house_rules)(**parse_options(game, args.options, shared))
    if base == changed:
        raise ValidationError("both sides have the same rules; give a value that the base lacks")
    _fail_early(args)

    search = find_witness(base, changed, seed=args.seed)
    if args.witness and search.witness:
        keep_old_file(args.witness, search.witness.text)
        search.witness.save(args.witness)
    if not args.json:
        print_wrapped(f"{game.TITLE}: {label(base, changed)} against {label(changed, base)}")
        _print_search(game, search, args.witness)

    comparison = None
    if args.games:
        with ExitStack() as stack:
            comparison = compare(
                base,
                changed,
                games=args.games,
                bot=args.bot,
                seed=args.seed,
                executor=stack.enter_context(workers(min(args.jobs, args.games))),
                progress=_progress_bar(stack, args.games),
            )

    if comparison and not args.json:
        _print_comparison(comparison)
    if comparison and args.plot:
        plot(comparison, args.plot)
    if args.json:
        sides = {
            "base": values_of(base),
            "changed": values_of(changed),
            "house_rules": house_name(changed),
        }
        print_json({"ok": True, "game": game.NAME, **sides, **_data(game, search, comparison)})
    return HOLDS


def _fail_early(args: argparse.Namespace) -> None:
    """Refuse now what would otherwise fail after all the games."""
    find_bot(args.bot)
    for path in filter(None, (args.witness, args.plot)):
        if not Path(path).parent.is_dir() or Path(path).is_dir():
            raise ValidationError(f"{path}: expected a file in a folder that exists")
        require_writable(path)
    if args.plot:
        if not args.games or Path(args.plot).suffix.lower() not in SUFFIXES:
            raise ValidationError(f"--plot needs games to chart, and a {listed(SUFFIXES)} file")
        with extra("analysis"):
            import matplotlib  # noqa: F401


def _progress_bar(stack: ExitStack, games: int) -> Callable[[int], object] | None:
    if not (sys.stderr and sys.stderr.isatty()):
        return None
    try:
        with extra("analysis"):
            from tqdm import tqdm
    except ImportError as error:
        complain(f"playing without a progress bar: {error}")
        return None
    return stack.enter_context(tqdm(total=games, unit=" games", leave=False)).update


def _print_search(game: AnyGame, search: Search, path: str | None) -> None:
    print("\nWhere they part\n")
    if search.witness is None:
        print_wrapped(
            f"No difference in a legal action or a result was found in {search.positions:,} "
            f"positions of {search.games:,} games, played at random or kept long or level. There "
            "may still be one: different odds alone do not show here, and a reading may need other "
            "components in --base, such as a special die."
            + (" No witness was saved." if path else "")
        )
        return
    for line in search.witness.body.splitlines():
        print(f"    {line}")
    print()
    print_branches(game, [search.witness.base, search.witness.changed])
    if path:
        print(f"\nSaved to {printable(path)}.")


def _print_comparison(comparison: Comparison) -> None:
    print("\nWhether it matters\n")
    print_wrapped(printable(f"{conditions(comparison)} {comparison.caveat or ''}"))
    print()
    print_table(
        [["", comparison.base, comparison.changed, "difference", ""], *rows(comparison)], 116
    )
    print()
    print_wrapped(
        "Each figure has its 95% interval. Games cut short count only toward the first and last "
        "rows. A difference within noise may be chance alone; more games narrow it."
    )


def _data(game: AnyGame, search: Search, comparison: Comparison | None) -> dict[str, object]:
    witness = search.witness
    return {
        "searched": {"games": search.games, "positions": search.positions},
        "witness": witness
        and {
            "text": witness.text,
            "base": branch_data(game, witness.base),
            "changed": branch_data(game, witness.changed),
        },
        "comparison": comparison
        and attrs.asdict(comparison, recurse=False)
        | {
            "figures": [
                attrs.asdict(f) | {"is_within_noise": f.is_within_noise} for f in comparison.figures
            ]
        },
    }
