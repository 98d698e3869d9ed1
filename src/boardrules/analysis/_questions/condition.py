"""A condition, for ``find`` and for counting: reading it, and the quantities that it asks about."""

import ast
import operator
from collections.abc import Callable, Collection, Mapping
from functools import lru_cache, reduce
from typing import Any, NoReturn

import boardrules.smalte as smalte
import boardrules.smolbatl as smolbatl
from boardrules._core.errors import ValidationError
from boardrules._core.events import Concede
from boardrules._core.game import ActionOfGame, AnyGame, StateOfGame
from boardrules._core.language import nearest, printable, quote
from boardrules._core.player import PLAYERS
from boardrules._registry import game_of
from boardrules.records._record import RecordStep

Term = Any
"""A number or a truth value: Python's, or Z3's, which has no types."""
Quantities = Mapping[str, Term]

MAX_LENGTH, MAX_DEPTH, MAX_NUMBER = 1000, 50, 10**6
MAX_WITHIN = 200
CLOCKS = {smalte.NAME: "turn", smolbatl.NAME: "round"}
_LEFT_OUT = ("concession", "forfeit")
_OPERATORS: dict[type, Callable[[Term, Term], Term]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.And: operator.and_,
    ast.Or: operator.or_,
}


def is_moment(before: StateOfGame, action: ActionOfGame, after: StateOfGame) -> bool:
    """Whether conditions are tested after this action: it paints a cell, or ends a round."""
    if isinstance(after, smalte.State):
        return isinstance(action, smalte.Paint)
    is_fought = after.round != before.round or after.outcome
    return bool(is_fought) and not isinstance(action, Concede)


def clock_of(state: StateOfGame) -> int:
    """Return the number of the round or the turn that is being played."""
    if isinstance(state, smalte.State):
        return 1 + sum(color is not None for row in state.grid for color in row)
    return int(state.round)


def quantities_of(step: RecordStep[StateOfGame, ActionOfGame]) -> dict[str, int]:
    """Read every quantity off the engine, at the step that paints a cell or ends a round."""
    before, after, outcome = step.before, step.after, step.after.outcome
    found: dict[str, int] = {"over": bool(outcome), "drawn": bool(outcome and outcome.is_draw)}
    found |= {f"winner == {p}": bool(outcome and outcome.winner is p) for p in PLAYERS}
    reasons = (reason for reason in game_of(after).Reason if reason not in _LEFT_OUT)
    found |= {f"reason == {r}": bool(outcome and outcome.reason is r) for r in reasons}
    if isinstance(after, smalte.State):
        found["turn"] = clock_of(after) - 1
        found["squares"] = sum(isinstance(e, smalte.SquareCompleted) for e in step.events)
        return found | {f"{player}.points": after.points[player] for player in PLAYERS}
    found |= {"round": before.round, "second_phase": before.second_phase}
    attacks = [event.attack for event in step.events if isinstance(event, smolbatl.Attacked)]
    for player, side in zip(("p1", "p2"), after._table.sides, strict=True):
        found[f"{player}.life"] = after.life[side.player]
        found[f"{player}.supply"] = len(side.supply)
        found[f"{player}.damage"] = sum([a.damage for a in attacks if a.attacker is side.player])
        found[f"{player}.dice"] = found[f"{player}.tokens"] = 0
        for field, pieces in side.board.items():
            found[f"{player}.dice"] += len(pieces.dice)
            found[f"{player}.tokens"] += len(pieces.tokens)
            found[f"{player}.{field}.dice"] = len(pieces.dice)
            for name in "swords", "arrows", "red_tokens", "green_tokens":
                found[f"{player}.{field}.{name}"] = getattr(pieces, name)
    return found


def quantities_in(game: AnyGame) -> dict[str, int]:
    """Give each quantity of a game an example, which is a ``bool`` if it is true or false."""
    start = game.new_game()
    return quantities_of(RecordStep(start, None, start, ()))


