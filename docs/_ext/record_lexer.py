"""Highlighting for ``game`` blocks, which hold record files."""

from typing import ClassVar

from pygments.lexer import RegexLexer
from pygments.token import Comment, Keyword, Name, Text


class RecordLexer(RegexLexer):
    tokens: ClassVar = {
        "root": [
            (r"^(p1|p2|event|date|note)(?=:)", Name.Tag, "note"),
            (r"#.*", Comment),
            (r"^(position|end|expect)\b", Keyword),
            (r"^[\w -]+(?=: )", Name.Tag),
            (r"\w+|\n|.", Text),
        ],
        "note": [(r".+", Text, "#pop")],
    }


def setup(app):
    app.add_lexer("game", RecordLexer)
    return {"parallel_read_safe": True}
