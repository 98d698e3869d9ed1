"""The RPC methods by name. The names, and those of their parameters, are permanent."""

import json
from collections.abc import Callable
from importlib.resources import files
from itertools import islice

import attrs

import boardrules.analysis as analysis
import boardrules.smolbatl as smolbatl
from boardrules._core.errors import IllegalActionError, Problem, ValidationError, invalid, problem
from boardrules._core.events import Concede, Event
from boardrules._core.game import ActionOfGame, StateOfGame
from boardrules._core.language import verbatim
from boardrules._core.player import PLAYER_NAMES
from boardrules._core.rules import own_options
from boardrules._core.voice import Voice
from boardrules._registry import GAMES, ROLL_KINDS, game_of, get_game, support_of
from boardrules.analysis._readings.wording import branch_data, fit_data
from boardrules.analysis._weighing import BUDGET
from boardrules.analysis._weighing.wording import battle_data, evaluation_data, review_data
from boardrules.bots._players import BUILT_IN
from boardrules.records._correction import correct
from boardrules.records._documents import build_record, read_action, state_document
from boardrules.records._header import HOUSE_KEY, rules_class
from boardrules.records._json import expect, expect_choice, inside, tagged, to_data
from boardrules.records._parser import lines_of
from boardrules.records._record import text_of
from boardrules.records._rows import frame_word
from boardrules.records._transcript import Transcript
from boardrules.records._typed import interpret as interpret_text
from boardrules.rpc import _parameters as read
from boardrules.rpc._parameters import EXPERT_MOVE, HOST, ODDS_PER_UNIT

MAX_ODDS = 1296
"""The most results that a roll has under the default rules."""


def describe() -> object:
    """List the games with their clauses and options, and the bots."""
    say, known = read.voice().say, HOST.get().known
    games = [
        {
            "name": game.NAME,
            "title": game.TITLE,
            "credit": support_of(game).credit,
            "clauses": [
                attrs.evolve(c, title=say(c.title), text=say(c.text)) for c in game.CLAUSES
            ],
            "options": [
                attrs.evolve(
                    o,
                    description=say(o.description),
                    meanings=tuple(map(say, o.meanings)),
                    evidence=say(o.evidence),
                )
                for o in game.OPTIONS
            ],
            "house_rules": known.names(game),
            "house_options": {n: own_options(known.find(game, n)) for n in known.names(game)},
        }
        for game in GAMES.values()
    ]
    return {"games": games, "bots": list(BUILT_IN)}


def new_game(
    game: object, options: object = None, position: object = None, names: object = None
) -> object:
    """Start a game, from the beginning or from a position's text."""
    with inside("game"):
        module = get_game(expect(game, str))
    chosen = read.options(module, options)
    with inside("options"):
        rules = rules_class(module, chosen.pop(HOUSE_KEY, module.Rules))(**chosen)
    if position is None:
        state, events = module.new_game(rules), tuple[Event, ...]()
    else:
        with inside("position"):
            state, events = support_of(module).open_position(expect(position, str), rules)
    return {"state": state_document(state), "events": to_data(events, read.voice(names))}


def how_to_play(state: object, names: object = None) -> object:
    """Teach the game under a state's rules."""
    now = read.state(state)
    return game_of(now).how_to_play(now.rules, voice=read.voice(names))


