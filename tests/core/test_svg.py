"""The SVG drawings show the whole state."""

import re
import subprocess
import sys
from collections import Counter
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings

from boardrules import Player, smalte, smolbatl
from boardrules._core import drawing as svg
from boardrules._core.voice import Voice
from boardrules.smolbatl import Field, SpecialDie
from boardrules.smolbatl._picture import _ICONS
from boardrules.testing._laws import some
from tests.scripts.pictures import PICTURES, STATIC
from tests.spec.games import SMALTE_GAMES, SMOLBATL_GAMES, states

SYMBOLS = {outline: name for name, outline in _ICONS.items()}
MINUS = "\N{MINUS SIGN}"


def drawn(game, state):
    """Parse a drawing, and check what must hold for all of them."""
    document = game.draw_svg(state)
    assert document == state._repr_svg_()
    root = ElementTree.fromstring(document)
    assert root.tag == "{http://www.w3.org/2000/svg}svg"
    for node in root.iter():
        node.tag = node.tag.partition("}")[2]
    for node in root.iter():
        assert node.tag in {"svg", "title", "g", "rect", "circle", "path", "text"}
        assert not {"id", "style", "class", "href"} & set(node.attrib)
        if {"data-cell", "data-player", "data-die", "data-token"} & set(node.attrib):
            assert (node.tag, node[0].tag) == ("g", "rect")
            assert node[0].get("fill").startswith("#")
    width, height = root.get("width"), root.get("height")
    assert (root.get("role"), root.get("viewBox")) == ("img", f"0 0 {width} {height}")
    title, background = root[:2]
    assert (background.get("width"), background.get("height")) == (width, height)
    status = game.draw_text(state).splitlines()[-1]
    assert title.text.startswith(game.TITLE)
    assert title.text.endswith(status)
    assert status in words(root)
    return root


def words(node):
    return [text.text for text in node.iter("text") if text.text]


def having(node, name):
    return node.findall(f".//*[@data-{name}]")


def values(node, name):
    return [found.get(f"data-{name}") for found in having(node, name)]


def card(root, player):
    return root.find(f".//text[.='{player}']/..")


def is_lit(panel):
    return panel[0].get("stroke") == svg.GOLD


def active(state):
    return state.outcome.winner if state.outcome else state.to_move or state.roller


def pips(node):
    return len(node.findall("circle")) or None


def face(die):
    return "".join(SYMBOLS[path.get("d")] for path in die.iter("path"))


def check_smalte(state):
    root, grid = drawn(smalte, state), state.grid
    assert [
        (cell.get("data-row"), cell.get("data-column"), cell.get("data-cell"), pips(cell))
        for cell in having(root, "cell")
    ] == [
        (str(r), str(c), str(smalte.Cell(r, c)), color)
        for r, row in enumerate(grid)
        for c, color in enumerate(row)
    ]
    assert values(root, "square") == [
        str(smalte.Cell(r, c))
        for r in range(len(grid) - 1)
        for c in range(len(grid[0]) - 1)
        for block in [{*grid[r][c : c + 2], *grid[r + 1][c : c + 2]}]
        if None not in block and len(block) in (1, 4)
    ]
    _, die, _, board, palette, _ = root.findall("g")
    assert pips(die) == state.rolled
    assert words(board) == [
        *"abcdefghijkl"[: state.rules.columns],
        *(str(row + 1) for row in range(state.rules.rows)),
    ]
    assert [pips(side) for side in palette] == list(range(1, state.rules.colors + 1))
    for player in Player:
        assert words(card(root, player))[-2:] == [
            str(points := state.points[player]),
            "point" + "s" * (points != 1),
        ]
        assert is_lit(card(root, player)) == (player == active(state))


def check_field(state, player, field, node):
    dice = state.dice(player, field)
    assert values(node, "die") == [str(die) for die in dice]
    assert [face(die) for die in having(node, "die")] == [die.face for die in dice]
    assert values(node, "token") == list(state.tokens(player, field))
    assert len(node.findall("rect")) - 1 == state.rules.slots - len(dice)
    covered = [token for token in having(node, "token") if "scale" in token.get("transform")]
    assert len(covered) == sum(all(slot) for slot in state.slots(player, field))
    named = {"placed": [state.placed], "assigned": [state.assigned], "picked": state.picked}
    marks = {mark for mark in named if field in named[mark] and player == active(state)}
    assert {text.text for text in node.findall("g/text[@font-weight]")} == marks
    assert is_lit(node) == bool(marks)


def check_smolbatl(state):
    root = drawn(smolbatl, state)
    fields = {(f.get("data-player"), f.get("data-field")): f for f in having(root, "field")}
    assert len(having(root, "field")) == 6
    for player in Player:
        for field in Field:
            check_field(state, player, field, fields[str(player), field])
        sword, facing = fields[str(player), "sword"], fields[str(player.opponent), "arrow"]
        assert sword.get("transform") == facing.get("transform")

        panel = card(root, player)
        assert words(panel)[1] == str(state.life[player])
        assert ("leader" in words(panel)) == (player == state.leader)
        assert is_lit(panel) == (player == active(state))
        assert {
            (stack.get("data-player"), stack.get("data-supply")): int(words(stack)[-1])
            for stack in having(panel, "supply")
        } == Counter((str(player), name) for name in state.supply(player))
        spare = [state.spare_tokens(player).count(color) for color in smolbatl.Color]
        assert words(panel)[words(panel).index("tokens") + 1 :][:2] == list(map(str, spare))
        for name, count in Counter(state.removed(player)).items():
            assert f"{count} {name}" in words(panel)[-1]

    for attack, node in zip(smolbatl.battle(state), having(root, "attack"), strict=True):
        assert node.get("data-attack") == f"{attack.attacker} {attack.field}"
        damage, terms = words(node)
        assert damage == str(attack.damage)
        assert terms.startswith(str(attack.dice))
        assert sum(map(int, re.findall(r"-?\d+", terms.replace(MINUS, "-")))) == attack.damage
        assert ("+" in terms) == bool(attack.tokens)
    assert f"round {state.round}" in words(root)
    assert ("second phase" in words(root)) == state.second_phase
    assert ("second phase next" in words(root)) == state.second_phase_due
    return root


