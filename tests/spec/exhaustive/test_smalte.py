"""Each clause of Smalte against the model. A docstring gives the bounds, for the rulebook."""

from itertools import combinations, product

import pytest

from boardrules import smalte
from tests.helpers import Draws, clause
from tests.spec.exhaustive.grids import ANY, READINGS, cells_of, grids, paints
from tests.spec.models.smalte import block_at
from tests.spec.twins import CONCESSIONS, SmalteTwins

pytestmark = pytest.mark.slow

SAME, OTHER = 1, 2
# The 15 ways in which four cells can share colors. The last to be painted comes first.
LIKENESSES = [
    colors
    for colors in product((1, 2, 3, 4), repeat=4)
    if all(color <= max(colors[:n], default=0) + 1 for n, color in enumerate(colors))
]


def by_painted_count(*sizes):
    return [
        {"size": size, "cells": dict.fromkeys(cells[:n], ANY) | dict.fromkeys(cells[n:])}
        for size in sizes
        for cells in [cells_of(size)]
        for n in range(len(cells))
    ]


def neighbors(cell, size):
    row, column = cell
    return [(r, c) for r, c in cells_of(size) if abs(r - row) + abs(c - column) == 1]


def neighborhoods(size, rest, marks):
    for cell in cells_of(size):
        around = neighbors(cell, size)
        for colors in product(marks, repeat=len(around)):
            cells = dict(zip(around, colors, strict=True)) | {cell: None}
            yield {"size": size, "rest": rest, "cell": cell, "cells": cells}


def paint_the_cell(cases):
    for twins, case in cases:
        twins.play(*paints([case["cell"]]))


@clause("SM-1")
def test_the_components():
    """Every size of grid, with each cell on or just past its border; every number of colors."""
    assert smalte.new_game().rules == smalte.Rules(rows=6, columns=6, colors=6)
    for rows, columns in product(range(2, 13), repeat=2):
        twins = SmalteTwins(smalte.Rules(rows=rows, columns=columns)).play("roll 1")
        for row, column in product(range(-1, rows + 1), range(columns + 1)):
            twins.offer(*paints([(row, column)]))
    for colors in range(2, 10):
        twins = SmalteTwins(smalte.Rules(colors=colors))
        assert len(twins.try_each(f"roll {pips}" for pips in range(11))) == colors


@clause("SM-2")
def test_turns():
    """Every number of painted cells, on each grid up to 6 by 6 and on 7 by 9."""
    sizes = [*product(range(2, 7), repeat=2), (7, 9)]
    for twins, _ in grids(by_painted_count(*sizes), rolled=None, times=2):
        twins.play(f"roll {twins.state.rules.colors}").play(twins.model.legal()[0])


@clause("SM-3")
@pytest.mark.parametrize("colors", range(2, 10))
def test_rolls(colors):
    """Every number of colors and each result, before and after a roll, on each turn of 3 by 3."""
    for twins, case in grids(by_painted_count((3, 3)), colors=colors, rolled=[None, 1], times=3):
        twins.compare_odds()
        twins.try_each([*(f"roll {pips}" for pips in range(11)), "paint c3"])
        for pips, share in product(range(1, colors + 1), (0.001, 0.999)):
            if not case["rolled"]:
                draw = Draws((pips - 1 + share) / colors)
                assert smalte.sample_chance(twins.state, draw) == smalte.Roll(pips)


@clause("SM-4")
def test_painting():
    """Each cell, with every pattern of empty cells on 3 by 3 and every count of them on 6 by 6;
    and on 3 by 3, with each neighbor empty, alike or not.
    """
    patterns = [
        {"size": (3, 3), "cells": dict(zip(cells_of((3, 3)), marks, strict=True))}
        for marks in product((None, ANY), repeat=9)
        if None in marks
    ]
    patterns += neighborhoods((3, 3), "mixed", (None, SAME, OTHER))
    for twins, case in grids(patterns + by_painted_count((6, 6))):
        twins.try_each(paints(cells_of(case["size"])))


@clause("SM-5")
@pytest.mark.parametrize("cluster_points", READINGS["cluster_points"])
def test_every_neighborhood(cluster_points):
    """Each cell of 3 by 3 and of 4 by 5, with each neighbor empty, alike or not; also last."""
    for size in (3, 3), (4, 5):
        cases = [
            *neighborhoods(size, "mixed", (None, SAME, OTHER)),
            *neighborhoods(size, "full", (SAME, OTHER)),
        ]
        paint_the_cell(grids(cases, cluster_points=cluster_points))


