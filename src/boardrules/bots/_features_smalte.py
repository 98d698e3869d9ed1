"""A Smalte grid as facts, from the side of the player who is about to roll.

Play turns on who runs out of safe cells, so the facts count cells by how safe they are. A cell's
*risk* for a color is how many colors would complete a square, once it is painted with that one.

A set of colors is a mask, with a bit for each. One large integer holds a *plane* of masks, with a
byte for each cell. Plane 0 has the colors that complete a square there now. Plane c has those that
would complete one somewhere, after c is painted there. A ninth color's bits follow in more planes.
"""

from functools import lru_cache, partial, reduce
from operator import getitem, itemgetter, lshift, or_
from typing import NamedTuple

import boardrules.smalte as smalte
from boardrules._core.player import OPPONENT, PLAYERS, Player
from boardrules._core.speed import Memo
from boardrules.bots._network import Fact, Features, Inputs, flags, signed_steps, steps
from boardrules.smalte._pieces import EMPTY
from boardrules.smalte._play import completing_cells
from boardrules.smalte._rules import layout_of

_LAST_CELLS = 12
_BITS = bytes(byte.bit_count() for byte in range(256))
_PAINTED = bytes(255 * (color != EMPTY) for color in range(256))

_Block = tuple[int, ...]


class Survey(NamedTuple):
    threats: dict[int, int]
    """The colors that complete a square, by the cell where they do."""
    risks: list[bytes]
    """For each color, the risk of each cell. A painted cell has 255."""
    live: bytes
    """For each cell, how many blocks that can still become a square lack it."""
    lacking: tuple[int, ...]
    """How many cells each such block lacks. It is 0 for the others."""


class Surveyor:
    """What the rules in force make of each block, which a whole grid only adds up."""

    def __init__(self, rules: smalte.Rules) -> None:
        self._rules, self._colors = rules, range(1, rules.colors + 1)
        self._cells = cells = rules.rows * rules.columns
        self._half = cells * (rules.colors + 1)
        blocks = [block.offsets for block in layout_of(rules).blocks]
        shapes = [tuple(offset - min(block) for offset in block) for block in blocks]
        tables = {shape: Memo(partial(self._block, shape)) for shape in shapes}
        self._tables, self._shifts = [tables[s] for s in shapes], [8 * min(b) for b in blocks]
        # Two spare places, since an itemgetter gives no tuple for fewer.
        self._getters = [itemgetter(*(block[n] for block in blocks), 0, 0) for n in range(4)]
        self._every_plane = sum(1 << 8 * cells * color for color in self._colors)
        self._every_cell = int.from_bytes(b"\1" * cells)
        self.neighbors = [place.neighbors.colors for place in layout_of(rules).places.values()]
        self.likes_points = rules.full_grid_winner((1, 0)) is not Player.P2
        self.aims = [self._aim(player) for player in PLAYERS]
        self.options = [self._options(player) for player in PLAYERS]

    def _aim(self, player: Player) -> str:
        """Features have weights of their own for each thing that a square can mean."""
        winner = self._rules.square_winner(player)
        return "" if winner is player else "plays on: " if winner is None else "loses: "

    def _options(self, player: Player) -> Fact:
        rules, tie = self._rules, self._rules.full_grid_winner((0, 0))
        per_neighbor = rules.points_given(2) > rules.points_given(1)
        worth = rules.square_points(1) * (1 if self.likes_points else -1)
        tied = "" if tie is None else "tie won" if tie is player else "tie lost"
        return (
            _options,
            self.aims[player],
            rules.colors,
            per_neighbor,
            self.likes_points,
            tied,
            worth,
        )

    def _spread(self, mask: int) -> int:
        return mask & 255 | mask >> 8 << 8 * self._half

    def _completing(self, block: _Block) -> int:
        place = block.index(EMPTY)
        filled = ((*block[:place], color, *block[place + 1 :]) for color in self._colors)
        return sum(
            self._rules.is_square((a, b, c, d)) << n for n, (a, b, c, d) in enumerate(filled)
        )

    def _block(self, shape: _Block, block: _Block) -> tuple[int, int, int]:
        """Return its masks, the cells that it still needs, and how many those are."""
        places, masks, live = [n for n, color in enumerate(block) if color == EMPTY], 0, []
        for place in places:
            planes = self._spread(self._completing(block)) if len(places) == 1 else 0
            for color in self._colors if len(places) == 2 else ():
                after = (*block[:place], color, *block[place + 1 :])
                planes |= self._spread(self._completing(after)) << 8 * self._cells * color
            masks |= planes << 8 * shape[place]
            live += [1 << 8 * shape[place]] if planes or len(places) > 2 else []
        return masks, sum(live), len(live)

    def survey(self, grid: bytes) -> Survey:
        cells, half, shifts = self._cells, self._half, self._shifts
        blocks = zip(*[getter(grid) for getter in self._getters], strict=True)
        parts, needs, lacking = zip((0, 0, 0), *map(getitem, self._tables, blocks), strict=True)
        masks = reduce(or_, map(lshift, parts[1:], shifts), 0)
        raw, threats = masks.to_bytes(2 * half, "little"), {}
        low, high = raw[:cells], raw[half : half + cells]
        if low.count(0) + high.count(0) < 2 * cells:
            threats = {
                n: a | b << 8 for n, (a, b) in enumerate(zip(low, high, strict=True)) if a or b
            }
            raw = (masks | self._standing(threats)).to_bytes(2 * half, "little")
        bits = raw.translate(_BITS)
        total = int.from_bytes(bits[cells:half]) + int.from_bytes(bits[half + cells :])
        total |= int.from_bytes(grid.translate(_PAINTED) * len(self._colors))
        planes = total.to_bytes(half - cells)
        risks = [planes[start : start + cells] for start in range(0, half - cells, cells)]
        live = sum(map(lshift, needs[1:], shifts))
        return Survey(threats, risks, (live % 256**cells).to_bytes(cells, "little"), lacking)

    def _standing(self, threats: dict[int, int]) -> int:
        """A threat outlasts any paint but one in its own cell."""
        every = reduce(or_, threats.values())
        masks = self._spread(every) * self._every_cell
        for cell in threats:
            others = reduce(or_, (mask for n, mask in threats.items() if n != cell), 0)
            masks ^= self._spread(every ^ others) << 8 * cell
        return masks * self._every_plane


