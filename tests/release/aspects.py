"""What a caller sees of a seeded game, through the public API alone, and its digests.

Prose is left out, since wording may improve. So are the fields, kinds of event and options that
the release did not have, since those may grow.

``python -m tests.release.aspects`` prints the digests. With a game, a seed and an aspect, such as
``smalte 3 events``, it prints what one digest covers.
"""

import hashlib
import json
import sys
from fractions import Fraction
from itertools import islice
from random import Random

import boardrules
from boardrules import Player, Record, ValidationError, bots, from_json, smalte, smolbatl, to_json
from boardrules.adapters import Encoding
from tests.release import mistakes
from tests.release.games import READINGS, SEEDS, pick, play

PLAYERS = (Player.P1, Player.P2)
FIELDS = tuple(map(smolbatl.Field, mistakes.FIELDS))
MOST_ODDS = 40
EVENT_FIELDS = {
    boardrules.GameEnded: "outcome",
    smalte.Painted: "player cell color",
    smalte.PointsReceived: "player points neighbors",
    smalte.Rolled: "player color",
    smalte.SquareCompleted: "player cells",
    smolbatl.Attacked: "attack",
    smolbatl.DiceRolled: "player field before after",
    smolbatl.DieMoved: "player source target before after",
    smolbatl.DiePlaced: "player die target",
    smolbatl.DieTraded: "player die token target removed",
    smolbatl.FieldAssigned: "player target",
    smolbatl.FieldsPicked: "player fields",
    smolbatl.LifeLost: "player before after",
    smolbatl.RoundStarted: "number leader",
    smolbatl.SecondPhaseChanged: "active",
    smolbatl.StepSkipped: "player step",
    smolbatl.SupplyEmptied: "player",
    smolbatl.TrainingEnded: "player",
}
VALUE_FIELDS = {
    boardrules.Outcome: "winner reason is_cut_short is_draw",
    smolbatl.Attack: "attacker field dice tokens defense damage unblockable",
}
STATE_FIELDS = {
    smalte: "to_move roller is_chance outcome grid points rolled",
    smolbatl: "to_move roller is_chance outcome round leader step life placed assigned picked "
    "second_phase second_phase_due",
}
COMPONENT_NAMES = {
    smalte: "rows columns colors",
    smolbatl: "life slots red_dice green_dice tokens red_faces green_faces special_dice "
    "round_limit",
}


def fields(value, names):
    return {name: getattr(value, name) for name in names.split()}


def as_data(value):
    """For ``json.dumps``, which itself writes tuples as lists, and our enums as their values."""
    if isinstance(value, Fraction | smalte.Action | smolbatl.Action):
        return str(value)
    (names,) = (names for cls, names in VALUE_FIELDS.items() if isinstance(value, cls))
    return fields(value, names)


def some(states, count, rng):
    """The first state, the last, and a few more, for the aspects that are slow."""
    return [states[0], *(pick(states, rng) for _ in range(count)), states[-1]]


def actions(played, rng):
    return played.actions


def states(played, rng):
    for state in played.states:
        yield fields(state, STATE_FIELDS[played.game])
    if played.game is smolbatl:
        for state in some(played.states, 10, rng):
            for player in PLAYERS:
                yield state.supply(player), state.removed(player), state.spare_tokens(player)
                for read in (state.dice, state.tokens, state.slots):
                    yield [read(player, field) for field in FIELDS]


def legal_actions(played, rng):
    return map(played.game.legal_actions, played.states)


def sampled_rolls(played, rng):
    for state in played.states:
        if state.is_chance:
            yield played.game.sample_chance(state, rng)


def random_bot(played, rng):
    return [bots.random(state, rng) for state in played.states if state.to_move is not None]


def careful_bot(played, rng):
    chosen = some(played.states, 24, rng)
    return [bots.careful(state, rng) for state in chosen if state.to_move is not None]


def odds(played, rng):
    for state in some(played.states, 16, rng):
        outcomes = list(islice(played.game.chance_outcomes(state), MOST_ODDS + 1))
        yield outcomes if len(outcomes) <= MOST_ODDS else "many"


