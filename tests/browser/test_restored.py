"""A host who puts the database back by hand."""

import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from tests.browser.screens import Screens, settle
from tests.remote import RemoteGame


def copy(source, target):
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)


def test_a_device_lists_the_rolls_that_the_server_has_lost(browser, own_server, tmp_path):
    database, kept = own_server.data / "staffwork.sqlite3", tmp_path / "kept.sqlite3"
    with RemoteGame(own_server) as game, Screens(browser, own_server.url) as screens:
        axis, soviet = game.axis, screens.seat(game.links["soviet"])
        axis.do("roll-dice", handful="1d6", dice=3)
        copy(database, kept)
        axis.do("roll-dice", handful="1d6", dice=1)
        expect(soviet.locator("#entries")).to_contain_text("Rolled 1d6: 1")
        seat = soviet.url
        soviet.goto("about:blank")
        copy(kept, database)
        axis.do("roll-dice", handful="1d6", dice=6)

        for _ in range(2):
            soviet.goto("about:blank")
            soviet.goto(seat)
            expect(soviet.locator("#lost")).to_contain_text("the server no longer has")
            expect(soviet.locator("#lost li")).to_have_text(["#2 Rolled 1d6: 1 · Real dice: 1"])
        settle(soviet)
        soviet.locator("#lost").get_by_role("button", name="Got it").click()
        soviet.reload()
        settle(soviet)
        expect(soviet.locator("#lost")).to_be_hidden()
        expect(soviet.locator("#lost-kept li")).to_have_count(1)
