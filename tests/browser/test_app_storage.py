"""The app keeps every tap that it has answered: through kills, other tabs and a full device."""

import json
import random
from base64 import b64encode
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.app.tablet import MORE
from tests.length import some
from tests.record.released import links_in
from tests.server import wait_for

KILLS = 20
RELEASED = Path(__file__).parents[1] / "record/release-1.2.0/database"
# Taps without end, and says so at each answer. The outbox is left out, since it would send a lost tap again.
KEEP_TAPPING = """() => void (async () => {
  const headers = { "HX-Request": "true", "X-CSRFToken": document.cookie.match(/staffwork_csrf=(\\w+)/)[1] };
  const body = new URLSearchParams({ name: "soviet_losses", delta: 1 });
  while ((await fetch("do/count/", { method: "POST", headers, body })).ok) console.log("answered");
})()"""
# Stores a database as the app's first release did. This layout must go on being read.
STORE = """async ([path, base64]) => {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt());
  const opening = indexedDB.open(`staffwork ${path}`, 1);
  opening.onupgradeneeded = () => {
    const blocks = opening.result.createObjectStore("blocks");
    for (let at = 0; at < bytes.length; at += 4096) blocks.put(bytes.slice(at, at + 4096), at / 4096);
    opening.result.createObjectStore("about").put(7, "revision");
  };
  await new Promise((done) => (opening.onsuccess = done));
}"""


def counter_in(export, name):
    return next(row["value"] for row in export["state"]["counter"].values() if row["name"] == name)


@pytest.mark.long
def test_no_answered_tap_is_lost_in_twenty_kills(offline_app):
    app, chance, stored = offline_app, random.Random(24), 0
    app.start_typhoon()
    for number in some(range(KILLS), 7):
        answers = []
        app.page.on("console", lambda said, answers=answers: said.text == "answered" and answers.append(said))
        app.frame.evaluate(KEEP_TAPPING)
        wanted = chance.randint(1, 8)
        wait_for(
            lambda answers=answers, wanted=wanted: (
                app.page.wait_for_timeout(chance.randint(1, 20)) or len(answers) >= wanted
            )
        )
        app.kill(whole_browser=number % 4 == 2)
        answered = len(answers)
        # A killed browser may forget its last screen, so the game is found as a player would find it.
        app.open("#play/").tap("Table", "link")
        app.settle("table")
        count = int(app.counter().inner_text())
        # Answers that were on their way at the kill were never counted here.
        assert count >= stored + answered
        stored = count
    app.press(MORE, "Undo")
    expect(app.counter()).to_have_text(str(stored))


def test_a_second_tab_takes_the_games_over_and_ends_a_look(offline_app):
    app = offline_app
    app.start_typhoon()
    app.press(MORE)
    app.tab("More")
    app.look("Axis")
    first, first_screen, look = app.page, app.screen, app.frame.url
    app.open().settle("table")
    expect(first.get_by_text("open in another tab")).to_be_visible()
    expect(first.locator("iframe")).to_have_count(0)
    app.frame.goto(look)
    app.settle("table")
    app.press(MORE)

    second = app.page
    first.get_by_role("button", name="Use it here").tap()
    app.page, app.screen = first, first_screen
    app.settle("table")
    expect(second.get_by_text("open in another tab")).to_be_visible()
    expect(app.counter()).to_have_text("2")


def test_a_tab_that_has_not_let_go_cannot_overwrite_what_another_has_saved(new_tablet):
    app = new_tablet().install()
    app.start_typhoon()
    app.press(MORE)
    # This stands for the other tab: a second worker, which the lock knows nothing of.
    other_tap = """async (seat) => {
      const worker = new Worker(document.querySelector("script").src.replace("shell.js", "worker.js"), { type: "module" });
      const ask = (message) => new Promise((done) => { worker.onmessage = done; worker.postMessage(message); });
      await ask({ start: {} });
      const token = "a".repeat(32);
      const headers = { cookie: `staffwork_csrf=${token}`, "x-csrftoken": token, "content-type": "application/x-www-form-urlencoded" };
      const body = new TextEncoder().encode("name=soviet_losses&delta=10").buffer;
      return (await ask({ respond: { url: `${seat}do/count/`, method: "POST", headers, body } })).data.answer.status;
    }"""
    assert app.page.evaluate(other_tap, app.frame.url.partition("#")[0]) == 200
    app.press(MORE)
    expect(app.counter()).to_have_text("12")
    app.reopen().settle()
    expect(app.counter()).to_have_text("12")


