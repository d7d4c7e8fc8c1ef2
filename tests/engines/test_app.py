"""A turn in the app, with its host stopped."""

from pathlib import Path

import pytest

from tests.engines.screen import Screen
from tests.engines.test_play import PLAN, hand_back, look

pytestmark = pytest.mark.engines
EXPORT = Path(__file__).parents[1] / "record/format-1/marmitages.json"


def reload(screen):
    """Selenium's own reload is a forced one in Firefox, which goes round the service worker."""
    screen.driver.switch_to.default_content()
    screen.run("document.getElementById('cover').remove(); location.reload()")
    screen.find("#cover[hidden]")
    # The shell then notes a file's name, in place of asking where to save it.
    screen.run("HTMLAnchorElement.prototype.click = function () { document.body.dataset.saved = this.download }")
    screen.driver.switch_to.frame(screen.find("iframe"))


def test_a_turn_in_the_app(driver, app_host):
    screen = Screen(driver, app_host.url)
    driver.get(app_host.url)
    screen.shows("Ready to go offline")
    app_host.stop()
    reload(screen)
    screen.tap("Start Typhoon!")
    screen.tap("Scenario 5")
    screen.settle("table")
    screen.press("#start-turn", "Increase Soviet step losses", "Increase Soviet step losses", "#undo")
    screen.tab("victory")
    screen.press("Draw the plan")
    look(screen, "axis", "Axis")
    screen.shows(PLAN)
    hand_back(screen)
    assert PLAN not in screen.html()
    screen.tab("turn")
    for _ in range(screen.text("#p-todos").count("Pass")):
        screen.press("Pass")
    screen.press("End the turn", "It is lost")
    screen.tab("losses")

    reload(screen)
    screen.settle("table")
    screen.find('body[data-tab="losses"]')
    screen.shows("Turn 2", "#p-status")
    screen.shows("1", "#p-soviet_losses output")

    screen.tab("more")
    screen.tap("Print or export")
    screen.tap("Log as text")
    screen.until(lambda: screen.run("return top.document.body.dataset.saved") == "typhoon-log.txt", "the log's file")
    screen.tap("End the sitting")
    screen.shows("Every tap is stored")
    screen.tap("Save a copy")
    screen.shows("Nothing has been played since the last copy")
    assert screen.run("return top.document.body.dataset.saved") == "typhoon-whole.json"

    # A form's file has to get through the service worker.
    screen.tap("Home page")
    screen.find("#import [type=file]").send_keys(str(EXPORT))
    screen.tap("#import button")
    screen.find(".seats")
    screen.tap("Table")
    screen.find("#sector-A1")
    driver.switch_to.default_content()
    driver.get("about:blank")
