"""Smol Batl as a picture: the whole table, one phone wide."""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import NamedTuple

from boardrules._core import drawing as svg
from boardrules._core.drawing import GOLD, HOLLOW, LINE, MUTED, PAPER, TABLE, Markup
from boardrules._core.events import who_conceded
from boardrules._core.language import Message, in_a_row, message
from boardrules._core.player import Player, as_player
from boardrules._core.voice import Voice
from boardrules.smolbatl._events import Attack, account, battle
from boardrules.smolbatl._pieces import ARROW, CROSS, FACING, SWORD, TRAINING, Color, Field, named
from boardrules.smolbatl._play import status
from boardrules.smolbatl._rules import DEFAULT_RULES, Rules, faces_of, owned_dice
from boardrules.smolbatl._state import State
from boardrules.smolbatl._view import die_spot, field_spot, heading, supply_spot, tally

_WIDTH = 360
_MARGIN = 8
_INNER = _WIDTH - 2 * _MARGIN
_LIFE = "#ff8a8f"


_FRONT_HEIGHT = 62
_FIELD_WIDTH = 110
_COLUMN = 117
_SLOT = 52
_HEADING = 26
_EMBLEMS = {SWORD: "s", ARROW: "a", TRAINING: "target"}
_DIE = 44
_TOKEN = 30
# Each fills the square from -10 to 10. The sword stands and the arrow flies aslant, so that they
# differ even when tiny.
_ICONS = {
    "s": "M0-10.5 2.3-7.4V2.6H5.6V5H1.3V7.6A1.9 1.9 0 1 1-1.3 7.6V5H-5.6V2.6H-2.3V-7.4Z",
    "a": "M8.5-8.5 5.8 0 3.6-2.2-2.2 3.6V6.2L-5.2 9.2V5.2H-9.2L-6.2 2.2H-3.6L2.2-3.6 0-5.8Z",
    CROSS: "M-6-4-4-6 0-2 4-6 6-4 2 0 6 4 4 6 0 2-4 6-6 4-2 0Z",
    "heart": "M0 9C-15-1-7-13 0-5 7-13 15-1 0 9Z",
    "crown": "M-8 7-10-6-4.5-1 0-8 4.5-1 10-6 8 7Z",
    "target": "M0-9A9 9 0 1 0 0 9 9 9 0 1 0 0-9M0-6.5A6.5 6.5 0 1 1 0 6.5 6.5 6.5 0 1 1 0-6.5"
    "M0-3.5A3.5 3.5 0 1 0 0 3.5 3.5 3.5 0 1 0 0-3.5",
}
# Body, ink and corner radius: red is dark and square, and green is light and round.
_LOOKS = {"red": ("#cf3a45", "#fff", 5), "green": ("#7fdc9b", TABLE, 14)}
_SPECIAL_LOOKS = (
    ("#6a4bc4", "#fff", 9),
    ("#f0b24a", TABLE, 2),
    ("#17709e", "#fff", 18),
    ("#ecd9ee", TABLE, 9),
)
_LONGEST_LABEL = 6


class _Look(NamedTuple):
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


def draw_svg(
    state: State,
    *,
    voice: Voice = Voice(),
    facing: Player | None = None,
    mark: Collection[str] = (),
    bare: bool = False,
) -> str:
    """Draw both boards, the attacks and the status as a picture.

    Each field is a ``<g>`` with ``data-player`` and ``data-field``. It holds a ``<g>`` for each
    die, with ``data-die="red:ss"``, and one for each token, with ``data-token="red"``. Each
    kind of die in a supply is a ``<g>`` with ``data-player`` and ``data-supply="red"``. The
    first child of each of these is a ``<rect>`` that covers it. Fields, dice and supplies also
    have the ``data-spot`` that :func:`gesture` names, and a ``data-label`` for a screen reader.

    :param voice: The language and the players' names. The default is English, with p1 and p2.
    :param facing: The player whose board is at the bottom. ``None`` means p1.
    :param mark: The spots to highlight, such as the ``places`` of the last action's gesture.
    :param bare: Whether to leave out the status and the faces of unusual dice, for a page that
        shows them elsewhere.
    :returns: A self-contained SVG document, to save as a file or to put in a web page.

    >>> from boardrules import smolbatl
    >>> picture = smolbatl.draw_svg(smolbatl.new_game())
    >>> 'data-spot="field p1 sword"' in picture
    True
    """
    State._require(state)
    rules, due = state.rules, status(state, voice=voice)
    look = _Look(voice, as_player(facing or Player.P1), mark)
    near, far = look.near, look.near.opponent
    # No height changes during a game, so nothing jumps under the pointer.
    card, fields = (102 if _lists_removed(state) else 86), _board_height(rules)
    bands = [
        (card + 7, _card(state, far, card, look)),
        (fields + 3, _board(state, far, look)),
        (_FRONT_HEIGHT + 3, _front(state, look) + _round(state, voice)),
        (fields + 7, _board(state, near, look)),
        (card if bare else card + 7, _card(state, near, card, look)),
    ]
    if not bare:
        bands.append((30, [*svg.banner(_INNER, due, is_over=bool(state.outcome))]))
        bands += [(76, _legend(rules, name, voice)) for name in _unfamiliar(rules)]
    y, shapes = _MARGIN, []
    for height, band in bands:
        shapes.append(svg.group(_MARGIN, y, *band))
        y += height
    return svg.picture(
        _WIDTH, y + _MARGIN, f"Smol Batl, {voice.say(heading(state))}: {due}", *shapes
    )


