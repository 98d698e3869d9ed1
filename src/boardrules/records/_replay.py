"""Applying the rules to a parsed file: its options, its position, and then each line."""

from collections.abc import Iterator, Mapping
from typing import Any, Literal

import attrs

from boardrules._core.errors import (
    IllegalActionError,
    Problem,
    Refusal,
    ReplayError,
    ValidationError,
    as_problem,
    problem,
)
from boardrules._core.events import Concede, Event
from boardrules._core.game import A, Game, RulesOfGame, S, StateOfGame
from boardrules._core.language import fault, in_a_row, message, verbatim
from boardrules._core.options import domains_of
from boardrules._registry import support_of
from boardrules.records._grammar import wrong_player
from boardrules.records._header import HOUSE_KEY, rules_class
from boardrules.records._parser import Line, Parsed
from boardrules.records._result import other_result

Kind = Literal["start", "played", "inferred", "ignored", "expected", "comment"]


def class_of(parsed: Parsed, overrides: Mapping[str, object]) -> type[RulesOfGame]:
    cls = overrides.get(HOUSE_KEY, parsed._rules_class)
    return rules_class(parsed.game, parsed.game.Rules if cls is None else cls)


def rules_of(parsed: Parsed, overrides: Mapping[str, object]) -> RulesOfGame:
    try:
        cls = class_of(parsed, overrides)
        known = domains_of(cls)
        # A house rule that is replaced takes its own options with it.
        options = {name: value for name, value in parsed.options.items() if name in known}
        return cls(**options | {k: v for k, v in overrides.items() if k != HOUSE_KEY})
    except ValidationError as error:
        placed = (attrs.evolve(problem, source=parsed.source) for problem in error.problems)
        raise ValidationError(*placed) from None


def start_of_file(parsed: Parsed, rules: RulesOfGame) -> tuple[StateOfGame, tuple[Event, ...]]:
    """Return the state before the first action, and what a position's automatic steps caused."""
    if parsed.position is None:
        return parsed.game.new_game(rules), ()
    try:
        return support_of(parsed.game).open_position(parsed.position, rules)
    except ValidationError as error:
        placed = (
            attrs.evolve(
                p, path=None, line=parsed._position_line + (p.line or 0), source=parsed.source
            )
            for p in error.problems
        )
        raise ValidationError(*placed) from None


def follow(
    game: Game[S, A], state: S, line: Line, source: str | None
) -> Iterator[tuple[Kind, A | None, S]]:
    """Yield each thing that a line causes, with any action taken and the state after it."""
    passing_action = support_of(game).passing_action
    inferred = []
    while (implied := _implied(game, state, line)) is not None:
        state = game.apply(state, implied)
        inferred.append(f"'{implied}'")
        yield "inferred", implied, state

    def broken(found: Problem, refusal: Refusal | None = None) -> ReplayError:
        said = found._cause()
        if inferred:
            said = message(
                "{cause} (after the inferred {actions})", cause=said, actions=in_a_row(inferred)
            )
        placed = attrs.evolve(found, message=str(said), said=said, line=line.number, source=source)
        return ReplayError(placed, found.clause or "", refusal)

    if line._expects is not None:
        if unmet := _unmet(game, state, *line._expects):
            raise broken(*unmet)
        yield "expected", None, state
    elif line.action == passing_action and passing_action not in game.legal_actions(state):
        yield "ignored", None, state
    else:
        if wrong := wrong_player(state, line._player, line.action):
            raise broken(problem(wrong, clause=support_of(game).turn_clause))
        try:
            state = game.apply(state, line.action)
        except IllegalActionError as error:
            refusal = error.refusal
            said = message("'{action}' is illegal: {refusal}", action=line.action, refusal=refusal)
            raise broken(as_problem(refusal, said=said), refusal) from None
        yield "played", line.action, state


def _implied(game: Game[S, A], state: S, line: Line) -> A | None:
    """Return the action that people would not bother to write before this line, if any."""
    support, action = support_of(game), line.action
    if action is None:
        if line._expects and line._expects[0] in ("legal", "illegal"):
            return None
    elif isinstance(action, Concede) or action == support.passing_action:
        return None
    legal = game.legal_actions(state)
    if legal and legal[-1] == support.passing_action:
        return None if isinstance(action, support.optional_actions) else legal[-1]
    if action is not None and len(legal) == 1 and type(legal[0]) is not type(action):
        return legal[0]
    return None


def _unmet(
    game: Game[S, A],
    state: S,
    subject: str,
    wanted: Any,  # Any: its type follows from the subject.
) -> tuple[Problem, Refusal | None] | None:
    """Return the problem and any refusal, if an expectation does not hold."""
    support, outcome = support_of(game), state.outcome
    if subject in ("legal", "illegal"):
        refusal = game.why_illegal(state, wanted)
        if refusal and subject == "legal":
            said = message(
                "expected '{action}' to be legal, but {refusal}", action=wanted, refusal=refusal
            )
            return as_problem(refusal, said=said), refusal
        if refusal or subject == "legal":
            return None
        clause = game.transition(state, wanted)[1][0].clause
        cause = fault(
            "is_legal", "expected '{action}' to be illegal, but it is legal", action=str(wanted)
        )
        return problem(cause, clause=clause), None

    if subject == support.score_name:
        score, clause = game.score(state), support.score_clause
        if score == wanted:
            return None
        expected, found = (f"{first} {second}" for first, second in (wanted, score))
        cause = fault(
            "other_score",
            "expected {subject} {expected}, but found {found}",
            subject=subject,
            expected=expected,
            found=verbatim(found),
        )
        return problem(cause, clause=clause), None

    if wanted == (getattr(outcome, subject) if outcome else None):
        return None
    clause = outcome.clause if outcome else support.winning_clause
    result = (
        message("the result is: {outcome}", outcome=outcome)
        if outcome
        else message("the game is not over")
    )
    cause = fault(
        "other_result",
        "expected {subject} {expected}, but {result}",
        subject=subject,
        expected=str(wanted or "none"),
        result=result,
    )
    return problem(cause, clause=clause), None


def require_result(parsed: Parsed, state: StateOfGame) -> None:
    """Under other options than the file's, another result is what the caller asks about."""
    if parsed._result and (cause := other_result(parsed._result[0], state)):
        try:
            if state.rules != rules_of(parsed, {}):
                return
        except ValidationError:
            return
        clause = state.outcome.clause if state.outcome else support_of(parsed.game).winning_clause
        raise ReplayError(problem(cause, None, parsed._result[1], parsed.source, clause), clause)
