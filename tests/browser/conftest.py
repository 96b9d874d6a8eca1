"""Real Chromium, found on the PATH or at `YAKUGO_CHROMIUM`, against a real site."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.conftest import require
from tests.live import LiveSite

PATIENCE_MS = 60_000
NAMES = ("chromium", "chromium-browser", "google-chrome")
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]

expect.set_options(timeout=PATIENCE_MS)


# Playwright keeps an event loop running, inside which Django refuses to query: end it per module.
@pytest.fixture(scope="module")
def browser():
    path = os.environ.get("YAKUGO_CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
    require(path, "no Chromium on the PATH: install it, or set YAKUGO_CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=OFFLINE)


@pytest.fixture
def new_page(browser):
    """Opens pages with cookies of their own. A script error or a CSP breach fails the test."""
    contexts, faults = [], []

    def open_page(**options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda m: "Content Security Policy" in m.text and faults.append(m.text))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def site(tmp_path):
    return LiveSite(tmp_path / "home")


def sign_in(page, site, username, password):
    page.goto(f"{site.url}/accounts/login/")
    page.locator("[name=login]").fill(username)
    page.locator("[name=password]").fill(password)
    page.locator("[name=password]").press("Enter")
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()
