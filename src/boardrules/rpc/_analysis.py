"""The RPC methods for records and analysis. Each has a limit on its work."""

import boardrules.analysis as analysis
import boardrules.smolbatl as smolbatl
from boardrules._errors import Problem, ValidationError, invalid
from boardrules._json import build_record, expect, inside, state_document, to_data
from boardrules._language import verbatim
from boardrules._records import Transcript, lines_of, text_of
from boardrules.analysis._support import EVALUATE_BUDGET, REVIEW_BUDGET, data
from boardrules.rpc import _parameters as read
from boardrules.rpc._playing import step_data

MAX_STEPS = 2000
MAX_REVIEWED = 500
_BUDGET_OF_A_REVIEW = 2_000_000


def _require_short(count: int, most: int, path: str) -> None:
    if count > most:
        raise invalid(
            "too_long_to_study",
            "this takes up to {most} actions, not {found}",
            most=most,
            found=verbatim(count),
            path=path,
        )


def _length(transcript: Transcript) -> int:
    return len(lines_of(transcript)) + 1


def read_record(text: object, options: object = None, names: object = None) -> object:
    """Replay a record's text."""
    transcript, voice = read.transcript(text), read.voice(names)
    # The steps are the costly part. The limit on a batch's text bounds the rest.
    read.HOST.get().allowance.spend(min(len(lines_of(transcript)), MAX_STEPS))
    record = transcript.replay(**read.options(transcript.game, options, transcript.house_rules))
    actions = record.actions
    steps = (step_data(step.before, step.action, voice) for step in record.steps())
    return {
        "start": state_document(record.start),
        "position": transcript.position,
        "opening_events": to_data(record.opening_events, voice),
        "actions": [str(action) for action in actions],
        "steps": list(steps) if len(actions) <= MAX_STEPS else None,
        "notes": record.notes,
        "state": state_document(record.state),
    }


def write_record(
    start: object, actions: object, notes: object = None, position: object = None
) -> object:
    """Write the text of a record file."""
    first = read.state(start, "start")
    record = build_record(first, actions, {} if notes is None else notes)
    if position is None:
        return record.dumps()
    with inside("position"):
        lines = expect(position, str)
        if record.game.parse_position(lines, first.rules) != first:
            raise ValidationError("this position does not lead to 'start'")
    return text_of(record, lines.rstrip() + "\n")


def check(texts: object, vary: object = None) -> object:
    """Find the readings that fit one record's text, or each of several."""
    given = [texts] if isinstance(texts, str) else read.texts(texts, "texts")
    season = [read.transcript(text, "texts", f"texts[{n}]") for n, text in enumerate(given)]
    _require_short(sum(map(_length, season)), MAX_STEPS, "texts")
    return data.of_fit(
        analysis.check(season, [vary] if isinstance(vary, str) else read.texts(vary, "vary"))
    )


def across(text: object, option: object, options: object = None, names: object = None) -> object:
    """Replay a record's text under each value of one reading."""
    transcript, voice = read.transcript(text), read.voice(names)
    _require_short(_length(transcript), MAX_STEPS, "text")
    game, name = transcript.game, expect(option, str, "option")
    chosen = read.options(game, options, transcript.house_rules)
    return [
        to_data(data.of_branch(game, branch), voice)
        for branch in analysis.across(transcript, name, **chosen)
    ]


def evaluate(state: object, seed: object = 0, budget: object = REVIEW_BUDGET) -> object:
    """Give p1's chances, and rank the decisions."""
    now, most = read.state(state), read.number(budget, "budget", 1, EVALUATE_BUDGET)
    return data.of_evaluation(
        analysis.evaluate(now, seed=read.rng(seed).getrandbits(32), budget=most)
    )


def battle_odds(state: object, p1: object = None, p2: object = None) -> object:
    """Give the exact odds of a Smol Batl battle, if each player first rolls these fields."""
    if not isinstance(now := read.state(state), smolbatl.State):
        raise ValidationError(Problem("only Smol Batl has battles", path="state"))
    odds = smolbatl.battle_odds(now, read.texts(p1, "p1"), read.texts(p2, "p2"))
    return data.of_battle(now, odds)._asdict()


def review(start: object, actions: object, seed: object = 0) -> object:
    """Weigh each action of a game."""
    count = len(expect(actions, list, "actions"))
    _require_short(count, MAX_REVIEWED, "actions")
    record = build_record(read.state(start, "start"), actions, {})
    budget = min(REVIEW_BUDGET, _BUDGET_OF_A_REVIEW // (count + 1))
    return data.of_review(
        analysis.review(record, seed=read.rng(seed).getrandbits(32), budget=budget)
    )
