"""A moment of Smol Batl explained to a player, under the rules in force."""

from boardrules._core._outcome import Outcome
from boardrules._core._phrases import Words, all_of, words
from boardrules._core._player import Player
from boardrules._core._teaching import Explanation, Lesson, by_house_rule, conceded
from boardrules._core._voice import ENGLISH, Voice
from boardrules.smolbatl._display._how_to_play import promoting, trading
from boardrules.smolbatl._state import Reason, State
from boardrules.smolbatl._steps import Step


def explain(state: State, *, voice: Voice = ENGLISH) -> Explanation:
    """Say what the current step asks for, or why the game ended as it did."""
    State._require(state)
    lesson = _ending(state, state.outcome) if state.outcome else _step(state, state._actor)
    return lesson.told(voice, state.rules)


def _step(state: State, player: Player) -> Lesson:
    match state.step:
        case Step.START:
            return Lesson([words("A fair draw picks who leads the first round.")], "SB-3")
        case Step.PLACE:
            return _bringing(state, words("any field with room"), "SB-5")
        case Step.RESPOND:
            return _bringing(state, words("the {field} field", field=state.assigned), "SB-7")
        case Step.ASSIGN:
            return Lesson(_assigning(state, player), "SB-6")
        case Step.TRAIN:
            choice = words("{player} may train any number of dice, or be done.", player=player)
            return Lesson(
                [choice, promoting(state.rules), trading(state.rules)], "SB-10 SB-11 SB-12"
            )
    return Lesson([_rolling(state, player)], "SB-9")


def _bringing(state: State, target: Words, clause: str) -> Lesson:
    if state.second_phase:
        template = words(
            "{player} brings a die into {target}, from the supply or from another field."
        )
    else:
        template = words("{player} places a die from the supply in {target}.")
    duty = template.about(player=state._actor, target=target)
    clauses = f"{clause} SB-8" + " SB-19" * state.second_phase
    return Lesson([duty, words("It shows a cross until it is rolled.")], clauses)


def _assigning(state: State, player: Player) -> list[Words | None]:
    if state.placed:
        duty = words(
            "{player} names the {field} field, where their own die went, for {opponent}'s die.",
            player=player,
            opponent=player.opponent,
            field=state.placed,
        )
    else:
        duty = words(
            "{player} names the field where {opponent} must put a die.",
            player=player,
            opponent=player.opponent,
        )
    lost = words("If no die can go there, that response is lost.")
    return [duty, lost if state.rules.blocked_assignment == "skip" else None]


def _rolling(state: State, player: Player) -> Words:
    if not state.picked:
        return words(
            "{player} picks two fields, and rolls all their dice. Dice in the third "
            "keep their faces.",
            player=player,
        )
    fields = all_of(state.picked)
    if state.is_chance:
        return words(
            "{player} rolls all dice in the {fields} fields.", player=player, fields=fields
        )
    return words(
        "{player} must reroll the {fields} fields, as the leader did.", player=player, fields=fields
    )


def _ending(state: State, outcome: Outcome) -> Lesson:
    winner, clause = outcome.winner, outcome.clause
    if winner and outcome.reason is Reason.CONCESSION:
        return conceded(winner, clause)
    if outcome.reason is Reason.STALEMATE:
        said = words("No die is left and the battle changed nothing, so it is a draw.")
        return Lesson([said], clause)
    if outcome.reason is Reason.ROUND_LIMIT:
        said = words(
            "Round {limit} was the last allowed, so the game stops undecided.", limit=state.round
        )
        return Lesson([said], clause)
    lives = words(
        "The battle of round {round} left {p1} with {first} life and {p2} with {second}.",
        round=state.round,
        p1=Player.P1,
        p2=Player.P2,
        first=state.life[0],
        second=state.life[1],
    )
    if outcome.reason is Reason.KNOCKOUT:
        return Lesson(
            [lives, words("At 0 or less a player is out, so {winner} wins.", winner=winner)], clause
        )
    if outcome.house_rule:
        return Lesson([lives, by_house_rule(outcome.house_rule, winner)], clause)
    if state.life[0] != state.life[1]:
        return Lesson(
            [lives, words("Both are out, and {winner} wins with more life.", winner=winner)], clause
        )
    on_equal_life = {
        "draw": words("Both are out with equal life, which is a draw."),
        "leader_wins": words(
            "Both are out with equal life, so {winner} wins as the leader.", winner=winner
        ),
        "follower_wins": words(
            "Both are out with equal life, so {winner} wins as the follower.", winner=winner
        ),
    }
    return Lesson([lives, on_equal_life[state.rules.double_knockout]], clause, ("double_knockout",))