def test_a_full_device_refuses_a_tap_and_still_gives_a_copy(new_tablet):
    app = new_tablet().install()
    app.start_typhoon()
    app.press(MORE)
    make_room = app.fill_up()
    app.open("#play/").tap("Table", "link")
    app.settle()
    app.tap(MORE)
    app.shows("storage is full or failing, so that was not saved", "#waiting")
    strip, words = (app.screen.locator(part).bounding_box() for part in (".line-state", "#waiting"))
    assert strip["y"] <= words["y"] and words["height"] <= strip["height"]

    app.tap("End the sitting", "link")
    copy = json.loads(app.download("Save a copy").path().read_bytes())
    assert counter_in(copy, "soviet_losses") == 1
    app.tap("Home page", "link")
    app.tap("Try a demo: Marmitages")
    app.shows("storage is full or failing")

    make_room()
    app.tap("Home page", "link")
    expect(app.screen.locator(".rows .game-line")).to_have_count(1)
    app.tap("Table", "link")
    app.settle()
    expect(app.counter()).to_have_text("2")


def test_a_sitting_that_ended_with_no_copy_is_offered_one_at_the_next(offline_app):
    app = offline_app
    app.start_typhoon()
    app.press(MORE)
    expect(app.screen.get_by_text("has no copy yet")).to_have_count(0)
    app.page.workers[0].evaluate("() => { const { now } = Date; Date.now = () => now() + 7 * 24 * 3600 * 1000 }")
    app.frame.evaluate("location.reload()")
    app.shows("Your last sitting has no copy yet.")
    assert app.download("Save a copy").suggested_filename == "typhoon-whole.json"
    expect(app.screen.get_by_text("has no copy yet")).to_have_count(0)
    app.settle()
    app.go_home()
    expect(app.screen.get_by_role("button", name="Save a copy")).to_have_count(0)
    app.tap("Table", "link")
    app.settle()
    app.press("Undo")
    expect(app.counter()).to_have_text("0")
    app.go_home()
    expect(app.screen.get_by_role("button", name="Save a copy")).to_be_visible()


def test_the_stored_layout_is_read_and_an_older_database_in_it_is_migrated(new_tablet):
    app = new_tablet()
    page = app.browser.new_page()
    page.goto(f"{app.host.url}release.json")
    database = bytearray((RELEASED / "staffwork.sqlite3").read_bytes())
    # These two bytes of the header say that the file has no write-ahead log.
    database[18:20] = b"\1\1"
    page.evaluate(STORE, [urlsplit(app.host.url).path, b64encode(database).decode()])
    page.close()
    app.install().frame.goto(f"{app.host.url}play{links_in(RELEASED)['games']['typhoon']['gm']['link']}")
    app.settle("gm")
    exported = json.loads((RELEASED.parent / "exports/typhoon.json").read_bytes())
    expect(app.counter("Axis supply points")).to_have_text(str(counter_in(exported, "axis_supply")))


def test_a_save_that_fails_halfway_stores_nothing_and_a_crash_is_refused(offline_app):
    app = offline_app
    app.start_typhoon()
    app.tab("More")
    app.look("Axis")
    # From now on, the second block of each save fails.
    app.page.workers[0].evaluate("""() => {
      const [{ put }, counts] = [IDBObjectStore.prototype, new WeakMap()];
      IDBObjectStore.prototype.put = function (...given) {
        counts.set(this, (counts.get(this) ?? 0) + 1);
        if (this.name === "blocks" && counts.get(this) > 1) throw new RangeError("No memory");
        return put.apply(this, given);
      };
    }""")
    app.hand_back()
    app.tap(MORE)
    app.shows("storage is full or failing", "#waiting")

    app.page.workers[0].evaluate("() => { JSON.stringify = null }")
    app.shows("Something went wrong in Staffwork", "#dropped")
    app.settle()
    app.press(MORE)
    app.reopen().settle("table")
    expect(app.counter()).to_have_text("1")
