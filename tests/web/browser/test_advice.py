"""Hints and reviews."""

import json

import pytest
from playwright.sync_api import expect

from boardrules.rpc import handle
from tests.web.browser.table import BATTLES, PATIENCE, SMALL_PHONE, Table

WIN_IN_ONE = "game: smalte\nroll 1\npaint a1\nroll 2\npaint b1\nroll 3\npaint a2\nroll 4\n"
OPEN = "game: smalte\nrows: 4\ncolumns: 4\nroll 1\npaint a1\nroll 2\n"
MEANING = "Chances are the expected score"
HOLD = """() => {
  window.held = [];
  window.post ??= Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (text) {
    const request = JSON.parse(text);
    if (["evaluate", "review"].includes(request.method)) held.push({ worker: this, request });
    else post.call(this, text);
  };
}"""
ANSWER = "([n, answer]) => held[n].worker.onmessage({ data: { answer } })"


class Held:
    """The page's slow questions, which wait until the test answers them."""

    def __init__(self, page):
        self.page = page

    def __len__(self):
        return self.page.evaluate("held.length")

    def request(self, number=0):
        expect(self.page.locator("#message b, #findings progress").first).to_be_attached()
        return self.page.evaluate("n => held[n].request", number)

    def work_out(self, number=0, **params):
        request = self.request(number)
        request["params"] |= params
        return json.loads(handle(json.dumps(request)))["result"]

    def answer(self, result, number=0):
        self.page.evaluate(ANSWER, [number, json.dumps({"result": result})])


@pytest.fixture
def held(table):
    table.page.evaluate(HOLD)
    yield Held(table.page)
    table.page.evaluate("() => { Worker.prototype.postMessage = post; }")


def hinted(table):
    return table.page.inner_text("#message b")


def ranking(evaluation, *actions):
    """Make those the only moves that were played out, the best first."""
    choices = [
        evaluation["choices"][0] | {"action": action, "rank": n, "chances": ["?", f"{60 - n}%"]}
        for n, action in enumerate(actions, 1)
    ]
    return evaluation | {"choices": choices, "chances": ["?", "?"], "ties": None}


def test_a_hint_marks_the_winning_move_and_a_stale_one_is_dropped(table):
    table.load(WIN_IN_ONE)
    # In one task, so that the move is made before the hint can arrive.
    table.page.fill("#move", "f6")
    table.page.evaluate(
        "for (const id of ['#hint', '#typed button']) document.querySelector(id).click()"
    )
    table.settle()
    table.page.wait_for_selector("#hint[aria-busy=false]", timeout=PATIENCE)
    assert table.page.is_hidden("#notice")
    table.press("Undo")
    table.press("Hint")
    message = table.page.locator("#message")
    expect(message).to_contain_text("Try paint b2. It leaves p2 chances of 100%", timeout=PATIENCE)
    assert table.spots("hinted") == ["cell b2"]
    table.press("Dismiss")
    assert table.spots("hinted") == []
    table.press("Hint")
    table.button("Play it").focus()
    table.keys("Enter")
    expect(table.button("Review the game")).to_be_focused()
    assert table.text("status") == "p2 wins by square"


def test_a_hint_marks_all_of_several_equal_moves(table):
    table.load("game: smalte\nrows: 2\ncolumns: 2\nroll 1")
    table.press("Hint")
    notice = table.page.locator("#notice")
    expect(notice).to_contain_text("All 4 moves are equally good", timeout=PATIENCE)
    expect(notice).to_contain_text("The method is exact")
    assert table.spots("hinted") == ["cell a1", "cell a2", "cell b1", "cell b2"]


def test_a_hint_has_its_move_at_once_and_its_figure_after_one_wait(table, held):
    table.load(OPEN)
    table.press("Hint")
    move = hinted(table)
    assert table.spots("hinted") == [move.replace("paint", "cell")]
    table.press("Hint", "Dismiss", "Hint")
    assert "takes a while" in table.text("notice")
    assert "%" not in table.text("notice")
    assert (len(held), [*held.request()["params"]]) == (1, ["state"])
    table.button("Play it").focus()
    evaluation = held.work_out(budget=20_000)
    held.answer(ranking(evaluation, move, "paint a1"))
    assert table.text("message").startswith(f"Try {move}. It leaves p2 chances of 59%.")
    assert evaluation["summary"] in table.text("notice")
    expect(table.button("Play it")).to_be_focused()


@pytest.mark.parametrize("is_played_out", [True, False])
def test_a_hint_changes_to_the_move_that_was_measured_best(table, held, is_played_out):
    table.load(OPEN)
    table.press("Hint")
    first = hinted(table)
    cell = "c4" if first == "paint d4" else "d4"
    held.answer(ranking(held.work_out(budget=1), f"paint {cell}", *[first] * is_played_out))
    assert f"changed from {first}. Try paint {cell}." in table.text("message")
    assert table.spots("hinted") == [f"cell {cell}"]
    table.press("Play it")
    assert any(f"p2 paints {cell}" in line for line in table.log)


