import pytest
from playwright.sync_api import expect, sync_playwright

from tests.app.tablet import Tablet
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


@pytest.fixture
def new_tablet(browser, app_host, tmp_path):
    """Fails the test if any page threw an error or broke the content security policy."""
    made = []

    def make(**options):
        made.append(Tablet(browser.browser_type, tmp_path / f"tablet-{len(made)}", app_host, **options))
        return made[-1]

    yield make
    for tablet in made:
        tablet.browser.close()
        assert not tablet.errors, tablet.errors


@pytest.fixture
def offline_app(new_tablet):
    """It was opened once, and is now open on its home page, with no host and no network."""
    app = new_tablet().install()
    app.go_offline()
    return app
