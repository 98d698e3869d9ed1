"""What the ``Rules`` of both games have in common, and asking which house rules they hold."""

import copyreg
import sys
from abc import ABCMeta
from collections.abc import Callable, Mapping
from functools import partial, wraps
from itertools import combinations, pairwise
from typing import Any, ClassVar, TypeVar, cast
from weakref import WeakValueDictionary

import attrs

from boardrules._core.errors import BoardRulesError, HouseRuleError, Problems, ValidationError
from boardrules._core.language import quote
from boardrules._core.options import (
    Option,
    declared_by,
    domains_of,
    options_of,
    own_domains,
    values_of,
)
from boardrules._core.rulings import Ruling, prepare
from boardrules._core.speed import Cache

JOINER = "+"
"""It stands between the names of combined house rules."""

_CACHES = WeakValueDictionary[object, object]()


class RulesType(ABCMeta):
    """Lets house rules with options be stacked, and refuses a wrong declaration.

    Only a metaclass can drop the slots that attrs adds, and Python cannot join two classes that
    each add some. It also lets a combined class be pickled.
    """

    # Any: a class body holds anything.
    def __new__(cls, name: str, bases: tuple[type, ...], body: dict[str, Any], **more: Any) -> Any:
        is_house_rule = any(map(attrs.has, bases))
        if is_house_rule and "__attrs_attrs__" not in body:  # As its author wrote it.
            if "__init__" in body:
                raise HouseRuleError(
                    f"the house rule {name} has an __init__ of its own; remove it, and give the "
                    "class an option with @attrs.frozen(kw_only=True) and a field such as "
                    "'cap: int = 5'"
                )
            # As in `namedtuple`: a class made by calling `type` needs its module, to be pickled.
            module = sys._getframe(1).f_globals.get("__name__")
            body = {"__module__": module, **body, "_has_own_repr": "__repr__" in body}
        elif is_house_rule:  # As attrs makes it again, with slots and methods.
            body.pop("__slots__", None)
            if not body["_has_own_repr"]:
                body.pop("__repr__", None)  # It would list every standard option.
            if "__init__" in body:
                body["__init__"] = _explained(body["__init__"])
        return super().__new__(cls, name, bases, body, **more)

    def __setattr__(cls, name: str, value: object) -> None:
        if name == "__dataclass_params__":
            raise _misdeclared(cls, "is a dataclass")
        super().__setattr__(name, value)


def _misdeclared(cls: type, fault: str) -> HouseRuleError:
    return HouseRuleError(
        f"the house rule {cls.__name__} {fault}; declare it with @attrs.frozen(kw_only=True) and "
        "nothing more, and call super().__attrs_post_init__() from any method of that name"
    )


def _explained(init: Callable[..., None]) -> Callable[..., None]:
    """Have a validator of a house rule's own option raise the library's error."""

    @wraps(init)
    def explained(rules: object, *arguments: object, **options: object) -> None:
        try:
            init(rules, *arguments, **options)
        except BoardRulesError:
            raise
        except (TypeError, ValueError) as error:
            if error.__traceback__ and error.__traceback__.tb_next is None:
                raise  # The call itself is wrong, as with an unknown keyword.
            raise ValidationError(f"{type(rules).__name__}: {error.args[0]}") from error

    return explained


def _reduce_class(cls: RulesType) -> str | tuple[object, ...]:
    """A combined class has no home to be imported from, so its pickle combines the parts again."""
    recipe: tuple[object, ...] | None = vars(cls).get("_recipe")
    return recipe or cls.__qualname__


copyreg.pickle(RulesType, _reduce_class)  # type: ignore[arg-type]  # The stubs want exact tuples.


