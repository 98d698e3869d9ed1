"""Reading Smol Batl's actions."""

from boardrules._core import Concede, Verb, choose, parse_player, parse_with
from boardrules._errors import unreadable
from boardrules._language import quoted
from boardrules.smolbatl._model import actions
from boardrules.smolbatl._model.actions import Action
from boardrules.smolbatl._model.pieces import FIELD_NAMES, FIELDS, Die, Field, as_die

_ROLL_EXAMPLE = "roll sword red:s red:x training green:aa"


def parse_field(word: str) -> Field:
    return choose(word, "field", FIELD_NAMES)


def parse_die(word: str) -> Die:
    name, colon, face = word.partition(":")
    if not colon:
        raise unreadable(
            "not_a_die", "expected a die and its face, such as red:ss, not {found}", found=word
        )
    return as_die(Die(name, face))


def _parse_roll(*words: str) -> actions.Roll:
    results: dict[Field, list[Die]] = {}
    dice = None
    for word in words:
        if ":" not in word:
            dice = results.setdefault(parse_field(word), [])
        elif dice is None:
            raise unreadable(
                "dice_without_field",
                "name the field before its dice, as in {example}",
                example=quoted(_ROLL_EXAMPLE),
            )
        else:
            dice.append(parse_die(word))
    if not results or not all(results.values()):
        raise unreadable(
            "field_without_dice",
            "list each rolled field with its dice, and leave out empty fields: {example}",
            example=quoted(_ROLL_EXAMPLE),
        )
    return actions.Roll(*(results.get(field, ()) for field in FIELDS))


VERBS: dict[str, Verb[Action]] = {
    "start": ("start p2", lambda leader: actions.Start(parse_player(leader))),
    "place": ("place red sword", lambda name, target: actions.Place(name, parse_field(target))),
    "move": (
        "move green:aa arrow training",
        lambda die, source, target: actions.Move(
            parse_die(die), parse_field(source), parse_field(target)
        ),
    ),
    "assign": ("assign training", lambda target: actions.Assign(parse_field(target))),
    "reroll": (
        "reroll sword training",
        lambda a, b: actions.Reroll((parse_field(a), parse_field(b))),
    ),
    "roll": (f"{_ROLL_EXAMPLE} ...", _parse_roll),
    "promote": (
        "promote green:a sword",
        lambda die, target: actions.Promote(parse_die(die), parse_field(target)),
    ),
    "trade": (
        "trade green:aa arrow",
        lambda die, target: actions.Trade(parse_die(die), parse_field(target)),
    ),
    "done": ("done", actions.Done),
    "concede": ("concede p1", lambda player: Concede(parse_player(player))),
}


def parse_action(text: str) -> Action:
    """Read an action from text. ``str(action)`` writes it back.

    Each action's class shows its text, such as ``reroll sword training`` for :class:`Reroll`. A
    die on the board is written as its name and its face: ``red:ss`` shows two swords,
    ``green:a`` one arrow and ``red:x`` a cross. This function does not check that the action is
    legal: :func:`why_illegal` does.

    :param text: One action, in any case and with any spacing.
    :returns: The action.
    :raises NotationError: If the text is not an action of this game.

    >>> from boardrules import smolbatl
    >>> smolbatl.parse_action("Place Red Sword")
    Place(name='red', target=<Field.SWORD: 'sword'>)
    """
    return parse_with(VERBS, text)
