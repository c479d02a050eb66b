"""Opening the replay page in the system's Chromium."""

import pytest
from playwright.sync_api import expect, sync_playwright

from support import DEMO, program, written


@pytest.fixture(scope="module")
def browser():
    chromium = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def opened(browser, tmp_path):
    """A function that runs a command and opens the page that it writes.

    The test fails if any page makes a request, opens a dialog, or logs a message or an error.
    """
    contexts = []
    complaints = []

    def open_page(*command, link="", **settings):
        address = written(tmp_path / "game.html", *(command or ("replay", DEMO))).as_uri()
        permissions = ["clipboard-read", "clipboard-write"]
        contexts.append(browser.new_context(permissions=permissions, offline=True, **settings))
        page = contexts[-1].new_page()
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", complaints.append)
        page.on("dialog", complaints.append)

        def check_request(request):
            if request.url != address:
                complaints.append(request)

        page.on("request", check_request)
        page.goto(address + link)
        if settings.get("java_script_enabled", True):
            expect(page.locator("#caption")).not_to_be_empty()
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert complaints == []
