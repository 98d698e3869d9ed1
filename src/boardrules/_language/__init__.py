"""Text for players: messages, quoting what they typed, and spelling."""

from boardrules._language.messages import (
    Message,
    all_of,
    cited,
    in_a_row,
    message,
    one_of,
    plural,
    sentences,
    verbatim,
)
from boardrules._language.quoting import (
    counted,
    fault,
    listed,
    printable,
    quote,
    quoted,
    suggestion,
    unknown,
)
from boardrules._language.spelling import (
    LINE,
    ODD_BREAKS,
    as_name,
    numbered,
    phrase,
    respell,
    split_words,
    with_plain_breaks,
)
from boardrules._language.translation import Translations, translate

__all__ = [
    "LINE",
    "ODD_BREAKS",
    "Message",
    "Translations",
    "all_of",
    "as_name",
    "cited",
    "counted",
    "fault",
    "in_a_row",
    "listed",
    "message",
    "numbered",
    "one_of",
    "phrase",
    "plural",
    "printable",
    "quote",
    "quoted",
    "respell",
    "sentences",
    "split_words",
    "suggestion",
    "translate",
    "unknown",
    "verbatim",
    "with_plain_breaks",
]
