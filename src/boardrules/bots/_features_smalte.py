"""A Smalte grid as features, from the side of the player who is about to roll.

Play turns on who runs out of safe cells, so the features count cells by how safe they are. A set
of colors is a mask, with a bit for each.
"""

from functools import lru_cache

from boardrules._core.player import OPPONENT
from boardrules._core.rules import house_rule
from boardrules.bots._network import FORMAT, Features, Inputs, signed_steps, steps_up_to
from boardrules.smalte import Cell, Rules, State
from boardrules.smalte._pieces import EMPTY
from boardrules.smalte._rulebook import whose_turn
from boardrules.smalte._support import blocks_of, colors_of

_LAST_CELLS = 12
_MASK_BITS = 9
_MASK = (1 << _MASK_BITS) - 1
_Gap = tuple[int, int, int]
"""An empty cell of a block: its place, the colors that win there, and for each color that could be
painted there the colors that would then win, packed side by side."""


class _Blocks(dict[tuple[int, ...], tuple[_Gap, ...]]):
    """The gaps of each block that someone can still win."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._colors = rules, range(1, rules.colors + 1)

    def __missing__(self, block: tuple[int, ...]) -> tuple[_Gap, ...]:
        places = [place for place, color in enumerate(block) if color == EMPTY]
        gaps = []
        for place in places:
            filled = [(*block[:place], color, *block[place + 1 :]) for color in self._colors]
            wins = opens = 0
            for bit, after in enumerate(filled):
                if len(places) == 1:
                    a, b, c, d = after
                    wins |= self._rules.is_square((a, b, c, d)) << bit
                elif len(places) == 2 and self[after]:
                    opens |= self[after][0][1] << bit * _MASK_BITS
            if wins or opens or len(places) > 2:
                gaps.append((place, wins, opens))
        self[block] = tuple(gaps)
        return self[block]


_blocks = lru_cache(maxsize=8)(_Blocks)


@lru_cache(maxsize=65536)
def _risks(opens: int, standing: int, colors: int) -> tuple[int, ...]:
    """For each color painted in a cell, count the colors that would then win."""
    return tuple(
        (opens >> bit * _MASK_BITS & _MASK | standing).bit_count() for bit in range(colors)
    )


def features_of(state: State, format: int = FORMAT) -> Inputs:
    rules, cells = state.rules, colors_of(state)
    known, colors = _blocks(rules), rules.colors
    wins = {offset: 0 for offset, color in enumerate(cells) if color == EMPTY}
    opens, live, sizes = wins.copy(), wins.copy(), [0] * 5
    for block in blocks_of(rules):
        a, b, c, d = block
        gaps = known[cells[a], cells[b], cells[c], cells[d]]
        sizes[len(gaps)] += 1
        for place, winning, opening in gaps:
            offset = block[place]
            wins[offset] |= winning
            opens[offset] |= opening
            live[offset] += 1

    threats = {offset: mask for offset, mask in wins.items() if mask}
    winning = _union(threats, None)
    risks = [
        _risks(opening, _union(threats, offset) if offset in threats else winning, colors)
        for offset, opening in opens.items()
    ]
    by_color = [risk for bit, risk in enumerate(zip(*risks, strict=True)) if not winning >> bit & 1]
    me = whose_turn(cells)
    lead = state.points[me] - state.points[OPPONENT[me]]
    empty, block_counts = len(wins), [*live.values()]
    worst = [*map(max, risks)]
    safe, idle = worst.count(0), block_counts.count(0)
    least = [*map(min, by_color)] or [0]
    options = sorted([risk.count(0) for risk in by_color]) or [0]
    seat, sides = int(me), 6
    if format > 1:  # These mean under any rules what they mean under the defaults.
        seat, sides = empty % 2, colors
        lead *= -1 if rules.full_board == "fewer_received" else 1
    features: Features = (
        f"empty={min(empty, 36)}",
        f"empty%2={empty % 2}",
        f"safe={min(safe, 12)}",
        f"safe%2={safe % 2}",
        f"idle={min(idle, 8)}",
        f"idle%2={idle % 2}",
        f"busy%2={(empty - idle) % 2}",
        f"fewest options={min(options[0], 8)}",
        f"usual options={min(options[len(options) // 2], 8)}",
        f"most options={min(options[-1], 8)}",
        f"ahead={max(-3, min(3, lead))}",
        *steps_up_to("threats", len(threats), 3),
        *steps_up_to("next risk", 36 * sum(least) // (sides * len(least)), 18),
        *steps_up_to("nearly safe", worst.count(1), 6),
        *steps_up_to("cells in 1", block_counts.count(1), 10),
        *steps_up_to("cells in 2", block_counts.count(2), 10),
        *steps_up_to("blocks lacking 2", sizes[2], 10),
        *steps_up_to("blocks lacking 3", sizes[3], 10),
        *steps_up_to("blocks lacking 4", sizes[4], 6),
        f"seat={seat}",
    )
    if format > 1:
        features += signed_steps("colors", colors - 6, 4, 3)
        features += steps_up_to("few blocks", 6 - sum(sizes[1:]), 6)
        features += steps_up_to("many safe", (safe - 10) // 3, 8)
        features += _race_for_points(state, lead, [*wins])
    if rules.square_winner(me) is not me or house_rule(rules, "allows"):
        return Inputs(me, features)  # A square is no sure win, so the network judges every roll.
    return Inputs(me, features, winning.bit_count() / colors)


def winning_colors(state: State) -> list[int]:
    """List the colors that would complete a square somewhere."""
    known, cells, mask = _blocks(state.rules), colors_of(state), 0
    for a, b, c, d in blocks_of(state.rules):
        for _, winning, _ in known[cells[a], cells[b], cells[c], cells[d]]:
            mask |= winning
    return [bit + 1 for bit in range(state.rules.colors) if mask >> bit & 1]


def _race_for_points(state: State, lead: int, empty: list[int]) -> Features:
    """Describe who would win a full grid, and near the end how hard it is to give no point."""
    rules, cells = state.rules, colors_of(state)
    features = signed_steps("lead", lead, 6, 6)
    if rules.tie != "draw":
        tie = "tie won" if (rules.tie == "first_wins") == (whose_turn(cells) == 0) else "tie lost"
        features += (tie, f"{tie} ahead={max(-3, min(3, lead))}")
    if rules.cluster_points == "per_neighbor":
        features += ("per_neighbor",)
    if rules.full_board == "fewer_received":
        features += ("fewer_received",)
    if len(empty) <= _LAST_CELLS:
        neighbors = _neighbors(rules)
        near = [{cells[n] for n in neighbors[offset]} - {EMPTY} for offset in empty]
        sixths = [round(6 * len(colors) / rules.colors) for colors in near]
        features += steps_up_to("touched least", min(sixths), 6)
        features += steps_up_to("touched most", max(sixths), 6)
        features += steps_up_to("touch all", 6 * len(set.intersection(*near)) // rules.colors, 6)
        features += steps_up_to("touch any", 6 * len(set.union(*near)) // rules.colors, 6)
    return features


@lru_cache(maxsize=8)
def _neighbors(rules: Rules) -> list[list[int]]:
    cells = [Cell(row, column) for row in range(rules.rows) for column in range(rules.columns)]
    offsets = {cell: offset for offset, cell in enumerate(cells)}
    return [[offsets[n] for n in rules.neighbors(cell) if n in offsets] for cell in cells]


def _union(threats: dict[int, int], without: int | None) -> int:
    union = 0
    for offset, mask in threats.items():
        if offset != without:
            union |= mask
    return union
