"""Smalte explained to a player, under the rules in force."""

from itertools import permutations

from boardrules._core.events import Outcome, who_conceded
from boardrules._core.language import Message, message
from boardrules._core.player import Player
from boardrules._core.rules import changed_by, house_rule, require_rules, rules_or
from boardrules._core.teaching import (
    Explanation,
    Paragraph,
    Part,
    by_house_rule,
    conceded,
    house_words,
    lesson,
)
from boardrules._core.voice import Voice
from boardrules.smalte._clauses import Reason
from boardrules.smalte._events import block_changed_by
from boardrules.smalte._play import all_squares
from boardrules.smalte._rulebook import squares_end_the_game
from boardrules.smalte._rules import DEFAULT_RULES, Rules
from boardrules.smalte._state import State


def how_to_play(rules: Rules | None = None, *, voice: Voice = Voice()) -> tuple[Explanation, ...]:
    """Teach the whole game in a few short paragraphs.

    :func:`explain` covers only the current step. ``CLAUSES`` holds the exact rules.

    A house rule is taught in its own words: the first paragraph of the overriding method's
    docstring, or else of its class's.

    :param rules: The rules to teach. ``None`` means the defaults.
    :param voice: The language and the players' names. The default is English, with p1 and p2.
    :returns: An :class:`~boardrules.Explanation` for each paragraph, with the goal first.
    :raises ValidationError: If ``rules`` is not this game's :class:`Rules`.

    >>> from boardrules import smalte
    >>> goal, *others = smalte.how_to_play()
    >>> goal.clauses
    ('SM-6',)
    """
    rules = rules_or(rules, DEFAULT_RULES)
    paragraphs = (
        Paragraph(_goal(rules), "SM-6"),
        Paragraph(_turn(rules), "SM-3 SM-4"),
        Paragraph(_price(rules), "SM-5"),
        Paragraph(_full_grid(rules), "SM-8 SM-9"),
    )
    return lesson(paragraphs, voice)


def explain(state: State, *, voice: Voice = Voice()) -> Explanation:
    """Teach a player what the game asks for now, or why it ended as it did.

    Use this for a help panel. :func:`status` is shorter, and :func:`how_to_play` covers the
    whole game.

    :param voice: The language and the players' names. The default is English, with p1 and p2.
    :returns: A few sentences in ``text``, with the ids of the ``clauses`` behind them.

    >>> from boardrules import smalte
    >>> explanation = smalte.explain(smalte.new_game())
    >>> explanation.text, explanation.clauses
    ('p1 rolls for a color.', ('SM-3',))
    """
    State._require(state)
    if state.outcome:
        paragraph = _ending(state, state.outcome)
    elif state.is_chance:
        paragraph = Paragraph([message("{player} rolls for a color.", player=state.roller)], "SM-3")
    else:
        limits = _limits(state.rules)
        if limits:
            duty = message("{player} paints an empty cell with color {color}.")
        else:
            duty = message("{player} paints any empty cell with color {color}.")
        duty = duty.about(player=state.to_move, color=state.rolled)
        paragraph = Paragraph([duty, *limits, *_goal(state.rules)], "SM-4 SM-5 SM-6")
    return paragraph.told(voice)


def _limits(rules: Rules) -> list[Part]:
    named = message("The house rule {ruling} says which cells may be painted.")
    return [*house_words(rules, "allows", named)]


def _turn(rules: Rules) -> list[Part]:
    limits = _limits(rules)
    if limits:
        turn = message(
            "On your turn, roll the die and paint an empty cell with the color that it shows. The "
            "colors are numbered 1 to {colors}, and cells have no owner."
        )
    else:
        turn = message(
            "On your turn, roll the die and paint any empty cell with the color that it shows. The "
            "colors are numbered 1 to {colors}, and cells have no owner."
        )
    return [turn.about(colors=rules.colors), *limits]


def _goal(rules: Rules) -> list[Part]:
    if not house_rule(rules, "blocks", "is_square", "square_winner", "square_points"):
        if rules.colors < 4:
            return [message("Completing a 2 by 2 square of one color wins at once.")]
        return [
            message(
                "Completing a 2 by 2 square of one color, or of four different colors, wins at "
                "once."
            )
        ]
    named = {
        "blocks": message("The house rule {ruling} says which cells make a block."),
        "is_square": message("The house rule {ruling} says which full blocks are squares."),
        "square_winner": message("That is by the house rule {ruling}."),
        "square_points": message("The house rule {ruling} says how many points squares earn."),
    }
    blocks, squares, winner, points = (house_words(rules, *pair) for pair in named.items())
    return [_usual_squares(rules), *blocks, *squares, _after_a_square(rules), *winner, *points]