surveyor = lru_cache(maxsize=8)(Surveyor)


def inputs_of(state: smalte.State, format: int) -> Inputs:
    rules, grid, me = state.rules, state._grid, state._player
    known, colors = surveyor(rules), rules.colors
    threats, risks, live, lacking = known.survey(grid)
    winning = reduce(or_, threats.values(), 0)
    aim = known.aims[me] if format > 2 else ""
    worst = reduce(or_, map(int.from_bytes, risks)).to_bytes(len(grid))  # Right for 0 and 1.
    open_risks = risks if aim else [r for bit, r in enumerate(risks) if not winning >> bit & 1]
    options = sorted([risk.count(0) for risk in open_risks]) or [0]
    least = sum([min(risk) for risk in open_risks if 0 not in risk])
    empty, safe = grid.count(EMPTY), worst.count(0)
    idle = live.count(0) - (len(grid) - empty)
    lead, seat, sides = state.points[me] - state.points[OPPONENT[me]], int(me), 6
    if format > 1:  # These mean under any rules what they mean under the defaults.
        lead, seat, sides = lead if known.likes_points else -lead, empty % 2, colors
    two, three, four = lacking.count(2), lacking.count(3), lacking.count(4)
    next_risk = 36 * least // (sides * max(1, len(open_risks)))
    facts: list[Fact] = [
        known.options[me] if aim == known.aims[me] else (_options, "", *known.options[me][2:]),
        (_cells, aim, empty, idle, seat),
        (_safety, aim, safe, min(worst.count(1), 6)),
        (
            _choices,
            aim,
            min(options[0], 8),
            min(options[len(options) // 2], 8),
            min(options[-1], 8),
        ),
        (_danger, aim, len(threats), min(next_risk, 18)),
        (_crowding, aim, min(live.count(1), 10), min(live.count(2), 10)),
        (
            _blocks,
            aim,
            min(two, 10),
            min(three, 10),
            min(four, 6),
            min(len(lacking) - lacking.count(0), 6),
        ),
        (_lead, aim, lead, known.options[me][5]),
    ]
    if empty <= _LAST_CELLS:
        facts.append(_touching(known, grid, aim, colors))
    if known.aims[me]:  # A square is no win, so the network judges every roll.
        facts.append((_squares, aim, 6 * winning.bit_count() / colors, len(threats), empty))
        return Inputs(me, facts)
    if winning and rules._restricts:
        sure = sum(bool(completing_cells(state, color)) for color in range(1, colors + 1))
        return Inputs(me, facts, sure / colors)
    return Inputs(me, facts, winning.bit_count() / colors)


def _touching(known: Surveyor, grid: bytes, aim: str, colors: int) -> Fact:
    """Near the end, say how hard it is to give no point."""
    near = [{*known.neighbors[n](grid)} - {EMPTY} for n, color in enumerate(grid) if color == EMPTY]
    counts = [*map(len, near)]
    every, some = len(set.intersection(*near)), len(set.union(*near))
    return _touch, aim, colors, min(counts), max(counts), every, some


def _under(aim: str, *parts: Features) -> Features:
    return {aim + name: share for part in parts for name, share in part.items()}


def _options(
    aim: str, colors: int, per_neighbor: bool, likes_points: bool, tied: str, worth: int
) -> Features:
    readings = ["per_neighbor"] * per_neighbor + ["fewer_received"] * (not likes_points)
    squares = signed_steps("square worth", worth, 3, 6) if aim else {}
    named = flags(*readings, *filter(None, [tied]))
    return _under(aim, named, signed_steps("colors", colors - 6, 4, 3), squares)


def _cells(aim: str, empty: int, idle: int, seat: int) -> Features:
    counts = flags(f"empty={min(empty, 36)}", f"idle={min(idle, 8)}", f"seat={seat}")
    odd = flags(f"empty%2={empty % 2}", f"idle%2={idle % 2}", f"busy%2={(empty - idle) % 2}")
    return _under(aim, counts, odd)


def _safety(aim: str, safe: int, nearly: int) -> Features:
    counts = flags(f"safe={min(safe, 12)}", f"safe%2={safe % 2}")
    return _under(
        aim, counts, steps("many safe", (safe - 10) // 3, 8), steps("nearly safe", nearly, 6)
    )


def _choices(aim: str, fewest: int, usual: int, most: int) -> Features:
    return _under(
        aim, flags(f"fewest options={fewest}", f"usual options={usual}", f"most options={most}")
    )


def _danger(aim: str, threats: int, next_risk: int) -> Features:
    return _under(aim, steps("threats", threats, 3), steps("next risk", next_risk, 18))


def _crowding(aim: str, in_one: int, in_two: int) -> Features:
    return _under(aim, steps("cells in 1", in_one, 10), steps("cells in 2", in_two, 10))


def _blocks(aim: str, two: int, three: int, four: int, live: int) -> Features:
    lacking = (
        steps(f"blocks lacking {n}", count, 10) for n, count in enumerate((two, three, four), 2)
    )
    return _under(aim, *lacking, steps("few blocks", 6 - live, 6))


def _lead(aim: str, lead: int, tied: str) -> Features:
    ahead, most = f"ahead={max(-3, min(3, lead))}", 16 if aim else 6
    named = flags(ahead, f"{tied} {ahead}") if tied else flags(ahead)
    return _under(aim, named, signed_steps("lead", lead, most, most))


def _touch(aim: str, colors: int, least: int, most: int, every: int, some: int) -> Features:
    return _under(
        aim,
        steps("touched least", round(6 * least / colors), 6),
        steps("touched most", round(6 * most / colors), 6),
        steps("touch all", 6 * every // colors, 6),
        steps("touch any", 6 * some // colors, 6),
    )


def _squares(aim: str, sixths: float, threats: int, empty: int) -> Features:
    if not aim:
        return {}
    free = flags(f"free={min(empty - threats, 8)}", f"free%2={(empty - threats) % 2}")
    return _under(aim, free, steps("completing", sixths, 6), steps("many threats", threats - 3, 4))
