"""`make test-install`: the checkout, on the oldest release of each library that `requirements.txt` allows."""

import logging
import re
import subprocess
import sys

import pytest

from tests.forms.test_workbooks import LIST, POINTS, ods, xls, xlsx
from tests.hosting.playing import play_a_turn
from tests.record.test_formats import EXPORTS
from tests.remote import RemoteGame
from tests.server import ROOT, Server, wait_for

pytestmark = pytest.mark.install


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("oldest")
    oldest = re.findall(r"^(\S+)>=([\d.]+)", (ROOT / "requirements.txt").read_text(), re.M)
    assert len(oldest) == len((ROOT / "requirements.txt").read_text().splitlines()), "give each a lower bound"
    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
    python = folder / "venv/bin/python"
    subprocess.run([python, "-m", "pip", "install", *map("==".join, oldest)], check=True)
    server = Server(folder)
    server.program, server.first_run = (python, "manage.py"), True
    with server:
        yield server
    assert "Traceback" not in server.log.read_text()


def send(game, path, data):
    proof = {"X-CSRFToken": game.host.http.cookies["staffwork_csrf"]}
    return game.host.request("POST", path, files={"file": data}, headers=proof)


def test_a_turn_is_played_and_an_idle_socket_gets_a_ping(server, caplog):
    with caplog.at_level(logging.DEBUG, "websockets.client"), RemoteGame(server) as game:
        play_a_turn(game)
        assert wait_for(lambda: any(line.startswith("< PING") for line in caplog.messages))


def test_every_released_export_and_each_kind_of_workbook_is_read(server):
    with RemoteGame(server) as game:
        assert [path.name for path in EXPORTS if send(game, "/import/", path.read_bytes()).status_code != 302] == []
        for book in (xlsx, xls, ods):
            assert POINTS in send(game, "/charts/marmitages/army/", book(Army=LIST)).text


def test_pages_come_in_french_with_their_styles_and_scripts(server):
    assert "Typhoon!" in server.get("/", headers={"Accept-Language": "fr"}).text
    for path in ("/static/css/base.css", "/static/js/table.js", "/alert-worker.js"):
        assert server.get(path).status_code == 200
