"""Smol Batl as a picture: the whole table, one phone wide."""

from collections import Counter
from collections.abc import Collection

from boardrules._core import Player, Voice, as_player
from boardrules._drawing import GOLD, HOLLOW, LINE, MUTED, PAPER, TABLE, Markup, svg
from boardrules._language import message
from boardrules.smolbatl._display import picture_boards as boards
from boardrules.smolbatl._display import picture_pieces as pieces
from boardrules.smolbatl._display.gestures import supply_spot
from boardrules.smolbatl._display.picture_boards import Look
from boardrules.smolbatl._display.terminal import heading, tally
from boardrules.smolbatl._engine.status import status
from boardrules.smolbatl._model.pieces import Color
from boardrules.smolbatl._model.steps import Reason
from boardrules.smolbatl._rules import DEFAULT_RULES, Rules, faces_of, owned_dice
from boardrules.smolbatl._state import State

_WIDTH = 360
_MARGIN = 8
_INNER = _WIDTH - 2 * _MARGIN
_LIFE = "#ff8a8f"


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

    :param state: The state to draw.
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
    look = Look(voice, as_player(facing or Player.P1), mark)
    near, far = look.near, look.near.opponent
    # No height changes during a game, so nothing jumps under the pointer.
    card, fields = (102 if _lists_removed(state) else 86), boards.board_height(rules)
    bands = [
        (card + 7, _card(state, far, card, look)),
        (fields + 3, boards.board(state, far, look)),
        (boards.FRONT_HEIGHT + 3, boards.front(state, look) + _round(state, voice)),
        (fields + 7, boards.board(state, near, look)),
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
    was_fought = state.outcome and state.outcome.reason is not Reason.CONCESSION
    pennants = message("the last battle") if was_fought else message("if fought now")
    return [
        svg.text(289, 12, voice.say(number), 17, bold=True, within=98),
        svg.text(289, 31, voice.say(phase), 12, ink, within=108),
        svg.text(289, 50, f"\N{LEFTWARDS ARROW} {voice.say(pennants)}", 11, MUTED, within=116),
    ]


def _card(state: State, player: Player, height: int, look: Look) -> list[Markup]:
    winner, say = state.outcome.winner if state.outcome else None, look.voice.say
    life = state.life[player]
    shapes = [
        svg.panel(_INNER, height, lit=player in (state.to_move, state.roller, winner)),
        svg.name(10, 17, say(player), 18, within=112),
        svg.rect(70, 8, 4, HOLLOW, x=198, y=14),
        svg.rect(70 * max(0, life) / state.rules.life, 8, 4, _LIFE, x=198, y=14),
        pieces.icon("heart", 284, 18, 17, _LIFE),
        svg.text(316, 18, life, 19, bold=True, within=34),
        *_supply(state, player, look),
        *_spare_tokens(state, player, look.voice),
    ]
    if player == state.leader:
        shapes.append(pieces.icon("crown", 134, 17, 15, GOLD))
        shapes.append(
            svg.text(146, 18, say(message("leader")), 12, GOLD, anchor="start", within=48)
        )
    if _lists_removed(state):
        removed = tally(pieces.label(state.rules, name) for name in state.removed(player))
        text = say(message("removed: {dice}", dice=removed))
        shapes.append(svg.text(10, 91, text, 11, MUTED, anchor="start", within=324))
    return shapes


def _supply(state: State, player: Player, look: Look) -> list[Markup]:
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
            stack = *pieces.die(state.rules, look.voice, name), _count(38, 4, left[name])
            spot = supply_spot(player, name)
            shapes.append(
                look.spot(
                    x, 35, pieces.DIE, spot, label, stack, data_player=player, data_supply=name
                )
            )
        else:
            shapes.append(svg.rect(pieces.DIE, pieces.DIE, 9, HOLLOW, x=x, y=35))
    return shapes


def _spare_tokens(state: State, player: Player, voice: Voice) -> list[Markup]:
    left = Counter(state.spare_tokens(player))
    caption = zip((50, 63), voice.say(message("spare tokens")).split(maxsplit=1), strict=False)
    shapes = [svg.text(228, y, word, 11, MUTED, within=46) for y, word in caption]
    for x, color in zip((272, 315), Color, strict=True):
        token = svg.group(
            0, 0, *pieces.token(color), scale=0.9, opacity=None if left[color] else 0.3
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
        svg.text(_INNER / 2, 18, pieces.spoken(name, voice), 12, MUTED, font_family="monospace"),
        *(
            svg.group(20 + n * 52, 30, *pieces.die(rules, voice, *side))
            for n, side in enumerate(faces_of(rules)[name])
        ),
    ]
