"""What a front end shows of Smol Batl: the spots to point at, the table as data, and as text."""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import NamedTuple

from boardrules._core.drawing import styled
from boardrules._core.events import Concede
from boardrules._core.language import Message, in_a_row, message
from boardrules._core.player import PLAYERS, Player, as_player
from boardrules._core.teaching import Gesture
from boardrules._core.voice import Voice
from boardrules.smolbatl import _actions as actions
from boardrules.smolbatl._actions import Action
from boardrules.smolbatl._events import Attack, battle
from boardrules.smolbatl._pieces import FIELDS, TRAINING, Color, Die, Field, Piece, Slot, named
from boardrules.smolbatl._play import status
from boardrules.smolbatl._state import State, Step


def field_spot(player: Player, field: Field) -> str:
    return f"field {player} {field}"


def supply_spot(player: Player, name: str) -> str:
    return f"supply {player} {name}"


def die_spot(player: Player, field: Field, die: Die) -> str:
    return f"die {player} {field} {die}"


def gesture(state: State, action: Action) -> Gesture:
    """Say where on a drawing an action happens.

    A *spot* is a named place in a drawing: the ``data-spot`` of an element from
    :func:`draw_svg`. Spots look like ``field p1 sword``, ``supply p1 red`` and
    ``die p1 sword red:ss``. To turn clicks into an action, find the legal action whose gesture
    has the spots that were clicked. A promotion and a trade can share a gesture, so let the
    player choose between them. :class:`Done` has no spot, and needs a button.

    :param state: The state in which the action would be played.
    :param action: Any action of this game. It need not be legal.
    :returns: The ``player`` who acts, the spot of the ``piece`` that they pick up if there is
        one, and the spots of the ``places`` that the action names.

    >>> from boardrules import smolbatl
    >>> state = smolbatl.parse_position("step: place")
    >>> gesture = smolbatl.gesture(state, smolbatl.parse_action("place red sword"))
    >>> gesture.piece, gesture.places
    ('supply p1 red', ('field p1 sword',))
    """
    State._require(state)
    player = action.player if isinstance(action, Concede) else state._player
    piece, fields = None, list[Field]()
    match action:
        case actions.Place():
            piece, fields = supply_spot(player, action.name), [action.target]
        case actions.Move():
            piece, fields = die_spot(player, action.source, action.die), [action.target]
        case actions.Promote() | actions.Trade():
            piece, fields = die_spot(player, TRAINING, action.die), [action.target]
        case actions.Assign():
            return Gesture(player, None, (field_spot(player.opponent, action.target),))
        case actions.Reroll():
            fields = [*action.fields]
        case actions.Roll():
            fields = [field for field in FIELDS if getattr(action, field)]
    return Gesture(player, piece, tuple(field_spot(player, field) for field in fields))


class FieldView(NamedTuple):
    dice: tuple[Die, ...]
    tokens: tuple[Color, ...]
    slots: tuple[Slot, ...]


class SideView(NamedTuple):
    life: int
    sword: FieldView
    arrow: FieldView
    training: FieldView
    supply: tuple[str, ...]
    removed: tuple[str, ...]
    spare_tokens: tuple[Color, ...]


class TableView(NamedTuple):
    round: int
    leader: Player | None
    step: Step
    second_phase: bool
    second_phase_due: bool
    assigned: Field | None
    picked: tuple[Field, ...]
    p1: SideView
    p2: SideView
    battle: tuple[Attack, ...]


def table(state: State) -> TableView:
    def side(p: Player) -> SideView:
        sword, arrow, training = (
            FieldView(state.dice(p, f), state.tokens(p, f), state.slots(p, f)) for f in FIELDS
        )
        piles = state.supply(p), state.removed(p), state.spare_tokens(p)
        return SideView(state.life[p], sword, arrow, training, *piles)

    return TableView(
        state.round,
        state.leader,
        state.step,
        state.second_phase,
        state.second_phase_due,
        state.assigned,
        state.picked,
        side(Player.P1),
        side(Player.P2),
        battle(state),
    )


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
