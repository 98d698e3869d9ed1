"""What a record says of the match that played it."""

import re
from typing import NamedTuple

from boardrules._core.errors import unreadable

# With the dot, no house rule's option can have such a key.
COMMITMENT_KEY, TAKE_BACKS_KEY = HOSTING_KEYS = "match.commitment", "match.take_backs"
PATTERNS = {COMMITMENT_KEY: "([0-9a-f]{64}) from step ([0-9]{1,9})", TAKE_BACKS_KEY: "[0-9]{1,9}"}
_EXAMPLES = {COMMITMENT_KEY: "64 hex digits, and 'from step 0'", TAKE_BACKS_KEY: "a whole number"}


class Hosting(NamedTuple):
    commitment: str | None = None
    step: int = 0
    """How many actions came before the match began to roll."""
    take_backs: int = 0

    def lines(self) -> dict[str, str]:
        """Give its keys and values, which are the same in a header and in JSON."""
        found = (
            {COMMITMENT_KEY: f"{self.commitment} from step {self.step}"} if self.commitment else {}
        )
        return found | ({TAKE_BACKS_KEY: str(self.take_backs)} if self.take_backs else {})

    def read(self, key: str, text: str) -> "Hosting":
        if not (found := re.fullmatch(PATTERNS[key], " ".join(text.lower().split()))):
            raise unreadable(
                "bad_match_line",
                "expected {wanted}, not {found}",
                wanted=_EXAMPLES[key],
                found=text,
            )
        if key == TAKE_BACKS_KEY:
            return self._replace(take_backs=int(found[0]))
        return self._replace(commitment=found[1], step=int(found[2]))
