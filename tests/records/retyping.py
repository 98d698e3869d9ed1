"""Retyping a clean record as people and word processors do, in ways that change nothing."""

import re
import unicodedata

from boardrules._core.language import ODD_BREAKS

NUMBERS = ["", "", "{}. ", "{}.", "{}) ", "({}) ", "{}: ", "{} ", "{} - ", "- ", "* ", "\u2022\t"]
JOINS = [", ", "; ", ",", ". ", " ", " and ", ", then ", " / ", " \u2013 "]
BREAKS = ["\n", "\n", "\r\n", "\r", "\n\n", *ODD_BREAKS]
QUOTES = ["{}", "{}", '"{}"', "'{}'", "\u201c{}\u201d", "\u201e{}\u201c", "\xab {} \xbb"]


def retyped(record, rng):
    def words(text):
        text = re.sub(" ", lambda _: rng.choice([" ", " ", ", ", "\xa0", " \u200b", "\t"]), text)
        text = text.replace("-", rng.choice("-\u2010\u2013\u2014\u2212"))
        text = unicodedata.normalize(rng.choice(["NFC", "NFD"]), text)
        return rng.choice([text, text.capitalize(), text.upper()])

    def setting(line):
        key, colon, value = line.partition(": ")
        if key in record.notes or not colon:
            return line
        return f"{key}: {rng.choice(QUOTES).format(words(value))}{rng.choice(['', '.'])}"

    clean = [line for line in record.dumps().splitlines() if not line.startswith("result:")]
    # Without its format, a file may begin with `p1: roll 3`.
    header = [line for line in clean[: len(clean) - len(record.actions)] if line != "format: 2"]
    text, speaker = "\n".join(map(setting, header)) + "\n", None
    for number, step in enumerate(record.steps(), 1):
        player = getattr(step.action, "player", step.before.to_move or step.before.roller)
        if number > 1 and rng.random() < 0.5:
            text += rng.choice(JOINS)
        else:
            ending = rng.choice(["", ".", "  # so, roll 6"]) + rng.choice(BREAKS)
            text += ending * (number > 1) + rng.choice(NUMBERS).format(number)
            speaker = None
        if speaker not in (None, player) or rng.random() < 0.3:
            text, speaker = f"{text}{player}: ", player
        text += rng.choice(QUOTES).format(words(str(step.action)))
    return text


def laid_out(record, rng):
    """Write a game a turn to a line, below any header, in ways that the grammar may not know."""
    names = rng.choice([{}, {}, {"p1": "Anna"}, {"p1": "Anna", "p2": "Bo"}])
    typed = "".join(f"{key}: {name}\n" for key, name in names.items())
    text = rng.choice(
        [
            f"game: {record.game.NAME}\n{typed}",
            f"game: {record.game.NAME}\nformat: 1\n{typed}",
            type(record)(record.start, names).dumps(),
        ]
    ) + rng.choice(["", "\n"])
    verbs = rng.choice(
        [["{} "], ["{}s "], ["{}ed "], ["{} ", ""], ["{} ", "{}s ", "{}ed ", "I {} "]]
    )
    speaker = None
    for step in record.steps():
        player = str(step.before.to_move or step.before.roller)
        if speaker == player and rng.random() < 0.8:
            text += rng.choice(JOINS)
        else:
            text += rng.choice(BREAKS) if speaker else ""
            text += rng.choice([f"{player}: ", f"{player}: ", f"{names.get(player, player)}: ", ""])
        verb, _, words = str(step.action).partition(" ")
        # Alone, `p1` is a player and no action, so `start` keeps its verb.
        form = rng.choice(verbs if verb != "start" else [form for form in verbs if form])
        text, speaker = text + form.format(verb).replace("eed", "ed") + words, player
    return text
