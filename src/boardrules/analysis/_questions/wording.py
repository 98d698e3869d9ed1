"""An answer in words. It repeats its question, since it holds for no other."""

from collections.abc import Sequence

import boardrules.smalte as smalte
from boardrules._registry import game_of
from boardrules.analysis._questions.condition import CLOCKS, clock_of
from boardrules.analysis._questions.question import Question


def summary(
    question: Question,
    value: int | None,
    bound: int | None,
    open: Sequence[int],
    *,
    is_done: bool,
    is_whole: bool,
) -> str:
    game, before = game_of(question.start), clock_of(question.start) - 1
    clock, moment = CLOCKS[game.NAME], "paint" if game is smalte else "battle"
    scope = "in any game" if question.is_whole else f"by {clock} {before + question.depth}"
    asked, said = _asked(question, moment, scope), []
    if value is None and is_done:
        scope = "in any game, however long" if is_whole else scope
        said.append(f"That cannot happen after any {moment} {scope}. This is proved.")
        said += [] if is_whole else [f"Later {clock}s are not ruled out."]
    elif value is None:
        said.append("The search stopped before it could say.")
        if ruled_out := min(open, default=question.depth + 1) - 1:
            said.append(f"It cannot happen by {clock} {before + ruled_out}.")
    elif question.quantity:
        better = "more" if question.sign > 0 else "less"
        said.append(f"It can be {value}.")
        said += [] if is_done else [f"It is not settled whether it can be {better}."]
        if bound is not None:
            said.append(f"It is proved that it cannot be {better} than {bound} there.")
    else:
        said.append(f"That can happen in {clock} {value}.")
        if is_done:
            said.append("It is proved that it cannot happen sooner.")
        else:
            said.append("It is not settled whether it can happen sooner.")
    return f"{asked}\n{' '.join(said)}"


def _asked(question: Question, moment: str, scope: str) -> str:
    state, condition, quantity = question.start, question.condition, question.quantity
    if state != game_of(state).new_game(state.rules):
        scope = f"{scope} from this position"
    if not quantity:
        assert condition
        return f"Can '{condition.text}' hold after a {moment}, {scope}?"
    where = f" at which '{condition.text}' holds" if condition else ""
    aim = "most" if question.sign > 0 else "least"
    return f"What is the {aim} that {quantity.text} can be after a {moment}{where}, {scope}?"