def events(played, rng):
    for state, action in zip(played.states, played.actions, strict=False):
        yield [
            (cls.__name__, fields(event, f"clause {names}"))
            for event in played.game.transition(state, action)[1]
            for cls, names in EVENT_FIELDS.items()
            if isinstance(event, cls)
        ]


def threats(played, rng):
    """``battle`` or ``winning_cells``."""
    for state in some(played.states, 24, rng):
        if played.game is smolbatl:
            yield smolbatl.battle(state)
        else:
            yield [smalte.winning_cells(state, n + 1) for n in range(played.rules.colors)]


def refusals(played, rng):
    game = played.game
    foreign = smolbatl.Done() if game is smalte else smalte.Roll(1)
    for state, action in zip(played.states, [*played.actions, played.actions[-1]], strict=True):
        texts = mistakes.action_texts(game, state, action, rng)
        for tried in [*map(game.parse_action, texts), foreign]:
            refusal = game.why_illegal(state, tried)
            yield tried, refusal and (str(refusal.code), refusal.clause)


def positions(played, rng):
    return map(played.game.format_position, played.states)


def mutated_positions(played, rng):
    game = played.game
    for state in some(played.states, 30, rng):
        text = mistakes.mutated_position(game, game.format_position(state), rng)
        if "step: start" in text or "leader: none" in text:
            continue  # What a table may hold before the draw is free to grow.
        try:
            yield text, game.format_position(game.parse_position(text, played.rules))
        except ValidationError:
            yield text, "refused"


def position_keys(played, rng):
    """The key of a finished game spells out its outcome, which is prose."""
    return [hex(played.game.position_key(state)) for state in played.states[:-1]]


def new_options(game):
    released = {*READINGS[game.NAME], *COMPONENT_NAMES[game].split()}
    return {option.name for option in game.OPTIONS} - released


def record_of(played, rng):
    """A record of up to 40 actions, from the start of the game or from a position in it."""
    first = pick([0, int(rng.random() * len(played.states))], rng)
    record = Record(played.states[first], {"event": "Cup"})
    for action in played.actions[first : first + 40]:
        record = record.play(action)
    return record


def record_files(played, rng):
    record, new = record_of(played, rng), new_options(played.game)
    lines = [line for line in record.dumps().split("\n") if line.split(":")[0] not in new]
    yield from lines
    yield Record.loads("\n".join(lines)) == record


def json_documents(played, rng):
    for value in (record_of(played, rng), *some(played.states, 3, rng)):
        document = json.loads(to_json(value))
        for name in new_options(played.game):
            document["rules"].pop(name, None)
        yield document, from_json(json.dumps(document)) == value


def encoding(played, rng):
    numbering = Encoding(played.rules)
    yield numbering.decisions
    yield list(numbering.layout.items())
    for state in some(played.states, 6, rng):
        yield numbering.legal_numbers(state)
        for player in PLAYERS:
            yield [round(number, 9) for number in numbering.observe(state, player)]


ASPECTS = {
    aspect.__name__: aspect
    for aspect in (
        actions,
        states,
        legal_actions,
        sampled_rolls,
        random_bot,
        careful_bot,
        odds,
        events,
        threats,
        refusals,
        positions,
        mutated_positions,
        position_keys,
        record_files,
        json_documents,
        encoding,
    )
}


def seen(played, seed, aspect):
    return list(ASPECTS[aspect](played, Random(f"{aspect} {seed}")))


def digests(name, seed):
    played = play(name, seed)
    texts = {aspect: json.dumps(seen(played, seed, aspect), default=as_data) for aspect in ASPECTS}
    return {aspect: hashlib.sha256(text.encode()).hexdigest()[:8] for aspect, text in texts.items()}


if __name__ == "__main__":
    if sys.argv[1:]:
        name, seed, aspect = sys.argv[1:]
        for item in seen(play(name, int(seed)), seed, aspect):
            print(json.dumps(item, default=as_data))
    else:
        print("game", "seed", *ASPECTS)
        for name, seeds in SEEDS.items():
            for seed in seeds:
                print(name, seed, *digests(name, seed).values())
