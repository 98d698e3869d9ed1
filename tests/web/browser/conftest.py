"""The example page, built and served by its own command, in headless Chromium.

Chromium is found on PATH, or where the environment variable CHROMIUM says.
"""

import os
import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.browser.table import DESKTOP, PATIENCE, SERVE, Table
from tests.web.javascript.conftest import run  # noqa: F401 - a fixture, which installs axe-core.

NAMES = ("chromium", "chromium-browser", "google-chrome")


@pytest.fixture(scope="session")
def address(tmp_path_factory):
    command = [sys.executable, SERVE, "--port", "0", "--out", tmp_path_factory.mktemp("web")]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            found = (re.search(r"http://127\.0\.0\.1:\d+/", line) for line in server.stdout)
            match = next(filter(None, found), None)
            assert match, "serve.py ended without serving"
            yield match[0]
        finally:
            server.terminate()


@pytest.fixture(scope="session")
def browser():
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
    if not path:
        pytest.fail("Put chromium on PATH, or set CHROMIUM to its full path.", pytrace=False)
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-quic"])


@pytest.fixture(scope="session")
def visit(browser, address):
    """One visit serves most tests, because Python takes seconds to start in a browser."""
    page = browser.new_context(viewport=DESKTOP, has_touch=True).new_page()
    errors, requests = [], []
    page.on("console", lambda line: line.type in ("error", "warning") and errors.append(line.text))
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.context.on("request", lambda request: requests.append(request.url))
    page.goto(f"{address}?seed=1&pace=0")
    page.wait_for_selector("body[data-ready]", timeout=PATIENCE)
    return page, errors, requests


@pytest.fixture
def table(visit, address):
    """The page. A test that logs an error or asks another host for anything fails."""
    page, errors, requests = visit
    page.set_viewport_size(DESKTOP)
    table = Table(page)
    table.close_dialogs()
    page.uncheck("#real-dice")
    table.settle()
    yield table
    logged, errors[:] = errors[:], []
    assert logged == []
    assert any("boardrules-" in url for url in requests)
    assert [url for url in requests if not url.removeprefix("blob:").startswith(address)] == []
