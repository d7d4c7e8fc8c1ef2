"""A page that is drawn after a refusal works like any other, and nothing that a browser made is lost to it."""

from urllib.parse import urljoin

import pytest
from django.test import Client

from tests.events.club import Console
from tests.forms.files import imported, upload, whole
from tests.players import soup, words

pytestmark = pytest.mark.django_db


def in_french(client, page):
    form = soup(page.text).select_one("form.language")
    return client.post("/language/", {"language": "fr", "next": form.select_one("[name=next]")["value"]}, follow=True)


def test_the_console_s_form_can_be_corrected_and_sent_again():
    console = Console()
    refused = console.post("tables/marmitages/", count=99)
    box = soup(refused.text).find("input", value="99")
    console.client.post(urljoin(refused.request["PATH_INFO"], box.find_parent("form")["action"]), {"count": 2})
    assert len(console.cards()) == 2


@pytest.mark.parametrize("refusal", ["import", "start", "tables", "seat"])
def test_the_language_can_be_changed_there(game, refusal):
    console = Console()
    client = console.client
    page = {
        "import": lambda: upload(b"not a game", client),
        "start": lambda: client.post("/start/typhoon/", {"turn": 99}),
        "tables": lambda: console.post("tables/typhoon/", count=99),
        "seat": lambda: client.post(f"{game.links['axis']}look/", {"side": "axis"}),
    }[refusal]()
    assert page.status_code in (403, 422)
    french = in_french(client, page)
    assert (french.status_code, soup(french.text).html["lang"]) == (200, "fr")


def test_a_browser_finds_every_console_that_it_has_opened():
    ours, theirs = Console(), Console()
    ours.post("tables/typhoon/", name="Ours")
    ours.client.get(ours.url), ours.client.get(theirs.url)
    home = soup(ours.client.get("/").text)
    assert "Ours, table 1" in words(home.find("a", href=ours.url).parent) and home.find("a", href=theirs.url)


def test_an_import_is_told_from_its_original_and_can_be_renamed(game):
    copy = imported(whole(game))
    assert "imported" in copy.host.get("/").text and "imported" not in game.host.get("/").text
    copy.host.post(f"{copy.seats_url}rename/", {"name": "Second try"})
    assert "Second try" in copy.host.get("/").text and "Second try" not in game.host.get("/").text


def test_the_server_sets_the_theme_s_cookie_again_so_that_safari_keeps_it():
    client = Client()
    client.cookies["staffwork_theme"] = "dark"
    cookie = client.get("/").cookies["staffwork_theme"]
    assert (cookie.value, cookie["httponly"]) == ("dark", "") and cookie["max-age"] > 300 * 24 * 3600
