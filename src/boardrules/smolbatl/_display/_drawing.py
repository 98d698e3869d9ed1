"""Smol Batl as text."""

from collections import Counter
from collections.abc import Iterable

from boardrules._core._ansi import styled
from boardrules._core._player import PLAYERS, Player
from boardrules.smolbatl._phases._status import status
from boardrules.smolbatl._pieces import FIELDS
from boardrules.smolbatl._state import Slot, State

_CODES = {"red": "31", "green": "32"}
_SPECIAL_CODE = "35"


def tally(names: Iterable[str]) -> str:
    return ", ".join(f"{count} {name}" for name, count in Counter(names).items()) or "none"


def heading(state: State) -> str:
    if state.second_phase_due:
        return f"round {state.round}, second phase from the next"
    return f"round {state.round}{', second phase' if state.second_phase else ''}"


def draw_text(state: State, *, color: bool = False) -> str:
    """Draw both boards and what is due. ``color`` adds ANSI codes and no information."""
    State._require(state)

    def piece(text: str, name: str) -> str:
        return styled(text, _CODES.get(name, _SPECIAL_CODE), color)

    def slot(content: Slot) -> str:
        die = piece(str(content.die), content.die.name) if content.die else ""
        token = piece(f"+{content.token}", content.token) if content.token else ""
        return f"[{die + token or ' '}]"

    def board(player: Player) -> list[str]:
        title = (
            f"{player}  life {state.life[player]}{'  (leader)' if player == state.leader else ''}"
        )
        lines = [styled(title, "1", color)]
        lines += [f"  {f:<9}{' '.join(map(slot, state.slots(player, f)))}" for f in FIELDS]
        spare = tally(state.spare_tokens(player))
        lines.append(f"  supply   {tally(state.supply(player))}; spare tokens {spare}")
        if state.removed(player):
            lines.append(f"  removed  {tally(state.removed(player))}")
        return lines

    return "\n".join([heading(state), *(line for p in PLAYERS for line in board(p)), status(state)])
