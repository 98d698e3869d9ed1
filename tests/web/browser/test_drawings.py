"""A drawing looks the same in any page."""

import pytest

from boardrules import Record
from tests.helpers import EXAMPLES

PLACES = """svg => [...svg.querySelectorAll("text")].map(label => label.getBBox().x)"""


@pytest.mark.parametrize("name", ["smalte", "smol-batl"])
def test_no_label_moves_in_a_right_to_left_page(browser, name):
    record, places = Record.load(EXAMPLES / f"{name}.game"), {}
    with browser.new_page() as page:
        for direction in ("ltr", "rtl"):
            page.set_content(f'<body dir="{direction}">{record.game.draw_svg(record.state)}</body>')
            places[direction] = page.eval_on_selector("svg", PLACES)
    assert places["rtl"] == places["ltr"] != []
