"""Derive the message catalog: ``python -m tests.scripts.catalog``."""

import io

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po

from boardrules import smalte, smolbatl
from tests.helpers import ROOT

SOURCE = ROOT / "src/boardrules"
PATH = SOURCE / "locale/boardrules.pot"
# Which arguments of which functions are entries.
KEYWORDS = {"message": (1,), "plural": (1, 2)}
KEYWORDS |= dict.fromkeys(["fault", "invalid", "unreadable", "unknown", "choose"], (2,))
HEAD = """\
# All that a player reads in boardrules. Words in braces are filled in, and may move.
msgid ""
msgstr ""
"Project-Id-Version: boardrules\\n"
"MIME-Version: 1.0\\n"
"Content-Type: text/plain; charset=utf-8\\n"
"Content-Transfer-Encoding: 8bit\\n"

"""


def entries():
    for path in sorted(SOURCE.rglob("*.py")):
        for _, message, _, _ in extract_from_file("python", path, KEYWORDS):
            yield message, path.relative_to(SOURCE).as_posix()
    for game in (smalte, smolbatl):
        yield from ((code._template, f"{game.NAME}/refusals/{code}") for code in game.RefusalCode)
        yield from ((reason.replace("_", " "), f"{game.NAME}/reasons") for reason in game.Reason)
        for clause in game.CLAUSES:
            yield from ((text, f"{game.NAME}/{clause.id}") for text in (clause.title, clause.text))
        for option in game.OPTIONS:
            texts = filter(None, (option.description, *option.meanings, option.evidence))
            yield from ((text, f"{game.NAME}/{option.name}") for text in texts)
    yield from ((str(word), "smol-batl/pieces") for word in (*smolbatl.Field, *smolbatl.Color))


def derive():
    catalog = Catalog()
    for message, place in entries():
        catalog.add(message, locations=[(place, None)])
    write_po(text := io.BytesIO(), catalog, omit_header=True, width=100)
    return HEAD + text.getvalue().decode().rstrip() + "\n"


if __name__ == "__main__":
    PATH.parent.mkdir(exist_ok=True)
    PATH.write_text(derive(), encoding="utf-8")
