"""Pictures of Smol Batl's symbols, dice and tokens."""

from boardrules._core import Voice
from boardrules._drawing import GOLD, TABLE, Markup, svg
from boardrules.smolbatl._model.pieces import CROSS, Color, named
from boardrules.smolbatl._rules import Rules, faces_of

DIE = 44
TOKEN = 30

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


def icon(name: str, x: float, y: float, size: float, fill: str) -> Markup:
    return svg.group(x, y, svg.element("path", d=_ICONS[name], fill=fill), scale=size / 20)


def label(rules: Rules, name: str) -> str:
    """Fit a name on a die. A shortened one is numbered, since two may start alike."""
    if len(name) <= _LONGEST_LABEL:
        return name
    long_names = [other for other in faces_of(rules) if len(other) > _LONGEST_LABEL]
    return f"{name[:4]}.{long_names.index(name) + 1}"


def spoken(name: str, voice: Voice) -> str:
    return voice.say(named(name)) if name in _LOOKS else name


def die(rules: Rules, voice: Voice, name: str, face: str = "") -> list[Markup]:
    """Draw a die from its top left corner. One in a supply shows no face."""
    specials = [other for other in faces_of(rules) if other not in _LOOKS]
    body, ink, radius = _LOOKS.get(name) or _SPECIAL_LOOKS[specials.index(name)]
    rim = None if name in _LOOKS else GOLD
    height, size = (36, 9) if face else (DIE / 2, 11)
    caption = spoken(label(rules, name), voice)
    return [
        svg.rect(DIE, DIE, radius, body, stroke=rim),
        svg.title(f"{name}:{face}" if face else spoken(name, voice)),
        *_symbols(face, ink),
        svg.text(DIE / 2, height, caption, size, ink, within=38, font_family="monospace"),
    ]


def _symbols(face: str, ink: str) -> list[Markup]:
    if len(face) <= 3:
        rows = [(face, 17)]
        size, pitch = {1: (25, 0), 2: (21, 18)}.get(len(face), (15, 13))
    else:
        rows = [(face[: len(face) // 2], 10), (face[len(face) // 2 :], 24)]
        size, pitch = 12, 12
    return [
        icon(symbol, DIE / 2 + (n - (len(row) - 1) / 2) * pitch, y, size, ink)
        for row, y in rows
        for n, symbol in enumerate(row)
    ]


def token(color: Color) -> list[Markup]:
    """Draw a token around its center: a diamond with a sword, or a disk with an arrow."""
    body, ink, _ = _LOOKS[color]
    side, radius, turn, symbol = (
        (26, 4, "rotate(45)", "s") if color == Color.RED else (TOKEN, TOKEN // 2, None, "a")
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
        icon(symbol, 0, 0, 18, ink),
    ]
