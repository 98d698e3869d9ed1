"""What a player can do at the page."""

import re
from pathlib import Path

from boardrules import Record

EXAMPLES = Path(__file__).parents[3] / "docs/examples"
SERVE = EXAMPLES / "web/serve.py"
DESKTOP = {"width": 1366, "height": 650}
PHONE = {"width": 390, "height": 844}
SMALL_PHONE = {"width": 360, "height": 640}
PATIENCE = 240_000
IDLE = "body[data-busy=false] #setup-form:not([data-busy])"
# The page takes two quick presses in one place for one. A press elsewhere parts them.
PART = "document.body.dispatchEvent(new MouseEvent('click', {detail: 1, clientX: -99}))"
IN_SIGHT = """all => all.length && all.every(one => {
  const { top, bottom, height } = one.getBoundingClientRect();
  const bar = document.getElementById("stepper");
  const end = getComputedStyle(bar).position === "fixed" ? bar.offsetTop : innerHeight;
  return height > 0 && top > -1 && bottom < end + 1;
})"""

BATTLES = (EXAMPLES / "smol-batl.game").read_text(encoding="utf-8")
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
PROMOTED = """\
game: smol-batl
start p1; place red training; assign sword; place red sword
reroll sword training; roll training red:{0}; promote red:{0} sword
reroll sword arrow; roll sword red:s
place green arrow; assign arrow; place green arrow; reroll arrow training; roll arrow green:a
"""
SECOND_PHASE = """\
game: smol-batl
position
round: 9
second_phase: yes
p1 sword: red:s red:s red:s red:ss
p1 arrow: green:a green:a green:a green:x
end
"""
LONE_TOKEN = """\
game: smol-batl
position
round: 3
step: battle
p1 sword: +red
p2 life: 1
end
"""
SPECIAL = """\
game: smol-batl
red_faces: x s s s ss ss
green_faces: x a a a aa aa
p1_special: knight s s ss ss x x
p2_special: ranger a a aa aa x x
start p1
place knight sword
assign arrow
place ranger arrow
"""


class Table:
    def __init__(self, page):
        self.page = page

    def settle(self):
        """Wait for the engine, the dice and the bot."""
        self.page.wait_for_selector(IDLE, state="attached", timeout=PATIENCE)
        self.page.evaluate(PART)

    def close_dialogs(self):
        self.page.evaluate("document.querySelectorAll('dialog').forEach(one => one.close())")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, *names):
        for name in names:
            self.button(name).click()
            self.settle()

    def unfold(self, title):
        summary = self.page.locator("details:not([open]) > summary", has_text=title)
        if summary.count():
            summary.click()

    def fill_in(self, game, p1="", p2="", **options):
        """Fill in the form. A seat takes a person's name, or a bot as in "expert bot"."""
        self.press("New game")
        self.page.select_option("#game", game)
        for seat, who in (("p1", p1), ("p2", p2)):
            is_bot = who.endswith(" bot")
            self.page.select_option(f"#{seat}", who.removesuffix(" bot") if is_bot else "")
            if not is_bot:
                self.page.fill(f"#{seat}-name", who)
        for name, value in options.items():
            if (choice := self.page.locator(f"[name={name}][value='{value}']")).count():
                self.unfold("Readings of the rules")
                choice.check()
            else:
                self.unfold("Components")
                self.page.fill(f"[name={name}]", str(value))

    def start(self, game, p1="", p2="", has_real_dice=False, **options):
        self.load(f"game: {game}\n")  # The form opens with the rules of the game on the table.
        self.fill_in(game, p1, p2, **options)
        self.page.select_option("#dice", "real" if has_real_dice else "")
        self.press("Start")

    def spot(self, spot):
        return self.page.locator(f"#board button[data-spot='{spot}']").first

    def click(self, *spots, tap=False):
        for spot in spots:
            # A field's heading is free of dice.
            where = {"position": {"x": 30, "y": 10}} if spot.startswith("field") else {}
            (self.spot(spot).tap if tap else self.spot(spot).click)(force=True, **where)
            self.settle()

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()

    def type(self, move):
        self.page.fill("#move", move)
        self.keys("Enter")

    def text(self, name):
        return self.page.inner_text(f"#{name}")

    @property
    def log(self):
        return self.page.locator("#log button:not(.clause)").all_text_contents()

    @property
    def saved_games(self):
        if self.page.is_visible("#saved"):
            self.unfold("Saved games")
        return self.page.locator("#saved-games button:first-child").all_text_contents()

    def open_saved_game(self, index):
        self.unfold("Saved games")
        self.page.locator("#saved-games button:first-child").nth(index).click()
        self.settle()

    def assert_in_sight(self, *parts):
        """Each is whole on the screen as it is scrolled now, and the stepper covers none."""
        assert [p for p in parts if not self.page.locator(p).evaluate_all(IN_SIGHT)] == []

    def spots(self, kind):
        covers = self.page.locator(f"#board .{kind}")
        return sorted(set(covers.evaluate_all("all => all.map(cover => cover.dataset.spot)")))

    @property
    def targets(self):
        return self.spots("legal")

    def saved_text(self):
        with self.page.expect_download() as download:
            self.press("Save")
        return download.value.path().read_text(encoding="utf-8")

    def save(self):
        """Return the saved record, without the moment that the page adds."""
        return Record.loads(re.sub(r"(?m)^date: [\d-]+ \d\d:\d\d\n", "", self.saved_text()))

    def load(self, content):
        data = content.encode() if isinstance(content, str) else content
        file = {"name": "my.game", "mimeType": "text/plain", "buffer": data}
        self.page.set_input_files("#file", file)
        # The page empties the input when it is done with the file.
        while self.page.input_value("#file"):
            self.page.wait_for_timeout(20)
        self.page.evaluate(PART)

    def reload(self):
        self.page.reload()
        self.page.wait_for_selector("body[data-ready]", timeout=PATIENCE)
        self.settle()
