"""The one bound on a batch's work. Its unit is what ``read_record`` does for one action."""

MAX_WORK = 6000
ANALYSIS = 1250
"""The work of one of the methods that can take seconds."""
EXPERT_MOVE = 100
ODDS_PER_UNIT = 10


class TooMuchWork(Exception):
    def __str__(self) -> str:
        return f"a batch does up to {MAX_WORK:,} units of work; send fewer requests at a time"


class Allowance:
    """What is left of a batch's work. No request needs all of it."""

    def __init__(self) -> None:
        self._left = MAX_WORK

    def spend(self, work: int) -> None:
        """Pay for work before it is done."""
        if work > self._left:
            raise TooMuchWork
        self._left -= work
