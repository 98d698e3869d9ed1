"""Making moves, and never one that nobody chose."""

from random import Random

import pytest
from playwright.sync_api import expect

from tests.web.browser.table import DESKTOP, SECOND_PHASE, SMALL_PHONE, TRAINING


@pytest.mark.parametrize(
    ("game", "p1", "p2", "options"),
    [
        ("smalte", "expert bot", "", {}),
        ("smalte", "", "", {"rows": 3, "columns": 3}),
        ("smol-batl", "", "careful bot", {"life": 4}),
    ],
)
def test_a_whole_game_by_touch(table, game, p1, p2, options):
    table.start(game, p1, p2, **options)
    rng = Random(0)
    while not table.page.locator("#status.over").count():
        if targets := table.targets:
            table.click(rng.choice(targets), tap=True)
        else:
            table.page.locator("#choices button").first.tap()
            table.settle()
        assert table.page.is_hidden("#notice"), table.text("notice")
    assert table.save().state.outcome is not None
    assert table.text("status") == table.log[-1]
    assert table.targets == []


def test_smalte_by_keyboard(table):
    table.start("smalte")
    table.page.focus("#load")
    table.keys("Tab")
    for _ in table.targets:
        if table.page.locator(":focus").get_attribute("data-spot") == "cell a1":
            break
        table.keys("ArrowLeft")
    table.keys("ArrowRight", "ArrowDown", "ArrowDown", "Enter")
    assert table.log[1].startswith("p1 paints b3")
    table.keys("Space")  # The focus stays on the board.
    assert table.log[3].startswith("p2 paints")


def test_a_round_of_smol_batl_by_keyboard(table):
    table.start("smol-batl")
    supplies = table.targets
    table.page.focus("#load")
    table.keys("Tab", "Enter")
    assert [spot.split()[0] for spot in table.targets] == ["field"] * 3
    table.keys("Escape")
    assert table.targets == supplies
    for _ in range(20):
        table.keys("ArrowRight", "Enter")
    assert any(line.startswith("round 2 begins") for line in table.log)


def test_typing_has_an_example_and_short_forms(table):
    table.start("smalte")
    assert "paint a1" in table.page.get_attribute("#move", "placeholder")
    table.type("c3")
    assert table.log[1].startswith("p1 paints c3")
    table.type("dance")
    assert table.text("message") == "cannot read 'dance'; type an action such as 'paint a1'"


def test_typing_cannot_pick_a_roll_or_concede_for_the_bot(table):
    table.start("smalte", p2="careful bot")
    log = table.log
    for move in ("roll 6", "concede p2"):
        table.type(move)
        assert table.text("message")
        assert table.log == log


@pytest.mark.parametrize(
    ("record", "spots", "clause"),
    [
        ("game: smalte\nroll 1\npaint c3\nroll 2", ["cell c3"], "SM-4"),
        (TRAINING, ["die p1 training red:x", "field p1 sword"], "SB-10"),
        (
            "game: smol-batl\nstart p1\nplace red sword\nassign arrow",
            ["supply p2 red", "field p2 sword"],
            "SB-7",
        ),
    ],
    ids=["painted", "cross", "wrong field"],
)
def test_a_refusal_opens_its_clause(table, record, spots, clause):
    table.load(record)
    log = table.log
    table.click(*spots)
    assert table.log == log
    table.page.click("#message .clause")
    assert table.text("clause-title").startswith(clause)


@pytest.mark.parametrize("is_touch", [False, True])
@pytest.mark.parametrize(
    ("record", "name", "held"),
    [
        ("game: smol-batl\nstart p1", "red die", "supply p1 red"),
        (TRAINING.partition("reroll")[0], "sword", "field p1 sword"),
    ],
    ids=["place", "reroll"],
)
def test_a_double_press_is_one_choice(table, record, name, held, is_touch):
    table.load(record)
    log, box = table.log, table.button(name).bounding_box()
    x, y = box["x"] + 20, box["y"] + 20
    if is_touch:
        # The events carry their own times, so a slow machine cannot part them.
        session = table.page.context.new_cdp_session(table.page)
        now = table.page.evaluate("Date.now() / 1000")
        for n, points in enumerate([[{"x": x, "y": y}], []] * 2):
            kind = "touchStart" if points else "touchEnd"
            touch = {"type": kind, "touchPoints": points, "timestamp": now + n * 0.05}
            session.send("Input.dispatchTouchEvent", touch)
    else:
        table.page.mouse.dblclick(x, y)
    table.settle()
    assert (table.log, table.spots("picked")) == (log, [held])


