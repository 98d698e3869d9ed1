"""Smol Batl as text."""

from collections import Counter
from collections.abc import Collection, Iterable

from boardrules._core import PLAYERS, Player, Voice, as_player
from boardrules._drawing import styled
from boardrules._language import Message, in_a_row, message
from boardrules.smolbatl._display.gestures import field_spot
from boardrules.smolbatl._engine.status import status
from boardrules.smolbatl._model.pieces import FIELDS, Piece, Slot, named
from boardrules.smolbatl._state import State

_CODES = {"red": "31", "green": "32"}
_SPECIAL_CODE = "35"


def tally(names: Iterable[str], piece: Piece = "die") -> Message:
    counts = [
        message("{count} {name}", count=n, name=named(name, piece, n))
        for name, n in Counter(names).items()
    ]
    return in_a_row(counts) if counts else message("none")


def heading(state: State) -> Message:
    if state.second_phase_due:
        return message("round {round}, second phase from the next", round=state.round)
    if state.second_phase:
        return message("round {round}, second phase", round=state.round)
    return message("round {round}", round=state.round)


def draw_text(
    state: State,
    *,
    color: bool = False,
    voice: Voice = Voice(),
    facing: Player | None = None,
    mark: Collection[str] = (),
) -> str:
    """Draw both boards and the status as text for a terminal.

    To write text that can be read back, use :func:`format_position`.

    :param state: The state to draw.
    :param color: Whether to add ANSI color codes. They carry no extra information.
    :param voice: The language and the players' names. The default is English, with p1 and p2.
    :param facing: The player whose board comes last, nearest the prompt. ``None`` puts p1 above
        p2.
    :param mark: The spots to highlight, as :func:`gesture` names them. A marked field gets a
        star.
    :returns: The lines, with no newline after the last.

    >>> from boardrules import smolbatl
    >>> state = smolbatl.parse_position("p1 sword: red:ss +red", smolbatl.Rules(slots=2))
    >>> print(smolbatl.draw_text(state))
    round 1
    p1  life 20  (leader)
      sword    [red:ss] [+red]
      arrow    [ ] [ ]
      training [ ] [ ]
      supply   4 green, 3 red; spare tokens 6 green, 5 red
    p2  life 20
      sword    [ ] [ ]
      arrow    [ ] [ ]
      training [ ] [ ]
      supply   4 green, 4 red; spare tokens 6 green, 6 red
    p1 must place a die
    """
    State._require(state)
    say = voice.say

    def piece(text: str, name: str) -> str:
        return styled(text, _CODES.get(name, _SPECIAL_CODE), color)

    def slot(content: Slot) -> str:
        die = piece(str(content.die), content.die.name) if content.die else ""
        token = piece(f"+{content.token}", content.token) if content.token else ""
        return f"[{die + token or ' '}]"

    def row(label: object, content: str, star: bool = False) -> str:
        return f"{'*' if star else ' '} {say(label):<8} {content}"

    def board(player: Player) -> list[str]:
        leads = player == state.leader
        title = (
            message("{player}  life {life}  (leader)")
            if leads
            else message("{player}  life {life}")
        )
        lines = [styled(say(title.about(player=player, life=state.life[player])), "1", color)]
        for field in FIELDS:
            slots = " ".join(map(slot, state.slots(player, field)))
            lines.append(row(field, slots, field_spot(player, field) in mark))
        unused = {
            "dice": tally(state.supply(player)),
            "tokens": tally(state.spare_tokens(player), "token"),
        }
        lines.append(
            row(message("supply"), say(message("{dice}; spare tokens {tokens}", **unused)))
        )
        if state.removed(player):
            lines.append(row(message("removed"), say(tally(state.removed(player)))))
        return lines

    order = PLAYERS if facing is None else (as_player(facing).opponent, as_player(facing))
    boards = (line for player in order for line in board(player))
    return "\n".join([say(heading(state)), *boards, status(state, voice=voice)])
