"""The page in two browsers."""

import shutil
from urllib.parse import urlencode

import pytest

from tests.support import PATIENCE, chromium_path, needs

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def browser(request):
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        if request.param == "chromium":
            launched = playwright.chromium.launch(executable_path=chromium_path(), args=QUIET)
        else:
            # This channel drives an ordinary Firefox by WebDriver BiDi, and needs no build of Playwright's own.
            path = needs(shutil.which("firefox-esr") or shutil.which("firefox"), "Firefox on PATH")
            launched = playwright.firefox.launch(channel="moz-firefox", executable_path=path)
        yield launched
        launched.close()


@pytest.fixture
def window(browser):
    """A window that fails the test on any script error, breach of the policy or request to another host."""
    context, trouble = browser.new_context(viewport={"width": 1280, "height": 800}), []
    context.set_default_timeout(PATIENCE)
    context.on("console", lambda message: "status of 422" in message.text or trouble.append(message.text))
    context.on("weberror", lambda failure: trouble.append(failure.error))
    context.on("request", lambda request: request.url.startswith("http://127.0.0.1:") or trouble.append(request.url))
    yield context
    context.close()
    assert trouble == []


@pytest.fixture
def visit(window, explorer):
    """Open a view in a new tab, or in the one that is given."""

    def visit(page=None, **state):
        page = page or window.new_page()
        page.goto(f"{explorer.address}&{urlencode({'space': 'toy'} | state)}")
        page.wait_for_selector("#result[aria-busy=false]", state="attached")
        return page

    return visit