def test_a_die_stands_for_its_field_unless_the_held_die_lies_there(table):
    table.load(SECOND_PHASE)
    table.click("die p1 sword red:s", "die p1 sword red:ss")
    assert (table.log, table.spots("picked")) == ([], ["die p1 sword red:ss"])
    table.click("die p1 arrow green:x")
    assert table.log[0] == "p1 moves red:ss from sword to arrow, where it shows x"


def test_of_like_dice_the_clicked_one_is_outlined(table):
    table.load(SECOND_PHASE)
    dice = table.page.locator("#board button[data-spot='die p1 sword red:s']")
    for n in (2, 1):
        dice.nth(n).click()
        table.settle()
        picked = [die.get_attribute("aria-pressed") == "true" for die in dice.all()]
        assert picked == [index == n for index in range(3)]


def test_a_click_that_cannot_move_says_how_to_play_on(table):
    table.load("game: smalte\nroll 1\npaint a1")
    table.click("cell c3")
    assert table.text("message") == "The game is paused. Press “Play on” first."
    table.press("Step back")
    table.click("cell c3")
    assert "Press “Play on from here”" in table.text("message")


@pytest.mark.parametrize("name", ["Keep playing", "p1 concedes", "Dismiss"])
def test_the_focus_returns_from_a_notice(table, name):
    table.start("smalte")
    table.press("Concede")
    table.button(name).focus()
    table.keys("Enter")
    assert table.page.locator("#board button:focus, #choices button:focus").count() == 1


@pytest.mark.parametrize("field", ["training", "arrow"])
def test_a_trade_is_chosen_by_name(table, field):
    table.load(TRAINING)
    log = table.log
    table.click("die p1 training red:ss", f"field p1 {field}")
    assert table.log == log
    table.press(f"trade red:ss {field}")
    assert "p1 trades red:ss for a red token" in table.log[-1]


def test_a_move_ends_a_training_where_the_reading_allows_it(table):
    move = "die p1 sword green:x", "field p1 arrow"
    table.load(TRAINING)
    table.click(*move)
    assert "other_moves=one" in table.text("message")
    table.load(TRAINING.replace("position", "other_moves: one\nposition"))
    table.click(*move)
    assert table.log[-2:] == [
        "p1 moves green:x from sword to arrow, where it shows x",
        "p1 stops training",
    ]


@pytest.mark.parametrize("p2", ["", "careful bot"])
def test_undo_never_earns_a_fresh_roll(table, p2):
    table.start("smalte", p2=p2)
    opening, rolls = table.log, set()
    for column in "abcd":
        table.click(f"cell {column}1")
        rolls.add(tuple(line for line in table.log if "rolls" in line))
        table.press("Undo")
        assert table.log == opening
    assert len(rolls) == 1
    assert table.page.is_disabled("#undo")


def test_undo_repeats_a_roll_of_smol_batl(table):
    table.load(TRAINING.partition("reroll")[0])
    logs = set()
    for _ in range(4):
        table.click("field p1 training", "field p1 sword")
        assert any(line.startswith("p1 rolls") for line in table.log)
        logs.add(tuple(table.log))
        table.press("Undo")
    assert len(logs) == 1