def view(state: object, max_odds: object = MAX_ODDS, names: object = None) -> object:
    """Give all that a front end shows of a state."""
    now, most = read.state(state), read.number(max_odds, "max_odds", 0, MAX_ODDS)
    game, voice = game_of(now), read.voice(names)
    odds, legal = list(islice(game.chance_outcomes(now), most + 1)), game.legal_actions(now)
    if len(odds) <= most:
        HOST.get().allowance.spend(len(odds) // ODDS_PER_UNIT)
    return {
        "game": game.NAME,
        "status": game.status(now, voice=voice),
        "explanation": game.explain(now, voice=voice),
        "to_move": now.to_move,
        "roller": now.roller,
        "is_chance": now.is_chance,
        "outcome": to_data(now.outcome, voice),
        "legal_actions": [tagged(action) for action in legal],
        "gestures": [game.gesture(now, action) for action in legal],
        "odds": None
        if len(odds) > most
        else [{"action": tagged(a), "probability": p} for a, p in odds],
        "table": support_of(game).table(now),
        "position": game.format_position(now),
        "caveat": game.caveat(now.rules, voice=voice),
    }


def step_data(before: StateOfGame, action: ActionOfGame, voice: Voice) -> dict[str, object]:
    game = game_of(before)
    played = {
        "action": tagged(action),
        "is_chance": before.is_chance and not isinstance(action, Concede),
        "gesture": game.gesture(before, action),
    }
    try:
        after, events = game.transition(before, action)
    except IllegalActionError as error:
        return played | {"state": None, "events": [], "refusal": to_data(error.refusal, voice)}
    state = state_document(after)
    return played | {"state": state, "events": to_data(events, voice), "refusal": None}


def apply(state: object, action: object, names: object = None) -> object:
    """Play an action, or say why it is refused."""
    before = read.state(state)
    with inside("action"):
        played = read_action(game_of(before), action)
    return step_data(before, played, read.voice(names))


def interpret(state: object, text: object) -> object:
    """Read what a player typed, short forms included."""
    now = read.state(state)
    with inside("text"):
        return tagged(interpret_text(now, expect(text, str)))


def roll(state: object, seed: object) -> object:
    """Draw the result of the roll that is due."""
    now = read.state(state)
    if not now.is_chance:
        raise ValidationError(problem("no roll is due", "state"))
    return tagged(game_of(now).sample_chance(now, read.rng(seed, now)))


def bot(state: object, name: object = "careful", seed: object = 0) -> object:
    """Ask a built-in bot for its action."""
    now, player = read.state(state), BUILT_IN[expect_choice(name, "bot", BUILT_IN, "name")]
    if now.to_move is None:
        raise ValidationError(problem("no decision is due", "state"))
    if name == "expert":
        HOST.get().allowance.spend(EXPERT_MOVE)
    return tagged(player(now, read.rng(seed, now)))


def draw(
    state: object,
    format: object = "svg",
    names: object = None,
    facing: object = None,
    mark: object = None,
    bare: object = False,
) -> object:
    """Draw a state."""
    now, voice, spots = read.state(state), read.voice(names), read.texts(mark, "mark")
    near = None
    if facing is not None:
        near = PLAYER_NAMES[expect_choice(facing, "player", PLAYER_NAMES, "facing")]
    is_bare = expect(bare, bool, "bare")
    if expect_choice(format, "format", ("svg", "text"), "format") == "text":
        return game_of(now).draw_text(now, voice=voice, facing=near, mark=spots)
    return game_of(now).draw_svg(now, voice=voice, facing=near, mark=spots, bare=is_bare)


MAX_STEPS = 2000
MAX_REVIEWED = 500
REVIEW_BUDGET = 150_000
"""For each of up to 19 measurements."""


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
    # A position may come with the frame that the file gives it anyway.
    inner = [line for line in lines.rstrip().splitlines() if frame_word(line) is None]
    return text_of(record, "".join(f"{line}\n" for line in inner))


def correct_rolls(start: object, actions: object, rolls: object) -> object:
    """Play a game again with other rolls, and keep all later play that still holds."""
    record = build_record(read.state(start, "start"), actions, {})
    numbers, others = {str(n): n for n in range(record.roll_count)}, {}
    for key, given in expect(rolls, dict, "rolls").items():
        with inside("rolls"):
            action = read_action(record.game, given)
            if key not in numbers or not isinstance(action, ROLL_KINDS):
                raise ValidationError(f"expected a roll for a number from 0 to {len(numbers) - 1}")
        others[numbers[key]] = action
    found, dropped, refusal = correct(record, others)
    return {
        "actions": [*map(str, found.actions)],
        "dropped": [*map(str, dropped)],
        "refusal": to_data(refusal, read.voice()),
    }


def check(texts: object, vary: object = None) -> object:
    """Find the readings that fit one record's text, or each of several."""
    given = [texts] if isinstance(texts, str) else read.texts(texts, "texts")
    season = [read.transcript(text, "texts", f"texts[{n}]") for n, text in enumerate(given)]
    _require_short(sum(map(_length, season)), MAX_STEPS, "texts")
    return fit_data(
        analysis.check(season, [vary] if isinstance(vary, str) else read.texts(vary, "vary"))
    )


def across(text: object, option: object, options: object = None, names: object = None) -> object:
    """Replay a record's text under each value of one reading."""
    transcript, voice = read.transcript(text), read.voice(names)
    _require_short(_length(transcript), MAX_STEPS, "text")
    game, name = transcript.game, expect(option, str, "option")
    chosen = read.options(game, options, transcript.house_rules)
    return [
        to_data(branch_data(game, branch), voice)
        for branch in analysis.across(transcript, name, **chosen)
    ]


def evaluate(state: object, seed: object = 0, budget: object = BUDGET) -> object:
    """Give p1's chances, and rank the decisions."""
    now, most = read.state(state), read.number(budget, "budget", 1, BUDGET)
    return evaluation_data(analysis.evaluate(now, seed=read.seed(seed), budget=most))


def battle_odds(state: object, p1: object = None, p2: object = None) -> object:
    """Give the exact odds of a Smol Batl battle, if each player first rolls these fields."""
    now = read.state(state)
    if not isinstance(now, smolbatl.State):
        raise ValidationError(Problem("only Smol Batl has battles", path="state"))
    odds = smolbatl.battle_odds(now, read.texts(p1, "p1"), read.texts(p2, "p2"))
    return battle_data(now, odds)._asdict()


def review(start: object, actions: object, seed: object = 0) -> object:
    """Find a game's mistakes and its luck."""
    count = len(expect(actions, list, "actions"))
    _require_short(count, MAX_REVIEWED, "actions")
    record = build_record(read.state(start, "start"), actions, {})
    return review_data(analysis.review(record, seed=read.seed(seed), budget=REVIEW_BUDGET))


def discover() -> object:
    """Give this OpenRPC document."""
    return json.loads((files(__package__) / "openrpc.json").read_bytes())


_ALL: tuple[Callable[..., object], ...] = (
    describe,
    new_game,
    how_to_play,
    view,
    apply,
    interpret,
    roll,
    bot,
    draw,
    read_record,
    write_record,
    correct_rolls,
    check,
    across,
    evaluate,
    review,
    battle_odds,
)
METHODS = {method.__name__: method for method in _ALL} | {"rpc.discover": discover}

SLOW = ("check", "across", "evaluate", "review", "battle_odds")
"""The methods that can take seconds."""
