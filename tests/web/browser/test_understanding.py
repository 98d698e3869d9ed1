"""The rules, the readings, the form and the odds."""

import pytest
from playwright.sync_api import expect

from boardrules import Record, smolbatl
from tests.web.browser.table import BATTLES, LONE_TOKEN, PATIENCE, SMALL_PHONE, SPECIAL


def test_the_rules_the_step_and_a_clause_are_a_press_away(table):
    table.load(BATTLES)
    table.press("First step")
    table.press("Step forward")
    assert table.text("explanation") == "p1 names the field where p2 must put a die. SB-6"
    table.page.locator("#log .clause").first.click()
    assert table.text("clause-title").startswith("SB-5")
    table.press("Close")
    table.press("Rules")
    expect(table.page.locator("#lessons")).to_contain_text("life from 20 down to 0")
    assert "four pennants" in table.text("lessons")
    assert table.page.locator("#clauses p").count() == len(smolbatl.CLAUSES)


def test_the_end_is_explained_with_the_reading_that_decided_it(table):
    moves = "".join(
        f"roll {n}\npaint {cell}\n"
        for n, cell in zip("1221", ["a1", "b1", "a2", "b2"], strict=True)
    )
    table.load(f"game: smalte\nrows: 2\ncolumns: 2\ntie: second_wins\n{moves}")
    assert "Reading tie: second wins" in table.text("explanation")
    assert "=" not in table.text("explanation")
    assert table.page.locator("#desk, #board").get_by_text(table.text("status")).count() == 1
    table.press("tie: second wins")
    expect(table.page.locator("#branches h3")).to_have_text(["draw", "first wins", "second wins"])


def test_a_battle_shows_its_round_its_sums_and_the_life_lost(table):
    table.load(BATTLES)
    assert table.text("battle-title") == "Battle of round 6"
    assert table.text("losses") == "p1 loses 2 life, leaving 0; p2 loses 2 life, leaving -1"
    assert table.text("attacks").splitlines()[0].endswith("1 sword + 1 token = 2 damage")
    table.press("Step back")
    assert table.text("battle-title") == "Battle of round 5"
    expect(table.page.locator("#board")).to_contain_text("if fought now")


def test_one_point_is_singular(table):
    table.load("game: smalte\nroll 1\npaint a1\nroll 1\npaint b1")
    assert "1|point|" in "|".join(table.page.locator("#board text").all_text_contents())
    assert "1 points" not in table.page.text_content("body")


def test_readings_side_by_side_and_switching_to_one(table):
    table.load(LONE_TOKEN)
    table.press("Compare readings")
    expect(table.page.locator("#branches h3")).to_have_text(["passive", "with dice", "unblockable"])
    verdicts = table.page.locator(".verdict").all_inner_texts()
    assert ["p1 wins" in verdict for verdict in verdicts] == [True, False, True]
    assert "Life: p1 20, p2 0" in table.text("branches")
    assert table.page.locator("#reading optgroup").count() == 2
    table.press("Use with dice")
    assert table.text("losses") == "No life lost"
    assert "token" in table.text("attacks")
    assert table.save().state.rules.attack_tokens == "with_dice"


def test_the_first_difference_has_its_round_and_no_shared_line(table):
    table.load(
        "game: smol-batl\nred_dice: 1\ngreen_dice: 0\nstart p1\nplace red sword\nassign arrow\n"
        "place red arrow\nreroll sword arrow\nroll sword red:s\n"
    )
    table.press("Compare readings")
    table.page.select_option("#reading", "second_phase_start")
    assert table.text("difference") == "The first difference is in round 1."
    (line,) = table.page.locator("#branches li").all_inner_texts()
    assert "second phase" in line


def test_a_used_reading_shows_the_latest_position_and_is_in_sight_in_the_form(table):
    table.load(BATTLES)
    table.press("Step back", "Compare readings")
    table.page.select_option("#reading", "double_knockout")
    table.press("Use leader wins")
    assert table.page.get_attribute("#status", "class") == "over"
    table.press("New game")
    expect(table.page.locator("#changed")).to_contain_text("ouble knockout: leader wins")
    table.press("Use the defaults")
    expect(table.page.locator("#changed")).to_be_hidden()


def test_a_clause_begins_with_the_reading_in_force(table):
    table.load("game: smalte\ncluster_points: per_neighbor\nroll 1")
    table.page.locator("#explanation").get_by_text("SM-5").click()
    assert "Here: one point for each matching neighbor. By default:" in table.page.text_content(
        "#clause-text"
    )


def test_the_form_follows_its_own_values_and_blames_a_dies_name(table):
    table.start("smol-batl")
    table.fill_in("smol-batl", life=7, red_faces="s s s s s ss")
    expect(table.page.locator("#goal")).to_contain_text("from 7 down")
    expect(table.page.locator("#symbols")).to_contain_text("red shows s s s s s ss")
    table.press("Add a die for p1")
    table.page.get_by_title("Name of p1's special die").fill("red")
    table.page.get_by_title("Faces of p1's special die").fill("s s s s s s")
    table.press("Start")
    assert table.text("setup-error").startswith("Name of p1's special die")


def test_a_reading_that_makes_the_record_illegal_says_where(table):
    table.load(BATTLES)
    table.press("Compare readings")
    table.page.select_option("#reading", "assignment")
    expect(table.page.locator(".fault")).to_contain_text("'assign training' is illegal")
    assert table.button("Use same field").is_disabled()


def test_an_illegal_record_finds_the_reading_that_fits(table):
    table.load(
        "game: smol-batl\nposition\nround: 3\np1 training: red:ss\nend\nplace red sword\n"
        "assign sword\nplace red sword\nreroll sword arrow\nroll sword red:s\n"
        "trade red:ss sword"
    )
    table.press("Find a reading that fits")
    table.button("Load it that way").click(timeout=PATIENCE)
    table.settle()
    assert table.save().state.rules.training_window == "any_round"


