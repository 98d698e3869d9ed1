"""The page as the referee of two people who roll their own dice."""

import pytest
from playwright.sync_api import expect

from boardrules import Record
from tests.web.browser.table import BATTLES, DESKTOP, PROMOTED, SMALL_PHONE, SPECIAL, TRAINING

BEFORE_ROLL = TRAINING.partition("roll training red")[0]
NOBODY_TRAINS = """\
game: smol-batl
life: 4
start p1
place red training
assign sword
place red sword
reroll sword training
roll training red:{}
reroll sword arrow
roll sword red:x
place red sword
assign sword
place red sword
reroll sword arrow
roll sword red:ss red:ss
reroll sword arrow
roll sword red:x
"""


def load_with_real_dice(table, text):
    table.load(text)
    table.page.check("#real-dice")
    table.settle()


def actions(table):
    return [str(action) for action in table.save().actions]


def choices(table):
    return table.page.locator("#choices button").all_inner_texts()


def test_a_game_of_smalte_with_a_mistaken_roll(table):
    table.start("smalte", "Ann", "Bo", has_real_dice=True)
    assert (table.log, choices(table)) == ([], list("123456"))
    table.click("cell a1")
    assert "Enter the roll first" in table.text("message")
    table.press("5")
    table.press("Undo")
    for color, cell in zip("1234", ["a1", "b1", "a2", "b2"], strict=True):
        table.press(color)
        table.click(f"cell {cell}")
    assert (table.log[0], table.text("status")) == ("Ann rolls 1", "Bo wins by square")


def test_a_round_of_smol_batl_on_a_phone_ends_with_the_battle_in_sight(table):
    table.page.set_viewport_size(SMALL_PHONE)
    table.start("smol-batl", "Ann", "Bo", has_real_dice=True)
    table.press("Bo starts", "red die", "sword", "arrow", "green die", "arrow", "sword", "arrow")
    assert table.text("status") == "Bo's red die in sword shows? (1 of 1)"
    assert sorted(choices(table)) == ["s", "ss", "x"]
    table.press("ss", "sword", "arrow", "x")
    assert table.text("losses") == "Ann loses 2 life, leaving 18"
    expect(table.page.locator("#battle")).to_be_in_viewport(ratio=0.99)
    expect(table.page.locator("#choices")).to_be_in_viewport(ratio=0.99)


def test_faces_are_taken_back_and_may_be_tapped_quickly(table):
    load_with_real_dice(table, BEFORE_ROLL)
    table.press("ss", "Undo")
    assert table.text("entered").split() == ["training", "red:?", "red:?"]
    table.button("s").dblclick()
    table.settle()
    assert actions(table)[-1] == "roll training red:s red:s"


def test_a_special_die_offers_its_own_faces(table):
    table.load(SPECIAL.replace("knight s s ss ss x x", "knight s s a a a a") + "reroll sword arrow")
    table.page.check("#real-dice")
    table.settle()
    assert sorted(choices(table)) == ["a", "s"]


def test_a_roll_and_the_starter_may_be_typed_only_with_real_dice(table):
    table.load("game: smol-batl")
    table.type("start p2")
    assert "check “Real dice”" in table.text("message")
    table.page.check("#real-dice")
    table.type("start p2")
    assert actions(table) == ["start p2"]
    table.load(BEFORE_ROLL)
    table.type("roll training red:ss red:x")
    assert table.log[-1] == "p1 rolls red:ss red:x in the training field"


def test_correcting_an_earlier_roll_replays_what_followed(table):
    table.load("game: smalte\nroll 1\npaint a1\nroll 2\npaint b1\n")
    table.page.check("#real-dice")
    table.press("p1 rolls 1", "Correct this roll", "2")
    assert actions(table) == ["roll 2", "paint a1", "roll 2", "paint b1"]
    assert table.save().state.points == (1, 0)


def test_a_correction_stops_at_a_move_that_it_makes_illegal(table):
    table.load(TRAINING + "trade red:ss sword")
    table.page.check("#real-dice")
    table.press("Step back", "Correct this roll", "s", "x")
    assert "One step is dropped, as “trade red:ss sword” is now illegal" in table.text("message")
    assert actions(table)[-1] == "roll training red:s red:x"


@pytest.mark.parametrize("size", [DESKTOP, SMALL_PHONE], ids=["desktop", "phone"])
def test_faces_keep_their_places_and_each_shows_at_once(table, size):
    table.page.set_viewport_size(size)
    text = BATTLES.partition("reroll arrow training")[0] + "reroll sword arrow"
    load_with_real_dice(table, text.replace("smol-batl", f"smol-batl\np2: {'Wim' * 8}"))
    table.page.evaluate("scrollTo(0, 0)")
    buttons = table.page.locator("#choices button")
    places = [one.bounding_box() for one in buttons.all()]
    for n, face in enumerate(["a", "ss", "aa", "aa"]):
        table.press(face)
        assert [one.bounding_box() for one in buttons.all()] == places
        assert table.page.locator("#entered span").nth(n).inner_text().endswith(f":{face}")
        table.assert_in_sight("#entered span", "#choices button")
    assert table.button("a").is_disabled()
    table.press("s")
    assert actions(table)[-1] == "roll sword green:a red:ss arrow green:aa green:aa red:s"
    assert table.page.is_hidden("#entered")


