"""Replay a recorded game, explain each action, and check it against the rules."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from boardrules._cli import flags, inputs
from boardrules._cli.output import (
    BROKEN,
    HOLDS,
    branches_differ,
    print_board,
    print_branches,
    print_events,
    print_json,
    print_title,
)
from boardrules._cli.terminal import complain, print_data
from boardrules._core.errors import ReplayError
from boardrules._core.events import game_ended
from boardrules._core.language import as_name, printable
from boardrules._core.options import values_of
from boardrules._core.rules import house_name
from boardrules._registry import support_of
from boardrules.analysis import across
from boardrules.analysis._readings import reading_named, readings_in, wording
from boardrules.records._header import parse_options
from boardrules.records._json import expect, format_json, to_data
from boardrules.records._record import replay_until_fault
from boardrules.records._transcript import Moment, Transcript

_REMARKS = {
    "inferred": " (inferred)",
    "ignored": " (ignored: no training to end)",
    "expected": " (holds)",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    flags.add_record(parser)
    parser.add_argument(
        "--across",
        metavar="OPTION|all",
        help="show the result under each value of a reading, or of all that change it",
    )
    flags.add_house_rules(parser, "apply the house rules in this subclass of Rules")
    flags.add_json(parser)


def run(args: argparse.Namespace) -> int:
    transcript = inputs.load_transcript(args.file, inputs.imposed(args.house_rules))
    options = inputs.options_for(transcript, args.options)
    if args.across:
        return _side_by_side(transcript, options, args)
    return _as_json(transcript, options) if args.json else _as_text(transcript.narrate(**options))


def _side_by_side(
    transcript: Transcript, options: dict[str, object], args: argparse.Namespace
) -> int:
    game, is_all = transcript.game, as_name(args.across) == "all"
    fixed = parse_options(game, args.options, house_rules=transcript.house_rules)
    if is_all:
        names = [*readings_in(transcript, options)]
    else:
        names = [reading_named(transcript, args.across, options).name]
    tried = [across(transcript, name, **options) for name in names if name not in fixed]
    if not tried:
        args.usage_error(f"--across tries every value of {names[0]}, so it cannot also be set")
    holds = any(branch.fault is None for branches in tried for branch in branches)
    shown = [branches for branches in tried if branches_differ(game, branches)]
    if not (shown or (is_all and holds)):
        shown = tried[:1]
    if args.json:
        listed = [wording.branch_data(game, branch) for branches in shown for branch in branches]
        print_json({"ok": holds, "game": game.NAME, "branches": listed})
    else:
        for number, branches in enumerate(shown):
            print(end="\n" * bool(number))
            print_branches(game, branches)
        if is_all:
            print("\nNo other" if shown else "No", "reading changes anything here by itself.")
    return HOLDS if holds else BROKEN


def _as_text(moments: Iterator[Moment]) -> int:
    pending: Moment | None = next(moments)
    assert pending is not None
    record, fault = pending.record, None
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
        fault = error
    if pending:
        _print_moment(pending)
    print_board(record.state)
    if fault:
        raise fault
    if outcome := record.state.outcome:
        print(f"Result: {game_ended(outcome)} ({outcome.clause}).")
    elif not (record.actions or record.opening_events):
        print("Result: no action was read, and the game is not over.")
    else:
        print("Result: legal so far, and not over.")
    return HOLDS


def _print_moment(moment: Moment) -> None:
    if moment.kind == "comment":
        sys.stdout.write(f"{moment.line.number:>4}  # {printable(moment.line.comment)}\n")
        return
    said = " ".join(moment.text.split()) + _REMARKS.get(moment.kind, "")
    if moment.line.comment and moment.kind != "inferred":
        said = f"{said}  # {moment.line.comment}".strip()
    if said:
        number = "" if moment.kind == "inferred" else moment.line.number
        print(f"{number:>4}  {printable(said)}")
    print_events(moment.events, 8)


def _narration(moments: Iterator[Moment]) -> Iterator[dict[str, object]]:
    with suppress(ReplayError):
        for moment in moments:
            yield {
                "kind": moment.kind,
                "line": moment.line.number or None,
                "text": moment.text,
                "comment": moment.line.comment,
                "events": moment.events,
            }


def _as_json(transcript: Transcript, options: dict[str, object]) -> int:
    """Judge first, and then narrate while printing: a whole narration may not fit in memory."""
    record, error = replay_until_fault(transcript, options)
    fault = None
    if error:
        complain(str(error))
        fault = expect(to_data(error.problem), dict) | {"refusal": error.refusal}
    game, state = record.game, record.state
    text = format_json(
        {
            "ok": fault is None,
            "game": game.NAME,
            "house_rules": house_name(state.rules),
            "options": values_of(state.rules),
            "caveat": game.caveat(state.rules),
            "notes": record.notes,
            "narration": [],
            "position": game.format_position(state),
            support_of(game).score_name: game.score(state),
            "outcome": state.outcome,
            "fault": fault,
        }
    )
    head, tail = text.split('"narration": []')
    lines = (
        f"{',' * bool(number)}\n    {format_json(entry, one_line=True)}"
        for number, entry in enumerate(_narration(transcript.narrate(**options)))
    )
    print_data(chain([head, '"narration": ['], lines, ["\n  ]", tail]))
    return BROKEN if fault else HOLDS
