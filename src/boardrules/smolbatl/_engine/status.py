"""Telling a player where a game stands."""

from boardrules._core import Voice, require_rules
from boardrules._language import Message, all_of, message
from boardrules.smolbatl._model.pieces import named
from boardrules.smolbatl._model.steps import Step
from boardrules.smolbatl._rules import DEFAULT_RULES, Rules, faces_of
from boardrules.smolbatl._state import State

_DUTIES = {
    Step.PLACE: message("{player} must place a die"),
    Step.ASSIGN: message("{player} must assign a field"),
    Step.RESPOND: message("{player} must respond in the {field} field"),
    Step.REROLL: message("{player} must pick two fields to reroll"),
    Step.TRAIN: message("{player} must promote, trade or say done"),
}


def status(state: State, *, voice: Voice = Voice()) -> str:
    """Say in one line who must do what, or how the game ended.

    :func:`explain` gives a longer answer that teaches the rule.

    :param state: The state to describe.
    :param voice: The language and the players' names. The default is English, with p1 and p2.
    :returns: A line for the players. Its wording may change, so a program should read the
        state's attributes instead.

    >>> from boardrules import Voice, smolbatl
    >>> state = smolbatl.parse_position("step: place")
    >>> smolbatl.status(state, voice=Voice(names=("Ada", "Ben")))
    'Ada must place a die'
    """
    State._require(state)
    return voice.say(state.outcome or duty(state))


def duty(state: State) -> Message:
    if state.step == Step.START:
        return message("the first leader must be drawn")
    if state.step == Step.ROLL:
        fields = all_of(state.picked)
        return message("{player} must roll the {fields} fields", player=state.roller, fields=fields)
    if state.step == Step.PLACE and state.second_phase:
        return message("{player} must place or move a die", player=state.to_move)
    return _DUTIES[state.step].about(player=state.to_move, field=state.assigned)


def score(state: State) -> tuple[int, int]:
    """Return the two numbers that a scoreboard shows.

    This is ``state.life``, under a name that both games share. To learn who won, read
    ``state.outcome``.

    :param state: The state to read.
    :returns: The life of p1 and of p2.

    >>> from boardrules import smolbatl
    >>> smolbatl.score(smolbatl.new_game())
    (20, 20)
    """
    State._require(state)
    return state.life


def caveat(rules: Rules, *, voice: Voice = Voice()) -> str | None:
    """Return a warning to show beside any result that rests on an assumed component.

    The published rules do not give the faces of the dice, so the default faces are assumed.

    :param rules: The rules that the result was found under.
    :param voice: The language and the players' names. The default is English, with p1 and p2.
    :returns: The warning, or ``None`` if no red or green die in play has the default faces.
    :raises ValidationError: If ``rules`` is not this game's :class:`Rules`.

    >>> from boardrules import smolbatl
    >>> print(smolbatl.caveat(smolbatl.Rules(red_faces="x s s s ss ss")))
    The faces of the green dice are assumed; give the real ones with green_faces.
    """
    require_rules(rules, Rules)
    assumed = [
        name
        for name, count in (("red", rules.red_dice), ("green", rules.green_dice))
        if count and faces_of(rules)[name] == faces_of(DEFAULT_RULES)[name]
    ]
    if not assumed:
        return None
    said = message(
        "The faces of the {colors} dice are assumed; give the real ones with {options}.",
        colors=all_of(map(named, assumed)),
        options=all_of(f"{name}_faces" for name in assumed),
    )
    return voice.say(said)
