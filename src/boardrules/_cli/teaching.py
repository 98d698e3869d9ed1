"""Teaching a person at the keyboard. Every sentence about the game is the library's."""

from boardrules._cli.commands.evaluate import chance
from boardrules._cli.output import print_wrapped
from boardrules._core import Explanation, StateOfGame
from boardrules._registry import game_of
from boardrules.analysis import evaluate
from boardrules.analysis._support import REVIEW_BUDGET, grounds

_HINTS = 3


def print_explanation(explanation: Explanation) -> None:
    print_wrapped(f"{explanation.text} ({', '.join(explanation.clauses)})", 2)


def print_how_to_play(state: StateOfGame, most: int | None = None) -> None:
    for paragraph in game_of(state).how_to_play(state.rules)[:most]:
        print_explanation(paragraph)


def print_hint(state: StateOfGame) -> None:
    if state.to_move is None:
        print("  A roll is due, so there is nothing to choose.")
        return
    result = evaluate(state, budget=REVIEW_BUDGET)
    for choice in result.choices[:_HINTS]:
        print(f"  {choice.action}: chances of {chance(choice.score, state.to_move)}")
    print_wrapped(grounds(result), 2)
