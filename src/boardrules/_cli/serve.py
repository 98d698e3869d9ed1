"""Answer JSON-RPC 2.0 requests on standard input and output, one per line."""

import argparse
from collections.abc import Iterator

from boardrules._cli import flags, inputs
from boardrules._cli.terminal import output_reserved, print_data, standard_input
from boardrules._core.notation import MAX_TEXT_BYTES
from boardrules.records._header import KnownRules
from boardrules.rpc._dispatch import INVALID_REQUEST, PARSE_ERROR, answer_in_pieces, refuse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    flags.add_house_rules(parser, "house rules that requests may name")


@output_reserved()
def run(args: argparse.Namespace) -> None:
    known = KnownRules(map(inputs.find_house_rules, args.house_rules or ()))
    read_line, longest = standard_input().buffer.readline, MAX_TEXT_BYTES + len(b"\r\n")

    def answer(line: bytes) -> Iterator[str]:
        if len(line) == longest and not line.endswith(b"\n"):
            while line and not line.endswith(b"\n"):
                line = read_line(longest)
            yield refuse(INVALID_REQUEST, "the request is larger than the limit of 8 MiB")
        elif line.strip():
            try:
                yield from answer_in_pieces(line.rstrip(b"\r\n").decode(), known)
            except UnicodeDecodeError:
                yield refuse(PARSE_ERROR, "the line is not UTF-8")

    while line := read_line(longest):
        print_data(answer(line))
