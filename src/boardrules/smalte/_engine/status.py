"""Telling a player where a game stands."""

from boardrules._core import Voice, require_rules
from boardrules._language import message
from boardrules.smalte._rules import Rules
from boardrules.smalte._state import State


def status(state: State, *, voice: Voice = Voice()) -> str:
    """Say in one line who must do what, or how the game ended.

    :func:`explain` gives a longer answer that teaches the rule.

    :param state: The state to describe.
    :param voice: The language and the players' names. The default is English, with p1 and p2.
    :returns: A line for the players. Its wording may change, so a program should read the
        state's attributes instead.

    >>> from boardrules import Voice, smalte
    >>> state = smalte.new_game()
    >>> smalte.status(state, voice=Voice(names=("Ada", "Ben")))
    'Ada to roll'
    """
    State._require(state)
    if state.outcome:
        return voice.say(state.outcome)
    if state.is_chance:
        return voice.say(message("{player} to roll", player=state.roller))
    return voice.say(
        message("{player} to paint with {color}", player=state.to_move, color=state.rolled)
    )


def score(state: State) -> tuple[int, int]:
    """Return the two numbers that a scoreboard shows.

    This is ``state.points``, under a name that both games share. To learn who won, read
    ``state.outcome``.

    :param state: The state to read.
    :returns: The points that p1 and p2 have received.

    >>> from boardrules import smalte
    >>> smalte.score(smalte.new_game())
    (0, 0)
    """
    State._require(state)
    return state.points


def caveat(rules: Rules, *, voice: Voice = Voice()) -> str | None:
    """Return a warning to show beside any result that rests on an assumed component.

    Smalte assumes none. This function exists so that one program can serve both games.

    :param rules: The rules that the result was found under.
    :param voice: The language and the players' names. The default is English, with p1 and p2.
    :returns: Always ``None``.
    :raises ValidationError: If ``rules`` is not this game's :class:`Rules`.

    >>> from boardrules import smalte
    >>> print(smalte.caveat(smalte.Rules()))
    None
    """
    require_rules(rules, Rules)
    return None