def _lists_removed(state: State) -> bool:
    # A position text may remove dice under any reading.
    return state.rules.traded_die == "removed" or any(map(state.removed, Player))


def _round(state: State, voice: Voice) -> list[Markup]:
    """Fill the gap between the training grounds, which face nothing."""
    if state.second_phase_due:
        phase, ink = message("second phase next"), GOLD
    elif state.second_phase:
        phase, ink = message("second phase"), GOLD
    else:
        phase, ink = message("first phase"), MUTED
    number = message("round {round}", round=state.round)
    was_fought = state.outcome and not who_conceded(state.outcome)
    pennants = message("the last battle") if was_fought else message("if fought now")
    return [
        svg.text(289, 12, voice.say(number), 17, bold=True, within=98),
        svg.text(289, 31, voice.say(phase), 12, ink, within=108),
        svg.text(289, 50, f"\N{LEFTWARDS ARROW} {voice.say(pennants)}", 11, MUTED, within=116),
    ]


def _card(state: State, player: Player, height: int, look: _Look) -> list[Markup]:
    winner, say = state.outcome.winner if state.outcome else None, look.voice.say
    life = state.life[player]
    shapes = [
        svg.card(_INNER, height, lit=player in (state.to_move, state.roller, winner)),
        svg.name(10, 17, say(player), 18, within=112),
        svg.rect(70, 8, 4, HOLLOW, x=198, y=14),
        svg.rect(70 * max(0, life) / state.rules.life, 8, 4, _LIFE, x=198, y=14),
        _icon("heart", 284, 18, 17, _LIFE),
        svg.text(316, 18, life, 19, bold=True, within=34),
        *_supply(state, player, look),
        *_spare_tokens(state, player, look.voice),
    ]
    if player == state.leader:
        shapes.append(_icon("crown", 134, 17, 15, GOLD))
        shapes.append(
            svg.text(146, 18, say(message("leader")), 12, GOLD, anchor="start", within=48)
        )
    if _lists_removed(state):
        removed = tally(_short_name(state.rules, name) for name in state.removed(player))
        text = say(message("removed: {dice}", dice=removed))
        shapes.append(svg.text(10, 91, text, 11, MUTED, anchor="start", within=324))
    return shapes


def _supply(state: State, player: Player, look: _Look) -> list[Markup]:
    left, owned = Counter(state.supply(player)), owned_dice(state.rules, player)
    kinds = [name for name in faces_of(state.rules) if name in owned]
    # The caption gives way when special dice need its room.
    start = 58 if len(kinds) <= 2 else 8
    caption = svg.text(
        10, 57, look.voice.say(message("supply")), 12, MUTED, anchor="start", within=45
    )
    shapes = [caption] if len(kinds) <= 2 else []
    for n, name in enumerate(kinds):
        x = start + n * 50
        if left[name]:
            label = message(
                "{player}'s supply: {dice}", player=player, dice=tally([name] * left[name])
            )
            stack = *_die_shapes(state.rules, look.voice, name), _count(38, 4, left[name])
            spot = supply_spot(player, name)
            shapes.append(
                look.spot(x, 35, _DIE, spot, label, stack, data_player=player, data_supply=name)
            )
        else:
            shapes.append(svg.rect(_DIE, _DIE, 9, HOLLOW, x=x, y=35))
    return shapes


def _spare_tokens(state: State, player: Player, voice: Voice) -> list[Markup]:
    left = Counter(state.spare_tokens(player))
    caption = zip((50, 63), voice.say(message("spare tokens")).split(maxsplit=1), strict=False)
    shapes = [svg.text(228, y, word, 11, MUTED, within=46) for y, word in caption]
    for x, color in zip((272, 315), Color, strict=True):
        token = svg.group(
            0, 0, *_token_shapes(color), scale=0.9, opacity=None if left[color] else 0.3
        )
        shapes.append(svg.group(x, 59, token, _count(13, -13, left[color])))
    return shapes


def _count(x: int, y: int, count: int) -> Markup:
    disk = svg.element("circle", r=9, fill=TABLE, stroke=LINE)
    return svg.group(x, y, disk, svg.text(0, 0, count, 12, PAPER, bold=True, within=13))


def _unfamiliar(rules: Rules) -> list[str]:
    """List the dice whose faces a player cannot be expected to know."""
    owned = {name for player in Player for name in owned_dice(rules, player)}
    return [
        name
        for name, sides in faces_of(rules).items()
        if name in owned and sides != faces_of(DEFAULT_RULES).get(name)
    ]


