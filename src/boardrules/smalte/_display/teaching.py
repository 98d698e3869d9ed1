"""Smalte explained to a player, under the rules in force."""

from boardrules._core import (
    Explanation,
    Outcome,
    Paragraph,
    Player,
    Voice,
    by_house_rule,
    conceded,
    credit,
    house_rule,
    rules_or,
)
from boardrules._language import Message, message
from boardrules.smalte._engine.play import all_squares
from boardrules.smalte._model.reasons import Reason
from boardrules.smalte._rules import DEFAULT_RULES, Rules
from boardrules.smalte._state import State


def how_to_play(rules: Rules | None = None, *, voice: Voice = Voice()) -> tuple[Explanation, ...]:
    """Teach the whole game in a few short paragraphs.

    :func:`explain` covers only the current step. ``CLAUSES`` holds the exact rules.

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
    turn = message(
        "On your turn, roll the die and paint any empty cell with the color that it shows. The "
        "colors are numbered 1 to {colors}, and cells have no owner.",
        colors=rules.colors,
    )
    paragraphs = (
        Paragraph([_goal(rules)], "SM-6"),
        Paragraph([turn], "SM-3 SM-4"),
        Paragraph([_price(rules)], "SM-5"),
        Paragraph(_full_grid(rules), "SM-8 SM-9"),
    )
    return tuple(paragraph.told(voice) for paragraph in paragraphs)


def explain(state: State, *, voice: Voice = Voice()) -> Explanation:
    """Teach a player what the game asks for now, or why it ended as it did.

    Use this for a help panel. :func:`status` is shorter, and :func:`how_to_play` covers the
    whole game.

    :param state: The state to explain.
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
        duty = message(
            "{player} paints any empty cell with color {color}.",
            player=state.to_move,
            color=state.rolled,
        )
        paragraph = Paragraph([duty, _goal(state.rules)], "SM-4 SM-5 SM-6")
    return paragraph.told(voice)


def _goal(rules: Rules) -> Message:
    if ruling := house_rule(rules, "is_square"):
        return message(
            "Completing a 2 by 2 block wins, if the house rule {ruling} says so.", ruling=ruling
        )
    if rules.colors < 4:
        return message("Completing a 2 by 2 square of one color wins at once.")
    return message(
        "Completing a 2 by 2 square of one color, or of four different colors, wins at once."
    )


def _price(rules: Rules) -> Message:
    if ruling := house_rule(rules, "points_given"):
        return message(
            "The house rule {ruling} says how many points a cell gives your opponent.",
            ruling=ruling,
        )
    if ruling := house_rule(rules, "neighbors"):
        where = message("where the house rule {ruling} says that it touches", ruling=ruling)
    else:
        where = message("edge to edge with")
    if rules.cluster_points == "per_neighbor":
        return message(
            "Painting {where} the same color gives your opponent a point for each such cell.",
            where=where,
        )
    return message("Painting {where} the same color gives your opponent a point.", where=where)


def _full_grid(rules: Rules) -> list[Message]:
    if ruling := house_rule(rules, "full_grid_winner"):
        return [
            message(
                "If the grid fills with no square, the house rule {ruling} says who wins.",
                ruling=ruling,
            )
        ]
    if rules.full_board == "fewer_given":
        leader = message("If the grid fills with no square, whoever gave away fewer points wins.")
    else:
        leader = message("If the grid fills with no square, whoever received fewer points wins.")
    return [leader, _on_a_tie(rules.full_grid_winner((0, 0)))]


def _on_a_tie(winner: Player | None) -> Message:
    if winner is None:
        return message("Equal points are a draw.")
    return message("Equal points go to {winner}.", winner=winner)


def _ending(state: State, outcome: Outcome) -> Paragraph:
    rules, winner = state.rules, outcome.winner
    if winner and outcome.reason is Reason.CONCESSION:
        return conceded(winner, outcome.clause)
    if outcome.reason is Reason.SQUARE:
        square = all_squares(state)[0]
        colors = tuple(state.grid[row][column] for row, column in square)
        if ruling := credit(rules, "is_square", colors):
            kind = message("a square by the house rule {ruling}", ruling=ruling)
        elif len(set(colors)) == 1:
            kind = message("a square of one color")
        else:
            kind = message("a square of four different colors")
        said = message(
            "{winner} wins by completing {cells}, {kind}. Points do not matter then.",
            winner=winner,
            cells=" ".join(map(str, square)),
            kind=kind,
        )
        return Paragraph([said], outcome.clause)
    tally = message(
        "The grid is full with no square. In points, {p1} gave away {first} and "
        "{p2} gave away {second}.",
        p1=Player.P1,
        p2=Player.P2,
        first=state.points[1],
        second=state.points[0],
    )
    if outcome.house_rule:
        return Paragraph([tally, by_house_rule(outcome.house_rule, winner)], outcome.clause)
    if state.points[0] == state.points[1]:
        return Paragraph([tally, _on_a_tie(winner)], outcome.clause, ("tie",))
    if rules.full_board == "fewer_given":
        verdict = message("{winner} gave away fewer, and wins.", winner=winner)
    else:
        verdict = message("{winner} received fewer, and wins.", winner=winner)
    return Paragraph([tally, verdict], outcome.clause, ("full_board",))
