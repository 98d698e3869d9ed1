"""Draw the pictures in docs/_static: ``python -m tests.scripts.pictures``."""

import re
from pathlib import Path

from boardrules import Record, smalte, smolbatl

STATIC = Path(__file__).parents[2] / "docs" / "_static"


def worked_example(page):
    """Return the states before and after the record on a rulebook's page."""
    text = (STATIC.parent / f"{page}.md").read_text(encoding="utf-8")
    record = Record.loads(re.search(r"```game\n(.*?)```", text, re.DOTALL)[1])
    return {f"{page}-before.svg": record.start, f"{page}-after.svg": record.state}


PICTURES = {
    **worked_example("smalte"),
    **worked_example("smol-batl"),
    "smalte.svg": smalte.parse_position(
        """
        5 . 2 2 . 4
        . 3 6 . . 4
        1 3 . . 5 .
        . . 4 1 6 .
        6 . . 2 . .
        6 5 . . . 1
        points: 2 2
        rolled: 3
        """
    ),
    "smol-batl.svg": smolbatl.parse_position(
        """
        round: 8
        leader: p2
        step: respond
        assigned: arrow
        p1 life: 14
        p1 sword: red:ss red:s green:a +red
        p1 arrow: green:aa red:x
        p1 training: green:x
        p2 life: 11
        p2 sword: red:s red:ss
        p2 arrow: green:a green:aa red:s +green
        p2 training: green:a red:x
        """
    ),
}


if __name__ == "__main__":
    for name, state in PICTURES.items():
        (STATIC / name).write_text(state._repr_svg_() + "\n", encoding="utf-8")