def test_the_keyboard_stays_on_its_face(table):
    load_with_real_dice(table, BEFORE_ROLL)
    table.button("s").focus()
    table.keys("Enter", "Enter")
    assert actions(table)[-1] == "roll training red:s red:s"


def test_undo_takes_back_faces_one_by_one_and_then_the_fields(table):
    load_with_real_dice(table, BATTLES.partition("roll sword red:s red:s")[0])
    table.press("s", "ss", "Undo")
    assert table.text("entered").split()[:3] == ["sword", "red:s", "red:?"]
    table.press("Undo")
    assert actions(table)[-1] == "reroll sword training"
    table.press("Undo")
    assert actions(table)[-1] == "place green training"


@pytest.mark.parametrize(("old", "new"), ["sx", "xs"])
def test_a_correction_that_adds_or_removes_a_chance_to_train_keeps_the_game(table, old, new):
    load_with_real_dice(table, NOBODY_TRAINS.format(old))
    table.press(f"p1 rolls red:{old} in the training field", "Correct this roll", new)
    assert "Life: p1 0, p2 4, as before." in table.text("message")
    assert table.save() == Record.loads(NOBODY_TRAINS.format(new))
    assert table.text("status") == "p2 wins by knockout"


def test_every_roll_is_corrected_from_the_log_of_a_phone(table):
    table.page.set_viewport_size(SMALL_PHONE)
    load_with_real_dice(table, NOBODY_TRAINS.format("x"))
    for line in table.page.locator("#log button", has_text=" rolls ").all():
        line.tap()
        table.settle()
        table.assert_in_sight("button:text('Correct this roll')")
    table.press("Correct this roll")
    table.assert_in_sight("#board", "#choices button")
    table.press("ss")
    assert table.text("message").startswith(
        "“roll sword red:x” is now “roll sword red:ss”. Life: p1 0, p2 2, instead of 0 and 4."
    )


def test_a_correction_says_that_the_result_changed(table):
    load_with_real_dice(table, NOBODY_TRAINS.format("x"))
    table.press("p2 rolls red:ss red:ss in the sword field", "Correct this roll", "s", "Undo")
    table.press("x", "x")
    assert "Now the game goes on; before, p2 wins by knockout." in table.text("message")


SIZES = pytest.mark.parametrize("size", [DESKTOP, SMALL_PHONE], ids=["desktop", "phone"])


def correct_training(table, old, new):
    table.press(f"p1 rolls red:{old} in the training field")
    table.button("Correct this roll").first.click()
    table.settle()
    table.press(new)


@SIZES
def test_a_face_follows_its_die_and_every_correction_can_be_undone(table, size):
    table.page.set_viewport_size(size)
    load_with_real_dice(table, PROMOTED.format("s"))
    correct_training(table, "s", "ss")
    assert table.save() == Record.loads(PROMOTED.format("ss"))
    correct_training(table, "ss", "x")
    assert "8 steps are dropped" in table.text("message")
    table.assert_in_sight("#message")
    table.press("Undo the correction")
    assert table.save() == Record.loads(PROMOTED.format("ss"))
    correct_training(table, "ss", "x")
    correct_training(table, "x", "s")
    assert table.save() == Record.loads(PROMOTED.format("s"))


def test_a_correction_that_ends_the_game_sooner_says_what_is_dropped(table):
    load_with_real_dice(table, "game: smalte\nroll 1 a1 roll 2 a2 roll 3 b1 roll 1 b2 roll 5 f6")
    table.press("p2 rolls 1", "Correct this roll", "4")
    assert "2 steps are dropped, as the game ends sooner" in table.text("message")


@SIZES
def test_one_die_of_five_is_corrected_alone(table, size):
    table.page.set_viewport_size(size)
    roll = "roll sword green:a red:ss arrow green:aa green:aa red:s"
    text = BATTLES.partition("reroll arrow training")[0] + f"reroll sword arrow\n{roll}\nconcede p1"
    load_with_real_dice(table, text)
    table.press("Step back", "Correct this roll")
    table.assert_in_sight("#entered button", "#choices button")
    table.press("red:ss", "x", "OK")
    assert actions(table)[-2] == roll.replace("red:ss", "red:x")


def test_many_faces_stay_in_sight_and_in_one_order_on_a_phone(table):
    table.page.set_viewport_size(SMALL_PHONE)
    load_with_real_dice(
        table,
        "game: smol-batl\np1_special: hero aaa sa sss ssa x aaaaaa\nposition\nstep: roll\n"
        "picked: sword arrow\np1 sword: green:x hero:x red:x\nend",
    )
    table.page.evaluate("scrollTo(0, 0)")
    for faces in "x a aa", "x sa sss ssa aaa aaaaaa", "x s ss":
        assert choices(table) == faces.split()
        table.assert_in_sight("#board", "#choices button")
        table.press("x")
