"""The app, played with its host stopped and its network cut."""

import re

from playwright.sync_api import expect

from tests.app.tablet import MORE
from tests.browser.screens import PHONE
from tests.browser.test_maker import paste
from tests.files.samples import files_of, named, photograph
from tests.forms.test_workbooks import xlsx
from tests.games.marmitages.field import sectors
from tests.players import soup
from tests.remote import RemoteGame, RemotePlayer
from tests.rulesets.maker.charts import PLAIN

PLAN = "Your secret plan"
# Returns the status of each address that the pages lead to, with one query for a path.
CRAWL = """async (home) => {
  const [found, paths, waiting] = [{}, new Set(), [home]];
  for (const address of waiting) {
    const reply = await fetch(address);
    found[address] = reply.status;
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    const base = new URL(page.body.dataset.base ?? reply.url, home);
    for (const way of page.querySelectorAll("a[href], [hx-get]:not([data-preview]), form[action]:not([method])")) {
      const next = new URL(["href", "hx-get", "action"].map((name) => way.getAttribute(name)).find(Boolean), base);
      if (!next.href.startsWith(home) || paths.has(next.pathname) || /\\/(tool|chart)\\//.test(base.pathname)) continue;
      paths.add(next.pathname);
      waiting.push(next.href);
    }
  }
  return found;
}"""


def on_a_server(server, name, data):
    """Imports a file, and returns the game master of the new game."""
    with RemoteGame(server) as other:
        host = other.host
        seats = soup(host.get(host.post("/import/", {"file": named(name, data)}).url).text)
    assert "other secrets are missing" not in seats.text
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
    app.shows("Nothing has been played since the last copy.")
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
    app.go_back()
    app.settle("table")

    app.tab("Charts")
    app.tap(re.compile("^Weather$"), "link")
    expect(app.screen.locator("#chart table").first).to_be_visible()
    app.tab("Turn")
    for _ in range(app.screen.get_by_role("button", name="Pass").count()):
        app.press("Pass")
    app.press("End the turn", "It is lost")
    app.shows("Turn 2", "#p-status")

    master = reload_and_copy(app, server, "Losses")
    assert master.counter("Soviet step losses") == 1
    assert master.reads("status").startswith("Turn 2 ")
    assert PLAN in master.look("axis").page().text


def test_a_turn_of_marmitages_that_began_on_a_server(offline_app, server):
    app = offline_app

    def holds(sector, what):
        expect(app.screen.locator(f"#sector-{sector}")).to_have_attribute("aria-label", f"{sector}, Open ground{what}")

    def press(control):
        app.screen.locator(control).tap()
        app.settle()
        app.screen.locator("#orders:not([aria-busy])").wait_for(state="attached")

    with RemoteGame(server, "marmitages", blue="France", red="Germany", fog_of_war="true") as game:
        game.gm.do("open-deployment")
        game.gm.look("blue").do("place-unlisted", side="blue", item="infantry", to="C2")
        game.gm.look("red").do("place-unlisted", side="red", item="cavalry", to="E5")
        game.gm.do("write", text="The table", file=named("table.jpg", photograph()))
        [sent] = files_of(game.gm)
        app.import_file("battle.zip", game.gm.client.post(f"{game.gm.url}export-whole/").content)
    app.tap("Table", "link")
    app.settle("table")
    expect(app.screen.locator("#entries img")).to_have_js_property("complete", True)
    assert app.screen.locator("#entries img").evaluate("picture => picture.naturalWidth") > 0
    holds("C2", "")
    for name, own, other in (
        ("France", ("C2", ", France: Infantry"), "E5"),
        ("Germany", ("E5", ", Germany: Cavalry"), "C2"),
    ):
        app.tab("Armies")
        app.look(name)
        holds(*own)
        holds(other, "")
        press("#ready")
        app.hand_back()
    app.tab("Map")
    press("#end-turn")
    app.screen.locator("#orders-blue").wait_for()
    for control in ("#sector-C2", "#sector-B2", "#undo", "#sector-C2", "#sector-C3"):
        press(control)
    holds("C3", ", France: Infantry")
    press("#end-turn")
    app.screen.locator("#orders-red").wait_for()
    press("#end-turn")
    app.shows("Turn 2", "#p-status")

    master = reload_and_copy(app, server, "Battle")
    assert sectors(master.page())["C3"] == "Open ground, France: Infantry"
    assert files_of(master) == [sent]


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
    for _ in range(10):
        if "Turn 2" not in app.screen.locator("#p-status").inner_text():
            app.screen.locator("#p-next-step button").first.tap()
            app.settle()

    master = reload_and_copy(app, server, "Cards")
    assert master.reads("status").startswith("Turn 2")
    assert len(master.look("red").page().select(".playing-card")) >= 2


