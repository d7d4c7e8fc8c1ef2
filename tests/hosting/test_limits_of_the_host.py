"""Open files, long imports, and what a stop or a crash leaves behind."""

import json
import resource
import signal
import socket
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress

import httpx
import pytest

from tests.remote import RemoteGame
from tests.server import ROOT, wait_for
from tracker.management.commands.serve import KEEP_ALIVE_SECONDS

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's limits")


def under_file_limit(server, soft, hard):
    server.program = ("prlimit", f"--nofile={soft}:{hard}", *server.program)
    return server


def connections(server, count, opened):
    for _ in range(count):
        with suppress(ConnectionError):
            opened.enter_context(socket.create_connection(("127.0.0.1", server.port)))


def test_serve_raises_its_own_limit_on_open_files(staffwork):
    with under_file_limit(staffwork, 128, 512) as server, ExitStack() as opened:
        connections(server, 200, opened)
        assert server.get("/health").status_code == 200


def test_the_log_says_when_no_file_is_left(staffwork):
    with under_file_limit(staffwork, 128, 128) as server:
        with ExitStack() as opened:
            connections(server, 200, opened)
            wait_for(lambda: "has reached its limit of 128 open files" in server.log.read_text())
        assert wait_for(server.answers).status_code == 200


def long_export(game, messages):
    """The game's export, with that many chat messages of 1 kB."""
    game.table.do("write", text="Long live the club. " * 50)
    document = json.loads(game.table.get("export.json").text)
    chat = document["log"][-1]
    document["log"] += [chat | {"number": chat["number"] + later} for later in range(1, messages)]
    return json.dumps(document).encode()


def upload(game, data):
    proof = {"X-CSRFToken": game.host.http.cookies["staffwork_csrf"]}
    return game.host.request("POST", "/import/", files={"file": data}, headers=proof)


def games(server, seated):
    with closing(sqlite3.connect(server.data / "staffwork.sqlite3")) as database:
        query = "SELECT count(*) FROM tracker_game WHERE (id IN (SELECT game_id FROM tracker_seat)) = ?"
        return database.execute(query, [seated]).fetchone()[0]


@pytest.mark.long
def test_five_campaigns_worth_of_log_is_imported_under_a_memory_cap(own_server):
    cap = 400_000_000
    resource.prlimit(own_server.process.pid, resource.RLIMIT_DATA, (cap, cap))
    with RemoteGame(own_server) as game:
        data = long_export(game, 24_000)
        assert len(data) > 30_000_000 and upload(game, data).status_code == 302


@pytest.mark.long
@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
def test_an_import_that_is_stopped_gives_a_true_answer_and_leaves_no_half_game(own_server, how):
    server = own_server
    with RemoteGame(server) as game, ThreadPoolExecutor(1) as pool:
        importing = pool.submit(upload, game, long_export(game, 24_000))
        wait_for(lambda: games(server, seated=False) or importing.done())
        server.stop(how)
        if how == signal.SIGTERM:
            reply = importing.result()
            assert reply.status_code == 302 or (reply.status_code, "nothing was imported" in reply.text) == (503, True)
            assert games(server, seated=True) == 1 + (reply.status_code == 302)
        else:
            assert isinstance(importing.exception(), httpx.TransportError)
    (partial := server.data / "backups/2026-01-01-000000-manual.sqlite3.partial").write_bytes(b"cut short")
    server.start()
    assert (games(server, seated=False), partial.exists()) == (0, False)


def test_the_manual_s_unit_shows_no_passphrase_and_its_proxy_lets_go_first():
    manual = (ROOT / "docs/hosting.md").read_text("utf-8")
    unit = manual.partition("```ini")[2].partition("```")[0]
    assert "PASSPHRASE" not in unit and "EnvironmentFile=/etc/staffwork.env" in unit
    assert "install -m 600 /dev/null /etc/staffwork.env" in manual
    assert KEEP_ALIVE_SECONDS > 120 and f"120 seconds, and Staffwork for {KEEP_ALIVE_SECONDS}" in manual
