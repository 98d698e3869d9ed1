"""Reading one action as a player types it, with the help of the legal actions."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import islice

import boardrules.smolbatl as smolbatl
from boardrules._core.errors import NotationError, unreadable
from boardrules._core.events import Concede
from boardrules._core.game import A, ActionOfGame, GameState, StateOf, StateOfGame
from boardrules._core.language import fault, one_of, printable, quoted, split_words, suggestion
from boardrules._core.notation import action_text
from boardrules._core.player import Player
from boardrules._registry import game_of, get_game
from boardrules.records._grammar import Grammar, wrong_player
from boardrules.smolbatl._pieces import FIELD_NAMES, named

FORFEIT_BY_PLAYER = fault("forfeit_by_player", "only a referee can declare a forfeit")
_MOST_LISTED = 4
_ONTO = ("to", "in", "into", "on", "onto")
_FILLER = (*_ONTO, "from", "i", "a", "an", "the", "my", "and", "please", "die", "dice", "field")
_SAME = {
    "resign": ("concede",),
    "pass": ("done",),
    "put": ("place", "paint"),
    "re-roll": ("reroll",),
    "roll": ("roll", "reroll"),
}


@cache
def _grammar(name: str) -> Grammar:
    return Grammar(get_game(name), {})


def interpret(state: StateOf[GameState, A], text: str, *, by: Player | None = None) -> A:
    """Read what a player typed: one action as a record takes it, or their own words for it.

    The player may leave out whatever the legal actions leave no doubt about, as in ``c3`` or
    ``red``. The words may come in any order, with plurals and a few fillers, as in ``put a red die
    in the sword field``. Any other word is refused. For the full notation alone, use the game's
    ``parse_action``.

    :param state: The state in which the player is to act.
    :param text: What the player typed.
    :param by: Who typed it, for a concession that names nobody. ``None`` is whoever is to act.
    :returns: The one action that the text can mean. It may still be illegal.
    :raises NotationError: If the text could mean several actions or none, names the wrong player,
        is a forfeit, or has over 4,000 characters.

    >>> from boardrules import interpret, smalte
    >>> state = smalte.apply(smalte.new_game(), smalte.Roll(3))
    >>> print(interpret(state, "c3 please"))
    paint c3
    """
    action: A = _read(state, action_text(text), by)
    return action


def _read(state: StateOfGame, line: str, by: Player | None) -> ActionOfGame:
    game = game_of(state)
    grammar, legal = _grammar(game.NAME), game.legal_actions(state)
    said = [*islice(grammar.split(line), 2)]
    whole = (
        said[0].notation if len(said) == 1 and (not state.outcome or grammar.has_verb(line)) else ""
    )
    for action in grammar.actions(whole):
        if wrong := wrong_player(state, said[0].player, action):
            raise NotationError(wrong)
        if isinstance(action, Concede) and action.is_forfeit:
            raise NotationError(FORFEIT_BY_PLAYER)
        return action
    if state.outcome:
        raise unreadable("game_over", "the game is over: {outcome}", outcome=state.outcome)
    examples = legal or [next(game.chance_outcomes(state))[0]]
    verbs = [*dict.fromkeys(str(example).split()[0] for example in examples)]
    words, ends = _plain_words(line, examples, verbs)
    if words == ["concede"]:
        return Concede(by or state.to_move or state.roller)
    meanings = _meanings(words, ends, legal, verbs, grammar) if words else []
    if len(meanings) == 1:
        return meanings[0]
    if meanings:
        shown = [*map(quoted, map(str, meanings[:_MOST_LISTED]))]
        actions = one_of([*shown, *["..."] * (len(meanings) > _MOST_LISTED)])
        raise unreadable("ambiguous_action", "that could be {actions}", actions=actions)
    if len(said) > 1 and said[0].notation:
        raise unreadable("several_actions", "type one action at a time, not {found}", found=line)
    try:
        if legal and (spelled := _with_its_face(state, words)):
            return game.parse_action(spelled)
        if whole.partition(" ")[0] in verbs:  # Advice on another kind of action would mislead.
            return game.parse_action(whole)
    except NotationError as error:
        if error.code != "wrong_words":  # Its example need not be legal.
            raise
    raise unreadable(
        "unreadable_entry",
        "cannot read {found}; type an action such as {example}{hint}",
        found=line,
        example=quoted(str(examples[0])),
        hint=suggestion(words[0], verbs) if len(words) > 1 and words[0] not in verbs else "",
    )


def _plain_words(
    line: str, examples: Sequence[ActionOfGame], verbs: Sequence[str]
) -> tuple[list[str], dict[str, str]]:
    """Spell the words as the notation does. Also say which fields are a source or a target."""
    line = " ".join(split_words(line)).replace("training ground", "training")
    if "paint" in verbs:
        line = re.sub(r"\b([a-z]) ([0-9]+)\b", r"\1\2", line)
    own = {part for a in examples for w in str(a).split() for part in (w, w.partition(":")[0])}
    known = {*own, *FIELD_NAMES, *smolbatl.Color, "concede", "done"}
    words, ends, end = list[str](), dict[str, str](), ""
    for typed in line.split():
        stems = typed, typed.removesuffix("s"), typed.removesuffix("es")
        spellings = (same for stem in stems for same in (stem, *_SAME.get(stem, ())))
        word = next((spelling for spelling in spellings if spelling in known), None)
        if word is None and {*stems} & {*_FILLER}:
            end = "source" if typed == "from" else "target" if typed in _ONTO else end
            continue
        if end and word in FIELD_NAMES:
            ends[end] = str(word)
        words.append(word or typed)
        end = ""
    return words, ends


def _meanings(
    words: Sequence[str],
    ends: dict[str, str],
    legal: Sequence[ActionOfGame],
    verbs: Sequence[str],
    grammar: Grammar,
) -> list[ActionOfGame]:
    """List what the words can mean, by the strictest way of reading them that gives anything."""

    def fits(action: ActionOfGame) -> bool:
        source = "training" if isinstance(action, smolbatl.Promote | smolbatl.Trade) else None
        found = {
            "source": getattr(action, "source", source),
            "target": getattr(action, "target", None),
        }
        return not found["target"] or all(found[end] == field for end, field in ends.items())

    spelled = [words] if words[0] in grammar.verbs else [[verb, *words] for verb in verbs]
    whole = [*filter(fits, grammar.actions(*map(" ".join, spelled)))]
    fitting = [*filter(fits, legal)]
    rest = [word for word in words if word != ends.get("source")]
    return (
        [action for action in whole if action in legal]
        or [action for action in fitting if _holds(action, words, in_order=True)]
        or [action for action in fitting if _holds(action, rest, in_order=False)]
        or whole
    )


def _holds(action: ActionOfGame, words: Sequence[str], *, in_order: bool) -> bool:
    """Whether each word is another one of the action's. A die's name stands for the die."""
    left = str(action).split()
    for word in words:
        at = next((n for n, own in enumerate(left) if word in (own, own.partition(":")[0])), None)
        if at is None:
            return False
        del left[0 if in_order else at : at + 1]
    return True


def _with_its_face(state: StateOfGame, words: Sequence[str]) -> str | None:
    """Spell out a die that is only named, so that the rules can say what is wrong with its move."""
    match words:
        case ["move", name, source, _] if source in FIELD_NAMES and ":" not in name:
            field = FIELD_NAMES[source]
        case ["promote" | "trade", name, _] if ":" not in name:
            field = smolbatl.Field.TRAINING
        case _:
            return None
    for die in state.dice(state.to_move, field):
        if die.name == name:
            return " ".join([words[0], str(die), *words[2:]])
    raise unreadable(
        "not_in_field",
        "{player} has no {name} die in the {field} field",
        player=state.to_move,
        name=named(printable(name[:40])),
        field=field,
    )