class BaseRules(metaclass=RulesType):
    """Checks the options of a ``Rules`` class, and keeps its cache out of pickles."""

    # Slots and not fields, so that `attrs.fields(Rules)` lists the options alone.
    __slots__ = ("_cache", "_restricts")

    _restricts: bool
    """Whether ``allows`` is overridden. If not, the engine need not ask it."""
    _rulings: ClassVar[Mapping[str, Ruling]]
    _overridden: ClassVar[frozenset[str]] = frozenset()
    _chain: ClassVar[tuple[str, ...]] = ()
    """Rulings of which each is asked only by the one before it."""

    def _ask_the_chain(self) -> None:
        """Put some usual questions to the first ruling of the chain."""

    def _new_cache(self) -> object:
        """Return the cache for what follows from the options and the rulings.

        Equal rules share one. ``check`` starts a new one at each use, since a kept answer would
        hide which readings it rests on.
        """
        return Cache[object, object]()

    def _share_cache(self) -> None:
        key = type(self), *values_of(self).values()
        cache = _CACHES.get(key)
        if cache is None:
            cache = _CACHES[key] = self._new_cache()
        object.__setattr__(self, "_cache", cache)

    def _check_options(self) -> None:
        overridden = overridden_in(type(self))
        object.__setattr__(self, "_restricts", "allows" in overridden)
        problems = Problems()
        for name, domain in domains_of(type(self)).items():
            with problems.at(name):
                object.__setattr__(self, name, domain.check(getattr(self, name)))
        problems.raise_any()

    def __reduce__(self) -> tuple[object, ...]:
        return partial(type(self), **values_of(self)), ()

    def __repr__(self) -> str:
        cls = type(self)
        defaults = {option.name: option.default for option in options_of(cls)}
        changed = (f"{k}={v!r}" for k, v in values_of(self).items() if v != defaults[k])
        package, *modules = cls.__module__.split(".")
        parts = parts_of(cls)
        if len(parts) > 1:
            name = f"combine({', '.join(part.__name__ for part in parts)})"
        else:
            name = f"{modules[0]}.{cls.__name__}" if package == "boardrules" else cls.__name__
        return f"{name}({', '.join(changed)})"


R = TypeVar("R", bound=BaseRules)


def standard_of(cls: type[BaseRules]) -> type[BaseRules]:
    """Return the game's own ``Rules``."""
    return next(base for base in reversed(cls.__mro__) if "__attrs_attrs__" in vars(base))


def parts_of(cls: type[BaseRules]) -> tuple[type[BaseRules], ...]:
    """Return the classes that ``combine`` joined, or else the class itself."""
    recipe = vars(cls).get("_recipe")
    return recipe[1] if recipe else (cls,)


def overridden_in(cls: type[BaseRules]) -> frozenset[str]:
    """Check a subclass on its first use, and return the rulings that it overrides."""
    # Here and not when the class is made, so that class decorators have had their turn.
    if "_overridden" not in vars(cls) and cls is not standard_of(cls):
        for part in parts_of(cls):
            if not part.__name__.isidentifier():
                cause = f"files name house rules by their class, so {part.__name__!r} won't do"
                raise HouseRuleError(cause)
        for base in cls.__mro__:
            if "__attrs_attrs__" in vars(base) and "__eq__" not in vars(base):
                raise _misdeclared(base, "has eq=False")
        own_domains(cls)
        cls._overridden = prepare(cls, standard_of(cls), cls._rulings)
    return cls._overridden


def own_options(cls: type[BaseRules]) -> tuple[Option, ...]:
    """Return the options that a house rule adds to those of its game."""
    return tuple(option for option in options_of(cls) if option.name in own_domains(cls))


def standard_values(rules: BaseRules) -> dict[str, object]:
    """Return the readings and components, without a house rule's own options."""
    return {name: getattr(rules, name) for name in domains_of(standard_of(rules.__class__))}


def own_values(rules: BaseRules) -> dict[str, object]:
    """Return the values of a house rule's own options."""
    return {name: getattr(rules, name) for name in own_domains(rules.__class__)}


def house_name(rules: Any) -> str | None:  # Any: code for both games holds rules as objects.
    """Return the name that files give the class, if it overrides a ruling or adds an option."""
    cls = rules.__class__
    is_house = rules._overridden or own_domains(cls) or len(parts_of(cls)) > 1
    return cls.__name__ if is_house else None


def parts_overriding(rules: BaseRules, ruling: str) -> list[type[BaseRules]]:
    return [part for part in parts_of(rules.__class__) if ruling in overridden_in(part)]


def house_rule(rules: BaseRules, *rulings: str) -> str | None:
    """Name the first of these rulings that is overridden, as in ``Diagonals.neighbors``."""
    for ruling in rulings:
        if ruling in rules._overridden:
            return f"{parts_overriding(rules, ruling)[0].__name__}.{ruling}"
    return None


def changed_by(rules: BaseRules, ruling: str, *arguments: object) -> str | None:
    """Name the house rule, if it answers this question otherwise than the standard one."""
    if ruling in rules._overridden:
        standard = getattr(standard_of(rules.__class__), ruling)(rules, *arguments)
        if getattr(rules, ruling)(*arguments) != standard:
            return house_rule(rules, ruling)
    return None


