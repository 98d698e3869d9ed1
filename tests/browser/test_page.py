"""The example page, used as a player uses it."""

import subprocess
import sys
from random import Random

import pytest
from playwright.sync_api import expect

from boardrules import Record, smolbatl
from tests.browser.table import EXAMPLES, PHONE, SERVE

HOSTILE = '<img src=x onerror="document.title=1"><script>document.title=1</script>'
TRAINING = """\
game: smol-batl
position
round: 3
p1 training: red:x red:x
end
place green sword
assign sword
place red sword
reroll arrow training
roll training red:ss red:x
"""


@pytest.mark.parametrize(
    ("game", "opponent", "seat"),
    [
        ("smalte", "", "p1"),
        ("smalte", "careful", "p2"),
        ("smol-batl", "", "p1"),
        ("smol-batl", "careful", "p1"),
    ],
)
def test_a_whole_game_by_clicking(table, game, opponent, seat):
    table.start(game, opponent, seat)
    rng = Random(0)
    for _ in range(600):
        if table.page.locator("#status.over").count():
            break
        if targets := table.targets:
            table.click(rng.choice(targets))
        else:
            table.page.locator("#choices button").first.click()
            table.settle()
        assert table.page.is_hidden("#problem"), table.text("problem")
    outcome = table.save().state.outcome
    assert outcome is not None
    assert table.text("status") == table.log[-1] == str(outcome)
    assert table.targets == []


def test_smalte_by_keyboard(table):
    table.start("smalte")
    table.page.focus("#load")
    table.keys("Tab")
    for _ in table.targets:
        if table.page.locator(":focus").get_attribute("aria-label") != "a1":
            table.keys("ArrowLeft")
    table.keys("ArrowRight", "ArrowDown", "ArrowDown", "Enter")
    assert table.log[1].startswith("p1 paints b3")
    table.keys("Space")  # The focus stays on the board.
    assert table.log[3].startswith("p2 paints")
    table.type("paint f6")
    assert any(line.startswith("p1 paints f6") for line in table.log)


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


def test_a_painted_cell_is_refused_with_its_clause(table):
    table.start("smalte")
    table.click("cell 2 2")
    log = table.log
    assert len(table.targets) == 35
    table.click("cell 2 2")
    assert "c3" in table.text("message")
    assert table.text("clause").startswith("SM-4")
    assert "a painted cell never changes" in table.text("clause")
    assert table.log == log


def test_training(table):
    table.start("smalte")
    table.load(TRAINING)
    assert table.targets == ["die p1 training red:ss"]
    table.click("die p1 training red:x", "field p1 sword")
    assert table.text("clause").startswith("SB-10")
    table.click("die p1 training red:ss", "field p1 arrow")
    expect(table.page.get_by_role("button", name="promote red:ss arrow")).to_be_visible()
    table.press("trade red:ss arrow")
    assert "p1 trades red:ss for a red token" in table.log[-1]
    table.press("Undo")
    table.press("done")
    assert table.log[-1] == "p1 stops training"


def test_a_response_in_the_wrong_field_is_refused(table):
    table.start("smalte")
    table.load("game: smol-batl\nstart p1\nplace red sword\nassign arrow\n")
    table.click("supply p2 red")
    assert table.targets == ["field p2 arrow"]
    table.click("field p2 sword")
    assert table.text("clause").startswith("SB-7")


def test_typing_cannot_pick_a_roll_or_concede_for_the_bot(table):
    table.start("smalte", "careful")
    log = table.log
    for move in ("roll 6", "concede p2", "dance"):
        table.type(move)
        assert table.text("message")
        assert table.log == log


@pytest.mark.parametrize("opponent", ["", "careful"])
def test_undo_never_earns_a_fresh_roll(table, opponent):
    table.start("smalte", opponent)
    opening, rolls = table.log, set()
    for column in range(5):
        table.click(f"cell 0 {column}")
        rolls.add(tuple(line for line in table.log if "rolls" in line))
        table.press("Undo")
        assert table.log == opening
    assert len(rolls) == 1
    assert table.page.is_disabled("#undo")


def test_undo_repeats_a_roll_of_smol_batl(table):
    table.start("smalte")
    table.load(TRAINING.partition("reroll")[0])
    logs = set()
    for _ in range(5):
        table.click("field p1 training", "field p1 sword")
        assert any(line.startswith("p1 rolls") for line in table.log)
        logs.add(tuple(table.log))
        table.press("Undo")
    assert len(logs) == 1


