"""Derive the message catalog: ``python -m tests.scripts.catalog``."""

import io
from typing import get_args

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po

from boardrules import smalte, smolbatl
from boardrules._core.language import count_in
from boardrules.smolbatl._pieces import Piece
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
COLOR = "For catalogs that are read without npgettext. Others use the entries with a context."
# For translators, where the English alone leaves the meaning open.
COMMENTS = {
    "{winner} wins by {reason}": "reason is a noun, such as 'square' or 'knockout'.",
    "cut short by {reason}": "A game stopped undecided. reason is 'round limit'.",
    "draw by {reason}": "A game that nobody won. reason is a noun, such as 'stalemate'.",
    "{first}, {next}": "Joins the items of a list, but for the last.",
    "{first} {next}": "Joins two sentences.",
    "{place}: {cause}": "Where some input is wrong, such as 'line 3', and why.",
    "unknown {what} {found} (expected {expected}){hint}": "what is a noun, such as 'option'.",
    "reading": "One way to understand a rule that the source leaves open.",
    "note": "A header line of a record that holds free text, such as a name.",
    "key": "The name before a colon, in JSON or in a position.",
    "step": "A part of a round.",
    "field": "One of a player's three areas for dice.",
    "to roll": "A label beside the player who must roll.",
    "to paint": "A label beside the player who must paint.",
    "point": "A label under a number of points.",
    "end": "A label on the die once the game is over. A noun.",
    "{player} {points}": "A name and a number of points.",
    "{player} rolls {color}": "color is a number.",
    "{player} paints {cell} with {color}": "cell is notation, such as c3. color is a number.",
    "edge to edge with": "Fills {where} in 'Painting {where} the same color ...'.",
    "square": "Why a game was won: four cells in a block. Fills {reason}.",
    "points": "Why a game was won. Fills {reason}.",
    "{count} {name}": "A number of dice or tokens. name is a color, or a special die's name.",
    "none": "No dice, or no tokens.",
    "empty": "A field with nothing in it.",
    "supply": "The dice that a player has not yet placed.",
    "removed": "A label for the dice that have left the game.",
    "spare tokens": "Drawn on two lines, broken at the first space.",
    "leader": "The player who acts first in this round.",
    "if fought now": "A caption for the damage that a battle would do now.",
    "placed": "A label on the field where the leader just placed a die.",
    "assigned": "A label on the field where the follower must put a die.",
    "picked": "A label on a field that was picked for a reroll.",
    "house": "Short for 'house rule'. It stands under a number, in very little room.",
    "promoted": "Fills {trained} in 'does not let {die} be {trained}'.",
    "traded": "Fills {trained} in 'does not let {die} be {trained}'.",
    "it has none": "The field has no dice. Fills {dice} in 'the roll must give a face ...'.",
    "{total} + {count} token": "total is the sum so far, such as '2 swords'.",
    "{player} loses {lost} life, leaving {after}": "lost selects the form.",
    "sword": "The name of a field. Fills {field}, {target} and {source}.",
    "arrow": "The name of a field. Fills {field}, {target} and {source}.",
    "training": "The name of a field. Fills {field}, {target} and {source}.",
    "red": COLOR,
    "green": COLOR,
}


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
        is_counted = isinstance(message, str) and count_in(message)
        catalog.add((message, message) if is_counted else message, locations=[(place, None)])
    for message, comment in COMMENTS.items():
        catalog[message].auto_comments.append(comment)
    for piece in get_args(Piece):
        for color in map(str, smolbatl.Color):
            comment = f"The color of a {piece}, or of several in '{{count}} {{name}}'."
            place = [("smol-batl/pieces", None)]
            catalog.add((color, color), locations=place, auto_comments=[comment], context=piece)
    write_po(text := io.BytesIO(), catalog, omit_header=True, width=100)
    return HEAD + text.getvalue().decode().rstrip() + "\n"


if __name__ == "__main__":
    PATH.parent.mkdir(exist_ok=True)
    PATH.write_text(derive(), encoding="utf-8")
