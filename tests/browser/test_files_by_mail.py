"""A whole move in one hand-over: its file, its one alert, and the next device."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.screens import ANSWERS, PHONE, double_tap, links, press, settle, tab
from tests.browser.test_by_mail import over, roll
from tests.files.samples import links_to_files, photograph, vassal_log
from tests.mail.stand_in import StandIn
from tests.remote import RemoteGame
from tests.server import LoadedServer, wait_for


@pytest.fixture(scope="module")
def hook():
    with StandIn() as stand_in:
        yield stand_in


@pytest.fixture(scope="module")
def server(tmp_path_factory, hook):
    with LoadedServer(tmp_path_factory.mktemp("mail"), STAFFWORK_WEBHOOK_ORIGINS=hook.url) as started:
        yield started


def choose(form, name, data):
    form.locator("[name=file]").set_input_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})


def typhoon(screens, server):
    def axis(page):
        press(page, "Start the turn")
        roll(page, "P2814", 5)
        page.get_by_role("dialog").get_by_role("button", name="Roll without waiting").click()
        page.locator(".result .apply").click()
        settle(page)

    def soviet(page):
        page.get_by_role("button", name="End the turn").click()
        expect(page.locator("#p-status")).to_contain_text("Turn 2")

    with RemoteGame(server) as game:
        game.table.answer_values(**ANSWERS["typhoon"])
    return [(game.links["axis"], axis), (game.links["soviet"], soviet)]


def marmitages(screens, server):
    def end_turn(page):
        page.locator("#p-next-step button").click()
        settle(page)

    seats = screens.make("/demo/marmitages/")
    return [(seats[side], end_turn) for side in list(seats)[:2]]


def own_game(screens, server):
    def blue(page):
        press(page, "Start the turn")
        press(page, "Next: Red's turn")

    def red(page):
        page.locator("#p-next-step button").click()
        settle(page)

    page = screens.open("/make/example/")
    page.get_by_role("button", name="Start the game").click()
    seats = links(page)
    page.close()
    return [(seats["Blue"], blue), (seats["Red"], red)]


@pytest.mark.parametrize("kind", [typhoon, marmitages, own_game])
def test_a_turn_by_mail_is_one_post_and_one_file_each_way(screens, server, hook, kind):
    (first_link, first_move), (second_link, second_move) = kind(screens, server)
    first, second = screens.device(), screens.device(PHONE)
    paths = {first: f"/{kind.__name__}/first", second: f"/{kind.__name__}/second"}
    for page, link in ((second, second_link), (first, first_link)):
        second.goto("about:blank")
        page.goto(server.url + link)
        settle(page)
        over(page).get_by_label("Webhook").fill(hook.url + paths[page])
        press(page, "Alert me there")
    first.locator(".tabs a").first.click()

    for number, (mover, move, other) in enumerate([(first, first_move, second), (second, second_move, first)]):
        move(mover)
        form, log = over(mover).locator("form[data-do=hand-over]"), vassal_log(number, size=700_000)
        form.get_by_label("Message").fill(f"Move {number}")
        choose(form, f"move-{number}.vlog", log)
        form.get_by_role("button", name="Hand over to").click()
        expect(mover.get_by_role("textbox", name="Summary")).to_have_value(re.compile(f"move-{number}.vlog"))
        mover.goto("about:blank")

        [post] = wait_for(lambda path=paths[other]: hook.texts(path))
        assert f"File: move-{number}.vlog" in post and f"> Move {number}" in post
        other.goto(post.splitlines()[-1])
        settle(other)
        with other.expect_download() as download:
            other.get_by_role("link", name="The latest file").click()
        assert (download.value.suggested_filename, Path(download.value.path()).read_bytes()) == (
            f"move-{number}.vlog",
            log,
        )
        press(other, "Got it")

    with closing(sqlite3.connect(server.data / "staffwork.sqlite3")) as database:
        assert not database.execute("SELECT * FROM tracker_call").fetchall(), "another alert is still to come"
    assert [len(hook.at(path)) for path in paths.values()] == [1, 1]


def test_a_photograph_survives_a_refusal_a_lost_answer_and_a_double_tap_and_opens_full_size(screens, server, tmp_path):
    with RemoteGame(server) as game:
        page = screens.seat(game.links["axis"] + "#log", viewport=PHONE, has_touch=True)
        chat, upload = page.locator(".chat"), page.locator(".upload")
        chat.get_by_label("Message").fill("The front at dusk")
        (huge := tmp_path / "huge.vlog").write_bytes(bytes(25_000_001))
        chat.locator("[name=file]").set_input_files(huge)
        expect(upload).to_contain_text("larger than 25 MB")
        choose(chat, "IMG_1.jpg", photograph(size=(1600, 1200))[:-2000])
        press(page, "Send", exact=True)
        expect(upload).to_contain_text("cut short")
        expect(chat.get_by_label("Message")).to_have_value("The front at dusk")

        # Chromium does not hand a file's bytes to a route, so the answer is lost inside the page.
        page.evaluate("""() => {
          const { get } = Object.getOwnPropertyDescriptor(XMLHttpRequest.prototype, "status");
          Object.defineProperty(XMLHttpRequest.prototype, "status", {
            get() { return this.responseURL.endsWith("/write/") ? 0 : get.call(this); },
          });
        }""")
        (photo := tmp_path / "IMG_1.jpg").write_bytes(photograph(size=(1600, 1200)))
        chat.locator("[name=file]").set_input_files(photo)
        double_tap(chat.get_by_role("button", name="Send"))
        expect(upload).to_contain_text("Trying again")
        expect(upload.get_by_role("progressbar")).to_have_js_property("value", 1)
        tab(page, "More")
        expect(page.locator("#upload-news")).to_contain_text("IMG_1.jpg")

        page.once("dialog", lambda dialog: dialog.accept())
        page.reload()
        expect(page.locator("#upload-news")).to_contain_text("The page closed while this was being sent")
        tab(page, "Log")
        expect(chat.get_by_label("Message")).to_have_value("The front at dusk")
        chat.locator("[name=file]").set_input_files(photo)
        chat.get_by_role("button", name="Send").click()
        expect(upload).to_have_count(0)
        expect(chat.get_by_label("Message")).to_have_value("")
        assert len(links_to_files(game.soviet)) == 1

        page.locator("#entries .sent-file img").tap()
        picture = page.get_by_role("dialog").get_by_role("img")
        expect(picture).to_have_js_property("naturalHeight", 1600)
        assert picture.bounding_box()["width"] < 390
        press(page, "Full size")
        assert picture.bounding_box()["width"] == 1200
        page.go_back()
        expect(page.get_by_role("dialog")).to_have_count(0)
        expect(chat).to_be_visible()


def test_unread_chat_keeps_its_mark_over_a_reload_and_a_search_finds_it_far_back(screens, server):
    with RemoteGame(server) as game:
        page = screens.seat(game.links["axis"], viewport=PHONE)
        game.soviet.do("write", text="Mind the bridge at Tula")
        expect(page.locator("#unread")).to_contain_text("1")
        for _ in range(41):
            game.soviet.do("count", name="soviet_losses", delta=1)
        game.soviet.do("write", text="Tula again")
        page.reload()
        settle(page)
        expect(page.locator("#unread")).to_contain_text("2")
        with page.expect_response("**/read/"):
            page.locator('.tabs a[href="#log"]').click()
        page.get_by_label("Search the log").fill("tula")
        expect(page.locator(".rail-log .said:visible")).to_have_text(["Tula again", "Mind the bridge at Tula"])
        page.reload()
        expect(page.locator("#unread")).to_be_hidden()


def test_a_strict_game_continues_on_a_phone_by_a_typed_code(screens, server):
    with RemoteGame(server, strict="true") as game:
        laptop = screens.seat(game.links["axis"])
        phone = screens.open(game.links["axis"], viewport=PHONE)
        phone.get_by_role("link", name="Enter its code").click()
        tab(laptop, "More")
        press(laptop, "Continue on another device")
        phone.get_by_label("The code").fill(laptop.locator("#device-code").inner_text())
        phone.get_by_role("button", name="Open the game").click()
        settle(phone)
        expect(laptop.get_by_text("Your devices on this seat: 2")).to_be_visible()
        assert urlsplit(phone.url).path == urlsplit(laptop.url).path
        expect(laptop.locator("#entries .kind-alert")).to_have_count(0)
