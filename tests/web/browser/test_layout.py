"""What is in view, and what a screen reader is told."""

import pytest
from playwright.sync_api import expect

from tests.web.browser.table import (
    BATTLES,
    DESKTOP,
    LONE_TOKEN,
    PHONE,
    SECOND_PHASE,
    SMALL_PHONE,
    SPECIAL,
    TRAINING,
)
from tests.web.javascript.conftest import HERE

SIZES = "all => all.map(one => Math.min(one.offsetWidth, one.offsetHeight))"
FIT = "all => all.map(one => one.scrollWidth <= one.clientWidth)"


def assert_in_view(table, *parts):
    table.page.evaluate("scrollTo(0, 0)")
    for part in parts:
        expect(table.page.locator(part).last).to_be_in_viewport(ratio=0.99, timeout=2000)
    assert table.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_special_dice_leave_the_board_readable_and_look_different(table):
    table.load(SPECIAL)
    assert table.page.locator("#board").bounding_box()["width"] > 330
    assert_in_view(table, "#board", "#status", "#choices", "#log")
    dice = table.page.locator("g[data-die] > rect:first-child")
    assert len(set(dice.evaluate_all("all => all.map(one => one.outerHTML)"))) == 2


def test_a_phone_shows_what_the_step_needs(table):
    table.page.set_viewport_size(PHONE)
    table.load(BATTLES.replace("game: smol-batl", "game: smol-batl\np1: random bot"))
    own, other = (table.spot(f"field {seat} sword").bounding_box() for seat in ("p2", "p1"))
    assert own["y"] > other["y"]
    table.press("Step back")
    assert_in_view(table, "nav", "#board", "#status", "#choices", "#latest", "#losses")
    table.load(SECOND_PHASE)
    assert_in_view(table, "#board", "#status", "#choices button")
    table.load(TRAINING)
    table.click("die p1 training red:x", "field p1 sword", tap=True)
    assert_in_view(table, "#board", "#notice", "#choices")
    assert min(table.page.locator("button:visible:not(#board *, .link)").evaluate_all(SIZES)) >= 44
    table.button("done").tap()
    table.settle()
    assert table.log[-1] == "p1 stops training"


def test_the_stepper_stays_put_beside_the_board_on_a_phone(table):
    table.page.set_viewport_size({"width": 390, "height": 720})
    table.load(BATTLES)
    place = table.page.locator("#back").bounding_box()
    for _ in range(4):
        table.press("Step back")
        assert_in_view(table, "#board", "#stepper")
        assert table.page.locator("#back").bounding_box() == place


def test_the_board_follows_the_slider_and_loses_no_step(table):
    table.load(BATTLES)
    box = table.page.locator("#slider").bounding_box()
    table.page.mouse.move(box["x"] + 1, box["y"] + 20)
    table.page.mouse.down()
    expect(table.page.locator("#step")).to_contain_text("step 0 of")
    table.page.mouse.up()
    for _ in range(15):
        table.page.keyboard.press("ArrowRight")
    table.settle()
    assert table.text("step").startswith("step 15 of")


def test_the_second_phase_and_six_faces_fit_a_small_phone(table):
    table.page.set_viewport_size(SMALL_PHONE)
    table.load(SECOND_PHASE)
    assert table.spot("die p1 sword red:s").bounding_box()["width"] >= 29
    for name in ("sword…", "red:ss", "arrow"):
        assert_in_view(table, "#board", "#status")
        last, bar = (table.page.locator(part).bounding_box() for part in ("#choices", "#stepper"))
        assert last["y"] + last["height"] <= bar["y"]
        table.press(name)
    assert table.log[0].startswith("p1 moves red:ss from sword to arrow")
    table.fill_in("smol-batl", red_faces="ss ss ss ss ss ss")
    table.press("Add a die for p1")
    table.page.get_by_title("Faces of p1's special die").fill("aa aa aa aa aa aa")
    assert table.page.locator("input.faces").evaluate_all(FIT) == [True] * 3


@pytest.mark.parametrize("letter", ["W", "Ш", "漢"])
def test_a_wide_name_leaves_the_score_and_the_title_readable(table, letter):
    table.page.set_viewport_size({"width": 320, "height": 640})
    table.load(f"game: smalte\np1: {letter * 24}\nroll 1")
    texts = table.page.locator("#board text")
    name, score = texts.nth(0).bounding_box(), texts.nth(2).bounding_box()
    assert (texts.nth(0).text_content()[0], texts.nth(2).text_content()) == (letter, "0")
    assert name["x"] + name["width"] < score["x"]
    for game in ("smalte", "smol-batl"):
        table.load(f"game: {game}")
        assert table.page.locator("header div, #title").evaluate_all(FIT) == [True, True]


def test_the_bots_move_is_marked_and_cells_say_what_they_hold(table):
    table.start("smalte", "random bot")
    _, _, _, cell, *_, color = table.log[1].split()
    assert table.spot(f"cell {cell}").get_attribute("aria-label") == (
        f"{cell}, color {color}; last move"
    )
    assert table.page.get_by_role("button", name=", empty").count() == 35
    shapes = f"g[data-spot='cell {cell}'] *"
    marked = table.page.locator(shapes).evaluate_all("all => all.map(one => one.outerHTML)")
    table.click(table.targets[-1])
    assert table.page.locator(shapes).evaluate_all("all => all.map(one => one.outerHTML)") != marked


@pytest.mark.usefixtures("run")
@pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_axe_finds_nothing(table, size):
    def violations():
        found = table.page.evaluate("axe.run()")["violations"]
        return [(one["id"], [node["target"] for node in one["nodes"]]) for one in found]

    table.page.set_viewport_size(size)
    table.page.evaluate((HERE / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8"))
    table.start("smalte")
    table.type("dance")
    assert violations() == []
    table.load(BATTLES)
    assert violations() == []
    for name, content in [("Rules", "#lessons li"), ("Compare readings", "#branches h3")]:
        table.press(name)
        expect(table.page.locator(content).first).to_be_visible()
        assert violations() == []
        table.close_dialogs()
    table.fill_in("smol-batl", assignment="free", life=9)
    table.press("Add a die for p1")
    assert violations() == []


def test_no_choice_of_training_is_covered(table):
    table.page.set_viewport_size(SMALL_PHONE)
    table.load(TRAINING)
    table.page.evaluate("scrollTo(0, 0)")
    table.click("die p1 training red:ss", "field p1 sword", tap=True)
    assert table.page.locator("#choices button").count() == 3
    table.assert_in_sight("nav", "#board", "#choices button")


def test_the_board_keeps_its_size_and_the_last_battle_its_place_on_a_small_phone(table):
    table.page.set_viewport_size(SMALL_PHONE)
    table.load(BATTLES.partition("place green arrow")[0])
    table.page.evaluate("scrollTo(0, 0)")
    board = table.page.locator("#board").bounding_box()
    for names in [("green die", "arrow"), ("arrow",), ("red die", "arrow"), ("arrow", "training")]:
        table.press(*names)
        assert table.page.locator("#board").bounding_box() == board
        table.assert_in_sight("#board", "#losses", "#status", "#choices button")


def test_the_board_is_in_sight_after_every_change_of_game_on_a_phone(table):
    table.page.set_viewport_size(SMALL_PHONE)
    table.load(TRAINING)
    for change in (
        lambda: table.load(LONE_TOKEN),
        lambda: table.press("Compare readings", "Use with dice"),
        lambda: table.open_saved_game(0),
        lambda: table.press("New game", "Start"),
    ):
        table.page.evaluate("scrollTo(0, 9999)")
        change()
        table.assert_in_sight("#board")