@settings(max_examples=25)
@given(SMALTE_GAMES)
def test_a_smalte_picture_shows_the_state(record):
    for state in some(states(record), 4):
        check_smalte(state)


@settings(max_examples=20)
@given(SMOLBATL_GAMES)
def test_a_smol_batl_picture_shows_the_state_and_keeps_its_size(record):
    roots = [check_smolbatl(state) for state in some(states(record), 5)]
    assert len({root.get("viewBox") for root in roots}) == 1


def test_the_largest_grid_shows_nine_colors():
    rows = ["123456789...", *["." * 12] * 11, "rolled: 9"]
    check_smalte(
        smalte.parse_position("\n".join(rows), smalte.Rules(rows=12, columns=12, colors=9))
    )


def test_every_winning_square_is_framed():
    state = smalte.parse_position("1 2 1\n3 4 3", smalte.Rules(rows=2, columns=3))
    check_smalte(state)
    assert values(drawn(smalte, state), "square") == ["a1", "b1"]


def test_long_names_are_told_apart_and_spelled_out_with_their_faces():
    first, second = "w" * 40, "w" * 39 + "x"
    dice = tuple(SpecialDie(name, "x s sa ssa ssaaa sssaaa") for name in (first, second))
    rules = smolbatl.Rules(slots=12, special_dice=(dice, ()))
    position = f"leader: p1\nstep: place\np1 sword: {first}:sssaaa {second}:ssa"
    root = check_smolbatl(smolbatl.parse_position(position, rules))
    assert [words(die) for die in having(root, "die")] == [["wwww.1"], ["wwww.2"]]
    legend = root.find(f".//text[.='{second}']/..")
    assert words(legend) == [second, *["wwww.2"] * 6]
    assert sorted(map(face, legend.findall("g"))) == sorted(dice[1].faces.split())


def test_red_and_green_differ_without_color():
    position = "leader: p1\nstep: place\np1 sword: red:x green:x +red +green"
    root = check_smolbatl(smolbatl.parse_position(position, smolbatl.Rules(slots=3)))
    assert [words(die) for die in having(root, "die")] == [["green"], ["red"]]
    assert [face(token) for token in having(root, "token")] == ["a", "s"]
    for kind in ("die", "token"):
        green, red = having(root, kind)
        assert green[0].get("rx") != red[0].get("rx")


@pytest.mark.parametrize(
    ("reading", "terms"), [("passive", f"1+1{MINUS}2"), ("unblockable", f"1{MINUS}1+1")]
)
def test_an_attack_reads_in_the_order_that_it_is_worked_out(reading, terms):
    position = "leader: p1\nstep: place\np1 sword: red:s +red\np2 arrow: red:ss"
    root = check_smolbatl(smolbatl.parse_position(position, smolbatl.Rules(attack_tokens=reading)))
    assert words(having(root, "attack")[0])[1] == terms


@pytest.mark.parametrize("reading", ["removed", "supply"])
def test_removed_dice_are_listed(reading):
    position = "leader: p1\nstep: place\np1 sword: +red\np1 removed: red"
    root = check_smolbatl(smolbatl.parse_position(position, smolbatl.Rules(traded_die=reading)))
    assert [words(card(root, p))[-1] for p in Player] == ["removed: 1 red", "removed: none"]


def test_a_second_phase_that_is_due_is_announced():
    rules = smolbatl.Rules(red_dice=1, green_dice=0)
    state = smolbatl.parse_position("leader: p1\nstep: place", rules)
    state = smolbatl.apply(state, smolbatl.parse_action("place red sword"))
    assert "second phase next" in words(check_smolbatl(state))


def test_text_and_attributes_are_escaped():
    awkward = '<b a="1">&amp;'
    node = ElementTree.fromstring(svg.text(0, 0, awkward, 10, data_note=awkward))
    assert node.text == node.get("data-note") == awkward


def test_drawing_imports_no_markup_library():
    program = "import sys, boardrules.smalte, boardrules.smolbatl; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"xml", "html"} & set(loaded)


@pytest.mark.parametrize("name", PICTURES)
def test_the_pictures_in_the_manual_are_current(name):
    stored = (STATIC / name).read_text(encoding="utf-8")
    assert stored == PICTURES[name]._repr_svg_() + "\n", "run: python -m tests.scripts.pictures"


@pytest.mark.parametrize("game", [smalte, smolbatl], ids=lambda game: game.NAME)
def test_a_name_of_narrow_letters_is_drawn_whole(game):
    picture = game.draw_svg(game.new_game(), voice=Voice(names=("Ann", "careful bot")))
    assert (">careful bot<" in picture, "\u2026" in picture) == (True, False)
