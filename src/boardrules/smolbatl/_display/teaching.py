"""A moment of Smol Batl explained to a player, under the rules in force."""

from boardrules._core import (
    Explanation,
    Outcome,
    Paragraph,
    Part,
    Player,
    Voice,
    by_house_rule,
    conceded,
)
from boardrules._language import Message, all_of, message
from boardrules.smolbatl._display.how_to_play import limits, training
from boardrules.smolbatl._model.steps import Reason, Step
from boardrules.smolbatl._state import State


def explain(state: State, *, voice: Voice = Voice()) -> Explanation:
    """Teach a player what the game asks for now, or why it ended as it did.

    Use this for a help panel. :func:`status` is shorter, and :func:`how_to_play` covers the
    whole game.

    :param state: The state to explain.
    :param voice: The language and the players' names. The default is English, with p1 and p2.
    :returns: A few sentences in ``text``, with the ids of the ``clauses`` behind them.

    >>> from boardrules import smolbatl
    >>> explanation = smolbatl.explain(smolbatl.new_game())
    >>> explanation.text, explanation.clauses
    ('A fair draw picks who leads the first round.', ('SB-3',))
    """
    State._require(state)
    paragraph = _ending(state, state.outcome) if state.outcome else _step(state, state._player)
    if state.to_move:
        paragraph = paragraph._replace(parts=[*paragraph.parts, *limits(state.rules)])
    return paragraph.told(voice)


def _step(state: State, player: Player) -> Paragraph:
    match state.step:
        case Step.START:
            return Paragraph([message("A fair draw picks who leads the first round.")], "SB-3")
        case Step.PLACE:
            if limits(state.rules):
                return _bringing(state, message("a field with room"), "SB-5")
            return _bringing(state, message("any field with room"), "SB-5")
        case Step.RESPOND:
            return _bringing(state, message("the {field} field", field=state.assigned), "SB-7")
        case Step.ASSIGN:
            return Paragraph(_assigning(state, player), "SB-6")
        case Step.TRAIN:
            if limits(state.rules):
                choice = message("{player} may train, or be done.")
            else:
                choice = message("{player} may train any number of dice, or be done.")
            parts = [choice.about(player=player), *training(state.rules)]
            return Paragraph(parts, "SB-10 SB-11 SB-12")
    return Paragraph([_rolling(state, player)], "SB-9")


def _bringing(state: State, target: Message, clause: str) -> Paragraph:
    if state.second_phase:
        template = message(
            "{player} brings a die into {target}, from the supply or from another field."
        )
    else:
        template = message("{player} places a die from the supply in {target}.")
    duty = template.about(player=state._player, target=target)
    clauses = f"{clause} SB-8" + " SB-19" * state.second_phase
    return Paragraph([duty, message("It shows a cross until it is rolled.")], clauses)


def _assigning(state: State, player: Player) -> list[Part]:
    if state.placed:
        duty = message(
            "{player} names the {field} field, where their own die went, for {opponent}'s die.",
            player=player,
            opponent=player.opponent,
            field=state.placed,
        )
    else:
        duty = message(
            "{player} names the field where {opponent} must put a die.",
            player=player,
            opponent=player.opponent,
        )
    lost = message("If no die can go there, that response is lost.")
    return [duty, lost if state.rules.blocked_assignment == "skip" else None]


def _rolling(state: State, player: Player) -> Message:
    if not state.picked:
        return message(
            "{player} picks two fields, and rolls all their dice. Dice in the third "
            "keep their faces.",
            player=player,
        )
    fields = all_of(state.picked)
    if state.is_chance:
        return message(
            "{player} rolls all dice in the {fields} fields.", player=player, fields=fields
        )
    return message(
        "{player} must reroll the {fields} fields, as the leader did.", player=player, fields=fields
    )


def _ending(state: State, outcome: Outcome) -> Paragraph:
    winner, clause = outcome.winner, outcome.clause
    if winner and outcome.reason is Reason.CONCESSION:
        return conceded(winner, clause)
    if outcome.reason is Reason.STALEMATE:
        said = message("No die is left and the battle changed nothing, so it is a draw.")
        return Paragraph([said], clause)
    if outcome.is_cut_short:
        said = message(
            "Round {limit} was the last allowed, so the game stops undecided.", limit=state.round
        )
        return Paragraph([said], clause)
    lives = message(
        "The battle of round {round} left {p1} with {first} life and {p2} with {second}.",
        round=state.round,
        p1=Player.P1,
        p2=Player.P2,
        first=state.life[0],
        second=state.life[1],
    )
    if outcome.reason is Reason.KNOCKOUT:
        return Paragraph(
            [lives, message("At 0 or less a player is out, so {winner} wins.", winner=winner)],
            clause,
        )
    if outcome.house_rule:
        last = message("That round was the last allowed.")
        verdict = by_house_rule(state.rules, outcome.house_rule, winner)
        is_limit = outcome.reason is Reason.ROUND_LIMIT
        return Paragraph([lives, last if is_limit else None, *verdict], clause)
    if state.life[0] != state.life[1]:
        return Paragraph(
            [lives, message("Both are out, and {winner} wins with more life.", winner=winner)],
            clause,
        )
    on_equal_life = {
        "draw": message("Both are out with equal life, which is a draw."),
        "leader_wins": message(
            "Both are out with equal life, so {winner} wins as the leader.", winner=winner
        ),
        "follower_wins": message(
            "Both are out with equal life, so {winner} wins as the follower.", winner=winner
        ),
    }
    return Paragraph(
        [lives, on_equal_life[state.rules.double_knockout]], clause, ("double_knockout",)
    )
