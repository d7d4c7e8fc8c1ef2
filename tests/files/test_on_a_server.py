"""Files on the real server: secrecy, little memory, a crash, a backup and a stalled upload."""

import resource
import socket
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import httpx
import pytest

from tests.files.samples import black_png, files_of, named, photograph, picture, vassal_log
from tests.length import FULL
from tests.remote import RemoteGame
from tests.secrecy import assert_secret
from tests.server import Server, wait_for

MEMORY_CAP = 600_000_000
LARGE = vassal_log(size=24_000_000)


@pytest.mark.long
def test_a_secret_file_leaves_no_trace_elsewhere(server):
    def story(game, files):
        for to, name, data in files:
            game.axis.do("write", to=to, file=named(name, data))
        game.axis.do("hand-over", file=named("turn.vlog", vassal_log()))
        # These are the addresses that the secret files would have.
        number = int(game.spectator.page().body["data-number"]) - 1
        for role in game.links:
            for tail in (f"{number:06d}-00001-axis_team", f"{number:06d}-00001", f"{number:06d}-00001-axis"):
                for route in ("file", "thumbnail"):
                    assert getattr(game, role).get(f"{route}/{tail}/").status_code == 404 or role == "axis"

    files = [("team", "plan.png", picture("PNG")), ("private", "note.vlog", vassal_log(1))]
    assert_secret(server, story, [], files, owner="axis", routes=["tool/letter/", "search/?sought=file"])


def test_stalled_uploads_hold_up_no_tap_and_no_other_file(server):
    with RemoteGame(server) as game, RemoteGame(server) as other:
        head = f"POST {game.axis.url}do/write/ HTTP/1.1\r\nHost: x\r\nContent-Length: 20000000\r\n"
        for _ in range(12):
            stalled = game.opened.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            stalled.sendall(f"{head}Content-Type: multipart/form-data; boundary=b\r\n\r\n--b".encode())
        other.axis.do("count", name="axis_losses", delta=1)
        game.axis.do("write", file=named("turn.vlog", vassal_log()))
        assert files_of(game.soviet) == [vassal_log()]


@pytest.mark.slow
def test_hostile_files_are_harmless_with_little_memory_and_a_backup_holds_the_rest(tmp_path):
    with Server(tmp_path) as server, RemoteGame(server) as game:
        resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
        markup = b'<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>'
        for name, data in (("../a.html", markup), ("a.svg", markup), ("turn.vlog", LARGE)):
            game.axis.do("write", file=named(name, data))
        for data, cause in (
            (photograph(size=(600, 400))[:-900], "cut short"),
            (black_png(32_000, 32_000), "more than 52 million pixels"),
            (bytes(40_000_000), "larger than 25 MB"),
        ):
            assert cause in game.axis.refused("write", file=named("map.jpg", data))
        game.axis.do("write", file=named("map.jpg", photograph(size=(8064, 6048) if FULL else (4032, 3024))))
        sent = files_of(game.soviet)
        assert sent[:3] == [markup, markup, LARGE] and len(sent) == 4
        assert not list(tmp_path.rglob("*.html"))

        backup = server.says("backup")
        game.gm.do("archive", archived=True)
        game.gm.client.post(f"{game.gm.url}delete/")
        server.stop()
        assert LARGE[9000:9100] not in (server.data / "staffwork.sqlite3").read_bytes()
        server.says("restore", backup)
        server.start()
        assert files_of(game.soviet) == sent
    assert "MemoryError" not in server.log.read_text()


@pytest.mark.slow
def test_a_kill_during_an_upload_leaves_the_message_with_its_file_or_neither(tmp_path):
    def count(table):
        with closing(sqlite3.connect(server.data / "staffwork.sqlite3")) as database:
            return database.execute(f"SELECT count(*) FROM tracker_{table}").fetchone()[0]

    def send():
        with suppress(httpx.TransportError):
            game.axis.post("hand-over", tap="once", text="With the log", file=named("turn.vlog", LARGE))

    with Server(tmp_path) as server, RemoteGame(server) as game, ThreadPoolExecutor(1) as thread:
        game.axis.get()
        # The file has 49 pieces, so the last of these kills may come after its message is written.
        for pieces in (1, 49):
            sending = thread.submit(send)
            wait_for(lambda wanted=pieces: count("attachmentpiece") >= wanted)
            server.kill()
            sending.result()
            server.start()
            has_message = "With the log" in game.soviet.get().text
            assert (files_of(game.soviet), count("attachmentpiece")) == (([LARGE], 49) if has_message else ([], 0))
        send()
        server.kill()
        server.start()
        assert files_of(game.soviet) == [LARGE] and count("attachment") == 1