def forbidden_by(rules: BaseRules, state: object, action: object) -> str:
    """Name the house rule that forbids a decision."""
    # A part's `super()` reaches the parts after it, so the last one that says no has a reason.
    ruling = "allows"
    *others, first = reversed(parts_overriding(rules, ruling))
    part = next((p for p in others if not getattr(p, ruling)(rules, state, action)), first)
    return f"{part.__name__}.{ruling}"


def rulings_of(cls: type[BaseRules]) -> Mapping[str, Ruling]:
    return cls._rulings


def with_options(rules: R, options: Mapping[str, object]) -> R:
    return type(rules)(**{**values_of(rules), **options})


def require_rules(rules: R, kind: type[BaseRules]) -> R:
    if not isinstance(rules, kind):
        raise ValidationError(f"expected this game's Rules, not {quote(rules)}")
    if not hasattr(rules, "_cache"):
        raise _misdeclared(type(rules), "skips the checks of Rules")
    return rules


def rules_or(rules: R | None, default: R) -> R:
    """Return the caller's rules, or the default for ``None``. Another game's are refused."""
    return default if rules is None else require_rules(rules, type(default))


_COMBINED = WeakValueDictionary[object, type]()
_BOOKKEEPING = {"_abc_impl", "_has_own_repr", "_overridden", "_own_domains", "_is_protocol"}


def combine(*classes: type[R]) -> type[R]:
    """Join house rules of one game into a class with the rulings and options of all.

    The order does not matter, and the same parts always give the same class. Files name every
    part, so ``house_rules=[A, B]`` loads a game that was played under ``combine(A, B)``. Several
    parts may override ``allows``: a decision is then legal if all of them allow it.

    :param classes: Subclasses of one game's ``Rules``. A class that another one inherits from
        adds nothing, and is left out.
    :returns: A subclass of them all, or the class itself if only one is left.
    :raises HouseRuleError: If two override the same ruling, or both declare an option or any
        other attribute of the same name. Also if one's ruling never asks the other's.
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
    needed = [cls for cls in every if not any(cls in other.__mro__[1:] for other in every)]
    parts = tuple(sorted(needed, key=lambda part: part.__name__))
    joined = parts[0]
    if len(parts) > 1:
        joined = _COMBINED.get(parts) or _COMBINED.setdefault(parts, _join(parts))
    return cast(type[R], joined)  # It is made at run time, as a subclass of every part.


def _join(parts: tuple[type[BaseRules], ...]) -> type:
    for first, second in combinations(parts, 2):
        _require_no_clash(first, second)
    body: dict[str, object] = {"__module__": parts[0].__module__, "_recipe": (combine, parts)}
    checks = [getattr(part, "allows") for part in parts if "allows" in overridden_in(part)]  # noqa: B009
    if len(checks) > 1:
        body["allows"] = lambda rules, state, action: all(c(rules, state, action) for c in checks)
    # Older attrs write the class's name into code, so it gets its own name afterward.
    joined: type[BaseRules] = attrs.frozen(kw_only=True)(RulesType("Joined", parts, body))
    joined.__name__ = joined.__qualname__ = JOINER.join(part.__name__ for part in parts)
    _require_all_asked(joined, parts)
    return joined


def _require_all_asked(joined: type[BaseRules], parts: tuple[type[BaseRules], ...]) -> None:
    """Refuse a part whose ruling is never asked, since another's override passes it by."""
    owners = {r: part for r in joined._chain for part in parts if r in overridden_in(part)}
    for (outer, first), (inner, second) in pairwise(owners.items()):
        if first is not second and not _is_asked(joined, inner):
            raise HouseRuleError(
                f"the house rule {first.__name__}.{outer} never asks {inner}, so "
                f"{second.__name__}.{inner} would do nothing; have it call self.{inner}, or write "
                "one class for both"
            )


def _is_asked(cls: type[BaseRules], ruling: str) -> bool:
    asked = []

    def noting(rules: BaseRules, *arguments: object, **named: object) -> object:
        asked.append(ruling)
        return getattr(cls, ruling)(rules, *arguments, **named)

    try:
        RulesType("Probe", (cls,), {ruling: noting})()._ask_the_chain()
    except BoardRulesError:  # It needs other options, and only play can tell.
        return True
    return bool(asked)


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
            advice = f"write a subclass that settles it, as in 'class Both({a}, {b})'"
            if all("allows" in overridden_in(part) for part in (first, second)):
                both = " and ".join(f"{part}.allows(self, state, action)" for part in (a, b))
                advice += f", and have its allows return '{both}'"
            raise HouseRuleError(f"the house rules {a} and {b} both {what} {name}; {advice}")
