"""Answer JSON-RPC 2.0 requests on standard input and output, one a line."""

import argparse
import sys

from boardrules._cli._output import HOLDS
from boardrules._core._words import MAX_TEXT_BYTES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It takes none."""


def run(args: argparse.Namespace) -> int:
    # Here, so that the other commands do not wait for cattrs.
    from boardrules.rpc._dispatch import INVALID_REQUEST, PARSE_ERROR, handle, refuse

    read_line, longest = sys.stdin.buffer.readline, MAX_TEXT_BYTES + len(b"\r\n")
    while line := read_line(longest):
        if len(line) == longest and not line.endswith(b"\n"):
            while line and not line.endswith(b"\n"):
                line = read_line(longest)
            answer = refuse(INVALID_REQUEST, "the request is larger than the limit of 8 MiB")
        else:
            try:
                answer = handle(line.rstrip(b"\r\n").decode()) if line.strip() else ""
            except UnicodeDecodeError:
                answer = refuse(PARSE_ERROR, "the line is not UTF-8")
        if answer:
            print(answer, flush=True)
    return HOLDS
