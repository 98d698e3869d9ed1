"""Declaring the ways to be illegal, and refusing an action."""

from enum import StrEnum
from typing import Self

from boardrules._errors.exceptions import Refusal
from boardrules._language import Message, cited, message, quoted


class BaseRefusalCode(StrEnum):
    """A member is declared as its code, its usual clause and the template of its message."""

    _clause: str
    _template: str

    def __new__(cls, code: str, clause: str, template: str) -> Self:
        member = str.__new__(cls, code)
        member._value_, member._clause, member._template = code, clause, template
        return member

    def __repr__(self) -> str:
        return str.__repr__(self)


def refusal(
    code: BaseRefusalCode,
    clause: str | None = None,
    cause: Message | None = None,
    /,
    **details: object,
) -> Refusal:
    clause, cause = clause or code._clause, cause or Message(code._template, details)
    said = cited(cause, clause)
    return Refusal(code, clause, str(said), parameters=cause.exported(), said=said)


class Illegal(Exception):
    """How a rulebook says no. It costs little, since only the engine puts it into words."""

    def __init__(self, code: BaseRefusalCode, **details: object) -> None:
        self.code, self.details = code, details

    def refusal(self) -> Refusal:
        return refusal(self.code, None, **self.details)


def forbidden(code: BaseRefusalCode, clause: str, ruling: str, action: object) -> Refusal:
    """Refuse a decision that only a house rule's ``allows`` forbids."""
    cause = message(
        "the house rule {ruling} does not allow {action}", ruling=ruling, action=quoted(str(action))
    )
    return refusal(code, clause, cause)
