"""Long jobs keep out of a tap's way, and lose nothing by it."""

import json
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError
from django.test import Client
from django.utils import timezone

from tests.forms.files import demo, whole
from tests.players import soup
from tests.reading import panels
from tests.remote import RemoteGame
from tests.server import PATIENCE, Server
from tracker.engine import queries
from tracker.models import Entry, Game
from tracker.record import staging


def upload(document):
    return Client().post("/import/", {"file": SimpleUploadedFile("game.json", json.dumps(document).encode())})


def catch_up(player, version):
    return player.client.post(f"{player.url}poll/", {"screen": "one", "version": version, "number": version}).text


def test_an_import_that_fails_half_way_leaves_nothing(db, monkeypatch):
    document, stored = whole(demo("typhoon")), queries.insert_entries
    before, batches = (Game.objects.count(), Entry.objects.count()), []

    def until_the_disk_fills(entries):
        batches.append(Game.objects.filter(seats=None).count())
        if len(batches) == 3:
            raise OperationalError("database or disk is full")
        return stored(entries)

    monkeypatch.setattr(staging, "BATCH_SIZE", 5)
    monkeypatch.setattr(queries, "insert_entries", until_the_disk_fills)
    assert upload(document).status_code == 503
    assert batches == [1, 1, 1], "it has no seat, and so no link, while it is being written"
    assert (Game.objects.count(), Entry.objects.count()) == before


def test_what_a_crashed_import_left_is_cleared_by_the_next(game):
    Game.objects.create(kind="typhoon", name="Cut short", imported=timezone.now() - timedelta(days=1))
    assert upload(whole(game)).status_code == 302
    assert not Game.objects.filter(name="Cut short").exists()


@pytest.mark.parametrize("limit", ["UPLOAD_KB", "NESTING"])
def test_an_export_that_does_not_fit_names_the_setting_to_raise(db, settings, limit):
    document = whole(demo("typhoon"))
    settings.LIMITS = settings.LIMITS | {limit: 5}
    assert f"raise STAFFWORK_MAX_{limit}" in upload(document).text


def test_a_screen_that_is_a_little_behind_gets_only_what_changed(game):
    soviet, axis = game.soviet, game.axis
    screen, version = panels(soviet.get().text), soviet.page().body["data-version"]
    axis.do("count", name="axis_losses", delta=2)
    axis.do("draw-plan")
    soviet.do("write", text="Noted", to="private")
    axis.do("rename", name="Tula")
    update = catch_up(soviet, version)
    assert soup(update).div["data-since"] == version
    assert len(soup(update).select("li.entry[id]")) == 4
    assert "p-track" not in update
    fresh = panels(soviet.get().text)
    stale = {name for name, html in (screen | panels(update)).items() if html != fresh[name]}
    assert stale <= {"p-log", "p-presence", "log", "presence"}


def test_a_screen_that_missed_an_undo_gets_everything(game):
    game.axis.do("count", name="axis_losses", delta=2)
    version = game.soviet.page().body["data-version"]
    game.axis.undo()
    assert soup(catch_up(game.soviet, version)).div["data-since"] == "0"


@pytest.mark.slow
def test_a_full_lane_says_so_and_play_goes_on(tmp_path):
    with Server(tmp_path, STAFFWORK_MAX_HEAVY_REQUESTS="1") as server, RemoteGame(server) as game:
        axis, readers = game.axis, [game.join("spectator") for _ in range(4)]
        with ThreadPoolExecutor(4) as pool:
            for _ in range(PATIENCE * 10):
                replies = list(pool.map(lambda reader: reader.get("report/"), readers))
                if refused := [reply for reply in replies if reply.status_code != 200]:
                    break
        assert (refused[0].status_code, refused[0].headers["Retry-After"]) == (503, "5")
        assert "Play goes on: try this again in a moment." in refused[0].text
        axis.do("count", name="axis_losses", delta=1)
        assert axis.get("report/").status_code == 200
