"""No game is lost to another tab, to a full store, to a reading or to Undo."""

import json
import re

import pytest
from playwright.sync_api import expect

from boardrules import Record, smalte, to_json
from tests.web.browser.table import BATTLES, LONE_TOKEN, PATIENCE, SPECIAL, Table

FILL = """() => {
  for (let size = 2 ** 22, n = 0; size >= 1; n++) {
    try { localStorage.setItem(`filler ${n}`, "x".repeat(size)); } catch { size /= 2; }
  }
}"""
BACKDATE = """() => {
  for (const key of Object.keys(localStorage).filter(one => one.startsWith("boardrules saved"))) {
    const games = JSON.parse(localStorage[key]);
    localStorage[key] = JSON.stringify(games.map(one => ({ ...one, time: Date.UTC(2020, 5) })));
  }
  dispatchEvent(new Event("storage"));
}"""


@pytest.fixture
def empty(table):
    """The page, with no saved games."""
    table.load("game: smalte")
    table.page.evaluate("localStorage.clear()")
    yield table
    table.page.evaluate("localStorage.clear()")


def test_each_tab_keeps_its_game_and_drops_none_of_the_others(empty):
    first = empty
    first.start("smalte", "Ann", "Bo")
    first.click("cell a1")
    with first.page.context.new_page() as page:
        page.goto(first.page.url)
        page.wait_for_selector("body[data-ready]", timeout=PATIENCE)
        second = Table(page)
        assert second.log == first.log
        first.click("cell c3")
        log, step = first.log, first.text("step")
        second.press("Step back")
        first.reload()
        assert (first.log, first.text("step")) == (log, step)

        second.press("Last step")
        second.click("cell f6")
        games = [first.save(), second.save()]
        first.load(BATTLES)
        second.load(LONE_TOKEN)
    first.load("game: smalte")
    assert len(first.saved_games) == 4
    found = []
    for _ in games:
        first.page.locator("#saved-games button", has_text="Ann vs Bo").last.click()
        first.settle()
        found.append(first.save())
    assert found == games


def test_a_full_store_says_so_and_replaces_no_game_unasked(empty):
    table = empty
    table.load(BATTLES)
    table.start("smalte")
    table.page.evaluate(FILL)
    table.click("cell a1", "cell c3")
    expect(table.page.locator("#unsaved")).to_be_visible()
    game = table.save()
    table.load(LONE_TOKEN)  # Playwright answers no to the question.
    assert "The game stays" in table.text("message")
    table.reload()
    assert table.save() == game
    assert len(table.saved_games) == 1

    table.page.once("dialog", lambda question: question.accept())
    table.press("Delete")
    assert table.saved_games == []
    expect(table.page.locator("#unsaved")).to_be_hidden()
    table.load("game: smol-batl")
    table.press("Bring it back")
    assert table.save() == game


def test_trying_readings_evicts_nothing_and_rows_have_a_result_and_a_date(empty):
    table = empty
    table.load(BATTLES)
    table.load(LONE_TOKEN)
    for value in ["with dice", "passive"] * 6:
        table.press("Compare readings")
        table.press(f"Use {value}")
    tried, finished = table.saved_games
    assert tried.endswith("attack tokens: with dice")
    assert re.search(r"p1 wins by double knockout · \w+ \d+, \d{4}", finished)


@pytest.mark.parametrize("text", [BATTLES, "game: smalte\nroll 3\npaint a1\nroll 2\n"])
def test_undo_keeps_a_loaded_game(empty, text):
    empty.load(text)
    empty.press("Undo")
    assert len(empty.saved_games) == 1
    empty.press("Bring it back")
    assert empty.save() == Record.loads(text)


def test_undo_keeps_an_ending_but_not_each_move(empty):
    empty.start("smalte")
    empty.click("cell a1", "cell c3")
    empty.press("Undo")
    assert empty.saved_games == []
    empty.type("concede p2")
    empty.press("Undo")
    (row,) = empty.saved_games
    assert "p1 wins by concession" in row


