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
from boardrules._core.game import A, ActionOfGame, Game, RulesOfGame, S, StateOfGame
from boardrules._core.language import fault, in_a_row, message, verbatim
from boardrules._core.options import domains_of
from boardrules._core.player import Player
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


def follow(parsed: Parsed, state: S, line: Line) -> Iterator[tuple[Kind, ActionOfGame, S]]:
    """Yield each thing that a line causes, with any action taken and the state after it."""
    game, support, first = parsed.game, support_of(parsed.game), state
    inferred = []
    for implied, state in _inferred(parsed, first, line):
        inferred.append(f"'{implied}'")
        yield "inferred", implied, state

    def broken(found: Problem, refusal: Refusal | None = None) -> ReplayError:
        said = found._cause()
        if inferred:
            said = message(
                "{cause} (after the inferred {actions})", cause=said, actions=in_a_row(inferred)
            )
        source = parsed.source
        placed = attrs.evolve(found, message=str(said), said=said, line=line.number, source=source)
        return ReplayError(placed, found.clause or "", refusal)

    if line._expects is not None:
        if unmet := _unmet(game, state, *line._expects):
            raise broken(*unmet)
        yield "expected", None, state
    elif line.action == support.passing_action and line.action not in game.legal_actions(state):
        yield "ignored", None, state
    else:
        wrong, refusal = wrong_player(state, line._player, line.action), None
        try:
            after = game.apply(state, line.action)
        except IllegalActionError as error:
            refusal = error.refusal
        if refusal and (earlier := _broken_earlier(game, first, state, line, refusal)):
            wrong, refusal, inferred = None, earlier, []
        if wrong:
            raise broken(problem(wrong, clause=support.turn_clause))
        if refusal:
            said = message("'{action}' is illegal: {refusal}", action=line.action, refusal=refusal)
            raise broken(as_problem(refusal, said=said), refusal)
        yield "played", line.action, after


def _broken_earlier(
    game: Game[S, A], first: S, state: S, line: Line, refusal: Refusal
) -> Refusal | None:
    """Find the rule that the player broke, in a step that was inferred or skipped since."""
    support, action = support_of(game), line.action
    if refusal.code not in (*support.out_of_step, "first_phase", "no_other_move"):
        return None
    if line._follows_roll and first is state:
        return support.late_refusal(state, action)
    own = game.why_illegal(first, action)
    is_theirs = not wrong_player(first, line._player, action)
    return own if own and is_theirs and own.code not in support.out_of_step else None


def _inferred(parsed: Parsed, state: S, line: Line) -> Iterator[tuple[ActionOfGame, S]]:
    """Yield each action that people would not bother to write before this line, and its state."""
    game, action = parsed.game, line.action
    passing = support_of(game).passing_action
    while legal := game.legal_actions(state):
        if legal[-1] == passing:
            if not _is_passed(parsed, state, line):
                return
        elif (
            len(legal) > 1
            or action in (None, passing)
            or isinstance(action, Concede | type(legal[0]))
        ):
            return
        state = game.apply(state, legal[-1])
        yield legal[-1], state


def _is_passed(parsed: Parsed, state: StateOfGame, line: Line) -> bool:
    """Whether a line shows that the player has finished a step that they may pass."""
    game, support = parsed.game, support_of(parsed.game)
    subject, asked = line._expects or (None, line.action)
    if subject not in (None, "legal", "illegal"):
        return True
    if isinstance(asked, support.optional_actions):
        return False
    if type(asked) is support.passing_move and state.rules.other_moves != "none":
        # SB-12: it may be this step's move, or open the next round.
        is_this = _is_legal(game, state, line._player, asked)
        later = game.apply(state, support.passing_action)
        later = [later, *(then for _, then in _inferred(parsed, later, line))][-1]
        is_next = _is_legal(game, later, line._player, asked)
        return is_next and not (is_this and _states_the_move(parsed))
    if subject or isinstance(asked, Concede):
        return _is_skipped_by_default(parsed, state)
    return True


def _is_legal(game: Game[S, A], state: S, player: Player | None, action: A) -> bool:
    return action in game.legal_actions(state) and not wrong_player(state, player, action)


def _states_the_move(parsed: Parsed) -> bool:
    return parsed.options.get("other_moves") == "one"


def _is_skipped_by_default(parsed: Parsed, state: StateOfGame) -> bool:
    """SB-20: a file that does not know of SB-12's move has no step that offers only that."""
    *others, _ = parsed.game.legal_actions(state)
    is_only_moves = {*map(type, others)} == {support_of(parsed.game).passing_move}
    return is_only_moves and not _states_the_move(parsed)


def last_inferred(parsed: Parsed, state: S) -> tuple[ActionOfGame, S] | None:
    """Return a last ``done`` and its state, if that ends a game which the file takes as over."""
    game, passing = parsed.game, support_of(parsed.game).passing_action
    if passing in game.legal_actions(state)[-1:]:
        after = game.apply(state, passing)
        if after.outcome and (parsed._result or _is_skipped_by_default(parsed, state)):
            return passing, after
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
