"""SVG and terminal color, for the drawings of both games."""

from boardrules._drawing import svg
from boardrules._drawing.ansi import styled
from boardrules._drawing.svg import GOLD, HOLLOW, LINE, MUTED, PAPER, TABLE, Markup

__all__ = ["GOLD", "HOLLOW", "LINE", "MUTED", "PAPER", "TABLE", "Markup", "styled", "svg"]
