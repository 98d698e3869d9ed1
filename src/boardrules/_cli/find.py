"""Find a game in which something happens, or prove that there is none."""

import argparse
import re

from boardrules._cli import files, flags, inputs
from boardrules._cli.output import conclude, print_board, print_title, print_wrapped
from boardrules._cli.running import carry_out
from boardrules._core.errors import Problem
from boardrules._core.language import printable
from boardrules._registry import get_game
from boardrules.analysis import Finding
from boardrules.analysis._data import fields
from boardrules.analysis._questions import SECONDS, FindJob

_GAME = re.compile(r"(?i)sm[a-z _-]+")  # No quantity begins so.
_OPTION = re.compile(r"[\w-]+=(?!=)")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", nargs="?", metavar="GAME", help="smalte or smol-batl")
    parser.add_argument(
        "options",
        nargs="*",
        default=[],
        metavar="CONDITION | option=value",
        help="a condition in quotes, such as 'p1.tokens >= 5', and any options of the rules",
    )
    parser.add_argument("--from", dest="start", metavar="FILE", help="go on where this record ends")
    flags.add_count(parser, "--within", "how many more rounds or turns may end (default: any)")
    aim = parser.add_mutually_exclusive_group()
    aim.add_argument("--most", metavar="QUANTITY", help="find its largest value, as of p1.damage")
    aim.add_argument("--least", metavar="QUANTITY", help="find its smallest value")
    parser.add_argument(
        "--budget",
        type=float,
        default=SECONDS,
        metavar="SECONDS",
        help=f"the most time to take (default: {SECONDS})",
    )
    parser.add_argument("--save", metavar="FILE", help="save the game as a record")
    flags.add_house_rules(parser, "ask about the house rules in this subclass of Rules")
    flags.add_json(parser)


def run(args: argparse.Namespace) -> int:
    if args.start and args.game and not _GAME.fullmatch(args.game):  # The file names the game.
        args.game, args.options = None, [args.game, *args.options]
    conditions = [word for word in args.options if not _OPTION.match(word)]
    if len(conditions) > 1:
        args.usage_error("give one condition, in quotes, and join its parts with 'and'")
    args.options = [word for word in args.options if word not in conditions]
    if args.game:
        get_game(args.game)  # A condition in its place would be taken for an option.
    transcript, options = inputs.game_to_go_on(args, args.start, "--from")
    game, state = transcript.game, transcript.replay(**options).state
    rules, condition = state.rules, next(iter(conditions), None)
    job = FindJob(state, condition, args.within, args.most, args.least, args.budget)
    files.require_place_for(args.save)

    def finish(found: Finding, unsaved: list[Problem]) -> int:
        text = found.record and found.record.dumps()
        unsaved += files.save(args.save, text) if args.save and text else []
        if not args.json:
            print_title(game, rules)
            for line in found.summary.split("\n"):
                print_wrapped(printable(line))
            if found.record:
                print("", *found.record.actions, sep="\n")
                print_board(found.record.state)
        head = {"game": game.NAME, **fields(found), "record": text}
        return conclude(unsaved, head | {"caveat": game.caveat(rules)} if args.json else None)

    return carry_out(job, finish, 1)