def _legend(rules: Rules, name: str, voice: Voice) -> list[Markup]:
    return [
        svg.text(_INNER / 2, 18, _spoken(name, voice), 12, MUTED, font_family="monospace"),
        *(
            svg.group(20 + n * 52, 30, *_die_shapes(rules, voice, *side))
            for n, side in enumerate(faces_of(rules)[name])
        ),
    ]


def _board_height(rules: Rules) -> int:
    return _HEADING + (rules.slots + 1) // 2 * _SLOT + 4


def _board(state: State, player: Player, look: _Look) -> list[Markup]:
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


def _field(state: State, player: Player, field: Field, look: _Look) -> list[Markup]:
    binding = _binding(state, player, field)
    height, say = _board_height(state.rules), look.voice.say
    ink = GOLD if binding else MUTED
    shapes = [
        svg.card(_FIELD_WIDTH, height, lit=bool(binding)),
        _icon(_EMBLEMS[field], 16, 15, 15, ink),
        svg.text(28, 15, say(field), 13, ink, anchor="start", bold=True, within=76),
    ]
    for n, (die, token) in enumerate(state.slots(player, field)):
        x, y = 7 + n % 2 * _SLOT, _HEADING + 3 + n // 2 * _SLOT
        if die:
            label = message(
                "{die} in {player}'s {field} field", die=die, player=player, field=field
            )
            spot, face = die_spot(player, field, die), _die_shapes(state.rules, look.voice, *die)
            shapes.append(look.spot(x, y, _DIE, spot, label, face, data_die=die))
        else:
            shapes.append(svg.rect(_DIE, _DIE, 9, HOLLOW, x=x, y=y))
        if token:
            # A covered token still counts (SB-13), so it shows at the die's corner.
            offset, scale = (_DIE - 2, 0.52) if die else (_DIE // 2, 1)
            shapes.append(
                svg.group(
                    x + offset, y + offset, *_token_shapes(token), scale=scale, data_token=token
                )
            )
    if binding:
        tab = (
            svg.rect(60, 13, 6.5, GOLD),
            svg.text(30, 6, say(binding), 10, TABLE, bold=True, within=56),
        )
        shapes.append(svg.group(25, height - 7, *tab))
    return shapes


def _front(state: State, look: _Look) -> list[Markup]:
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


def _pennant(attack: Attack, look: _Look) -> list[Markup]:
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
        _icon(_EMBLEMS[attack.field], 15, y, 17, ink),
        svg.text(36, y, attack.damage, 20, ink, bold=True, within=22),
        svg.text(27, y + 19, caption, 12, ink, within=42),
    ]


def _icon(name: str, x: float, y: float, size: float, fill: str) -> Markup:
    return svg.group(x, y, svg.element("path", d=_ICONS[name], fill=fill), scale=size / 20)


def _short_name(rules: Rules, name: str) -> str:
    """Fit a name on a die. A shortened one is numbered, since two may start alike."""
    if len(name) <= _LONGEST_LABEL:
        return name
    long_names = [other for other in faces_of(rules) if len(other) > _LONGEST_LABEL]
    return f"{name[:4]}.{long_names.index(name) + 1}"


def _spoken(name: str, voice: Voice) -> str:
    return voice.say(named(name)) if name in _LOOKS else name


def _die_shapes(rules: Rules, voice: Voice, name: str, face: str = "") -> list[Markup]:
    """Draw a die from its top left corner. One in a supply shows no face."""
    specials = [other for other in faces_of(rules) if other not in _LOOKS]
    body, ink, radius = _LOOKS.get(name) or _SPECIAL_LOOKS[specials.index(name)]
    rim = None if name in _LOOKS else GOLD
    height, size = (36, 9) if face else (_DIE / 2, 11)
    caption = _spoken(_short_name(rules, name), voice)
    return [
        svg.rect(_DIE, _DIE, radius, body, stroke=rim),
        svg.title(f"{name}:{face}" if face else _spoken(name, voice)),
        *_symbols(face, ink),
        svg.text(_DIE / 2, height, caption, size, ink, within=38, font_family="monospace"),
    ]


def _symbols(face: str, ink: str) -> list[Markup]:
    if len(face) <= 3:
        rows = [(face, 17)]
        size, pitch = {1: (25, 0), 2: (21, 18)}.get(len(face), (15, 13))
    else:
        rows = [(face[: len(face) // 2], 10), (face[len(face) // 2 :], 24)]
        size, pitch = 12, 12
    return [
        _icon(symbol, _DIE / 2 + (n - (len(row) - 1) / 2) * pitch, y, size, ink)
        for row, y in rows
        for n, symbol in enumerate(row)
    ]


def _token_shapes(color: Color) -> list[Markup]:
    """Draw a token around its center: a diamond with a sword, or a disk with an arrow."""
    body, ink, _ = _LOOKS[color]
    side, radius, turn, symbol = (
        (26, 4, "rotate(45)", "s") if color == Color.RED else (_TOKEN, _TOKEN // 2, None, "a")
    )
    corner = -side / 2
    return [
        svg.rect(
            side,
            side,
            radius,
            body,
            x=corner,
            y=corner,
            transform=turn,
            stroke=svg.PAPER,
            stroke_width=2,
        ),
        _icon(symbol, 0, 0, 18, ink),
    ]
