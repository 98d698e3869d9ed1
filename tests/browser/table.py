"""What a player can do at the page."""

from pathlib import Path

from boardrules import Record

EXAMPLES = Path(__file__).parents[2] / "docs/examples"
SERVE = EXAMPLES / "web/serve.py"
DESKTOP = {"width": 1280, "height": 800}
PHONE = {"width": 375, "height": 667}


class Table:
    def __init__(self, page):
        self.page = page

    def settle(self):
        """Wait for the dice and the bot."""
        self.page.wait_for_selector("#play[aria-busy=false]")

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()
        self.settle()

    def start(self, game, opponent="", seat="p1", **readings):
        self.press("New game")
        self.page.select_option("[name=game]", game)
        self.page.select_option("[name=opponent]", opponent)
        if opponent:
            self.page.select_option("[name=seat]", seat)
        for name, value in readings.items():
            choice = self.page.locator(f"[name={name}][value={value}]")
            if not choice.is_visible():
                self.page.get_by_text("Readings of the rules").click()
            choice.check()
        self.press("Start")

    def click(self, *spots):
        for spot in spots:
            box = self.page.locator(f"[data-spot='{spot}']").first.bounding_box()
            # In a field this may well hit a die, as a player's click would.
            self.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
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
        return self.page.locator("#log span").all_inner_texts()

    @property
    def targets(self):
        covers = self.page.locator("#board .legal")
        return sorted(set(covers.evaluate_all("all => all.map(cover => cover.dataset.spot)")))

    def save(self):
        with self.page.expect_download() as download:
            self.press("Save")
        return Record.loads(download.value.path().read_text(encoding="utf-8"))

    def load(self, content):
        data = content.encode() if isinstance(content, str) else content
        with self.page.expect_file_chooser() as chooser:
            self.press("Load")
        chooser.value.set_files({"name": "my.game", "mimeType": "text/plain", "buffer": data})
        # The page empties the input when it is done with the file.
        while self.page.input_value("#file"):
            self.page.wait_for_timeout(20)
        self.settle()
