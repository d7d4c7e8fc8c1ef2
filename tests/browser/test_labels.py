"""No label is cut or spills, on any screen, in either language, from a narrow phone to a laptop."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from rules.typhoon.sequence import Phase
from tests.browser.screens import ANSWERS, settle
from tests.browser.test_access import addresses
from tests.length import FULL, some
from tests.remote import RemoteGame

pytestmark = [pytest.mark.long, pytest.mark.parametrize("locale", ["fr-FR", "en-GB"])]
CHECK = Path(__file__).with_name("labels.js").read_text("utf-8")
# The narrowest screen of each layout, where its labels have the least room.
# The widest comes last, so that the next screen opens at it: a narrow one does not fetch what it hides.
SIZES = [(360, 740), (600, 960), (700, 1000), (1100, 800)]
NEXT_FRAME = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(done))))"
UNFOLD = "document.querySelectorAll('details:not([data-habit=work-out])').forEach(fold => fold.open = true)"


class Sweep:
    def __init__(self, page):
        self.page, self.found = page, {}

    def look(self):
        """At the page with its folds open, once it has all that it fetches."""
        page = self.page
        page.evaluate(UNFOLD)
        page.evaluate(NEXT_FRAME)
        expect(page.locator(".htmx-request, [aria-busy]")).to_have_count(0)
        self.measure()

    def measure(self):
        """At each size. A fault is noted where it first shows."""
        page = self.page
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            for fault in page.evaluate(CHECK):
                self.found.setdefault(fault, f"{width} px, {page.url[-40:]}")

    def visit(self, *urls):
        for url in urls:
            self.page.goto(url)
            self.look()

    def every_tab(self):
        settle(self.page)
        routes = [route for route in addresses(self.page, ".tabs a, .subtabs a, .advance a") if "#" in route]
        self.visit(*routes)
        return routes

    def faults(self):
        return [f"{fault} at {where}" for fault, where in self.found.items()]


@pytest.fixture
def sweep(screens, locale):
    sweep = Sweep(screens.open(locale=locale))
    yield sweep
    assert not sweep.faults(), "\n".join(sweep.faults())


def test_the_check_finds_each_kind_of_fault(screens, locale):
    page = screens.device(locale=locale)
    page.set_content("""
      <button style="width: 40px; white-space: nowrap">Spilling label</button>
      <p style="width: 40px; overflow: hidden; white-space: nowrap">Shortened label</p>
      <p style="width: 40px; overflow-wrap: anywhere">Unbreakable</p>
      <input style="width: 40px" placeholder="Crowded hint"> <p style="width: 90px">A label that wraps</p>""")
    assert [fault.partition(" (")[0] for fault in page.evaluate(CHECK)] == [
        "“Spilling label” spills out of button",
        "“Shortened label” is cut by p",
        "“Unbreakable” is broken",
        "“Crowded hint” is cut by its box",
    ]


@pytest.mark.parametrize("game", ["typhoon", "marmitages"])
def test_a_new_game_and_one_under_way(sweep, screens, game):
    new, demo = screens.make(f"/start/{game}/"), list(screens.make(f"/demo/{game}/").values())
    # The first side and the game master between them have every control that any seat has.
    for link in (new["Table"], *(demo[::3] if FULL else demo[:1])):
        sweep.page.goto(screens.url + link)
        assert len(sweep.every_tab()) > 8
    seat = screens.url + demo[0]
    sweep.visit(f"{seat}#large", *some(addresses(sweep.page, "[data-index] a[href^='#']"), 4))
    sweep.visit(*(seat + page for page in ("report/", "log/", "replay/", "print/")))


def test_typhoon_s_header_in_every_phase_and_its_fights(sweep, screens, server):
    with RemoteGame(server, turn=34) as game:
        gm, page = game.gm, sweep.page
        gm.answer_values(**ANSWERS["typhoon"])
        gm.do("add-air", side="soviet", units="2 Il-2, MiG-3")
        gm.do("start-turn", turn=34)
        gm.do("set-weather", weather="frost", storm=True)
        gm.do("attack", attack=12, defense=4, hex="M1216", river=True, then="force")
        gm.do("attack", attack=12, defense=4, hex="P2814", then="declare")
        gm.do("launch", purpose="interdiction")
        page.goto(f"{screens.url}{game.links['soviet']}#combat/attack")
        settle(page)
        for phase in Phase:
            gm.do("set-phase", turn=34, phase=phase.value)
            expect(page.locator("#p-status")).to_have_attribute("data-v", game.soviet.page().body["data-version"])
            sweep.look()
        page.locator("#attack-form .work-out > summary").click()
        sweep.every_tab()


def test_a_screen_with_no_network(sweep, screens):
    page = sweep.page
    page.goto(f"{screens.url}{screens.start()['Axis']}#combat/attack")
    settle(page)
    page.context.set_offline(True)
    page.locator("#attack-form .face").first.click()
    for part in ("#offline", "#waiting", ".waiting-roll"):
        expect(page.locator(part)).to_be_visible()
    sweep.measure()


def test_a_marmitages_assault_and_each_tool(sweep, screens):
    page = sweep.page
    page.goto(screens.url + screens.make("/demo/marmitages/")["Table"])
    settle(page)
    steps = ["#sector-F3", "#sector-F4", "#assault-order button"]
    for tool in ("fire", "place", "ground"):
        steps += [f"#orders [name=tool][value={tool}]", "#sector-A5"]
    for control in steps:
        page.locator(control).click()
        settle(page)
        sweep.look()


def test_a_home_made_game_and_the_maker(sweep, screens):
    page = sweep.page
    sweep.visit(f"{screens.url}/make/", f"{screens.url}/make/example/")
    page.locator("#finish .primary").click()
    table, blue = (page.locator(f".seats .side-{role} a").get_attribute("href") for role in ("table", "blue"))
    sweep.look()
    page.goto(screens.url + table)
    settle(page)
    page.locator("[data-do=start-turn]").first.click()
    assert len(sweep.every_tab()) > 8
    sweep.visit(f"{screens.url}{blue}#decks")


def test_the_pages_around_a_game(sweep, screens):
    page, url = sweep.page, screens.url
    sweep.visit(f"{url}/new/typhoon/", f"{url}/new/marmitages/", f"{url}/s/nobody/", url)
    sweep.visit(*addresses(page, ".offer .links a"))
    for game in ("typhoon", "marmitages"):
        sweep.visit(f"{url}/charts/{game}/")
        sweep.visit(*some(addresses(page, f"main a[href^='/charts/{game}/']"), 3))
    page.goto(url)
    page.locator("form[action='/console/'] button").click()
    page.wait_for_url("**/console/*/")
    console = page.url
    for game in ("typhoon", "marmitages"):
        sweep.visit(console)
        with page.expect_navigation():
            page.locator(f"form[action$='tables/{game}/'] button.grow").click()
    sweep.visit(f"{console}sheets/", f"{console}results/", url, console)
    sweep.visit(*addresses(page, "a[href^='/wall/']"))
    page.goto(f"{console}players/")
    page.locator("textarea").fill("Maximilian von Hohenzollern-Sigmaringen\nAnn\nBen")
    page.locator("form button.primary").click()
    page.locator(".entered summary").first.click()
    sweep.look()
    sweep.visit(f"{console}rounds/next/")
    with page.expect_navigation():
        page.locator("#start-round").click()
    sweep.visit(console, f"{console}results/", f"{console}players/links/")
    sweep.visit(f"{url}/player/" + page.locator("[data-copy]").first.input_value().partition("/player/")[2])
