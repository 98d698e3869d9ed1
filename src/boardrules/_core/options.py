"""Declaring an option once, as ``Annotated[type, domain]`` on a game's ``Rules``."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import ClassVar, TypeVar, get_args
from weakref import WeakValueDictionary

import attrs

from boardrules._core.cache import Cache
from boardrules._core.house_rules import Ruling, prepare, require_same_options
from boardrules._core.notation import parse_number
from boardrules._core.numbers import MAX_DIGITS, whole
from boardrules._errors import Problems, ValidationError, invalid
from boardrules._language import as_name, message, quote, unknown


@attrs.frozen
class Option:
    """A description of one keyword of a game's ``Rules``.

    An option is a *reading*, which settles a point that the game's source leaves open, or a
    *component*, which sets a number or a die. A game's ``OPTIONS`` lists them all, so a front end
    can build its settings form from them.

    :param name: The keyword.
    :param default: Its value when it is left out.
    :param clause: The id of the clause that it changes.
    :param description: The question that a reading answers, or what a component is.
    :param values: A reading's values, the default first. It is empty for a component.
    :param meanings: What each of those values means, in the same order.
    :param evidence: What the source says about a reading.
    :param minimum: The lowest value of a number, or ``None`` if the option is no number.
    :param maximum: The highest value of a number, or ``None`` if there is none.

    >>> from boardrules import smalte
    >>> options = {option.name: option for option in smalte.OPTIONS}
    >>> options["tie"].values
    ('draw', 'first_wins', 'second_wins')
    >>> options["rows"].minimum, options["rows"].maximum
    (2, 12)
    """

    name: str
    default: object
    clause: str
    description: str
    values: tuple[str, ...] = ()
    meanings: tuple[str, ...] = ()
    evidence: str = ""
    minimum: int | None = None
    maximum: int | None = None

    @property
    def is_reading(self) -> bool:
        """Whether the option is a reading. Otherwise it is a component."""
        return bool(self.values)


class Domain:
    """The values that an option takes, and how a header spells them."""

    def __init__(self, clause: str, description: str) -> None:
        self.clause = clause
        self.description = description

    def describe(self, name: str, default: object) -> Option:
        return Option(name, default, self.clause, self.description)

    def check(self, value: object) -> object:
        """Return the value in its normal form, or raise."""
        raise NotImplementedError

    def keys(self, name: str) -> tuple[str, ...]:
        """The header keys that set this option."""
        return (name,)

    def read(self, key: str, text: str, before: object, repeats: int) -> object:
        """Return the value after one header line, whose key has come ``repeats`` times before."""
        if repeats:
            raise invalid("given_twice", "given twice")
        return self.check(self.parse(text))

    def parse(self, text: str) -> object:
        return text

    def write(self, name: str, value: object) -> Sequence[tuple[str, str]]:
        return [(name, "none" if value is None else str(value))]


class Reading(Domain):
    """A point that the source leaves open. The keywords are its values, the default first."""

    def __init__(self, clause: str, question: str, /, *, evidence: str, **meanings: str) -> None:
        super().__init__(clause, question)
        self.evidence = evidence
        self.meanings = meanings

    def describe(self, name: str, default: object) -> Option:
        values, meanings = zip(*self.meanings.items(), strict=True)
        return Option(name, default, self.clause, self.description, values, meanings, self.evidence)

    def check(self, value: object) -> object:
        if not isinstance(value, str) or value not in self.meanings:
            raise ValidationError(unknown(value, "value", self.meanings))
        return next(known for known in self.meanings if known == value)

    def parse(self, text: str) -> object:
        return as_name(text)


class Count(Domain):
    """A whole number in a range. Without a maximum it is a limit, and may be ``None``."""

    def __init__(self, clause: str, description: str, minimum: int, maximum: int | None) -> None:
        super().__init__(clause, description)
        self.minimum = minimum
        self.maximum = maximum

    def describe(self, name: str, default: object) -> Option:
        return attrs.evolve(
            super().describe(name, default), minimum=self.minimum, maximum=self.maximum
        )

    def check(self, value: object) -> object:
        if self.maximum is None and value is None:
            return None
        least, most = self.minimum, self.maximum or 10**MAX_DIGITS - 1
        if (number := whole(value)) is None or not least <= number <= most:
            wanted = (
                message("from {least} to {most}", least=least, most=most)
                if self.maximum
                else message("from {least} up, or none", least=least)
            )
            raise invalid(
                "out_of_range",
                "expected a whole number {wanted}, not {found}",
                wanted=wanted,
                found=value,
                least=least,
                most=self.maximum,
            )
        return number

    def parse(self, text: str) -> object:
        return None if as_name(text) == "none" else parse_number(text.strip())


def domains_of(rules_class: type) -> Mapping[str, Domain]:
    return {field.name: get_args(field.type)[1] for field in attrs.fields(rules_class)}


def option_names(rules_class: type) -> list[str]:
    return list(attrs.fields_dict(rules_class))


def options_of(rules_class: type) -> tuple[Option, ...]:
    domains = domains_of(rules_class)
    return tuple(domains[f.name].describe(f.name, f.default) for f in attrs.fields(rules_class))


def values_of(rules: object) -> dict[str, object]:
    """Return the keywords that build these rules."""
    return {name: getattr(rules, name) for name in domains_of(rules.__class__)}


_CACHES = WeakValueDictionary[object, object]()


class BaseRules:
    """Checks the options of a ``Rules`` class, and keeps its cache out of pickles."""

    # A slot and not a field, so that `attrs.fields(Rules)` lists the options alone.
    __slots__ = ("_cache",)

    _rulings: ClassVar[Mapping[str, Ruling]]
    _overridden: ClassVar[frozenset[str]] = frozenset()
    """The rulings that a subclass overrides. With any, it is a set of house rules."""

    @classmethod
    def _standard(cls) -> type:
        return next(base for base in reversed(cls.__mro__) if attrs.has(base))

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
        cls, standard = type(self), self._standard()
        # Here and not in __init_subclass__, so that class decorators have had their turn.
        if cls is not standard and "_overridden" not in vars(cls):
            require_same_options(cls, standard, option_names(cls))
            cls._overridden = prepare(cls, standard, cls._rulings)
        problems = Problems()
        for name, domain in domains_of(type(self)).items():
            with problems.at(name):
                object.__setattr__(self, name, domain.check(getattr(self, name)))
        problems.raise_any()

    def __reduce__(self) -> tuple[object, ...]:
        return partial(type(self), **values_of(self)), ()

    def __repr__(self) -> str:
        defaults = {option.name: option.default for option in options_of(type(self))}
        changed = (f"{k}={v!r}" for k, v in values_of(self).items() if v != defaults[k])
        package, *modules = type(self).__module__.split(".")
        home = f"{modules[0]}." if package == "boardrules" else ""
        return f"{home}{type(self).__name__}({', '.join(changed)})"


R = TypeVar("R", bound=BaseRules)


def house_name(rules: object) -> str | None:
    """Return the name of the class, if it holds house rules."""
    return rules.__class__.__name__ if getattr(rules, "_overridden", None) else None


def house_rule(rules: BaseRules, *rulings: str) -> str | None:
    """Name the first of these rulings that is overridden, as in ``Diagonals.neighbors``."""
    for ruling in rulings:
        if ruling in rules._overridden:
            return f"{house_name(rules)}.{ruling}"
    return None


def credit(rules: BaseRules, ruling: str, *arguments: object) -> str | None:
    """Name the house rule, if it answers this question otherwise than the standard one."""
    if ruling in rules._overridden:
        standard = getattr(rules._standard(), ruling)(rules, *arguments)
        if getattr(rules, ruling)(*arguments) != standard:
            return house_rule(rules, ruling)
    return None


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