def test_the_form_opens_with_the_game_on_the_table_and_cancel_changes_nothing(table):
    table.load(SPECIAL)
    table.fill_in("smol-batl", assignment="same_field", life=3)
    offered = table.page.locator("#readings input").evaluate_all(
        "all => all.map(input => [input.name, input.value])"
    )
    assert offered == [[o.name, value] for o in smolbatl.OPTIONS for value in o.values]
    table.press("Cancel")
    table.press("New game")
    table.press("Start")
    assert table.save().state.rules == Record.loads(SPECIAL).state.rules


def test_the_form_takes_special_dice_and_explains_errors_in_its_own_words(table):
    table.start("smol-batl")
    table.fill_in("smol-batl", assignment="same_field", slots="", red_faces="q")
    expect(table.page.locator("#symbols")).to_contain_text("s is a sword")
    assert "1 to 12" in table.text("components")
    table.press("Start")
    assert table.page.locator("#setup-error p").all_inner_texts() == [
        "Slots: enter a whole number from 1 to 12",
        "Red faces: expected six faces, such as 'x x s s s ss', not 'q'",
    ]
    table.page.fill("[name=slots]", "5")
    table.page.fill("[name=red_faces]", "s s s x x x")
    table.press("Add a die for p2")
    table.page.get_by_title("Name of p2's special die").fill("knight")
    table.press("Start")
    assert table.text("setup-error").startswith("Faces of p2's special die: expected six")
    table.page.get_by_title("Faces of p2's special die").fill("s s s s s ss")
    table.press("Start")
    rules = table.save().state.rules
    assert (rules.slots, rules.assignment) == (5, "same_field")
    assert "s s s s s ss (p2)" in table.text("facts")


def test_a_player_sees_the_odds_of_each_reroll(table):
    table.load("game: smol-batl")  # Or the notice that the last game is kept would take room.
    table.page.set_viewport_size(SMALL_PHONE)
    table.load(
        "game: smol-batl\nposition\nstep: reroll\nturn: p2\np1 life: 2\np2 sword: red:x\nend"
    )
    rows = table.page.locator("#rerolls tr")
    expect(rows.first.locator("th, td")).to_have_text(["sword arrow", "0.8", "0.0", "16.7%", "0%"])
    expect(rows.last.locator("td")).to_have_text(["0.0", "0.0", "0%", "0%"])
    table.page.evaluate("scrollTo(0, 0)")
    last, stepper = rows.last.bounding_box(), table.page.locator("#stepper").bounding_box()
    assert last["y"] + last["height"] <= stepper["y"]
    table.type("reroll arrow training")
    expect(table.page.locator("#odds")).to_be_hidden()


@pytest.mark.parametrize(("life", "chance"), [(1, "over 99.9%"), (16, "under 0.1%")])
def test_odds_are_never_rounded_to_certainty_or_to_nothing(table, life, chance):
    table.load(
        f"game: smol-batl\nposition\nstep: reroll\nturn: p1\np2 life: {life}\n"
        f"p1 sword:{' red:x' * 4}\np1 arrow:{' green:x' * 4}\nend"
    )
    cells = table.page.locator("#rerolls tr").first.locator("td")
    expect(cells.nth(2)).to_have_text(chance)
    expect(cells.nth(3)).to_have_text("0%")


def test_a_reading_that_ends_the_game_sooner_names_the_winner_and_can_be_used(table):
    table.load(
        "game: smol-batl\np1: Ann\nattack_tokens: with_dice\nposition\nround: 3\n"
        "p1 sword: +red\np2 life: 1\nend\nplace red arrow\nassign arrow\nplace red arrow\n"
        "reroll sword training\nreroll sword training\nplace red sword\nconcede p1"
    )
    table.press("Compare readings")
    sooner = "Ann wins by knockout, already in round 3"
    expect(table.page.locator(".verdict")).to_have_text([sooner, "p2 wins by concession", sooner])
    table.press("Use passive")
    assert table.text("status") == "Ann wins by knockout"
    assert len(table.save().actions) == 5


def test_a_finished_game_has_a_result_under_each_training_window(table):
    table.load(
        "game: smol-batl\nposition\nstep: reroll\nturn: p2\np1 life: 1\np2 sword: red:x\n"
        "p2 training: red:s\nend\nreroll sword arrow\nroll sword red:s"
    )
    table.press("Compare readings")
    table.page.select_option("#reading", "training_window")
    expect(table.page.locator(".verdict")).to_have_text(["p2 wins by knockout"] * 2)
    table.press("Use any round")
    assert table.text("status") == "p2 wins by knockout"
    assert str(table.save().actions[-1]) == "done"


def test_the_first_difference_is_in_what_happened_and_not_in_its_wording(table):
    table.load(
        "game: smol-batl\nposition\nround: 2\nstep: battle\np1 sword: red:s +red\nend\n"
        "place red arrow; assign sword; place green sword; reroll arrow training\n"
        "roll arrow red:ss; reroll arrow training"
    )
    table.press("Compare readings")
    table.page.select_option("#reading", "attack_tokens")
    assert table.text("difference") == "The first difference is in round 3."
    assert "0 damage" in table.text("branches")


def test_two_squares_at_once_are_told_alike(table):
    table.load("game: smalte\nrows: 2\ncolumns: 3\nposition\n1 1 1\n1 . 1\nrolled: 1\nend\nb2")
    assert table.text("latest").endswith("b1 c1 b2 c2")
    assert "c2" in table.text("explanation")
