"""Finding the clauses that fit a player's own words, or a sentence of the published rules."""

import re
from itertools import pairwise
from math import log

from boardrules._core.game import AnyGame, Clause
from boardrules._registry import support_of

_FILLER = """a about actually allowed am an and any are as at be been but by can could did do does
each for from game get go goes had happen happens has have he her his how i if in into is it its
just me mean means my of on or our really rule rules s she should so t than that the their them then
there they this to up us was we were what when which who whose why will with would you your"""
_FILLER_WORDS = frozenset(_FILLER.split())
_SAME = {
    "dice": "die",
    "colour": "color",
    "colours": "color",
    "defence": "defense",
    "lives": "life",
}
_MOST_CLAUSES, _NEARLY_AS_GOOD = 3, 0.5
_TITLE, _TERM, _TEXT, _READING = 2.5, 2.0, 1.0, 0.6


def best_clauses(game: AnyGame, words: str) -> tuple[Clause, ...]:
    """Return the best few, the best first. A word counts for more the fewer clauses it fits."""
    weights = {clause: _weights(game, clause) for clause in game.CLAUSES}
    stems, scores, known = _stems(words), dict.fromkeys(weights, 0.0), 0
    for key in dict.fromkeys([*stems, *map(" ".join, pairwise(stems))]):
        fitting = [clause for clause, own in weights.items() if key in own]
        known += bool(fitting) and key in stems
        for clause in fitting:
            scores[clause] += weights[clause][key] * log(1 + len(weights) / len(fitting))
    if known < min(len({*stems}) or 1, max(2, len({*stems}) / 2)):  # It is about something else.
        return ()
    best = sorted(scores, key=scores.__getitem__, reverse=True)[:_MOST_CLAUSES]
    return tuple(clause for clause in best if scores[clause] >= _NEARLY_AS_GOOD * scores[best[0]])


def _weights(game: AnyGame, clause: Clause) -> dict[str, float]:
    """Weigh each word that is said of a clause, and each pair of neighboring words."""
    readings = (option for option in game.OPTIONS if option.name in clause.readings)
    texts = [(_READING, " ".join([o.name, o.description, *o.values])) for o in readings]
    texts.append((_TEXT, clause.text))
    # The words of a term such as `give up` count in full only together.
    for term in support_of(game).terms[clause.id].split(", "):
        texts.append((_TERM, term) if len(_stems(term)) == 1 else (_TEXT, term))
    texts.append((_TITLE, clause.title))
    found: dict[str, float] = {}
    for weight, text in sorted(texts):
        stems = _stems(text)
        found |= dict.fromkeys([*stems, *map(" ".join, pairwise(stems))], weight)
    return found


def _stems(text: str) -> list[str]:
    words = re.findall(r"\+?[^\W_]+", text.lower().replace("re-", "re"))
    return [
        re.sub(r"(?<=\w{3})(?:ing|ed|es|ly|(?<!s)s|e)$", "", _SAME.get(word, word))
        for word in words
        if word not in _FILLER_WORDS
    ]
