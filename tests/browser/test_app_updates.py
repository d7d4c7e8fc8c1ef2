"""The app's first download, and its updates."""

import pytest
from playwright.sync_api import expect

from tests.app.releases import later_release
from tests.app.tablet import MORE
from tests.length import some
from tests.server import Server

RENAME = "UPDATE tracker_game SET name = 'Migrated'"
FAULTS = {
    "migration": {"statements": [RENAME, "DELETE FROM no_such_table"]},
    "template": {"statements": [RENAME], "replaced": {"templates/panels/counter.html": "{% broken %}"}},
    "script": {"statements": [RENAME], "replaced": {"static/js/outbox.js": "// It exports nothing."}},
    "shell": {"replaced": {"static/app/shell.js": "// It does nothing."}},
}


@pytest.fixture
def app(new_tablet):
    """It has a game, in which one tap has been made."""
    app = new_tablet().install()
    app.start_typhoon()
    app.press(MORE)
    return app


def publish(app, folder, **changes):
    """The app finds the release as it comes to its home page."""
    app.host.folder = later_release(app.host.folder, folder, **changes)
    app.go_home()
    expect(app.page.get_by_text("An update is ready")).to_be_visible()
    app.tap("Table", "link")
    app.settle()


def test_a_first_download_that_is_cut_off_says_so_and_can_be_tried_again(new_tablet):
    app = new_tablet()
    app.host.cut_after = 3_000_000
    app.open()
    expect(app.page.get_by_text("The download did not finish")).to_be_visible()
    assert 0 < app.page.locator("[data-when=downloading] progress").evaluate("bar => bar.value") < 0.5
    app.host.cut_after = None
    app.page.get_by_role("button", name="Try again").tap()
    expect(app.page.get_by_text("Ready to go offline")).to_be_visible()


def test_an_update_waits_for_the_next_sitting_and_keeps_the_games(app, tmp_path):
    first = app.host.folder
    publish(app, tmp_path / "later", statements=[RENAME])
    app.page.reload()
    app.settle()
    app.press(MORE)
    app.shows("Typhoon!", "h1")

    app.go_offline()
    app.reopen().settle()
    app.shows("Migrated", "h1")
    expect(app.counter()).to_have_text("2")
    app.go_home()
    app.tap("Backups", "link")
    with app.page.expect_download() as present:
        app.page.get_by_role("button", name="as they are").tap()
    assert b"Migrated" in present.value.path().read_bytes()
    with app.page.expect_download() as backup:
        app.page.get_by_role("button", name="before the last update").tap()
    server = Server(tmp_path)
    server.says("restore", backup.value.path())
    listed = server.says("games")
    assert "Typhoon!" in listed and "Migrated" not in listed
    app.page.get_by_role("link", name="Go back").tap()
    app.tap("Table", "link")
    app.settle()
    assert len(app.page.evaluate("caches.keys()")) == 2

    # A host that goes back to the earlier release cannot open the migrated games with it.
    app.host.folder = first
    app.host.start()
    app.browser.set_offline(False)
    app.go_home()
    app.page.get_by_role("button", name="Update now").tap()
    expect(app.page.get_by_text("An update failed")).to_be_visible()
    app.shows("Migrated", ".rows")


@pytest.mark.long
@pytest.mark.parametrize("fault", some(FAULTS, 2))
def test_an_update_that_fails_leaves_the_earlier_release_working(app, tmp_path, fault):
    publish(app, tmp_path / "broken", **FAULTS[fault])
    app.reopen()
    if fault == "shell":
        app.page.locator("script[src*=broken]").wait_for(state="attached")
        app.reopen()
    app.settle()
    app.shows("Typhoon!", "h1")
    app.press(MORE)
    expect(app.counter()).to_have_text("2")
    app.go_home()
    expect(app.page.get_by_text("An update failed")).to_be_visible()
    if fault == "script":
        assert app.errors and all("outbox.js" in error for error in app.errors)
        app.errors.clear()


def test_an_update_waits_while_the_device_is_full_and_the_games_still_open(app, tmp_path):
    publish(app, tmp_path / "later", statements=[RENAME])
    make_room = app.fill_up()
    app.open("#play/")
    expect(app.page.get_by_text("An update needs more room")).to_be_visible()
    app.shows("Typhoon!", ".rows")
    make_room()
    app.page.get_by_role("button", name="Try again").tap()
    app.shows("Migrated", ".rows")


def test_an_update_that_is_cut_off_once_it_has_stored_the_games_is_finished_at_the_next_start(app, tmp_path):
    publish(app, tmp_path / "later", statements=[RENAME])
    # The first trial never gets to make its page the usual one.
    app.browser.add_init_script("""if (isSecureContext) {
      const { put } = Cache.prototype;
      Cache.prototype.put = function (address, page) {
        if (!address.endsWith("/") || localStorage.cut) return put.call(this, address, page);
        return new Promise(() => console.log((localStorage.cut = "cut off")));
      };
    }""")
    with app.browser.expect_event("console", lambda said: said.text == "cut off"):
        app.reopen()
    app.go_offline()
    app.reopen().settle()
    app.shows("Migrated", "h1")
    expect(app.counter()).to_have_text("1")
    with app.open("#backups").page.expect_download() as backup:
        app.page.get_by_role("button", name="before the last update").tap()
    assert b"Migrated" not in backup.value.path().read_bytes()
