"""Staffwork shares its host with other sites, as at https://example.org/games/."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.screens import Screens, counter, links, press, settle, start_on_two_devices, tab
from tests.browser.test_maker import paste, paste_box
from tests.players import soup
from tests.remote import Device
from tests.rulesets.maker.charts import PLAIN
from tests.server import Server

PATH = "/Club/games/"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("below"))
    server.environment["STAFFWORK_PUBLIC_URL"] = server.url + PATH
    with server:
        yield server


class WatchedScreens(Screens):
    """Notes every address that a page asks for. The server would also answer one that lacks the path."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.asked = []

    def device(self, **options):
        page = super().device(**options)
        page.context.on("request", lambda request: self.asked.append(request.url))
        page.on("websocket", lambda socket: self.asked.append(socket.url))
        page.on("response", lambda reply: reply.status == 404 and self.errors.append(reply.url))
        return page


def test_a_game_the_console_and_the_maker_ask_for_nothing_outside_the_path(browser, site):
    with WatchedScreens(browser, site.url) as screens:
        home = screens.open(PATH)
        seats = start_on_two_devices(home)
        assert site.url + seats["Axis"] in home.content()
        axis, soviet = (screens.seat(seats[side]) for side in ("Axis", "Soviet"))
        press(axis, "Increase Soviet step losses")
        expect(counter(soviet)).to_have_text("1")
        for name in axis.locator(".tabs a").all_inner_texts():
            tab(axis, name.strip())
        settle(axis)

        home.goto(site.url + PATH)
        home.get_by_role("button", name="Game master's console").click()
        home.get_by_role("button", name="Make the tables: Typhoon!").click()
        home.goto(re.match(r".*/console/[^/]+/", home.url)[0])
        home.get_by_role("link", name="The wall").click()

        home.goto(site.url + PATH)
        home.get_by_role("link", name="Make a game").click()
        home.get_by_label("Name of the game").fill("The Mill Bridge")
        paste(paste_box(home), PLAIN)
        expect(home.locator("#maker-preview .face")).to_have_count(6)
        home.get_by_role("button", name="Start the game").click()
        screens.seat(links(home)["Red"])

        assert [url for url in screens.asked if not urlsplit(url).path.startswith(PATH)] == []
        assert any(url.startswith("ws:") for url in screens.asked)


def test_every_link_of_every_page_stays_below_the_path(site):
    browser = Device(site.url)
    with browser.http:
        browser.get(PATH)
        demos = [browser.post(f"{PATH}demo/{kind}/").url for kind in ("typhoon", "marmitages")]
        waiting, read = [PATH, *demos, browser.post(f"{PATH}console/").url], set()
        while waiting:
            address = waiting.pop().partition("#")[0].partition("?")[0]
            # One seat, one game or one chart of a kind stands for the others.
            shape = re.sub(r"[\w-]{20,}", "", address) if address not in demos else address
            if shape in read:
                continue
            read.add(shape)
            reply = browser.get(address)
            assert reply.status_code != 404, address
            assert (reply.url or PATH).startswith(PATH), address
            if "html" in reply.headers.get("Content-Type", ""):
                page = soup(reply.text)
                values = [
                    str(value) for tag in page.find_all() for name, value in tag.attrs.items() if name != "data-key"
                ]
                assert [value for value in values if value.startswith("/") and not value.startswith(PATH)] == []
                hrefs = [link["href"] for link in page.select("a[href]")]
                waiting += [href for href in hrefs if href.startswith(PATH)]
    assert len(read) > 30


@pytest.mark.parametrize("typed", ["/", PATH.rstrip("/")])
def test_a_browser_that_is_given_part_of_the_path_keeps_its_games(browser, site, typed):
    with Screens(browser, site.url) as screens:
        page = screens.open(PATH)
        start_on_two_devices(page)
        for path in (typed, PATH):
            page.goto(site.url + path)
            expect(page.get_by_role("link", name="Seats")).to_be_visible()


def test_a_proxy_may_strip_the_path(site):
    assert f'action="{PATH}new/typhoon/"' in site.get("/").text
    assert site.get("/health").status_code == site.get(f"{PATH}health").status_code == 200
