"""The ``boardrules`` command: arguments, prompts and printing, and no rule."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version

from boardrules._cli import _check, _compare, _play, _replay, _rules, _serve
from boardrules._cli._output import BROKEN, UNUSABLE, complain, print_json
from boardrules._core._errors import BoardRulesError, IllegalActionError, Problem, ReplayError

_INTERRUPTED = 130
_PIPE_CLOSED = 141


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="boardrules",
        description="A rules engine for the dice games Smalte and Smol Batl.",
        epilog="Exit status: 0 when all holds, 1 when a rule or an expectation is broken, 2 for "
        "unreadable input or wrong usage.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {version('boardrules')}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, module in {
        "play": _play,
        "replay": _replay,
        "rules": _rules,
        "check": _check,
        "compare": _compare,
        "serve": _serve,
    }.items():
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.add_arguments(command)
        command.set_defaults(run=module.run, usage_error=command.error)
    return parser


def _parse(argv: Sequence[str] | None) -> argparse.Namespace:
    # argparse cannot take positionals on both sides of a flag in a subcommand.
    args, extra = _parser().parse_known_args(argv)
    if extra:
        if "options" not in args or any(word.startswith("-") for word in extra):
            args.usage_error(f"unrecognized arguments: {' '.join(map(repr, extra))}")
        args.options = [*args.options, *extra]
    return args


def _report(error: Exception, args: argparse.Namespace) -> None:
    message = str(error)
    if isinstance(error, OSError) and error.filename:
        message = f"{error.filename}: {error.strerror}"
    complain(message)
    if getattr(args, "json", False):
        print_json({"ok": False, "problems": getattr(error, "problems", [Problem(message)])})


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    args = _parse(argv)
    try:
        status: int = args.run(args)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # Python flushes standard output again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    except (BoardRulesError, OSError, ModuleNotFoundError) as error:
        _report(error, args)
        return BROKEN if isinstance(error, ReplayError | IllegalActionError) else UNUSABLE
    return status