def test_another_placement_earns_no_fresh_roll_of_the_same_dice(table):
    table.load(TRAINING.partition("place red sword")[0])
    rolls = {"arrow": set(), "sword": set()}
    for die in ("red", "green"):
        table.type(f"place {die} sword")
        for field, seen in rolls.items():
            table.type(f"reroll {field} training")
            seen.add(tuple(line for line in table.log if "p1 rolls" in line))
            table.press("Undo")
        table.press("Undo")
    assert [len(seen) for seen in rolls.values()] == [1, 1]
    assert all(() not in seen for seen in rolls.values())


@pytest.mark.parametrize("color", [1, 2])
def test_undo_keeps_the_rolls_of_a_loaded_record(table, color):
    table.load(f"game: smalte\nroll 3\npaint a1\nroll {color}\n")
    table.press("Undo")
    table.click("cell f6")
    assert table.log[-1] == f"p2 rolls {color}"


def test_conceding(table):
    table.start("smalte")
    table.press("Concede")
    table.press("p2 concedes")
    assert table.text("status") == "p1 wins by concession"
    table.press("Undo")
    assert len(table.targets) == 36


def test_two_bots_stop_by_themselves_and_keep_an_error_and_the_log_in_place(table):
    table.start("smol-batl")
    table.fill_in("smol-batl", "random bot", "random bot", life=1000)
    table.button("Start").click()
    expect(table.page.locator("#log li").nth(30)).to_be_attached()
    table.page.evaluate("document.getElementById('log').scrollTop = 40")
    table.load("game: chess")
    steps = table.page.locator("#log li").count()
    expect(table.page.locator("#log li").nth(steps + 5)).to_be_attached()
    assert "my.game was not loaded" in table.text("message")
    table.settle()
    assert table.text("message") == "Paused after 200 steps without a person."
    assert table.page.evaluate("document.getElementById('log').scrollTop") == 40
    table.button("Play on").click()
    table.page.evaluate("document.body.dispatchEvent(new MouseEvent('click', {detail: 1}))")
    table.press("Pause")
    expect(table.button("Play on")).to_be_visible()


def test_the_board_has_the_focus_after_play_again_and_after_the_rules(table):
    table.load("game: smalte\nroll 1\nconcede p2")
    table.press("Play again")
    table.button("Start").press("Enter")
    expect(table.page.locator("#board button:focus")).to_have_count(1)
    table.press("Rules")
    table.button("Got it").press("Enter")
    expect(table.page.locator("#board button:focus")).to_have_count(1)


def test_the_word_to_wait_goes_when_the_turn_comes(table):
    table.load("game: smalte\np1: random bot\nroll 3")
    # The tap comes as the bot's turn is shown, so before the bot can move.
    said = table.page.evaluate("""() => new Promise(resolve => {
      const $ = (selector) => document.querySelector(selector);
      new MutationObserver((_, observer) => {
        observer.disconnect();
        $("#board button").click();
        resolve($("#message").textContent);
      }).observe($("#board"), { childList: true });
      $("#choices button").click();
    })""")
    table.settle()
    assert said == "Wait for your turn."
    assert table.page.is_hidden("#notice")


def test_a_forfeit_is_loaded_and_saved(table):
    table.load("game: smalte\nroll 3\nforfeit p1")
    assert table.text("status").startswith("p2 wins")
    assert str(table.save().actions[-1]) == "forfeit p1"


@pytest.mark.parametrize("size", [DESKTOP, SMALL_PHONE], ids=["desktop", "phone"])
def test_no_redraw_drops_the_focus_or_moves_it_to_a_cell(table, size):
    table.page.set_viewport_size(size)
    table.start("smalte")
    table.click("cell a1")
    table.page.focus("#undo")
    table.keys("Enter", "Enter")
    assert (len(table.log), table.page.locator("#undo:focus").count()) == (1, 1)
    for panel in "explanation", "log":
        table.type("a1")
        table.page.locator(f"#{panel} button").last.focus()
        table.page.evaluate("document.getElementById('undo').click()")
        table.settle()
        assert table.page.locator(f"#board:focus, #{panel} :focus").count() == 1
    table.keys("ArrowRight")
    assert table.page.locator("#board .legal:focus").count() == 1