def test_spreadsheets_are_read_and_one_that_fills_the_memory_is_refused(offline_app, new_tablet):
    app = offline_app
    app.tap("Start Marmitages")
    app.tap("Start a new game")
    app.settle()
    app.press("Go on to the armies")
    app.tab("Armies")
    loader = app.screen.locator(".loader:visible").first
    loader.get_by_text("From a spreadsheet").tap()

    def preview(name, data, words):
        loader.get_by_label("Spreadsheet file").set_input_files(
            {"name": name, "mimeType": "text/plain", "buffer": data}
        )
        loader.get_by_role("button", name="Preview").tap()
        expect(loader.locator(".loaded")).to_contain_text(words)

    army = [["Unit", "Number", "Name"], ["Infantry", 2, "Les Diables"]]
    preview("far.xlsx", xlsx(far="CZ1000000", Army=army), "too large once unpacked")
    preview("army.xlsx", xlsx(Army=army), "Les Diables")
    preview(
        "armée.csv",
        "Unité;Nombre;Nom\r\nInfanterie;3;Régiment d'élite de l'été\r\n".encode("cp1252"),
        "Régiment d'élite",
    )
    app.press("Load these rows")

    app.tap("Share or print", "link")
    expect(app.page.frame_locator("#above iframe").locator("#army-list")).to_be_visible()
    link = app.page.frame_locator("#above iframe").locator("[data-copy]").input_value()
    app.page.get_by_role("button", name="Back to the game").tap()
    expect(app.page.locator("iframe")).to_have_count(1)
    app.settle("table")

    # The list's link can be pasted into a game, and installs the app for somebody who lacks it.
    app.screen.locator("#red-link summary").tap()
    app.screen.locator("#red-link input").fill(link)
    app.screen.locator("#red-link button").tap()
    app.settle()
    app.shows("A new list (Central Powers): 3 of 50 points", "#entries")
    app.host.start()
    new_tablet().open(link.removeprefix(app.host.url)).shows("Infantry", "#army-list")


def test_solo_play_in_french_on_a_phone_with_its_record(new_tablet):
    app = new_tablet(viewport=PHONE, locale="fr-FR")
    app.browser.add_init_script(
        "if (navigator.wakeLock) navigator.wakeLock.request = async () => (top.isKeptAwake = true)"
    )
    app.open()
    expect(app.page.get_by_text("Prêt à jouer hors ligne")).to_be_visible()
    app.go_offline()
    app.tap("English")
    app.tap("Start Typhoon!")
    expect(app.screen.locator(".ways input")).to_have_count(2)
    app.screen.get_by_role("radio", name="Solo").check()
    app.tap("Scenario 5")
    app.settle("gm")
    app.press("Start the turn")
    assert app.page.evaluate("isKeptAwake")
    # Safari drops the cookies of a script after a week.
    app.page.close()
    app.browser.clear_cookies()
    app.open().settle("gm")
    app.press(MORE)

    app.tab("More")
    app.tap("Print or export", "link")
    assert "Soviet step losses: 0 → 1" in app.download("Log as text", "link").path().read_text()
    app.tap("After-action report", "link")
    app.shows("Turn 1", "main:not([tabindex])")
    app.go_back()
    app.settle("gm")
    app.tab("Log")
    app.tap("Replay", "link")
    expect(app.screen.locator("#replay")).to_be_visible()
    app.frame.goto(f"{app.host.url}play/")
    app.tap("Mill Ridge, 1918", "link")
    # The home page has a button of the same name.
    app.shows("Mill Ridge, 1918", "h1")
    app.tap("Start Marmitages")
    app.settle()
    app.shows("Started from the scenario", "#entries")
    app.go_home()
    app.screen.get_by_text("Where to get it").tap()
    wheel = app.screen.locator("code").first.inner_text().removeprefix(f"pipx install {app.host.url}")
    assert (app.host.folder / wheel).is_file()


def test_every_link_and_fetched_pane_of_each_game_answers(offline_app):
    """A page that named something which only a server has would fail here."""
    app = offline_app
    for title in ("Typhoon!", "Marmitages"):
        app.frame.goto(f"{app.host.url}play/")
        app.tap(f"Try a demo: {title}")
        app.settle()
    app.frame.goto(f"{app.host.url}play/make/example/")
    app.tap("Start the game")
    app.screen.locator(".seats").wait_for()
    found = app.frame.evaluate(CRAWL, f"{app.host.url}play/")
    assert len(found) > 100
    assert not {address: status for address, status in found.items() if status != 200}
