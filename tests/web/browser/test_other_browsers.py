"""The core flows in Firefox and WebKit, through WebDriver. Each is skipped without its driver."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from boardrules import Record
from tests.web.browser.table import EXAMPLES, IDLE, PART, PATIENCE, PROMOTED

# Each browser saves downloads in its own way, so this reads the file from the link.
CATCH_DOWNLOADS = """
const address = URL.createObjectURL;
URL.createObjectURL = (blob) => (blob.text().then((text) => (window.saved = text)), address(blob));
HTMLAnchorElement.prototype.click = () => {};
"""


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"needs {names[0]}")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    path, command = program("WebKitWebDriver"), [program("Xvfb"), "-displayfd", "1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            env = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(path, env=env)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            screen.terminate()


class Visitor:
    def __init__(self, driver):
        self.driver = driver

    def until(self, condition):
        return WebDriverWait(self.driver, PATIENCE / 1000, 0.05).until(lambda _: condition())

    def find(self, selector):
        return self.until(lambda: self.driver.find_element(By.CSS_SELECTOR, selector))

    def text(self, selector):
        return self.find(selector).get_property("textContent")

    def click(self, selector):
        self.find(selector).click()
        self.find(IDLE)
        self.driver.execute_script(PART)


# Selenium's own WebKitGTK class sets this off.
@pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")
@pytest.mark.parametrize("launch", [firefox, webkit])
def test_playing_loading_saving_and_correcting(launch, address, tmp_path):
    with launch() as driver:
        driver.set_window_size(1280, 900)
        driver.get(f"{address}?seed=1&pace=0")
        page = Visitor(driver)
        page.find("body[data-ready]")
        page.click("#rules .primary")
        page.click("button[data-spot='cell c3']")
        log = page.text("#log")
        assert "p1 paints c3" in log
        assert "careful bot paints" in log

        driver.refresh()
        page.find("body[data-ready]")
        assert page.text("#log") == log
        page.click("#hint")
        assert page.find(".hinted").get_attribute("data-spot").startswith("cell")

        file = EXAMPLES / "smol-batl.game"
        driver.execute_script(f"{CATCH_DOWNLOADS}document.getElementById('file').hidden = false;")
        page.find("#file").send_keys(str(file))
        page.find("#status.over")
        page.click("#back")
        assert page.text("#battle-title") == "Battle of round 5"
        page.click("#save")
        saved = page.until(lambda: driver.execute_script("return window.saved"))
        assert Record.loads(saved) == Record.loads(file.read_text(encoding="utf-8"))

        page.click("#first")
        page.click("#choices .quiet")
        page.click("button[data-spot='supply p1 green']")
        page.click("button[data-spot='field p1 arrow']")
        assert page.text("#latest") == "p1 places green:x in the arrow field"

        (file := tmp_path / "promoted.game").write_text(PROMOTED.format("s"))
        page.find("#file").send_keys(str(file))
        page.until(lambda: "promotes red:s " in page.text("#log"))
        page.click("#real-dice")
        end = page.text("#position")
        for face, nth in ("ss", 3), ("x", 1), ("s", 2):
            page.click("#log .dice_rolled button")
            page.click("#offers button" if face == "s" else "#choices button")
            page.click(f"#choices button:nth-child({nth})")
            assert f"is now “roll training red:{face}”" in page.text("#message")
            assert (page.text("#position") == end) == (face != "x")