def _usual_squares(rules: Rules) -> Message:
    """Name those of the standard kinds of square that still count."""
    colors = range(1, rules.colors + 1)
    if house_rule(rules, "blocks"):
        block = message("block of four cells")
    else:
        block = message("2 by 2 block")
    alike = all(rules.is_square((color, color, color, color)) for color in colors)
    unlike = rules.colors >= 4 and all(map(rules.is_square, permutations(colors, 4)))
    return {
        (True, True): message("A {block} of one color, or of four different colors, is a square."),
        (True, False): message("A {block} of one color is a square."),
        (False, True): message("A {block} of four different colors is a square."),
        (False, False): message("A fully painted {block} can be a square."),
    }[alike, unlike].about(block=block)


def _after_a_square(rules: Rules) -> Message:
    first, second = map(rules.square_winner, Player)
    if first is None:
        return message("Play goes on after a square.")
    if first is second:
        return message("Whoever completes a square, {winner} wins at once.", winner=first)
    if first is Player.P1:
        return message("Completing a square wins at once.")
    return message("Completing a square loses at once.")


def _price(rules: Rules) -> list[Part]:
    touching = house_words(
        rules, "neighbors", message("The house rule {ruling} says which cells touch.")
    )
    named = message("The house rule {ruling} says how many points a cell gives your opponent.")
    if points := house_words(rules, "points_given", named):
        return [message("A paint can give your opponent points."), *points, *touching]
    where = message("a cell that touches") if touching else message("edge to edge with")
    if rules.cluster_points == "per_neighbor":
        price = message(
            "Painting {where} the same color gives your opponent a point for each such cell."
        )
    else:
        price = message("Painting {where} the same color gives your opponent a point.")
    return [price.about(where=where), *touching]


def _full_grid(rules: Rules) -> list[Part]:
    named = message("The house rule {ruling} says who wins then.")
    if winner := house_words(rules, "full_grid_winner", named):
        return [message("A full grid ends the game."), *winner]
    leader = {
        # Squares may have earned points, which nobody gave away.
        (False, "fewer_given"): message("When the grid is full, whoever has more points wins."),
        (False, "fewer_received"): message("When the grid is full, whoever has fewer points wins."),
        (True, "fewer_given"): message(
            "If the grid fills with no square, whoever gave away fewer points wins."
        ),
        (True, "fewer_received"): message(
            "If the grid fills with no square, whoever received fewer points wins."
        ),
    }[squares_end_the_game(rules), rules.full_board]
    return [leader, _on_a_tie(rules.full_grid_winner((0, 0)))]


def _on_a_tie(winner: Player | None) -> Message:
    if winner is None:
        return message("Equal points are a draw.")
    return message("Equal points go to {winner}.", winner=winner)


def _ending(state: State, outcome: Outcome) -> Paragraph:
    rules, winner = state.rules, outcome.winner
    if loser := who_conceded(outcome):
        return conceded(outcome, loser)
    if outcome.reason is Reason.SQUARE:
        return Paragraph(_last_square(state, outcome), outcome.clause)
    if squares_end_the_game(rules):
        tally = message(
            "The grid is full with no square. In points, {p1} gave away {first} and "
            "{p2} gave away {second}."
        )
        second, first = state.points
        verdicts = {
            "fewer_given": message("{winner} gave away fewer, and wins."),
            "fewer_received": message("{winner} received fewer, and wins."),
        }
    else:
        tally = message("The grid is full. In points, {p1} has {first} and {p2} has {second}.")
        first, second = state.points
        verdicts = {
            "fewer_given": message("{winner} has more, and wins."),
            "fewer_received": message("{winner} has fewer, and wins."),
        }
    tally = tally.about(p1=Player.P1, p2=Player.P2, first=first, second=second)
    if outcome.house_rule:
        return Paragraph([tally, *by_house_rule(rules, outcome.house_rule, winner)], outcome.clause)
    if first == second:
        return Paragraph([tally, _on_a_tie(winner)], outcome.clause, ("tie",))
    verdict = verdicts[rules.full_board].about(winner=winner)
    return Paragraph([tally, verdict], outcome.clause, ("full_board",))


def _last_square(state: State, outcome: Outcome) -> list[Part]:
    rules, square = state.rules, all_squares(state)[-1]  # The one that the events name last.
    colors = tuple(state.grid[row][column] for row, column in square)
    shape = block_changed_by(square, rules)
    kind = changed_by(rules, "is_square", colors)
    if shape or kind:
        what = message("a square by the house rule {ruling}", ruling=shape or kind)
    elif len(set(colors)) == 1:
        what = message("a square of one color")
    else:
        what = message("a square of four different colors")
    words = [
        *(house_words(rules, "blocks") if shape else ()),
        *(house_words(rules, "is_square") if kind else ()),
    ]
    told = {"cells": " ".join(map(str, square)), "kind": what}
    if outcome.house_rule:
        painter = state._player.opponent
        said = message("{player} completed {cells}, {kind}.").about(player=painter, **told)
        return [said, *words, *by_house_rule(rules, outcome.house_rule, outcome.winner)]
    said = message("{winner} wins by completing {cells}, {kind}. Points do not matter then.")
    return [said.about(winner=outcome.winner, **told), *words]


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
