"""Stacking house rules."""

from itertools import combinations
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import attrs

from boardrules._core.options import declared_by
from boardrules._core.rules import (
    JOINER,
    BaseRules,
    RulesType,
    overridden_in,
    parts_of,
    standard_of,
)
from boardrules._errors import HouseRuleError, ValidationError
from boardrules._language import quote

R = TypeVar("R", bound=BaseRules)

_COMBINED = WeakValueDictionary[object, type]()
_BOOKKEEPING = {"_abc_impl", "_overridden", "_own_domains", "_is_protocol"}


def combine(*classes: type[R]) -> type[R]:
    """Join house rules of one game into a class with the rulings and options of all.

    The order does not matter, and the same parts always give the same class. Files name every
    part, so ``house_rules=[A, B]`` loads a game that was played under ``combine(A, B)``. Several
    parts may override ``allows``: a decision is then legal if all of them allow it.

    :param classes: Subclasses of one game's ``Rules``. A class that another one inherits from
        adds nothing, and is left out.
    :returns: A subclass of them all, or the class itself if only one is left.
    :raises HouseRuleError: If two override the same ruling, or both declare an option or any
        other attribute of the same name. Write a subclass of both that settles it.
    :raises ValidationError: If there is no class, or they are not the ``Rules`` of one game.

    >>> from boardrules import combine, smalte
    >>> class Free(smalte.Rules):
    ...     def points_given(self, touching):
    ...         return 0
    >>> class Misere(smalte.Rules):
    ...     def square_winner(self, painter):
    ...         return painter.opponent
    >>> combine(Misere, Free)(rows=4)
    combine(Free, Misere)(rows=4)
    """
    for cls in classes:
        if not (isinstance(cls, RulesType) and attrs.has(cls)):
            raise ValidationError(f"combine takes subclasses of a game's Rules, not {quote(cls)}")
    if len({standard_of(cls) for cls in classes}) != 1:
        raise ValidationError("combine takes one house rule or more, all of the same game")
    every = {part for cls in classes for part in parts_of(cls)}
    parts = [cls for cls in every if not any(cls in other.__mro__[1:] for other in every)]
    parts.sort(key=lambda part: part.__name__)
    # Any: the class is made at run time, and is a subclass of every part.
    joined: Any = parts[0] if len(parts) == 1 else _COMBINED.get(key := tuple(parts))
    if joined is None:
        joined = _COMBINED.setdefault(key, _join(key))
    found: type[R] = joined
    return found


def _join(parts: tuple[type[BaseRules], ...]) -> type:
    for first, second in combinations(parts, 2):
        _require_no_clash(first, second)
    name = JOINER.join(part.__name__ for part in parts)
    body: dict[str, object] = {"__module__": parts[0].__module__, "_recipe": (combine, parts)}
    checks = [getattr(part, "allows") for part in parts if "allows" in overridden_in(part)]  # noqa: B009
    if len(checks) > 1:
        body["allows"] = lambda rules, state, action: all(c(rules, state, action) for c in checks)
    joined: type = attrs.frozen(kw_only=True)(RulesType(name, parts, body))
    return joined


def _declared(part: type[BaseRules]) -> dict[str, type]:
    """Map each name that a house rule adds or overrides to the class that declares it."""
    overridden_in(part)
    own = [base for base in part.__mro__ if base not in standard_of(part).__mro__]
    return {
        name: base
        for base in reversed(own)
        for name in declared_by(base)
        if not name.startswith("__") and name not in _BOOKKEEPING and name != "allows"
    }


def _require_no_clash(first: type[BaseRules], second: type[BaseRules]) -> None:
    a, b = first.__name__, second.__name__
    if a == b:
        raise HouseRuleError(f"two house rules are named {a}; rename one")
    ours, theirs = _declared(first), _declared(second)
    for name in sorted(ours.keys() & theirs.keys()):
        if ours[name] is not theirs[name]:
            what = "override" if name in first._rulings else "declare"
            raise HouseRuleError(
                f"the house rules {a} and {b} both {what} {name}; write a subclass that settles "
                f"it, as in 'class Both({a}, {b})'"
            )
