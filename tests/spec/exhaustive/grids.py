"""Smalte positions: some parts fixed, and the rest drawn with a seed."""

from itertools import product

from boardrules import smalte
from tests.spec.exhaustive.cases import each, readings_of
from tests.spec.models.smalte import Smalte, name_of
from tests.spec.twins import SmalteTwins

READINGS = readings_of(smalte)
ANY = "any"
"""A cell that is painted, whatever its color."""


def cells_of(size):
    return list(product(*map(range, size)))


def paints(cells):
    return [f"paint {name_of(cell)}" for cell in cells]


def grids(*groups, **axes):
    """Yield twins for each combination, with the case. No grid holds a square.

    ``cells`` maps cells to ``None``, ``ANY`` or a number, and ``rolled`` is ``None`` or a number.
    Equal numbers stand for one color. The ``rest`` is ``"empty"``, ``"full"`` or ``"mixed"``.
    """
    for case, rng in each(*groups, **axes):
        if twins := _draw(case, rng):
            yield twins, case


def _draw(case, rng):
    size, fixed, rolled = case["size"], case.get("cells", {}), case.get("rolled", 1)
    least = max([3, rolled or 0, *(pips for pips in fixed.values() if pips not in (None, ANY))])
    colors = case.get("colors") or rng.choice([least, max(least, 6), rng.randint(least, 9)])
    options = {name: case.get(name) or rng.choice(values) for name, values in READINGS.items()}
    options |= {"rows": size[0], "columns": size[1], "colors": colors}
    palette = [None, *rng.sample(range(1, colors + 1), colors)]

    sketch = Smalte(options)
    sketch.grid |= {cell: palette[n] for cell, n in fixed.items() if n not in (None, ANY)}
    if sketch.has_square():
        return None  # The game ended before this position.
    share = {"empty": 0, "full": 1, "mixed": rng.random()}[case.get("rest", "mixed")]
    wanted = [
        cell
        for cell in sketch.grid
        if fixed.get(cell) == ANY or (cell not in fixed and rng.random() < share)
    ]
    grid = _filled(sketch, wanted, palette[1:], rng)
    points = case.get("points") or (rng.randrange(12), rng.randrange(12))
    rolled = rolled and palette[rolled]

    def set_up(model):
        model.grid, model.rolled = grid, rolled
        model.turn = "p2" if sum(map(bool, grid.values())) % 2 else "p1"
        model.received = {"p1": points[0], "p2": points[1]}
        model.given = {"p1": points[1], "p2": points[0]}

    lines = ["".join(str(grid[r, c] or ".") for c in range(size[1])) for r in range(size[0])]
    lines += [f"points: {points[0]} {points[1]}", f"rolled: {rolled}" if rolled else ""]
    return SmalteTwins(smalte.Rules(**options), "\n".join(lines), set_up)


def _filled(sketch, cells, colors, rng):
    before = sketch.grid
    for _ in range(100):
        sketch.grid = dict(before)
        for cell in cells:
            shuffled = rng.sample(colors, len(colors))
            sketch.grid[cell] = next((c for c in shuffled if not sketch.would_win(cell, c)), None)
        if all(sketch.grid[cell] for cell in cells):
            return sketch.grid
    raise AssertionError(f"cannot paint {cells} on {before} without a square")
