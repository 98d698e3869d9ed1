"""The RPC methods. Their parameters arrive unchecked, and their names are permanent."""

from collections.abc import Callable
from contextvars import ContextVar
from itertools import islice
from random import Random

from boardrules._core._errors import IllegalActionError, Problem, ValidationError
from boardrules._core._events import Event
from boardrules._core._game import AnyGame, StateOfGame
from boardrules._core._words import unknown
from boardrules._registry import GAMES, game_of, get_game, support_of
from boardrules.bots._lookup import BUILT_IN
from boardrules.records import _documents as documents
from boardrules.records._offered import KEY, Offered, rules_class
from boardrules.records._parser import parse
from boardrules.records._plain import tagged
from boardrules.records._structure import expect, inside
from boardrules.records._transcript import Transcript

MAX_ODDS = 1296
"""The most results that a roll has under the default rules."""


OFFERED = ContextVar[Offered]("offered")
"""The house rules that the request being answered may name."""


def _options(game: AnyGame, value: object) -> dict[str, object]:
    """Read options, among which ``house_rules`` is a class's name, or null for the standard."""
    with inside("options"):
        given = dict({} if value is None else expect(value, dict))
        if KEY not in given:
            return documents.read_options(game, given)
        with inside(KEY):
            name = given.pop(KEY)
            cls = game.Rules if name is None else OFFERED.get().find(game, expect(name, str))
        return documents.read_options(game, given) | {KEY: cls}


def _state(value: object, name: str = "state") -> StateOfGame:
    with inside(name):
        return documents.read_document(value, OFFERED.get(), "state")


def _rng(seed: object) -> Random:
    with inside("seed"):
        # As text, because Random gives -1 and 1 the same dice.
        text = seed if isinstance(seed, str) else str(expect(seed, int))
    return Random(text.encode(errors="backslashreplace"))


def describe() -> object:
    games = [
        {
            "name": game.NAME,
            "title": game.TITLE,
            "credit": support_of(game).credit,
            "clauses": game.CLAUSES,
            "options": game.OPTIONS,
            "house_rules": OFFERED.get().names(game),
        }
        for game in GAMES.values()
    ]
    return {"games": games, "bots": list(BUILT_IN)}


def new_game(game: object, options: object = None, position: object = None) -> object:
    with inside("game"):
        module = get_game(expect(game, str))
    chosen = _options(module, options)
    with inside("options"):
        rules = rules_class(module, chosen.pop(KEY, module.Rules))(**chosen)
    events: list[Event] = []
    if position is None:
        state = module.new_game(rules)
    else:
        with inside("position"):
            state = support_of(module).open_position(expect(position, str), rules, events)
    return {"state": documents.state_document(state), "events": events}


def view(state: object, max_odds: object = MAX_ODDS) -> object:
    now = _state(state)
    with inside("max_odds"):
        if not 0 <= (most := expect(max_odds, int)) <= MAX_ODDS:
            raise ValidationError(f"expected a number from 0 to {MAX_ODDS}")
    game = game_of(now)
    odds = list(islice(game.chance_outcomes(now), most + 1))
    return {
        "game": game.NAME,
        "status": game.status(now),
        "to_move": now.to_move,
        "roller": now.roller,
        "is_chance": now.is_chance,
        "outcome": now.outcome,
        "legal_actions": [tagged(action) for action in game.legal_actions(now)],
        "odds": None
        if len(odds) > most
        else [{"action": tagged(a), "probability": p} for a, p in odds],
        "table": support_of(game).table(now),
        "position": game.format_position(now),
        "caveat": game.caveat(now.rules),
    }


def apply(state: object, action: object) -> object:
    before = _state(state)
    game = game_of(before)
    with inside("action"):
        played = documents.read_action(game, action)
    try:
        after, events = game.transition(before, played)
    except IllegalActionError as error:
        return {"action": tagged(played), "state": None, "events": [], "refusal": error.refusal}
    return {
        "action": tagged(played),
        "state": documents.state_document(after),
        "events": events,
        "refusal": None,
    }


def roll(state: object, seed: object) -> object:
    now = _state(state)
    if not now.is_chance:
        raise ValidationError(Problem("no roll is due", "state"))
    return tagged(game_of(now).sample_chance(now, _rng(seed)))


def bot(state: object, name: object = "careful", seed: object = 0) -> object:
    now = _state(state)
    if not isinstance(name, str) or name not in BUILT_IN:
        raise ValidationError(Problem(unknown(name, "bot", BUILT_IN), "name"))
    if now.to_move is None:
        raise ValidationError(Problem("no decision is due", "state"))
    return tagged(BUILT_IN[name](now, _rng(seed)))


def draw(state: object, format: object = "svg") -> object:
    now = _state(state)
    if format not in ("svg", "text"):
        raise ValidationError(Problem(unknown(format, "format", ("svg", "text")), "format"))
    return game_of(now).draw_svg(now) if format == "svg" else game_of(now).draw_text(now)


def read_record(text: object, options: object = None) -> object:
    with inside("text"):
        transcript = Transcript(parse(expect(text, str), None, OFFERED.get()))
    record = transcript.replay(**_options(transcript.game, options))
    return {
        "start": documents.state_document(record.start),
        "actions": [str(action) for action in record.actions],
        "notes": record.notes,
        "state": documents.state_document(record.state),
    }


def write_record(start: object, actions: object, notes: object = None) -> object:
    return documents.read_record(
        _state(start, "start"), actions, {} if notes is None else notes
    ).dumps()


_ALL: tuple[Callable[..., object], ...] = (
    describe,
    new_game,
    view,
    apply,
    roll,
    bot,
    draw,
    read_record,
    write_record,
)
METHODS = {method.__name__: method for method in _ALL}
