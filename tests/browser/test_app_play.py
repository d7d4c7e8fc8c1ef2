"""The app, played with its host stopped and its network cut."""

import io
import json
import re
import zipfile

from playwright.sync_api import expect

from tests.app.tablet import MORE
from tests.browser.screens import PHONE
from tests.browser.test_access import faults
from tests.browser.test_maker import paste
from tests.files.samples import named, photograph
from tests.forms.test_workbooks import xlsx
from tests.players import soup
from tests.remote import RemoteGame, RemotePlayer
from tests.rulesets.maker.charts import PLAIN

PLAN = "Your secret plan"


def on_a_server(server, name, data):
    """Imports a file, and returns the game master of the new game."""
    with RemoteGame(server) as other:
        host = other.host
        seats = soup(host.get(host.post("/import/", {"file": named(name, data)}).url).text)
    assert not seats.select(".notice:not(.nearby)"), "The export was not whole."
    return RemotePlayer(seats.select_one(".side-gm a")["href"], other.new_device("gm")).sit()


def reload_and_copy(app, server, tab):
    """Returns the copy, as a server has imported it."""
    app.tab(tab)
    address = app.frame.evaluate("location.href")
    app.page.reload()
    app.settle("table")
    assert app.frame.evaluate("location.href") == address
    app.tap("End the sitting", "link")
    file = app.download("Save a copy")
    app.shows("The copy is up to date.")
    return on_a_server(server, file.suggested_filename, file.path().read_bytes())


def test_a_turn_of_typhoon(offline_app, server):
    app = offline_app
    app.start_typhoon()
    app.press("Start the turn", MORE, MORE, "Undo")
    expect(app.counter()).to_have_text("1")
    app.tab("Victory")
    app.press("Draw the plan")
    app.look("Axis")
    app.shows(PLAN)
    app.hand_back()
    assert PLAN not in app.frame.content()
    app.page.evaluate("history.back()")
    app.settle("table")

    app.tab("Charts")
    app.tap("Combat results", "link")
    expect(app.screen.locator("#chart table").first).to_be_visible()
    app.tab("Turn")
    app.screen.get_by_text("End the turn").first.tap()
    app.press("End the turn")
    app.shows("Turn 2", "#p-status")

    master = reload_and_copy(app, server, "Losses")
    assert master.counter("Soviet step losses") == 1
    assert master.reads("status").startswith("Turn 2 ")
    assert PLAN in master.look("axis").page().text


def test_a_turn_of_marmitages(offline_app, server):
    app = offline_app
    app.tap("Mill Ridge, 1918", "link")
    app.tap("Start Marmitages")
    app.settle("table")
    app.page.pause()


def test_a_turn_of_a_rule_set(offline_app, server):
    app = offline_app
    app.tap("Make a game", "link")
    app.screen.get_by_label("Name of the game").fill("Pont d'été")
    app.screen.locator("#maker[data-driven]").wait_for()
    paste(app.screen.get_by_role("textbox", name="Paste a table"), PLAIN)
    expect(app.screen.locator("#maker-preview .face")).to_have_count(6)
    app.tap("Start the game")
    expect(app.screen.locator(".seats h2")).to_have_text(["Table", "Game master"])
    app.tap("Table", "link")
    app.settle("table")
    app.screen.get_by_role("radio", name="3-1").tap()
    app.press("Real die 5: DE")
    app.shows("DE", "#p-rolls .headline")

    app.frame.goto(f"{app.host.url}play/make/example/")
    app.tap("Start the game")
    app.tap("Table", "link")
    app.settle("table")
    app.press("Start the turn")
    app.tab("Cards")
    app.look("Red")
    expect(app.screen.locator(".playing-card")).to_have_count(2)
    app.hand_back()
    expect(app.screen.locator(".playing-card")).to_have_count(0)
    app.press("Next", "Undo", "Next")
    while "Turn 2" not in app.screen.locator("#p-status").inner_text():
        app.screen.locator("#p-next-step button").first.tap()
        app.settle()

    master = reload_and_copy(app, server, "Cards")
    assert master.reads("status").startswith("Turn 2")
    assert len(master.look("red").page().select(".playing-card")) >= 2