def test_an_unmeasured_hint_keeps_its_move_and_a_dismissed_one_stays_shut(table, held):
    table.load(OPEN)
    table.press("Hint")
    move = hinted(table)
    evaluation = held.work_out(budget=1)
    table.press("Dismiss")
    held.answer(evaluation)
    assert table.page.is_hidden("#notice")
    assert table.spots("hinted") == []
    table.press("Hint")
    assert table.text("message") == f"Try {move}. Its chances could not be measured."
    assert "The budget ran out" in table.text("notice")


@pytest.mark.parametrize("leave", ["Play it", "Step back"])
def test_leaving_the_position_ends_the_worker_that_measures(table, leave):
    table.load(WIN_IN_ONE)
    table.press("Hint")
    expect(table.page.locator("#message")).to_contain_text("100%", timeout=PATIENCE)
    table.load(OPEN)
    table.press("Hint")
    expect(table.page.locator("#notice")).to_contain_text("Measuring")
    with table.page.workers[-1].expect_event("close"):
        table.press(leave)
    assert table.page.is_hidden("#notice")
    assert table.page.get_attribute("#hint", "aria-busy") == "false"


def test_a_review_leaves_the_page_free_and_shows_only_what_it_measured(table, held, monkeypatch):
    monkeypatch.setattr("boardrules.rpc._methods.REVIEW_BUDGET", 20_000)
    table.page.set_viewport_size(SMALL_PHONE)
    table.load(f"{OPEN}paint b1\nroll 3\npaint a2\nroll 4\npaint d4\nroll 4\npaint b2")
    table.press("Review the game")
    expect(table.page.locator("#review")).to_be_in_viewport(ratio=0.99)
    table.press("Step back", "Step back", "Step back", "Hint")
    assert hinted(table) == "paint b2"
    table.press("Last step")
    review = held.work_out()
    unknown, _, *points = review["points"]
    held.answer(review | {"points": [unknown | {"value": 0.5, "low": 0, "high": 1}, *points]})

    bars = table.page.locator("#findings .point line").evaluate_all(
        "all => all.flatMap(bar => ['x1', 'y1', 'y2'].map(n => parseFloat(bar.getAttribute(n))))"
    )
    ends = [(10 * p["number"], 100 - 100 * p["low"], 100 - 100 * p["high"]) for p in points]
    assert bars == pytest.approx([end for bar in ends for end in bar])
    assert review["summary"] in table.text("findings")
    assert table.text("findings").count(MEANING) == 1
    worst, cost = table.page.locator("#findings button").first, review["steps"][7]["cost_text"]
    assert " to " in cost
    expect(worst).to_contain_text(f"paint d4; paint b2 was better. It cost {cost} percentage")
    worst.click()
    table.settle()
    assert table.text("step") == "step 7 of 10"
    assert (table.spots("played"), table.spots("hinted")) == (["cell d4"], ["cell b2"])
    table.press("Dismiss")
    assert table.spots("played") == []
    table.load(BATTLES)
    assert table.page.is_hidden("#review")


def test_a_solved_game_has_a_point_for_every_step(table):
    table.load("game: smalte\nrows: 2\ncolumns: 2\nroll 1\npaint a1\nconcede p2")
    table.press("Review the game")
    expect(table.page.locator("#findings .point")).to_have_count(4, timeout=PATIENCE)
    assert "looked closely at 1 decision" in table.text("findings")


@pytest.mark.parametrize(
    "text", [OPEN, BATTLES.partition("place green arrow")[0]], ids=["sm", "sb"]
)
def test_a_hint_leaves_the_board_in_sight_on_a_small_phone(table, held, text):
    table.page.set_viewport_size(SMALL_PHONE)
    table.load(text)
    table.press("Hint")
    held.answer(ranking(held.work_out(budget=1), hinted(table)))
    table.assert_in_sight("#board", "#message b")
    table.press("Hint")
    table.assert_in_sight("#board", "#message b")


def test_a_first_visit_starts_on_the_board_and_a_review_asks_for_the_network(browser, address):
    with browser.new_context() as context:
        table = Table(context.new_page())
        table.page.goto(f"{address}?pace=0")
        table.page.wait_for_selector("body[data-ready]", timeout=PATIENCE)
        table.button("Got it").press("Enter")
        expect(table.page.locator("#board button:focus")).to_have_count(1)
        table.load(BATTLES)
        context.set_offline(True)
        table.press("Review the game")
        expect(table.page.locator("#message")).to_contain_text("needs a connection")
        assert table.page.is_hidden("#review")
