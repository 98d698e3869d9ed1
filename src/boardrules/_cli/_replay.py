"""Replay a record, narrate it with its clauses, and judge it."""

import argparse
from collections.abc import Iterator

import attrs

from boardrules._cli._arguments import add_file, add_json, add_options, load_transcript
from boardrules._cli._branches import branch_data, print_branches
from boardrules._cli._output import (
    BROKEN,
    HOLDS,
    complain,
    print_board,
    print_events,
    print_json,
    print_title,
)
from boardrules._core._errors import ReplayError
from boardrules._core._options import values_of
from boardrules._core._words import printable
from boardrules._registry import support_of
from boardrules.analysis._across import across
from boardrules.records._header import parse_options
from boardrules.records._record import AnyRecord
from boardrules.records._transcript import Moment, Transcript

_REMARKS = {
    "inferred": " (inferred)",
    "ignored": " (ignored: no training to end)",
    "expected": " (holds)",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file(parser)
    add_options(parser, "override the header's options")
    parser.add_argument(
        "--across", metavar="OPTION", help="show the result under each value of a reading"
    )
    add_json(parser)


def run(args: argparse.Namespace) -> int:
    transcript = load_transcript(args.file)
    options = parse_options(transcript.game, args.options, transcript.options)
    if args.across:
        return _side_by_side(transcript, options, args)
    moments = transcript.narrate(**options)
    return _as_json(moments) if args.json else _as_text(moments)


def _side_by_side(
    transcript: Transcript, options: dict[str, object], args: argparse.Namespace
) -> int:
    game, branches = transcript.game, across(transcript, args.across, **options)
    holds = any(branch.fault is None for branch in branches)
    if args.json:
        print_json(
            {"ok": holds, "game": game.NAME, "branches": [branch_data(game, b) for b in branches]}
        )
    else:
        print_branches(game, branches)
    return HOLDS if holds else BROKEN


def _as_text(moments: Iterator[Moment]) -> int:
    pending: Moment | None = next(moments)
    assert pending is not None
    record = pending.record
    print_title(record.game, record.start.rules)
    for name, text in record.notes.items():
        print(f"{name}: {printable(text)}")
    print()
    try:
        for moment in moments:
            # Comments above the position come before it.
            if pending and moment.line.number > pending.line.number:
                _print_moment(pending)
                pending = None
            _print_moment(moment)
            record = moment.record
    except ReplayError as error:
        _print_end(pending, record)
        complain(str(error))
        return BROKEN
    _print_end(pending, record)
    if outcome := record.state.outcome:
        print(f"Result: {outcome} ({outcome.clause}).")
    else:
        print("Result: legal so far, and not over.")
    return HOLDS


def _print_end(pending: Moment | None, record: AnyRecord) -> None:
    if pending:
        _print_moment(pending)
    print_board(record.state)


def _print_moment(moment: Moment) -> None:
    said = " ".join(moment.text.split()) + _REMARKS.get(moment.kind, "")
    if moment.line.comment and moment.kind != "inferred":
        said = f"{said}  # {moment.line.comment}".strip()
    if said:
        number = "" if moment.kind == "inferred" else moment.line.number
        print(f"{number:>4}  {printable(said)}")
    print_events(moment.events, 8)


def _as_json(moments: Iterator[Moment]) -> int:
    entries, fault = [], None
    try:
        for moment in moments:
            record, line = moment.record, moment.line
            entries.append(
                {
                    "kind": moment.kind,
                    "line": line.number or None,
                    "text": moment.text,
                    "comment": line.comment,
                    "events": moment.events,
                }
            )
    except ReplayError as error:
        complain(str(error))
        fault = attrs.asdict(error.problem) | {"clause": error.clause, "refusal": error.refusal}
    game, state = record.game, record.state
    print_json(
        {
            "ok": fault is None,
            "game": game.NAME,
            "options": values_of(state.rules),
            "caveat": game.caveat(state.rules),
            "notes": record.notes,
            "narration": entries,
            "position": game.format_position(state),
            support_of(game).score_name: game.score(state),
            "outcome": state.outcome,
            "fault": fault,
        }
    )
    return BROKEN if fault else HOLDS