def test_moving_a_die_in_the_second_phase(table):
    table.start("smalte")
    table.load(
        "game: smol-batl\nposition\nround: 9\nsecond_phase: yes\n"
        "p1 sword: red:s red:s red:s red:ss\np1 arrow: green:a green:a green:a green:x\nend\n"
    )
    table.click("die p1 sword red:s", "die p1 sword red:ss", "die p1 arrow green:x")
    assert "p1 moves red:ss from sword to arrow, where it shows x" in table.log


@pytest.mark.parametrize("color", [1, 2])
def test_undo_keeps_the_rolls_of_a_loaded_record(table, color):
    table.start("smalte")
    table.load(f"game: smalte\nroll 3\npaint a1\nroll {color}\n")
    table.press("Undo")
    table.click("cell 5 5")
    assert table.log[-1] == f"p2 rolls {color}"


def test_conceding(table):
    table.start("smalte")
    table.press("Concede")
    table.press("p2 concedes")
    assert table.text("status") == "p1 wins by concession"
    table.press("Undo")
    assert len(table.targets) == 36


def test_every_reading_is_offered_and_a_chosen_one_holds(table):
    table.start("smol-batl", assignment="same_field")
    offered = table.page.locator("#readings input").evaluate_all(
        "all => all.map(input => [input.name, input.value])"
    )
    assert offered == [[o.name, value] for o in smolbatl.OPTIONS for value in o.values]
    table.press("red die")
    table.press("arrow")
    assert [spot.split()[2] for spot in table.targets] == ["arrow"]
    assert "same_field" in table.text("facts")
    assert "assumed" in table.text("caveat")
    assert table.save().state.rules.assignment == "same_field"


def test_a_bad_component_is_explained_in_the_form(table):
    table.start("smalte")
    table.press("New game")
    table.page.get_by_text("Components", exact=True).click()
    table.page.fill("[name=rows]", "99")
    table.press("Start")
    assert "rows" in table.text("setup-error")
    table.page.fill("[name=rows]", "3")
    table.press("Start")
    assert len(table.targets) == 18


def test_a_loaded_battle_shows_its_arithmetic_and_saves_unchanged(table):
    text = (EXAMPLES / "smol-batl.game").read_text(encoding="utf-8")
    table.start("smalte")
    table.load(text)
    attacks = table.text("attacks").splitlines()
    assert attacks == [line for line in table.log if "defense" in line][-4:]
    assert len(attacks) == 4
    assert table.save() == Record.loads(text)


def test_a_hostile_note_stays_text_and_is_kept(table):
    table.start("smalte")
    table.load(f"game: smalte\np1: {HOSTILE}\nnote: {HOSTILE}\nroll 3\n")
    assert table.page.locator("#facts dd").all_inner_texts() == [HOSTILE] * 2
    assert table.page.locator("img, body script").count() == 0
    table.click("cell 0 0")
    assert table.save().notes == {"p1": HOSTILE, "note": HOSTILE}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (f"game: smalte\n{HOSTILE}\n", "<img"),
        ("game: smalte\nroll 1\npaint a1\nroll 2\npaint a1\n", "SM-4"),
        (b"\xff\xfe\x00", "not loaded"),
        (f"game: smol-batl\nposition\nround: {2**53 + 1}\nend", "too large a number"),
    ],
)
def test_a_bad_file_leaves_the_game_alone(table, content, cause):
    table.start("smalte")
    table.click("cell 1 1")
    before = table.save()
    table.load(content)
    assert cause in table.text("message")
    assert table.page.locator("img").count() == 0
    assert table.save() == before


@pytest.mark.parametrize("game", ["smalte", "smol-batl"])
def test_a_phone_shows_all_that_a_move_needs(table, game):
    table.page.set_viewport_size(PHONE)
    table.start(game, "careful")
    before = table.targets
    table.page.locator("#board .legal").first.tap()
    table.settle()
    assert table.targets != before
    for part in ("nav", "#status", "#board", "#choices"):
        expect(table.page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert table.page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_the_build_names_a_missing_tool(tmp_path):
    command = [sys.executable, SERVE, "--build-only", "--out", tmp_path]
    done = subprocess.run(command, env={"PATH": str(tmp_path)}, capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.startswith("npm is not on PATH")
