"""Pictures of the two boards, and of the attacks between them."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from boardrules._core import Player, Voice
from boardrules._drawing import GOLD, HOLLOW, LINE, MUTED, PAPER, TABLE, Markup, svg
from boardrules._language import Message, in_a_row, message
from boardrules.smolbatl._display import picture_pieces as pieces
from boardrules.smolbatl._display.gestures import die_spot, field_spot
from boardrules.smolbatl._engine.attack import Attack, account, battle
from boardrules.smolbatl._model.pieces import ARROW, SWORD, TRAINING, Field
from boardrules.smolbatl._rulebook.battle import FACING
from boardrules.smolbatl._rules import Rules
from boardrules.smolbatl._state import State

FRONT_HEIGHT = 62
_FIELD_WIDTH = 110
_COLUMN = 117
_SLOT = 52
_HEADING = 26
_EMBLEMS = {SWORD: "s", ARROW: "a", TRAINING: "target"}


class Look(NamedTuple):
    """How one picture is to be drawn."""

    voice: Voice
    near: Player
    mark: Collection[str]

    def spot(
        self,
        x: float,
        y: float,
        width: float,
        spot: str,
        label: Message,
        shapes: Iterable[Markup],
        **hooks: object,
    ) -> Markup:
        dot, said = svg.highlight(width, spot in self.mark), self.voice.say(label)
        return svg.group(x, y, *shapes, *dot, scale=1, **hooks, data_spot=spot, data_label=said)

    def columns(self, player: Player) -> tuple[Field, ...]:
        return *(FACING.keys() if player is self.near else FACING.values()), TRAINING


def board_height(rules: Rules) -> int:
    return _HEADING + (rules.slots + 1) // 2 * _SLOT + 4


def board(state: State, player: Player, look: Look) -> list[Markup]:
    def label(field: Field) -> Message:
        held = [*state.dice(player, field), *(f"+{token}" for token in state.tokens(player, field))]
        shown = in_a_row(held) if held else message("empty")
        return message(
            "{player}'s {field} field: {pieces}", player=player, field=field, pieces=shown
        )

    return [
        look.spot(
            n * _COLUMN,
            0,
            _FIELD_WIDTH,
            field_spot(player, field),
            label(field),
            _field(state, player, field, look),
            data_player=player,
            data_field=field,
        )
        for n, field in enumerate(look.columns(player))
    ]


def _binding(state: State, player: Player, field: Field) -> Message | None:
    """Say how an earlier step binds the acting player to this field."""
    if player != state._player:
        return None
    bindings = {state.placed: message("placed"), state.assigned: message("assigned")}
    return message("picked") if field in state.picked else bindings.get(field)


def _field(state: State, player: Player, field: Field, look: Look) -> list[Markup]:
    binding, height, say = _binding(state, player, field), board_height(state.rules), look.voice.say
    ink = GOLD if binding else MUTED
    shapes = [
        svg.panel(_FIELD_WIDTH, height, lit=bool(binding)),
        pieces.icon(_EMBLEMS[field], 16, 15, 15, ink),
        svg.text(28, 15, say(field), 13, ink, anchor="start", bold=True, within=76),
    ]
    for n, (die, token) in enumerate(state.slots(player, field)):
        x, y = 7 + n % 2 * _SLOT, _HEADING + 3 + n // 2 * _SLOT
        if die:
            label = message(
                "{die} in {player}'s {field} field", die=die, player=player, field=field
            )
            spot, face = die_spot(player, field, die), pieces.die(state.rules, look.voice, *die)
            shapes.append(look.spot(x, y, pieces.DIE, spot, label, face, data_die=die))
        else:
            shapes.append(svg.rect(pieces.DIE, pieces.DIE, 9, HOLLOW, x=x, y=y))
        if token:
            # A covered token still counts (SB-13), so it shows at the die's corner.
            offset, scale = (pieces.DIE - 2, 0.52) if die else (pieces.DIE // 2, 1)
            shapes.append(
                svg.group(
                    x + offset, y + offset, *pieces.token(token), scale=scale, data_token=token
                )
            )
    if binding:
        tab = (
            svg.rect(60, 13, 6.5, GOLD),
            svg.text(30, 6, say(binding), 10, TABLE, bold=True, within=56),
        )
        shapes.append(svg.group(25, height - 7, *tab))
    return shapes


def front(state: State, look: Look) -> list[Markup]:
    """Draw each attack as a pennant that points from its field to the facing one."""
    return [
        svg.group(
            look.columns(attack.attacker).index(attack.field) * _COLUMN
            + (attack.attacker is not look.near) * 56,
            0,
            *_pennant(attack, look),
            data_attack=f"{attack.attacker} {attack.field}",
        )
        for attack in battle(state)
    ]


def _pennant(attack: Attack, look: Look) -> list[Markup]:
    upward = attack.attacker is look.near
    outline, y = ("M2 57V17L27 4 52 17V57Z", 28) if upward else ("M2 5V45L27 58 52 45V5Z", 20)
    back, ink = (PAPER, TABLE) if attack.damage else (HOLLOW, MUTED)
    tokens = f"+{attack.tokens}" if attack.tokens else ""
    blocked = f"\N{MINUS SIGN}{attack.blocked}"
    terms = f"{attack.dice}{blocked + tokens if attack.unblockable else tokens + blocked}"
    caption = look.voice.say(message("house")) if attack.house_rule else terms
    return [
        svg.element(
            "path",
            d=outline,
            fill=back,
            stroke=back if attack.damage else LINE,
            stroke_width=2 if attack.damage else 1,
            stroke_linejoin="round",
        ),
        svg.title(look.voice.say(account(attack))),
        pieces.icon(_EMBLEMS[attack.field], 15, y, 17, ink),
        svg.text(36, y, attack.damage, 20, ink, bold=True, within=22),
        svg.text(27, y + 19, caption, 12, ink, within=42),
    ]
