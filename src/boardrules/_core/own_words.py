"""A house rule in its author's words, taken from its docstrings."""

import inspect
import re
from typing import NamedTuple

from boardrules._core.rules import BaseRules, own_options, parts_overriding, standard_of
from boardrules._language import Message, message, printable

_END_OF_PARAGRAPH = re.compile(r"\n\s*(?:\n|>>>|:(?:param|returns|raises)\b)")
_SENTENCE_GAP = re.compile(r"(?<=[.!?]) ")


class HouseWords(NamedTuple):
    name: str
    """The class, with the values of its own options."""
    sentences: tuple[str, ...]

    def without(self, said: set[str]) -> Message | None:
        """Say what has not been said yet, and note it as said."""
        new = [sentence for sentence in dict.fromkeys(self.sentences) if sentence not in said]
        is_named = self.name in said
        said.update(new, [self.name])
        if new:
            return message("House rule {name}: {words}", name=self.name, words=" ".join(new))
        return None if is_named else message("The house rule {name} applies too.", name=self.name)


def house_words(
    rules: BaseRules, ruling: str, otherwise: Message | None = None
) -> list[HouseWords | Message]:
    """Teach each override of a ruling. One with no docstring is named in ``otherwise``."""
    found: list[HouseWords | Message] = []
    for part in parts_overriding(rules, ruling):
        values = ", ".join(f"{o.name}={getattr(rules, o.name)}" for o in own_options(part))
        options = printable(f" ({values})") if values else ""
        if text := _docstring(part, ruling):
            found.append(HouseWords(part.__name__ + options, tuple(_SENTENCE_GAP.split(text))))
        elif otherwise:
            found.append(otherwise.about(ruling=f"{part.__name__}.{ruling}{options}"))
    return found


def _docstring(part: type[BaseRules], ruling: str) -> str:
    """Look at the overriding method, then at the class that declares it, then at the part."""
    methods = {
        base: inspect.unwrap(vars(base)[ruling]) for base in part.__mro__ if ruling in vars(base)
    }
    method = next(iter(methods.values()))
    # The last, since a subclass holds a checked copy of a mixin's method.
    *_, owner = (base for base in methods if methods[base] is method)
    standard = standard_of(part)
    if owner is standard:  # `functools.wraps` has copied the standard docstring.
        owner, method = next(iter(methods)), None
    # Any other callable, such as a `partial`, shows the docstring of its type.
    own = method.__doc__ if inspect.isfunction(method) else None
    texts = map(_first_paragraph, (own, owner.__doc__, part.__doc__))
    return next(filter(None, texts), "")


def _first_paragraph(docstring: str | None) -> str:
    first, *_ = _END_OF_PARAGRAPH.split("\n" + (docstring or "").strip())
    text = printable(" ".join(first.split()))
    return text + "." if text[-1:].isalnum() else text
