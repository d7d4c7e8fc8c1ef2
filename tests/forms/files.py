"""Exports and imports, as a browser does them."""

import csv
import io
import json

from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from tests.players import Game, links_of, seat_at, soup, words
from tracker.models import Request


class Opened(Game):
    """The game behind a seats page."""

    def __init__(self, host, seats_url):
        self.host, self.seats_url = host, seats_url
        self.links = links_of(seats_url)


def demo(kind):
    host = Client()
    assert host.post(f"/demo/{kind}/").status_code == 302
    return Opened(host, soup(host.get("/").text).find("a", string="Seats")["href"])


def whole(game):
    """The game master's export. Each side that is asked agrees to it."""
    if (reply := game.gm.client.post(f"{game.gm.url}export-whole.json")).status_code == 403:
        for side in Request.objects.get(game=seat_at(game.gm.url).game).needs:
            getattr(game, side).answer()
        reply = game.gm.client.post(f"{game.gm.url}export-whole.json")
    return reply.json()


def upload(data, client=None):
    data = data if isinstance(data, bytes) else json.dumps(data).encode()
    return (client or Client()).post("/import/", {"file": SimpleUploadedFile("game.json", data)})


def problem(reply):
    return words(soup(reply.text).find(class_="problem"))


def imported(data):
    host = Client()
    reply = upload(data, host)
    assert reply.status_code == 302, problem(reply)
    return Opened(host, reply.url)


def row_counts():
    return {model._meta.label: model._default_manager.count() for model in apps.get_models()}


def not_imported(data):
    """The reason for a refusal, which must store nothing."""
    before, reply = row_counts(), upload(data)
    assert (reply.status_code, row_counts()) == (422, before)
    return problem(reply)


def log_rows(player):
    """The log's CSV file, as a dictionary a row."""
    return list(csv.DictReader(io.StringIO(player.get("log.csv").content.decode("utf-8-sig"), newline="")))
