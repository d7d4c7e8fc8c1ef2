import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import chromium
from tests.browser.screens import PATIENCE_MS, Screens

expect.set_options(timeout=PATIENCE_MS)


# Playwright keeps an event loop running, under which Django refuses the database. It must end with this package.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield chromium.launch(playwright)


@pytest.fixture
def screens(browser, server):
    with Screens(browser, server.url) as opened:
        yield opened
