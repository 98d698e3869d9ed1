"""The ``round-diagram`` directive: a Smol Batl round, drawn from the library's table of steps."""

from itertools import pairwise
from typing import NamedTuple

from docutils import nodes
from sphinx.util.docutils import SphinxDirective

from boardrules.smolbatl._rulebook import ORDER
from boardrules.smolbatl._state import FOLLOWER, LEADER, Step

WIDTH, BOX_WIDTH, BOX_HEIGHT, ROW = 660, 150, 36, 58
LEADER_X, FOLLOWER_X, LOOP_X = 210, 510, 50
MIDDLE_X = (LEADER_X + FOLLOWER_X) // 2
CHANCE_STEPS = (Step.START, Step.ROLL)
NOBODYS_STEPS = (Step.START, Step.BATTLE, Step.OVER)
CLAUSES = {
    Step.START: "SB-3",
    Step.PLACE: "SB-5",
    Step.ASSIGN: "SB-6",
    Step.RESPOND: "SB-7",
    Step.REROLL: "SB-9",
    Step.ROLL: "SB-9",
    Step.TRAIN: "SB-10",
    Step.BATTLE: "SB-14",
    Step.OVER: "SB-21",
}


class Point(NamedTuple):
    x: int
    y: int


def centers():
    """Place each stage in its player's lane. The others go between the lanes."""
    points = []
    for role, step in ORDER:
        lane = FOLLOWER_X if role is FOLLOWER else LEADER_X
        x = MIDDLE_X if step in NOBODYS_STEPS else lane
        if not points:
            y = BOX_HEIGHT
        elif points[-1].x == x:
            y = points[-1].y + ROW
        elif MIDDLE_X in (x, points[-1].x):
            y = points[-1].y + ROW + BOX_HEIGHT
        else:
            # Straight across, unless the last arrow came that way.
            y = points[-1].y + (ROW + 12) * (Point(x, points[-1].y) in points)
        points.append(Point(x, y))
    return points


def arrow(path):
    return f'<path class="arrow" d="{path}" marker-end="url(#arrowhead)"/>'


def connect(a, b):
    if a.y == b.y:
        edge = BOX_WIDTH // 2 if b.x > a.x else -BOX_WIDTH // 2
        return arrow(f"M{a.x + edge} {a.y}H{b.x - edge}")
    top, bottom = a.y + BOX_HEIGHT // 2, b.y - BOX_HEIGHT // 2
    bend = top + 16 if a.x == MIDDLE_X else bottom - 18
    return arrow(f"M{a.x} {top}V{bend}H{b.x}V{bottom}")


def note(x, y, text, turn=0):
    return f'<text class="note" transform="translate({x} {y}) rotate({turn})">{text}</text>'


def box(center, kind, content):
    return (
        f'<rect class="stage {kind}" x="{center.x - BOX_WIDTH // 2}" '
        f'y="{center.y - BOX_HEIGHT // 2}" width="{BOX_WIDTH}" height="{BOX_HEIGHT}" rx="8"/>'
        f'<text x="{center.x}" y="{center.y + 5}">{content}</text>'
    )


def shapes(points):
    first, battle = (points[ORDER.index((LEADER, s))] for s in (Step.PLACE, Step.BATTLE))
    top = first.y - ROW + 12
    bottom = max(point.y for point in points if point.x != MIDDLE_X) + BOX_HEIGHT
    for x, name in ((LEADER_X, "LEADER"), (FOLLOWER_X, "FOLLOWER")):
        size = f'width="250" height="{bottom - top}"'
        yield f'<rect class="lane" x="{x - 125}" y="{top}" {size} rx="12"/>'
        yield note(x - 80, top + 19, name)
    yield from (connect(a, b) for a, b in pairwise(points))
    left = BOX_WIDTH // 2
    yield arrow(f"M{battle.x - left} {battle.y}H{LOOP_X}V{first.y}H{first.x - left}")
    yield note(LOOP_X - 10, (first.y + battle.y) // 2, "next round: the roles switch (SB-17)", -90)
    yield note(battle.x + 76, battle.y + ROW // 2 + 4, "if that ends the game")
    for (_, step), center in zip(ORDER, points, strict=True):
        automatic = step in NOBODYS_STEPS
        kind = "chance" if step in CHANCE_STEPS else "automatic" if automatic else "decision"
        label = (
            f'<tspan class="name">{step}</tspan> <tspan class="note" dx="4">{CLAUSES[step]}</tspan>'
        )
        yield f'<a href="#{CLAUSES[step].lower()}">{box(center, kind, label)}</a>'


class RoundDiagram(SphinxDirective):
    def run(self):
        points = centers()
        order = ", ".join(step for _, step in ORDER)
        svg = (
            f'<svg class="round" viewBox="0 0 {WIDTH} {points[-1].y + BOX_HEIGHT}" '
            f'role="group" aria-label="The steps of Smol Batl: {order}">'
            '<marker id="arrowhead" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="6" '
            'markerHeight="6" orient="auto"><path d="M0 0L8 4L0 8z"/></marker>'
            f"{''.join(shapes(points))}</svg>"
        )
        return [nodes.raw("", svg, format="html")]


def setup(app):
    app.add_directive("round-diagram", RoundDiagram)
    return {"parallel_read_safe": True}
