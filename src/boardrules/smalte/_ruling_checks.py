"""What a house rule may answer, for each ruling."""

from collections.abc import Iterable
from itertools import islice

from boardrules._core import Ruling, a_count, a_winner, whole, yes_or_no
from boardrules._errors import ValidationError
from boardrules.smalte._model.actions import Cell

_MOST_BLOCKS = _MOST_NEIGHBORS = 10_000


def _cells(answer: object, rules: object, arguments: object) -> tuple[Cell, ...]:
    def cell(place: object) -> Cell:
        match tuple(map(whole, place)) if isinstance(place, tuple) else None:
            case int(row), int(column):
                return Cell(row, column)
        raise ValidationError("expected cells, such as (Cell(0, 1), Cell(1, 0))")

    cells = tuple(
        map(cell, islice(answer if isinstance(answer, Iterable) else [None], _MOST_NEIGHBORS))
    )
    if len(cells) == _MOST_NEIGHBORS:
        raise ValidationError(f"expected fewer than {_MOST_NEIGHBORS:,} cells")
    return cells


def _blocks(answer: object, rules: object, arguments: object) -> tuple[tuple[Cell, ...], ...]:
    groups = islice(answer if isinstance(answer, Iterable) else [None], _MOST_BLOCKS + 1)
    blocks = tuple(_cells(group, rules, arguments) for group in groups)
    if len(blocks) > _MOST_BLOCKS:
        raise ValidationError(f"expected up to {_MOST_BLOCKS:,} blocks")
    if any(len(block) != 4 or len(set(block)) != 4 for block in blocks):
        raise ValidationError("expected blocks of four different cells")
    return blocks


RULINGS = {
    "allows": Ruling(("SM-4",), yes_or_no),
    "neighbors": Ruling(("SM-5",), _cells),
    "points_given": Ruling(("SM-5",), a_count, is_kept=True),
    "blocks": Ruling(("SM-6",), _blocks),
    "is_square": Ruling(("SM-6",), yes_or_no, is_kept=True),
    "square_winner": Ruling(("SM-6",), a_winner),
    "square_points": Ruling(("SM-6",), a_count),
    "full_grid_winner": Ruling(("SM-8", "SM-9"), a_winner),
}
