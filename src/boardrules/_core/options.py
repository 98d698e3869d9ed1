"""Options. A game declares one as ``Annotated[type, domain]``, and a house rule by its type."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, Literal, get_args, get_origin, get_type_hints

import attrs

from boardrules._core.errors import HouseRuleError, ValidationError, invalid
from boardrules._core.language import as_name, message, printable, unknown
from boardrules._core.notation import choose, parse_number
from boardrules._core.numbers import MAX_DIGITS, whole

# A header has other uses for these keys.
_RESERVED = {
    "game",
    "format",
    "result",
    "house_rules",
    "p1",
    "p2",
    "event",
    "date",
    "note",
    "position",
    "end",
    "expect",
    "p1_special",
    "p2_special",
    "all",
}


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
        number = whole(value)
        if number is None or not least <= number <= most:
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


class Number(Domain):
    """A house rule's own ``int``."""

    def check(self, value: object) -> object:
        number = whole(value)
        if number is None or abs(number) >= 10**MAX_DIGITS:
            raise invalid("not_a_number", "expected a whole number, not {found}", found=value)
        return number

    def parse(self, text: str) -> object:
        return parse_number(text.strip())


class Switch(Domain):
    """A house rule's own ``bool``."""

    def check(self, value: object) -> object:
        if not isinstance(value, bool):
            raise invalid("not_true_or_false", "expected true or false, not {found}", found=value)
        return value

    def parse(self, text: str) -> object:
        return choose(text, "value", {"true": True, "false": False, "yes": True, "no": False})

    def write(self, name: str, value: object) -> Sequence[tuple[str, str]]:
        return [(name, str(value).lower())]


def domains_of(rules_class: type) -> Mapping[str, Domain]:
    """Return the game's options, and then those of any house rules."""
    own = own_domains(rules_class)
    built_in = (field for field in attrs.fields(rules_class) if field.name not in own)
    return {**{field.name: get_args(field.type)[1] for field in built_in}, **own}


def own_domains(cls: Any) -> Mapping[str, Domain]:  # Any: the Rules of either game, or a subclass.
    """Check the options that a house rule declares, on its first use, and return their domains."""
    if "_own_domains" not in vars(cls):
        standard, *classes = (base for base in reversed(cls.__mro__) if attrs.has(base))
        # A class that attrs has not decorated shows its parent's fields as its own.
        classes = [base for base in classes if "__attrs_attrs__" in vars(base)]
        built_in, domains = attrs.fields_dict(standard), {}
        declared = {f.name for c in classes for f in attrs.fields(c) if not f.inherited}
        for name in built_in:
            if name in declared or getattr(cls, name, None) is not getattr(standard, name):
                raise HouseRuleError(
                    f"{cls.__name__} declares {name}, but that is a built-in option; pass its "
                    f"value as a keyword, as in {cls.__name__}({name}=...), or use another name"
                )
        for field in attrs.fields(cls):
            if field.name not in built_in:
                domains[field.name] = _own_domain(cls, standard, field)
        lost = {f.name for c in classes for f in attrs.fields(c)} - {*built_in, *domains}
        if lost:
            raise HouseRuleError(
                f"{cls.__name__} inherits options from several classes, and lacks {min(lost)}; "
                "put @attrs.frozen(kw_only=True) above it"
            )
        cls._own_domains = domains
    found: Mapping[str, Domain] = cls._own_domains
    return found


def _own_domain(cls: type, standard: Any, field: "attrs.Attribute[object]") -> Domain:
    def unusable(advice: str) -> HouseRuleError:
        return HouseRuleError(f"the option {field.name} of {cls.__name__} cannot be used: {advice}")

    name = field.name
    if not _is_plain(name) or name in _RESERVED or hasattr(standard, name):
        raise unusable("give it another name, in lower case, that files and Rules do not use")
    if field.default is attrs.NOTHING or not (field.init and field.eq and field.alias == name):
        raise unusable(f"declare it with a type and a default alone, as in '{name}: int = 5'")
    owner = next(base for base in cls.__mro__ if name in declared_by(base))
    if "__attrs_attrs__" not in vars(owner):  # An instance would ignore the value set there.
        raise unusable(
            f"to change its default, write '{name}: TYPE = VALUE' in {owner.__name__}, and put "
            "@attrs.frozen(kw_only=True) above that class"
        )
    try:
        kind = get_type_hints(cls)[name]
    except (KeyError, NameError):
        kind = field.type
    values = get_args(kind) if get_origin(kind) is Literal else ()
    clause, about = standard._components_clause, _description(owner, name)
    if values and all(isinstance(value, str) and _is_plain(value) for value in values):
        in_order = sorted(values, key=lambda value: value != field.default)
        reading = Reading(clause, about, evidence="")
        reading.meanings = dict.fromkeys(in_order, "")
        domain: Domain = reading
    elif kind in (int, bool):
        domain = (Number if kind is int else Switch)(clause, about)
    else:
        raise unusable("make it an int, a bool, or a Literal of lower-case words such as 'one_die'")
    try:
        domain.check(field.default)
    except ValidationError as error:
        raise unusable(f"its default is wrong: {error}") from None
    return domain


def _description(cls: type, option: str) -> str:
    """Use the option's ``:param`` field in the class's docstring, if it has one."""
    field = re.search(rf"(?s):param {option}:(.*?)(?=\n\s*[:\n]|\Z)", cls.__doc__ or "")
    own_words = printable(" ".join(field[1].split())) if field else ""
    return f"An option of the house rule {cls.__name__}. {own_words}".strip()


def declared_by(cls: type) -> set[str]:
    """Return the attributes and the fields that a class does not merely inherit."""
    fields = vars(cls).get("__attrs_attrs__", ())
    return {*vars(cls), *(field.name for field in fields if not field.inherited)}


def _is_plain(word: str) -> bool:
    """Whether a word comes back unchanged from a header or a command line."""
    return word == as_name(word) and word.isascii() and word.replace("_", "").isalnum()


def options_of(rules_class: type) -> tuple[Option, ...]:
    domains, fields = domains_of(rules_class), attrs.fields_dict(rules_class)
    return tuple(domain.describe(name, fields[name].default) for name, domain in domains.items())


def values_of(rules: object) -> dict[str, object]:
    """Return the keywords that build these rules."""
    return {name: getattr(rules, name) for name in domains_of(rules.__class__)}
