"""The RPC methods for playing and showing a game."""

from itertools import islice

import attrs

from boardrules._core import (
    PLAYER_NAMES,
    ActionOfGame,
    Concede,
    Event,
    StateOfGame,
    Voice,
    own_options,
)
from boardrules._errors import IllegalActionError, ValidationError, problem
from boardrules._json import (
    expect,
    expect_choice,
    inside,
    read_action,
    state_document,
    tagged,
    to_data,
)
from boardrules._prompt import interpret as interpret_text
from boardrules._records import HOUSE_KEY, rules_class
from boardrules._registry import GAMES, game_of, get_game, support_of
from boardrules.bots._support import BUILT_IN
from boardrules.rpc import _parameters as read
from boardrules.rpc._parameters import HOST
from boardrules.rpc._work import EXPERT_MOVE, ODDS_PER_UNIT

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
    return tagged(game_of(now).sample_chance(now, read.rng(seed)))


def bot(state: object, name: object = "careful", seed: object = 0) -> object:
    """Ask a built-in bot for its action."""
    now, player = read.state(state), BUILT_IN[expect_choice(name, "bot", BUILT_IN, "name")]
    if now.to_move is None:
        raise ValidationError(problem("no decision is due", "state"))
    if name == "expert":
        HOST.get().allowance.spend(EXPERT_MOVE)
    return tagged(player(now, read.rng(seed)))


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
