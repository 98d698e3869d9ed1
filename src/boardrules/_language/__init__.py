"""Text for players: messages, quoting what they typed, and spelling."""

from boardrules._language.messages import (
    Message,
    Translations,
    all_of,
    cited,
    in_a_row,
    message,
    one_of,
    plural,
    sentences,
    translate,
    verbatim,
)
from boardrules._language.quoting import (
    counted,
    fault,
    listed,
    nearest,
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
