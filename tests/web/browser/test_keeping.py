"""Saving, reloading, loading and stepping lose nothing."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from boardrules import Record, smolbatl
from tests.web.browser.table import BATTLES, LONE_TOKEN, PATIENCE, SERVE, Table

HOSTILE = '<img src=x onerror="document.title=1"><script>document.title=1</script>'


def test_a_reload_keeps_the_game_the_seats_the_dice_and_saved_games(table):
    earlier = BATTLES.replace("game: smol-batl", "game: smol-batl\np1: Kim")
    table.load(earlier)
    table.fill_in("smalte", "random bot", "Bo")
    table.press("Start")
    table.close_dialogs()
    target = table.targets[0]
    table.click(target)
    ahead = table.log
    table.press("Undo")
    log = table.log
    table.reload()
    assert (table.log, table.text("seats")) == (log, "random bot vs Bo")
    table.click(target)
    assert table.log == ahead
    table.open_saved_game(0)
    assert table.save() == Record.loads(earlier)


def test_a_file_keeps_the_seats(table):
    table.start("smalte", "random bot", "Bo")
    text, log = table.saved_text(), table.log
    table.start("smol-batl", p2="careful bot")
    table.load(text)
    table.settle()
    assert (table.log, table.text("seats")) == (log, "random bot vs Bo")
    assert table.text("status").startswith("Bo to paint")


def test_no_bot_moves_in_a_loaded_game_until_the_person_agrees(table):
    table.load("game: smalte\np1: careful bot\nroll 3")
    table.settle()
    assert table.log == ["careful bot rolls 3"]
    table.press("Play on")
    assert table.log[1].startswith("careful bot paints")


@pytest.mark.parametrize("way", ["load", "new"])
def test_a_replaced_game_comes_back(table, way):
    table.start("smalte", "Ann", "careful bot")
    table.click("cell c3")
    before = table.save()
    if way == "load":
        table.load(BATTLES)
    else:
        table.press("New game")
        table.press("Start")
    table.press("Bring it back")
    assert table.save() == before


def test_stepping_both_ways_discards_nothing(table):
    table.load(BATTLES)
    record, end = Record.loads(BATTLES), table.text("status")
    table.press("First step")
    table.press("Step forward")
    table.press("Step forward")
    table.press("Step back")
    assert table.text("step") == f"step 1 of {len(record.actions)}"
    assert table.targets == []
    table.type("assign sword")
    assert "earlier position" in table.text("message")
    assert table.save() == record
    table.press("Last step")
    assert table.text("status") == end
    table.press("p1 assigns p2 the training field")
    table.press("Play on from here")
    assert table.targets == ["supply p2 green", "supply p2 red"]
    table.press("Bring it back")
    assert table.save() == record


def test_a_record_that_opens_with_a_battle_shows_it_and_saves_it(table):
    table.load(LONE_TOKEN)
    assert table.text("battle-title") == "Battle of round 3"
    log = table.log
    assert "p2 loses 1 life, leaving 0" in log
    table.load(table.saved_text())
    assert table.log == log


def test_a_record_too_long_to_step_through_opens_at_its_end(table):
    there = "move red:x sword arrow\nassign arrow\nmove red:x sword arrow\n"
    back = "move red:x arrow sword\nassign sword\nmove red:x arrow sword\n"
    rolls = "reroll {0} training\nreroll {0} training\n"
    rounds = (there + rolls.format("sword") + back + rolls.format("arrow")) * 201
    text = (
        "game: smol-batl\nred_dice: 1\ngreen_dice: 0\nposition\nround: 9\nsecond_phase: yes\n"
        f"p1 sword: red:x\np2 sword: red:x\nend\n{rounds}"
    )
    table.load(text)
    assert "too long to step through" in table.text("message")
    assert table.save() == Record.loads(text)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-8"])
def test_a_byte_order_mark_names_the_encoding(table, encoding):
    table.load(f'\ufeffgame: smalte\r\np1: "Žofie {encoding}"\r\nroll 3\r\n'.encode(encoding))
    assert table.log == [f"Žofie {encoding} rolls 3"]


def test_a_hostile_note_stays_text_and_is_kept(table):
    table.load(Record(smolbatl.new_game(), {"p1": HOSTILE, "note": HOSTILE}).dumps())
    assert table.page.locator("#facts dd").all_inner_texts() == [HOSTILE] * 2
    assert table.page.locator("img, body script").count() == 0
    assert table.save().notes == {"p1": HOSTILE, "note": HOSTILE}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (f"game: smalte\n{HOSTILE}\n", "<img"),
        ("game: smalte\nroll 1\npaint a1\nroll 2\npaint a1\n", "SM-4"),
        (b"\xff\xfe\x00", "neither UTF-8 nor UTF-16"),
        (f"game: smol-batl\nposition\nround: {2**53 + 1}\nend", "too large a number"),
    ],
)
def test_a_bad_file_leaves_the_game_alone(table, content, cause):
    table.load(BATTLES)
    table.load(content)
    assert cause in table.text("message")
    assert table.page.locator("img").count() == 0
    assert table.save() == Record.loads(BATTLES)


def test_a_first_visit_survives_a_blocked_engine_and_damaged_storage(browser, address):
    page = browser.new_page()
    page.add_init_script("localStorage.setItem('boardrules game', '{\"start\": 1}')")
    page.context.route("**/*.wasm", lambda route: route.abort())
    page.goto(f"{address}?pace=0")
    expect(page.locator("#starting")).to_contain_text("did not start: pyodide/pyodide.asm.wasm")
    page.context.unroute("**/*.wasm")
    page.click("#retry")
    page.wait_for_selector("body[data-ready]", timeout=PATIENCE)
    table = Table(page)
    table.settle()
    assert "could not be read" in table.text("message")
    assert len(table.targets) == 36
    # The page's policy binds the worker too: it allows no source but the page's own host.
    assert page.workers[-1].evaluate("fetch('data:,').then(() => 'allowed', () => 'no')") == "no"
    page.close()


def test_the_build_names_a_missing_tool(tmp_path):
    command = [sys.executable, SERVE, "--build-only", "--out", tmp_path]
    done = subprocess.run(command, env={"PATH": str(tmp_path)}, capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.startswith("npm is not on PATH")