def test_a_game_that_release_0_2_0_put_away_opens(empty):
    actions = ["roll 3", "paint c3"]
    old = {
        "title": "Smalte, p1 vs p2, step 2",
        "start": json.loads(to_json(smalte.new_game())),
        "actions": actions,
        "notes": {},
        "position": None,
        "seed": "1",
        "rolls": [],
        "cursor": 2,
        "isPaused": True,
    }
    empty.page.evaluate("all => localStorage.setItem('boardrules shelf', all)", json.dumps([old]))
    empty.load("game: smol-batl")
    assert empty.saved_games == [old["title"]]
    empty.press(old["title"])
    assert list(map(str, empty.save().actions)) == actions


def test_a_game_keeps_the_date_when_it_was_played(empty):
    empty.load(BATTLES)
    empty.load("game: smalte")
    empty.page.evaluate(BACKDATE)
    for leave in (empty.reload, lambda: empty.press("Step back")):
        empty.open_saved_game(0)
        leave()
        empty.load("game: smalte")
        assert ", 2020" in empty.saved_games[0]
    empty.load(BATTLES)
    empty.load("game: smalte")
    (row,) = empty.saved_games
    assert ", 2020" in row


def from_the_list(table):
    table.load("game: smol-batl")
    table.open_saved_game(0)


def in_a_new_tab(table):
    table.page.evaluate("addEventListener('pagehide', () => sessionStorage.clear())")
    table.reload()


@pytest.mark.parametrize("reopen", [Table.reload, in_a_new_tab, from_the_list])
def test_undo_in_a_reopened_game_leaves_one_entry(empty, reopen):
    empty.start("smalte")
    empty.click("cell a1", "cell c3", "cell e5")
    reopen(empty)
    empty.press("Undo", "Undo")
    empty.click("cell f6")
    game = empty.save()
    empty.load("game: smol-batl")
    assert len(empty.saved_games) == 1
    empty.open_saved_game(0)
    assert empty.save() == game


def test_versions_stand_together_say_how_they_differ_and_open_at_their_end(empty):
    table = empty
    table.load("game: smalte\nroll 1\npaint a1\nroll 2\npaint b1")
    table.page.check("#real-dice")
    table.press("p1 rolls 1", "Correct this roll", "3")
    table.load(BATTLES)
    table.open_saved_game(1)
    table.press("Compare readings")
    table.page.select_option("#reading", "tie")
    table.press("Use first wins")
    table.load("game: smol-batl")
    assert [row[:6] for row in table.saved_games] == ["Smol B", "Smalte", "Smalte", "Smalte"]
    assert table.page.locator("#saved .version").count() == 2
    assert sorted(table.page.locator("#saved .changed").all_inner_texts()[1:]) == [
        "the default rules; step 1: roll 1",
        "the default rules; step 1: roll 3",
        "tie: first wins",
    ]
    for _ in range(3):
        table.open_saved_game(-1)
        assert table.text("step") == "step 4 of 4"
        table.press("Step back")


def test_a_file_carries_its_date_and_its_game_to_another_browser(empty):
    empty.start("smalte")
    empty.click("cell a1", "cell c3")
    text = empty.saved_text()
    assert re.search(r"(?m)^date: \d{4}-\d\d-\d\d \d\d:\d\d$", text)
    empty.press("Undo")
    empty.click("cell f6")
    empty.load(re.sub("(?m)^date: .*", "date: 2020-03-14", text))
    empty.load("game: smalte\ndate: 3/4\nroll 1\npaint a1\nroll 1\npaint b2")
    empty.load("game: smol-batl")
    rows = empty.saved_games
    assert (len(rows), empty.page.locator("#saved .version").count()) == (3, 1)
    assert "Mar 14, 2020step 4: paint c3" in rows[1]
    assert rows[2].endswith("· 3/4")


def test_a_file_keeps_the_dice_that_were_undone(empty):
    rolls = "roll 6\npaint a1\nroll 6\npaint c3\nroll 6\npaint e5\nroll 6"
    empty.load(f"game: smalte\n{rolls}")
    empty.press("Undo", "Undo")
    text = empty.saved_text()
    empty.load("game: smol-batl")
    empty.page.evaluate("localStorage.clear()")
    empty.load(text)
    empty.click("cell c3", "cell e5")
    assert "\n".join(map(str, empty.save().actions)) == rolls


def test_the_form_recalls_the_other_games_dice(empty):
    empty.load(SPECIAL)
    empty.load("game: smalte")
    empty.fill_in("smol-batl")
    empty.press("Start")
    empty.close_dialogs()
    assert empty.save().start.rules == Record.loads(SPECIAL).start.rules
