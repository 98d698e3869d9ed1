"""Find the readings that fit a recorded game."""

import argparse

import attrs

from boardrules._cli._arguments import add_file, add_json, load_transcript
from boardrules._cli._output import BROKEN, HOLDS, print_json, print_table, print_wrapped
from boardrules._core._words import listed
from boardrules.analysis._check import Fit, Verdict, check


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file(parser)
    parser.add_argument(
        "--vary",
        action="append",
        default=[],
        metavar="OPTION|all",
        help="try other values of a reading that the file states; may be repeated",
    )
    add_json(parser)


def run(args: argparse.Namespace) -> int:
    transcript = load_transcript(args.file)
    fit = check(transcript, args.vary)
    if args.json:
        verdicts = [attrs.asdict(v, recurse=False) | {"required": v.required} for v in fit.verdicts]
        print_json(
            {
                "ok": bool(fit.fitting),
                "game": transcript.game.NAME,
                **attrs.asdict(fit, recurse=False),
                "verdicts": verdicts,
            }
        )
        return HOLDS if fit.fitting else BROKEN

    print(f"Combinations of readings that fit: {fit.fitting:,} of {fit.tried:,}.\n")
    if fit.furthest:
        print_wrapped(f"The furthest line reached is {fit.furthest.line}: {fit.furthest.message}")
        if under := [f"{name}={value}" for name, value in fit.furthest_under.items()]:
            print_wrapped(f"That is under {', '.join(under)}.")
    else:
        _print_verdicts(fit)
    if any(verdict.is_fixed for verdict in fit.verdicts):
        print("\nThe readings that the file states were kept. To open them, add --vary all.")
    return HOLDS if fit.fitting else BROKEN


def _print_verdicts(fit: Fit) -> None:
    print_table([["reading", "the record"], *([v.option, _wording(v)] for v in fit.verdicts)])
    for mixes in fit.together:
        print(f"\n{listed(mixes[0], 'and')} fit only together, as:")
        for mix in mixes:
            print("  " + " ".join(f"{name}={value}" for name, value in mix.items()))


def _wording(verdict: Verdict) -> str:
    if verdict.is_fixed:
        return f"states {verdict.possible[0]}"
    if len(verdict.possible) > 1:
        lines = [f"cannot tell {listed(verdict.possible, 'and')} apart"]
    else:
        lines = [f"{'requires' if verdict.required else 'allows'} {verdict.possible[0]}"]
    for verb, faults in (("rules out", verdict.ruled_out), ("cannot test", verdict.untested)):
        lines += [f"{verb} {value} at line {f.line}: {f.message}" for value, f in faults.items()]
    return "\n".join(lines)
