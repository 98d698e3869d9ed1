"""What the ``Rules`` of both games have in common, and asking which house rules they hold."""

import copyreg
import sys
from abc import ABCMeta
from collections.abc import Callable, Mapping
from functools import partial, wraps
from typing import Any, ClassVar, TypeVar
from weakref import WeakValueDictionary

import attrs

from boardrules._core.cache import Cache
from boardrules._core.house_rules import Ruling, prepare
from boardrules._core.options import Option, domains_of, options_of, own_domains, values_of
from boardrules._errors import BoardRulesError, HouseRuleError, Problems, ValidationError
from boardrules._language import quote

JOINER = "+"
"""It stands between the names of combined house rules."""

_CACHES = WeakValueDictionary[object, object]()


class RulesType(ABCMeta):
    """Lets house rules be stacked, and explains an ``__init__`` of their own that fails."""

    # Any: a class body holds anything.
    def __new__(cls, name: str, bases: tuple[type, ...], body: dict[str, Any], **more: Any) -> Any:
        if any(map(attrs.has, bases)):
            # A class made by calling `type` would otherwise belong to `abc`, and not pickle.
            body = {"__module__": sys._getframe(1).f_globals.get("__name__"), **body}
            if "__attrs_attrs__" in body:  # Python cannot join two classes that each add slots.
                body.pop("__slots__", None)
                if "attrs generated" in _file_of(body.get("__repr__")):
                    del body["__repr__"]  # It would list every standard option.
            if "__init__" in body:
                body["__init__"] = _explained(body["__init__"])
        return super().__new__(cls, name, bases, body, **more)


def _file_of(function: object) -> str:
    return getattr(getattr(function, "__code__", None), "co_filename", "")


def _explained(init: Callable[..., None]) -> Callable[..., None]:
    is_written_by_hand = "attrs generated" not in _file_of(getattr(init, "__wrapped__", init))

    @wraps(init)
    def explained(rules: object, *arguments: object, **options: object) -> None:
        try:
            init(rules, *arguments, **options)
        except BoardRulesError:
            raise
        except (TypeError, AttributeError, ValueError) as error:
            if is_written_by_hand and isinstance(error, ValueError):
                raise
            if is_written_by_hand:
                raise _own_init(rules, f"raised {error!r}") from error
            if error.__traceback__ and error.__traceback__.tb_next is None:
                raise  # The call itself is wrong, as with an unknown keyword.
            cause = f"{type(rules).__name__}: {error.args[0]}"  # From a validator of attrs.
            raise ValidationError(cause) from error
        if not hasattr(rules, "_cache"):
            raise _own_init(rules, "does not call that of Rules")

    return explained


def _own_init(rules: object, what: str) -> HouseRuleError:
    return HouseRuleError(
        f"the __init__ of the house rule {type(rules).__name__} {what}; remove it, and give the "
        "class an option with @attrs.frozen(kw_only=True) and a field such as 'cap: int = 5'"
    )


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
        if len(parts := parts_of(cls)) > 1:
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
    if "_overridden" not in vars(cls) and cls is not (standard := standard_of(cls)):
        for part in parts_of(cls):
            if not part.__name__.isidentifier():
                cause = f"files name house rules by their class, so {part.__name__!r} won't do"
                raise HouseRuleError(cause)
        own_domains(cls)
        cls._overridden = prepare(cls, standard, cls._rulings)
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


def credit(rules: BaseRules, ruling: str, *arguments: object) -> str | None:
    """Name the house rule, if it answers this question otherwise than the standard one."""
    if ruling in rules._overridden:
        standard = getattr(standard_of(rules.__class__), ruling)(rules, *arguments)
        if getattr(rules, ruling)(*arguments) != standard:
            return house_rule(rules, ruling)
    return None


def forbidding(rules: BaseRules, state: object, action: object) -> str:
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
    return rules


def rules_or(rules: R | None, default: R) -> R:
    """Return the caller's rules, or the default for ``None``. Another game's are refused."""
    return default if rules is None else require_rules(rules, type(default))
