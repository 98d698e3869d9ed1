"""The ``boardrules`` command: arguments, prompts and printing, and no rule."""

import argparse
import io
import signal
import sys
from collections.abc import Sequence
from contextlib import nullcontext, redirect_stdout
from importlib import import_module
from importlib.metadata import version

from boardrules._cli.output import BROKEN, HOLDS, UNUSABLE, print_json, problem_of
from boardrules._cli.processes import Stopped, stopping
from boardrules._cli.terminal import complain, discard, output_reserved, warn
from boardrules._core.errors import BoardRulesError, IllegalActionError, ReplayError

_COMMANDS = "play replay rules check find compare simulate sweep train evaluate review odds serve"
_BY_SIGNAL = 128
_PIPE_CLOSED = 141


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="boardrules",
        description="A rules engine for the dice games Smalte and Smol Batl.",
        epilog="Run 'boardrules COMMAND --help' for a command's arguments. The exit status is 0 "
        "on success. It is 1 if a record breaks a rule or fails an 'expect' line. It is 2 for "
        "wrong usage, input that cannot be read, or output that cannot be written.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {version('boardrules')}")
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    for name in _COMMANDS.split():
        module = import_module(f"{__name__}.{name}")
        command = subparsers.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.add_arguments(command)
        command.set_defaults(run=module.run, usage_error=command.error)
    return parser


def _parse(argv: Sequence[str] | None) -> argparse.Namespace:
    try:
        # Held back, because argparse hides a failure to print its help.
        with redirect_stdout(shown := io.StringIO()):
            args, extra = _parser().parse_known_args(argv)
    finally:
        print(shown.getvalue(), end="")
    # argparse cannot take positionals on both sides of a flag in a subcommand.
    if extra:
        last = next((name for name in ("options", "files", "topic") if name in args), "")
        if not last or any(word.startswith("-") and word != "-" for word in extra):
            args.usage_error(f"unrecognized arguments: {' '.join(map(repr, extra))}")
        setattr(args, last, [*getattr(args, last), *extra])
    return args


def _run(args: argparse.Namespace) -> int:
    as_json = getattr(args, "json", False)
    try:
        with output_reserved() if as_json else nullcontext():
            return args.run(args) or HOLDS
    except (BoardRulesError, OSError, ModuleNotFoundError) as error:
        if isinstance(error, OSError) and not error.filename:
            raise
        problem = problem_of(error)
        complain(problem.message)
        if as_json:
            print_json({"ok": False, "problems": getattr(error, "problems", [problem])})
        return BROKEN if isinstance(error, ReplayError | IllegalActionError) else UNUSABLE


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    if sys.stdout is None:
        warn("boardrules: standard output is closed")
        return UNUSABLE
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        with stopping():
            try:
                return _run(_parse(argv))
            finally:
                sys.stdout.flush()
    except KeyboardInterrupt as stop:
        cause = stop.__cause__ or stop
        return _BY_SIGNAL + (cause.number if isinstance(cause, Stopped) else signal.SIGINT)
    except OSError as error:
        discard(sys.stdout)
        if isinstance(error, BrokenPipeError):
            return _PIPE_CLOSED
        warn(f"boardrules: input or output failed: {error.strerror or error}")
        return UNUSABLE
