"""Find which readings of the unclear rules fit one or more recorded games."""

import argparse

from boardrules._cli import flags, inputs
from boardrules._cli.output import BROKEN, HOLDS, print_json, print_table, print_wrapped
from boardrules._core.language import listed
from boardrules.analysis import Fault, Fit, Verdict, check
from boardrules.analysis._readings import wording


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="a record file, or - for standard input"
    )
    parser.add_argument(
        "--vary",
        action="append",
        default=[],
        metavar="OPTION|all",
        help="also try other values of a reading that the file sets; may be repeated",
    )
    flags.add_house_rules(parser, "apply the house rules in this subclass of Rules")
    flags.add_json(parser)


def run(args: argparse.Namespace) -> int:
    offered = inputs.imposed(args.house_rules)
    season = [inputs.load_transcript(file, offered) for file in dict.fromkeys(args.files)]
    fit, several = check(season, args.vary), len(season) > 1
    if args.json:
        print_json({"ok": bool(fit.fitting), "game": season[0].game.NAME} | wording.fit_data(fit))
        return HOLDS if fit.fitting else BROKEN

    scope = f" all {len(season)} games" if several else ""
    print(f"Combinations of readings that fit{scope}: {fit.fitting:,} of {fit.tried:,}.\n")
    if fit.furthest:
        print_wrapped(f"The furthest line reached is {_placed(fit.furthest, several)}")
        if under := [f"{name}={value}" for name, value in fit.furthest_under.items()]:
            print_wrapped(f"That is under {', '.join(under)}.")
    else:
        _print_verdicts(fit, several)
    if 1 < fit.fitting == fit.tried:
        print("\nNo line rules a reading out. To test a result, state it in an 'expect' line.")
    stated = {name for one in season for name in one.options}
    if any(
        v.is_fixed or (fit.furthest and not args.vary and v.option in stated) for v in fit.verdicts
    ):
        whose = "a file" if several else "the file"
        print(f"\nThe readings that {whose} states were kept. To open them, add --vary all.")
    return HOLDS if fit.fitting else BROKEN


def _placed(fault: Fault, several: bool) -> str:
    return f"{fault.line}{f' of {fault.source}' if several else ''}: {fault.message}"


def _print_verdicts(fit: Fit, several: bool) -> None:
    rows = ([verdict.option, _wording(verdict, several)] for verdict in fit.verdicts)
    print_table([["reading", "the records" if several else "the record"], *rows])
    for mixes in fit.together:
        print(f"\n{listed(mixes[0], 'and')} fit only together, as:")
        for mix in mixes:
            print("  " + " ".join(f"{name}={value}" for name, value in mix.items()))


def _wording(verdict: Verdict, several: bool) -> str:
    if verdict.is_fixed:
        return f"states {verdict.possible[0]}"
    if len(verdict.possible) > 1:
        lines = [f"cannot tell {listed(verdict.possible, 'and')} apart"]
    else:
        lines = [f"{'requires' if verdict.required else 'allows'} {verdict.possible[0]}"]
    for verb, faults in (("rules out", verdict.ruled_out), ("cannot test", verdict.untested)):
        lines += [f"{verb} {value} at line {_placed(f, several)}" for value, f in faults.items()]
    return "\n".join(lines)