@clause("SM-5")
def test_which_cells_touch():
    """Every pair of cells on 6 by 6, 2 by 12 and 12 by 2."""
    for size in (6, 6), (2, 12), (12, 2):
        for twins, _ in grids(size=size, rest="empty", cells=[{c: SAME} for c in cells_of(size)]):
            twins.try_each(paints(cells_of(size)))


def blocks(size, likenesses):
    for top, left in cells_of((size[0] - 1, size[1] - 1)):
        for cell, colors in product(block_at(top, left), likenesses):
            others = [other for other in block_at(top, left) if other != cell]
            cells = dict(zip(others, colors[1:], strict=True)) | {cell: None}
            yield {"size": size, "cell": cell, "cells": cells}


@clause("SM-6")
@pytest.mark.parametrize("size", [(6, 6), (3, 3), (2, 5)], ids=str)
def test_every_block(size):
    """Each block of 6 by 6, 3 by 3 and 2 by 5, completed at each cell with each of the 15 ways to
    share colors; also with the grid's last cell. The winning cells of every color are asked for.
    """
    for twins, case in grids(list(blocks(size, LIKENESSES)), rest=["mixed", "full"]):
        twins.compare_odds()
        twins.compare_winning_cells()
        twins.play(*paints([case["cell"]]))


@clause("SM-6")
def test_overlapping_and_unfinished_blocks():
    """Two blocks that share the new cell, their other cells empty or of any of four colors."""
    others = [cell for cell in cells_of((2, 3)) if cell != (0, 1)]
    cells = [
        dict(zip(others, colors, strict=True)) | {(0, 1): None}
        for colors in product((None, 1, 2, 3, 4), repeat=5)
    ]
    for twins, _ in grids(size=(2, 3), cells=cells):
        twins.compare_winning_cells()
        twins.play(*paints([(0, 1)]))


@clause("SM-6")
def test_the_same_cells_in_another_shape():
    """Every three of 12 cells in one color, laid out in turn as 2 by 6, 3 by 4, 4 by 3, 6 by 2."""
    for painted in combinations(range(12), 3):
        for size in (2, 6), (3, 4), (4, 3), (6, 2):
            cells = {cells_of(size)[n]: SAME for n in painted}
            for twins, _ in grids(size=size, cells=cells, rest="empty", colors=6):
                twins.compare_winning_cells()


@clause("SM-7")
def test_points_on_a_winning_move():
    """Both kinds of square in each block around a cell, with each of its other neighbors empty,
    alike or not; also with the grid's last cell.
    """
    cases = []
    for case in blocks((3, 3), [(1, 1, 1, 1), (1, 2, 3, 4)]):
        others = [cell for cell in neighbors(case["cell"], (3, 3)) if cell not in case["cells"]]
        for colors in product((None, SAME, OTHER), repeat=len(others)):
            cases.append(case | {"cells": case["cells"] | dict(zip(others, colors, strict=True))})
    readings = READINGS["cluster_points"]
    paint_the_cell(grids(cases, rest=["mixed", "full"], cluster_points=readings, times=2))


@clause("SM-8", "SM-9")
@pytest.mark.parametrize("size", [(3, 3), (2, 4)], ids=str)
def test_a_full_grid(size):
    """Every pair of points up to 4, with the last cell by either player giving 0 to 2 more, under
    all readings; and every pair up to 20.
    """
    corner = [{(0, 0): None, (0, 1): a, (1, 0): b, (1, 1): 2} for a, b in ((2, 3), (1, 3), (1, 1))]
    points = list(product(range(5), repeat=2))
    last = {"size": size, "rest": "full", "cell": (0, 0)}
    paint_the_cell(grids(**last, cells=corner, points=points, **READINGS))
    paint_the_cell(grids(**last, cells=corner[0], points=list(product(range(21), repeat=2))))


@clause("SM-10")
def test_conceding():
    """Either player, before and after each roll on 3 by 3 and 6 by 6, and after each ending."""
    for twins, _ in grids(by_painted_count((3, 3), (6, 6)), rolled=[None, 1], times=2):
        conceded = twins.try_each(CONCESSIONS)
        assert len(conceded) == 2
        assert not any(over.try_each([*CONCESSIONS, "roll 1", "paint c3"]) for over in conceded)
    for twins, case in grids(list(blocks((2, 2), LIKENESSES))):
        assert not twins.play(*paints([case["cell"]])).try_each(CONCESSIONS)