class Expression:
    """A condition or a quantity, checked in full. Its text is read as a tree, and never run."""

    def __init__(self, text: object, game: AnyGame, role: str, *, is_number: bool = False) -> None:
        if not isinstance(text, str) or len(text) > MAX_LENGTH:
            cause = f"expected text of up to {MAX_LENGTH:,} characters, not {quote(text)}"
            raise ValidationError(f"{role}: {cause}")
        self.text, self._role = " ".join(text.lower().split()), role
        self._clock, self._known = CLOCKS[game.NAME], quantities_in(game)
        try:
            self._tree = ast.parse(self.text, mode="eval").body
        except (SyntaxError, ValueError, MemoryError, RecursionError) as error:
            at = max(0, (getattr(error, "offset", None) or len(self.text) + 1) - 1)
            advice = "; write == to compare" if self.text[at : at + 1] == "=" else ""
            self._fail(at, at + 1, f"this is no complete expression{advice}")
        if not is_number:
            self._require_truths(-1, self._tree)
        elif self._is_truth(self._tree, 0):
            self._refuse(self._tree, "expected a number, and this is true or false")

    def _fail(self, start: int, end: int, cause: str) -> NoReturn:
        before, marked = printable(self.text[:start]), printable(self.text[start:end])
        mark = " " * len(before) + "^" * max(1, len(marked))
        raise ValidationError(
            f"{self._role}: {cause}\n  {printable(self.text)}\n  {mark}"
        ) from None

    def _refuse(self, node: ast.expr, cause: str) -> NoReturn:
        start, end = (
            len(self.text.encode()[:n].decode()) for n in (node.col_offset, node.end_col_offset)
        )
        self._fail(start, end, cause)

    def _require_known(self, node: ast.expr, name: str, names: Collection[str]) -> None:
        if name not in names:
            ends = [known for known in names if known.endswith(f".{name.rpartition('.')[2]}")]
            close = ends[0] if ends and "." not in name else nearest(name, names)
            hint = f"did you mean '{close}'?" if close else f"try one such as '{[*names][-1]}'"
            self._refuse(node, f"unknown quantity {quote(name)}; {hint}")

    def _is_truth(self, node: ast.expr, depth: int) -> bool:
        """Check a node, and say whether it is true or false, and so no number."""
        if depth > MAX_DEPTH:
            self._refuse(node, f"this is nested deeper than the limit of {MAX_DEPTH}")
        if name := _ending(node):
            if name.endswith(_LEFT_OUT):
                self._refuse(node, "a condition leaves out concessions and forfeits")
            self._require_known(node, name, [known for known in self._known if "==" in known])
            return True
        match node:
            case ast.Constant(int(number)) if number <= MAX_NUMBER:
                return False
            case ast.Name() | ast.Attribute():
                self._require_known(node, name := _name(node), self._known)
                return isinstance(self._known[name], bool)
            case ast.UnaryOp(ast.Not(), inner):
                self._require_truths(depth, inner)
            case ast.BoolOp(_, parts):
                self._require_truths(depth, *parts)
            case ast.UnaryOp(ast.USub() | ast.UAdd(), inner):
                self._require_numbers(depth, inner)
                return False
            case ast.BinOp(left, ast.Add() | ast.Sub(), right):
                self._require_numbers(depth, left, right)
                return False
            case ast.Compare(left, signs, rest) if all(type(sign) in _OPERATORS for sign in signs):
                self._require_numbers(depth, left, *rest)
            case _:
                allowed = f"whole numbers up to {MAX_NUMBER:,}, +, -, comparisons, and, or and not"
                self._refuse(node, f"expected only quantities, {allowed}")
        self._refuse_the_opening(node)
        return True

    def _require_numbers(self, depth: int, *nodes: ast.expr) -> None:
        for node in nodes:
            if self._is_truth(node, depth + 1):
                self._refuse(node, "this is true or false; use it alone, or after 'not'")

    def _require_truths(self, depth: int, *nodes: ast.expr) -> None:
        """In Python, ``p1.damage == 9 or 10`` would always hold."""
        for node in nodes:
            if not self._is_truth(node, depth + 1):
                number, first = ast.unparse(node), nodes[0]
                example = f"{number} > 0"
                if isinstance(node, ast.Constant) and isinstance(first, ast.Compare):
                    example = f"{ast.unparse(first)} or {ast.unparse(first.left)} == {number}"
                self._refuse(node, f"a number is not true or false; compare it, as in '{example}'")

    def _refuse_the_opening(self, node: ast.expr) -> None:
        """What holds only before play would otherwise be called impossible."""
        if {part.id for part in ast.walk(node) if isinstance(part, ast.Name)} == {self._clock}:
            first, *later = (_value(node, {self._clock: n}, int) for n in range(MAX_WITHIN + 1))
            if first and not any(later):
                self._refuse(node, f"testing starts after {self._clock} 1, which leaves out 0")

    def value(self, quantities: Quantities, number: Callable[[int], Term] = int) -> Term:
        return _value(self._tree, quantities, number)


@lru_cache(maxsize=1024)
def _name(node: ast.expr) -> str:
    return ast.unparse(node)


def _ending(node: ast.expr) -> str | None:
    """Name the quantity that ``winner == p1`` or ``reason != square`` asks about."""
    match node:
        case ast.Compare(left, [ast.Eq() | ast.NotEq()], [right]):
            for subject, other in (left, right), (right, left):
                if isinstance(subject, ast.Name) and subject.id in ("winner", "reason"):
                    word = getattr(other, "id", None) or getattr(other, "value", "")
                    return f"{subject.id} == {word if isinstance(word, str) else '?'}"
    return None


def _value(node: ast.expr, quantities: Quantities, number: Callable[[int], Term]) -> Term:
    def value(inner: ast.expr) -> Term:
        return _value(inner, quantities, number)

    match node:
        case ast.Compare(_, [sign]) if name := _ending(node):
            # While the game goes on, it has no winner or reason to be equal or unequal.
            return quantities["over"] & _OPERATORS[type(sign)](quantities[name], True)
        case ast.Constant(int(constant)):
            return number(constant)
        case ast.UnaryOp(ast.Not(), inner):
            return value(inner) == False  # noqa: E712 - Z3 has no `not`.
        case ast.UnaryOp(sign, inner):
            return -value(inner) if isinstance(sign, ast.USub) else value(inner)
        case ast.BinOp(left, sign, right):
            return _OPERATORS[type(sign)](value(left), value(right))
        case ast.BoolOp(sign, parts):
            return reduce(_OPERATORS[type(sign)], map(value, parts))
        case ast.Compare(left, signs, rest):
            sides = [*map(value, (left, *rest))]
            tests = (
                _OPERATORS[type(s)](a, b) for s, a, b in zip(signs, sides, sides[1:], strict=False)
            )
            return reduce(operator.and_, tests)
    return quantities[_name(node)]
