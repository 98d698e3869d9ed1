"""The page as the referee of two people who roll their own dice."""

from playwright.sync_api import expect

from tests.web.browser.table import SMALL_PHONE, SPECIAL, TRAINING

BEFORE_ROLL = TRAINING.partition("roll training red")[0]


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
    table.load(BEFORE_ROLL)
    table.page.check("#real-dice")
    table.settle()
    table.press("ss", "not ss")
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
    assert "“trade red:ss sword” no longer fits" in table.text("message")
    assert actions(table)[-1] == "roll training red:s red:x"
