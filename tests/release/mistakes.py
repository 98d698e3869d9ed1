"""Seeded actions and position texts, of which most are wrong. The digests depend on each word."""

import re

from tests.release.games import pick

FIELDS = ["sword", "arrow", "training"]
PLAYERS = ["p1", "p2"]
NAMES = ["red", "green", "red", "green", "hero", "ogre"]
FACES = ["x", "s", "ss", "a", "aa", "sa"]
STEPS = ["place", "assign", "respond", "reroll", "roll", "train", "battle", "over"]
NUMBERS = ["0", "1", "2", "3", "4", "5", "7", "9", "13", "21"]
WORDS = {
    "FIELD": FIELDS,
    "PLAYER": PLAYERS,
    "NAME": NAMES,
    "FACE": FACES,
    "STEP": STEPS,
    "NUMBER": NUMBERS,
    "COLUMN": list("aabbcdgm"),
    "COLOR": ["red", "green"],
    "PHASE": ["no", "next_round", "yes"],
}
ACTIONS = {
    "smalte": ["roll NUMBER", "paint COLUMNNUMBER", "paint COLUMNNUMBER", "concede PLAYER"],
    "smol-batl": [
        "start PLAYER",
        "place NAME FIELD",
        "move NAME:FACE FIELD FIELD",
        "assign FIELD",
        "reroll FIELD FIELD",
        "roll FIELD NAME:FACE",
        "promote NAME:FACE FIELD",
        "trade NAME:FACE FIELD",
        "done",
        "concede PLAYER",
    ],
}
LINES = {
    "smalte": ["points: NUMBER NUMBER", "rolled: NUMBER", "conceded: PLAYER", "1 . 2"],
    "smol-batl": [
        "round: NUMBER",
        "step: STEP",
        "turn: PLAYER",
        "second_phase: PHASE",
        "placed: FIELD",
        "assigned: FIELD",
        "picked: FIELD FIELD",
        "conceded: PLAYER",
        "PLAYER life: NUMBER",
        "PLAYER FIELD: NAME:FACE +COLOR",
        "PLAYER FIELD: +COLOR +COLOR",
        "PLAYER removed: NAME",
    ],
}


def filled(template, rng):
    return re.sub("|".join(WORDS), lambda match: pick(WORDS[match[0]], rng), template)


def with_one_word_changed(text, rng, marks=()):
    """Swap a word for another of its kind, and leave the punctuation alone."""
    kinds = [FIELDS, PLAYERS, NAMES, FACES, STEPS, NUMBERS, marks]
    spots = [(m, kind) for m in re.finditer(r"\w+|\.", text) for kind in kinds if m[0] in kind]
    if not spots:
        return text
    match, kind = pick(spots, rng)
    return text[: match.start()] + pick(kind, rng) + text[match.end() :]


def action_texts(game, state, played, rng):
    """Actions of any kind, near misses of the one played, and misuses of the dice at hand."""
    texts = [filled(pick(ACTIONS[game.NAME], rng), rng) for _ in range(4)]
    verb, _, rest = str(played).partition(" ")
    texts += [f"{verb} {with_one_word_changed(rest, rng)}".strip() for _ in range(3)]
    if game.NAME == "smol-batl" and state.to_move is not None:
        for field in map(game.Field, FIELDS):
            for die in state.dice(state.to_move, field):
                if state.step in ("place", "respond"):
                    texts.append(filled(f"move {die} {field} FIELD", rng))
                elif state.step == "train":
                    texts += [filled(f"{verb} {die} FIELD", rng) for verb in ("promote", "trade")]
    return texts


def mutated_position(game, text, rng):
    """Drop a line, add one, set one, or change a word."""
    lines, new = text.splitlines(), filled(pick(LINES[game.NAME], rng), rng)
    how = pick(["drop", "add", "set", "set", "change", "change"], rng)
    if how == "change":
        return with_one_word_changed(
            text, rng, marks=list(".1234") if game.NAME == "smalte" else ()
        )
    if how == "drop":
        lines.remove(pick(lines, rng))
        return "\n".join(lines)
    if how == "set":
        lines = [line for line in lines if line.split(":")[0] != new.split(":")[0]]
    return "\n".join([*lines, new])
