"""Making a trail as short and as bare as it can be while the rules still differ."""

from collections.abc import Iterator, Sequence

from boardrules.analysis._readings.lockstep import Lockstep, Trail

_ATTEMPTS = 3
# Work is counted in steps and not in seconds, so that the answer is the same on any machine.
_MOST_STEPS, _STEPS_TO_PARSE = 40_000, 10

Candidate = tuple[str | None, Sequence[object]]


def size(trail: Trail) -> tuple[int, int]:
    marks = (trail.position or "").replace(".", "").split()
    return len(trail.actions), len(marks)


def shrink(lockstep: Lockstep, trail: Trail) -> Trail:
    """Take the first simpler candidate that still differs, until there is none or work runs out."""
    budget, candidates = _MOST_STEPS, _candidates(lockstep, trail)
    while budget > 0 and (candidate := next(candidates, None)):
        for _ in range(_ATTEMPTS):  # Rolls that no longer apply are drawn anew.
            budget -= _STEPS_TO_PARSE + len(candidate[1])
            found = lockstep.retrace(*candidate)
            if found and size(found) < size(trail):
                trail, candidates = found, _candidates(lockstep, found)
                break
    return trail


def _candidates(lockstep: Lockstep, trail: Trail) -> Iterator[Candidate]:
    game, actions = lockstep.game, trail.actions
    pairs = [lockstep.start(trail.position)]
    for action in actions[:-1]:
        pairs.append(pairs[-1] and lockstep.step(pairs[-1], action))
    # Start later. Either side's position may hold a key that only its own rules need.
    for index in range(len(pairs) - 1, 0, -1):
        for position in dict.fromkeys(map(game.format_position, pairs[index] or ())):
            yield position, actions[index:]
    for position in _barer(trail.position or ""):
        yield position, actions
    for index, pair in enumerate(pairs[: len(actions)]):
        before, after = actions[:index], actions[index + 1 :]
        yield trail.position, before + after
        for other in game.legal_actions(pair[1]) if pair and after else ():
            yield trail.position, (*before, other, *after)


def _barer(position: str) -> Iterator[str]:
    """Yield the position with a line dropped, or a word dropped or turned into an empty cell."""
    lines = [line.split() for line in position.splitlines()]

    def with_line(index: int, words: list[str]) -> str:
        return "".join(
            " ".join(w) + "\n" for w in [*lines[:index], words, *lines[index + 1 :]] if w
        )

    for index in range(len(lines)):
        yield with_line(index, [])
    for index, words in enumerate(lines):
        for place in range(len(words)):
            for blank in [[]] if ":" in "".join(words) else [[], ["."]]:
                yield with_line(index, [*words[:place], *blank, *words[place + 1 :]])
