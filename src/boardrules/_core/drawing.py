"""Just enough SVG, and the look that both games share.

Pictures use presentation attributes alone. With no style sheet and no ids, any number of them
can be inlined in one page, and the page's own CSS can override them.
"""

import unicodedata
from typing import NewType

Markup = NewType("Markup", str)
"""Finished XML. Only this module makes it, so the type checker keeps raw text out of a picture."""

TABLE = "#161d2f"
CARD = "#252f49"
HOLLOW = "#1b2338"
LINE = "#46537a"
MUTED = "#a9b4d0"
PAPER = "#f7f4ec"
GOLD = "#ffd166"

# Not html.escape, whose import would cost more than drawing does.
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"})
_ESCAPES |= dict.fromkeys([*range(32), 0xFFFE, 0xFFFF], " ")  # XML cannot hold most of these.
# The reader's font is unknown, so this allows for a wide one. In ems.
_LETTER_WIDTH = 0.62
_SMALLEST_NAME, _LONGEST_NAME = 10, 40


def _escaped(value: object) -> Markup:
    plain = f"{round(value, 2):g}" if isinstance(value, float) else str(value)
    return Markup(plain.translate(_ESCAPES))


def _width(letter: str) -> float:
    return 1 if unicodedata.east_asian_width(letter) in "WF" else _LETTER_WIDTH


def _name_width(name: str) -> float:
    """Allow for more than :func:`_width` does: a name is bold, and may be all wide letters."""
    wide = sum(letter in "MWmw@%" or not letter.isascii() for letter in name)
    capitals = sum(letter.isascii() and letter.isupper() and letter not in "MW" for letter in name)
    narrow = sum(letter in "fijlrt " for letter in name)
    return 0.7 * len(name) + 0.4 * wide + 0.15 * capitals - 0.2 * narrow


def element(tag: str, /, *children: Markup, **attributes: object) -> Markup:
    """Write an element. ``stroke_width`` becomes ``stroke-width``, and ``None`` is left out."""
    start = tag + "".join(
        f' {name.replace("_", "-")}="{_escaped(value)}"'
        for name, value in attributes.items()
        if value is not None
    )
    return Markup(f"<{start}>{''.join(children)}</{tag}>" if children else f"<{start}/>")


def group(x: float, y: float, *children: Markup, scale: float = 1, **attributes: object) -> Markup:
    """Give the children an origin and a scale of their own."""
    transform = f"translate({_escaped(x)} {_escaped(y)})"
    if scale != 1:
        transform += f" scale({_escaped(scale)})"
    return element("g", *children, **attributes, transform=transform)


def rect(width: float, height: float, radius: float, fill: str, **attributes: object) -> Markup:
    return element("rect", width=width, height=height, rx=radius, fill=fill, **attributes)


def text(
    x: float,
    y: float,
    content: object,
    size: float,
    fill: str = PAPER,
    *,
    anchor: str = "middle",
    bold: bool = False,
    within: float | None = None,
    **attributes: object,
) -> Markup:
    """Write a line centered on the height ``y``, shrunk if need be to the width ``within``."""
    if within is not None:
        size = min(size, within / max(1, sum(map(_width, str(content)))))
    return element(
        "text",
        _escaped(content),
        x=x,
        y=y + size * 0.35,  # Not every renderer knows dominant-baseline.
        font_size=size,
        font_weight="bold" if bold else None,
        text_anchor=anchor,
        fill=fill,
        **attributes,
    )


def name(x: float, y: float, content: str, size: float, *, within: float) -> Markup:
    """Write a player's name, cut short where shrinking would make it too small to read."""
    while len(content) > 2 and _name_width(content) * _SMALLEST_NAME > within:
        content = content[: min(len(content) - 2, _LONGEST_NAME)] + "\N{HORIZONTAL ELLIPSIS}"
    size = min(size, within / max(1, _name_width(content)))
    return text(x, y, content, size, anchor="start", bold=True)


def highlight(width: float, is_marked: bool) -> list[Markup]:
    """Mark a spot with a dot at its corner, which shows on any color."""
    if not is_marked:
        return []
    dot = {"cx": width - 4, "cy": 4, "r": 6, "stroke": TABLE, "stroke_width": 2.5}
    return [element("circle", **dot, fill=PAPER, data_mark="")]


def title(content: str) -> Markup:
    return element("title", _escaped(content))


def card(width: float, height: float, *, lit: bool) -> Markup:
    """Draw a card, outlined when it is ``lit``."""
    return rect(width, height, 10, CARD, stroke=GOLD if lit else CARD, stroke_width=2)


def banner(width: float, status: str, *, is_over: bool) -> tuple[Markup, Markup]:
    """Draw the status line, 30 high."""
    back, ink = (GOLD, TABLE) if is_over else (HOLLOW, PAPER)
    return (
        rect(width, 30, 15, back, stroke=GOLD if is_over else LINE),
        text(width / 2, 15, status, 14, ink, bold=is_over, within=width - 8),
    )


def picture(width: int, height: int, name: str, *children: Markup) -> str:
    """Return a whole document, on a background of its own."""
    return element(
        "svg",
        title(name),
        rect(width, height, 14, TABLE),
        *children,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width} {height}",
        width=width,
        height=height,
        role="img",
        direction="ltr",  # Or a right-to-left page would swap the ends that labels are anchored by.
        font_family="system-ui, sans-serif",
    )


def styled(text: str, code: str, color: bool) -> str:
    return f"\x1b[{code}m{text}\x1b[0m" if color else text
