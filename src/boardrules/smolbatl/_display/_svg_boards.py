"""Pictures of the two boards, and of the attacks between them."""

from boardrules._core import _svg as svg
from boardrules._core._player import Player
from boardrules._core._svg import GOLD, HOLLOW, LINE, MUTED, PAPER, TABLE, Markup
from boardrules.smolbatl._attack import Attack, arithmetic
from boardrules.smolbatl._display import _svg_pieces as pieces
from boardrules.smolbatl._phases._battle import battle
from boardrules.smolbatl._pieces import ARROW, SWORD, TRAINING, Field
from boardrules.smolbatl._rules import Rules
from boardrules.smolbatl._state import Slot, State

FRONT_HEIGHT = 62
_FIELD_WIDTH = 110
_COLUMN = 117
_SLOT = 52
_HEADING = 26
# SB-14: each sword field faces the other player's arrow field.
_COLUMNS = ((SWORD, ARROW, TRAINING), (ARROW, SWORD, TRAINING))
_EMBLEMS = {SWORD: "s", ARROW: "a", TRAINING: "target"}


def board_height(rules: Rules) -> int:
    return _HEADING + (rules.slots + 1) // 2 * _SLOT + 4


def board(state: State, player: Player) -> list[Markup]:
    return [
        svg.group(
            n * _COLUMN, 0, *_field(state, player, field), data_player=player, data_field=field
        )
        for n, field in enumerate(_COLUMNS[player])
    ]


def _mark(state: State, player: Player, field: Field) -> str | None:
    """Say how an earlier step binds the acting player to this field."""
    if player != state._actor:
        return None
    marks = {state.placed: "placed", state.assigned: "assigned"}
    return "picked" if field in state.picked else marks.get(field)


def _field(state: State, player: Player, field: Field) -> list[Markup]:
    mark, height = _mark(state, player, field), board_height(state.rules)
    ink = GOLD if mark else MUTED
    shapes = [
        svg.panel(_FIELD_WIDTH, height, lit=bool(mark)),
        pieces.icon(_EMBLEMS[field], 16, 15, 15, ink),
        svg.text(28, 15, field, 13, ink, anchor="start", bold=True),
    ]
    for n, slot in enumerate(state.slots(player, field)):
        shapes += _slot(state.rules, slot, 7 + n % 2 * _SLOT, _HEADING + 3 + n // 2 * _SLOT)
    if mark:
        tab = svg.rect(60, 13, 6.5, GOLD), svg.text(30, 6, mark, 10, TABLE, bold=True)
        shapes.append(svg.group(25, height - 7, *tab))
    return shapes


def _slot(rules: Rules, slot: Slot, x: int, y: int) -> list[Markup]:
    die, token = slot
    if die:
        shapes = [svg.group(x, y, *pieces.die(rules, *die), data_die=die)]
    else:
        shapes = [svg.rect(pieces.DIE, pieces.DIE, 9, HOLLOW, x=x, y=y)]
    if token:
        # A covered token still counts (SB-13), so it shows at the die's corner.
        offset, scale = (pieces.DIE - 2, 0.52) if die else (pieces.DIE // 2, 1)
        shapes.append(
            svg.group(x + offset, y + offset, *pieces.token(token), scale=scale, data_token=token)
        )
    return shapes


def front(state: State) -> list[Markup]:
    """Draw each attack as a pennant that points from its field to the facing one."""
    return [
        svg.group(
            _COLUMNS[attack.attacker].index(attack.field) * _COLUMN + attack.attacker * 56,
            0,
            *_pennant(attack),
            data_attack=f"{attack.attacker} {attack.field}",
        )
        for attack in battle(state)
    ]


def _pennant(attack: Attack) -> list[Markup]:
    upward = attack.attacker == Player.P1
    outline, y = ("M2 57V17L27 4 52 17V57Z", 28) if upward else ("M2 5V45L27 58 52 45V5Z", 20)
    back, ink = (PAPER, TABLE) if attack.damage else (HOLLOW, MUTED)
    tokens = f"+{attack.tokens}" if attack.tokens else ""
    defense = f"\N{MINUS SIGN}{attack.defense}"
    terms = defense + tokens if attack.unblockable else tokens + defense
    return [
        svg.element(
            "path",
            d=outline,
            fill=back,
            stroke=back if attack.damage else LINE,
            stroke_width=2 if attack.damage else 1,
            stroke_linejoin="round",
        ),
        svg.title(f"{attack.attacker} {attack.field}: {arithmetic(attack)}"),
        pieces.icon(_EMBLEMS[attack.field], 15, y, 17, ink),
        svg.text(36, y, attack.damage, 20, ink, bold=True, within=22),
        svg.text(
            27,
            y + 19,
            "house" if attack.house_rule else f"{attack.dice}{terms}",
            12,
            ink,
            within=42,
        ),
    ]
